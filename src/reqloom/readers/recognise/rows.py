"""The rows of a table of requirements: requirements, headings between them, and the rest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from reqloom.model import Skipped
from reqloom.readers.blocks import UNSAVED, Block, Heading, Record, Row
from reqloom.readers.english import ends_sentence, force, is_title, tidy
from reqloom.readers.formats import markup
from reqloom.readers.lines import paragraphs, typed_lines
from reqloom.readers.markers import bare, is_tag, leading_tag, split_marker
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise.columns import Column, step_column
from reqloom.readers.recognise.sections import BELOW_DOCUMENT, in_sections
from reqloom.readers.recognise.status import struck_out, withdrawal
from reqloom.readers.words import named, plain

_NUMBERED = re.compile(r"(\d+(?:\.\d+)*)\.?\s+(\D.*)")
_DIGIT = re.compile(r"\d")
_ERROR = re.compile(r"#(?:N/A|NAME\?|[A-Z/0]+!)|Err:\d+")


@dataclass(frozen=True)
class Listing:
    columns: Sequence[Column]
    ids: Column | None
    text: Column
    options: ReadOptions
    standalone: bool
    certain: bool
    """Its rows are requirements even without IDs, whatever else the document holds."""

    @property
    def choice(self) -> str:
        ids = f'IDs from "{self.ids.name}"' if self.ids else "no column of IDs"
        return f'{ids}, text from "{self.text.name}"'

    def read(self, rows: Sequence[Row]) -> Iterator[Block]:
        found: list[Block] = []
        for row in rows:
            if found and isinstance(last := found[-1], Record) and self._continues(row):
                if self.text.index not in row.merged_up:
                    found[-1] = replace(last, text=f"{last.text}\n{row.cells[self.text.index]}")
            elif not self._repeats_header(row):
                found.extend(self._blocks(row))
        if any(isinstance(block, Heading) for block in found):
            yield from found
        else:
            yield from in_sections(found, self.columns)
        if rows:
            yield Heading("", BELOW_DOCUMENT, rows[-1].place)

    @cached_property
    def _by_purpose(self) -> dict[str, Column]:
        others = [c for c in reversed(self.columns) if c is not self.text and c is not self.ids]
        purposes = ("title", "heading", "outline", "level", "type")
        return {p: c for p in purposes for c in others if named(c.header, f"labels.{p}")}

    def _cell(self, row: Row, purpose: str) -> str:
        column = self._by_purpose.get(purpose)
        return tidy(row.cells[column.index]) if column else ""

    def _continues(self, row: Row) -> bool:
        if not self.ids:
            return self.text.index in row.merged_up
        text = row.cells[self.text.index]
        runs_on = text[:1].islower() or (bool(split_marker(text)[0]) and not force(text))
        return self.ids.index in row.merged_up or (not row.cells[self.ids.index] and runs_on)

    def _repeats_header(self, row: Row) -> bool:
        return row.cells[self.text.index].casefold() == self.text.header.casefold() != ""

    def _blocks(self, row: Row) -> Iterator[Block]:
        code = tidy(row.cells[self.ids.index]) if self.ids else ""
        text = markup.as_plain(row.cells[self.text.index], row.place)
        if struck := struck_out(row, self.ids, self.text):
            yield struck
        elif title := self._title(row, code, tidy(text)):
            yield self._heading(title, row)
        elif self.ids and not code and not self.standalone and "\n" in text:
            # Reports from requirements tools print whole chapters of prose in one cell.
            for found in paragraphs(typed_lines(text, row.place)):
                numbered = found.marker.rstrip(".").count(".") and is_title(found.text)
                yield self._heading(f"{found.marker} {found.text}", row) if numbered else found
        else:
            yield self._record(row, code, text or self._cell(row, "title"))

    def _record(self, row: Row, code: str, text: str) -> Record | Skipped:
        if not self.ids and (tag := leading_tag(text)) and tag.clear and tag.text:
            code, text = tag.id, tag.text
        if reason := self._objection(row, code, text):
            return Skipped(row.place, tidy(" ".join(row.cells)), reason)
        attributes = self._attributes(row)
        informative = named(self._cell(row, "type"), "values.information") or (
            not code and self.ids is not None and self.ids.filled > 0.5 and not force(text)
        )
        code = code[1:-1] if code[:1] + code[-1:] == "[]" else code
        tentative = not (code or self.ids or self.certain)
        step = (bare(row.cells[self._steps.index]) or None) if self._steps else None
        return Record(code or None, text, row.place, attributes, (), informative, tentative, step)

    def _attributes(self, row: Row) -> tuple[tuple[str, str], ...]:
        return tuple(
            (column.name, tidy(row.cells[column.index]))
            for column in self.columns
            if row.cells[column.index] and column is not self.text and column is not self.ids
        )

    @cached_property
    def _steps(self) -> Column | None:
        return step_column([c for c in self.columns if c is not self.ids], self.text)

    def _objection(self, row: Row, code: str, text: str) -> str:
        pattern, style = self.options.id_pattern, self.options.style
        if not text or text == code:
            return "a row with no requirement text"
        if error := _ERROR.fullmatch(text):
            return f"its formula gives {error[0]}"
        if reason := withdrawal(self._attributes(row), text):
            return reason
        if self._is_footer(code, text):
            return "neither its ID nor its wording is that of a requirement"
        if pattern and not re.search(pattern, code or text):
            return "no ID that matches --id-pattern"
        if style and not self.standalone and plain(style) not in map(plain, row.styles):
            return "not in the style given by --style"
        return ""

    def _is_footer(self, code: str, text: str) -> bool:
        """Like "Total" or "Prepared by" below the last requirement."""
        if not code or not self.ids or _DIGIT.search(code) or force(text) or ends_sentence(text):
            return False
        return self.text.obliging >= 0.3 and self.ids.share(_DIGIT.search) >= 0.5

    def _title(self, row: Row, code: str, text: str) -> str:
        """The title that the row gives to those below it, if it is a heading."""
        if UNSAVED in (code, text):
            return ""
        declared = self._cell(row, "heading")
        if named(self._cell(row, "type"), "values.heading"):
            return declared or self._cell(row, "title") or text
        if not text and (declared or code in self._parents):
            return declared or f"{code} {self._cell(row, 'title')}".strip()
        filled = [tidy(c) for at, c in enumerate(row.cells) if c and at not in row.merged_up]
        if len(filled) == 1 and (text == "" or self.ids or self.text.obliging > 0.5):
            alone = filled[0]
            return alone if is_title(alone) and not is_tag(alone) and not alone.isdigit() else ""
        if self.text.obliging < 0.3 or not is_title(text) or named(text, "values.withdrawn"):
            return ""
        if self.ids and code in self._parents:
            return f"{code} {text}"
        # DOORS gives a heading an ID like any other object, and puts its number before it.
        numbered = _NUMBERED.fullmatch(text)
        return text if numbered and numbered[2][0].isupper() else ""

    @cached_property
    def _parents(self) -> set[str]:
        return {code.rpartition(".")[0] for code in (self.ids.values if self.ids else ())} - {""}

    def _heading(self, title: str, row: Row) -> Heading:
        numbered = _NUMBERED.fullmatch(title)
        number = (numbered[1] if numbered else self._cell(row, "outline")).removesuffix(".0")
        level = self._cell(row, "level")
        depth = int(level) - 1 if level.isdecimal() else number.count(".")
        return Heading(title, BELOW_DOCUMENT + max(depth, 0), row.place)
