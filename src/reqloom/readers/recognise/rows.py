"""The rows of a table of requirements: requirements, headings between them, and the rest."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from reqloom.model import Skipped
from reqloom.readers.blocks import Block, Heading, Record, Row
from reqloom.readers.english import force, is_title, tidy
from reqloom.readers.formats import markup
from reqloom.readers.markers import is_tag, leading_tag, split_marker
from reqloom.readers.recognise.columns import Column
from reqloom.readers.words import named, plain, rank, words

_BELOW_DOCUMENT = 10
"""Headings within a table lie below those of the document around it."""
_NUMBERED = re.compile(r"(\d+(?:\.\d+)*)\.?\s+(\D.*)")
_PREFIX = re.compile(r"\[([^\]]{1,30})\]|([^:]{1,30}?)(?::| [-–] )")


@dataclass(frozen=True)
class Listing:
    columns: Sequence[Column]
    ids: Column | None
    text: Column
    id_pattern: str | None

    @property
    def choice(self) -> str:
        ids = f'IDs from "{self.ids.name}"' if self.ids else "no column of IDs"
        return f'{ids}, text from "{self.text.name}"'

    def read(self, rows: Sequence[Row]) -> Iterator[Block]:
        found: list[Block] = []
        for row in rows:
            block, last = self._row(row), found[-1] if found else None
            if isinstance(block, Record) and isinstance(last, Record) and self._continues(row):
                if self.text.index not in row.merged_up:
                    found[-1] = replace(last, text=f"{last.text}\n{block.text}")
            elif block:
                found.append(block)
        headed = any(isinstance(block, Heading) for block in found)
        yield from found if headed else self._grouped(found)
        if rows:
            yield Heading("", _BELOW_DOCUMENT, rows[-1].place)

    @cached_property
    def _by_purpose(self) -> dict[str, Column]:
        others = [c for c in reversed(self.columns) if c is not self.text and c is not self.ids]
        purposes = ("title", "heading", "outline", "level", "type", "status")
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

    def _row(self, row: Row) -> Block | None:
        if plain(row.cells[self.text.index][:80]) == plain(self.text.header) != "":
            return None
        code = tidy(row.cells[self.ids.index]) if self.ids else ""
        text = markup.as_plain(row.cells[self.text.index], row.place)
        if heading := self._heading(row, code, tidy(text)):
            return heading
        text = text or self._cell(row, "title")
        whole = tidy(" ".join(row.cells))
        if not text or text == code:
            return Skipped(row.place, whole, "a row with no requirement text")
        if named(self._cell(row, "status"), "values.withdrawn"):
            return Skipped(row.place, whole, f"its status is {self._cell(row, 'status')}")
        if not self.ids and (tag := leading_tag(text)) and tag.clear and tag.text:
            code, text = tag.id, tag.text
        if self.id_pattern and not re.search(self.id_pattern, code or text):
            return Skipped(row.place, whole, "no ID that matches --id-pattern")
        attributes = tuple(
            (column.name, tidy(row.cells[column.index]))
            for column in self.columns
            if row.cells[column.index] and column is not self.text and column is not self.ids
        )
        informative = named(self._cell(row, "type"), "values.information") or (
            not code and not force(text) and self.ids is not None and self.text.obliging > 0.5
        )
        code = code[1:-1] if code[:1] + code[-1:] == "[]" else code
        return Record(code or None, text, row.place, attributes, informative=informative)

    def _heading(self, row: Row, code: str, text: str) -> Heading | None:
        filled = [tidy(c) for at, c in enumerate(row.cells) if c and at not in row.merged_up]
        declared, numbered = self._cell(row, "heading"), _NUMBERED.fullmatch(text)
        stands_out = self.text.obliging > 0.5 and is_title(text)
        if named(self._cell(row, "type"), "values.heading"):
            title = declared or self._cell(row, "title") or text
        elif declared and not text:
            title = declared
        elif len(filled) == 1 and not is_tag(filled[0]) and is_title(filled[0]):
            alone = not text or stands_out or (self.ids is not None and self.ids.filled > 0.5)
            title = filled[0] if alone and not filled[0].isdigit() else ""
        elif stands_out and len(filled) <= 2 < len(self.columns) and re.fullmatch(r"[\d.]+", code):
            title = f"{code} {text}" if "." in "".join(self.ids.values if self.ids else ()) else ""
        else:
            title = (
                text
                if numbered and stands_out and "." in text[:4] + "." * (len(filled) <= 2)
                else ""
            )
        if not title or named(title, "values.withdrawn"):
            return None
        numbered = _NUMBERED.fullmatch(title)
        number = numbered[1] if numbered else self._cell(row, "outline")
        level = self._cell(row, "level")
        depth = int(level) - 1 if level.isdecimal() else number.count(".")
        return Heading(title, _BELOW_DOCUMENT + max(depth, 0), row.place)

    def _grouped(self, blocks: list[Block]) -> Iterator[Block]:
        """A table without headings gets them from a column, or from its titles' prefixes."""
        records = [block for block in blocks if isinstance(block, Record)]
        sections = iter(self._sections(records))
        current = ""
        for block in blocks:
            if isinstance(block, Record) and (section := next(sections, "")) != current:
                current = section
                yield Heading(section, _BELOW_DOCUMENT, block.place)
            yield block

    def _sections(self, records: Sequence[Record]) -> list[str]:
        order = words("labels.section")
        columns = [c for c in self.columns if plain(c.header) in order]
        for column in sorted(columns, key=lambda c: order.index(plain(c.header))):
            values = [dict(record.attributes).get(column.name, "") for record in records]
            if column.filled < 0.6 and values and values[0]:
                # People write a section's name only in its first row.
                for at in range(1, len(values)):
                    values[at] = values[at] or values[at - 1]
            if any(values) and (len(set(values)) < len(values) or len(values) < 8):
                return values
        titles = [
            c
            for c in self.columns
            if named(c.header, "labels.title") or rank(c.header, "labels.text")
        ]
        for column in titles:
            found = [_PREFIX.match(dict(r.attributes).get(column.name, "")) for r in records]
            prefixes = [(match[1] or match[2]).strip() if match else "" for match in found]
            counts = Counter(prefixes)
            shared = [prefix if counts[prefix] > 1 else "" for prefix in prefixes]
            if sum(map(bool, shared)) > 0.6 * len(records):
                return shared
        return []
