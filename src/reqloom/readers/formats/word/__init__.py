"""Word documents. Headers, footers and comments are other parts of the file, and stay unread."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reqloom.model import Place, Skipped
from reqloom.readers.blocks import BULLET, CONTENTS, Block, Heading, Paragraph, Row, Table, as_lines
from reqloom.readers.english import is_title, tidy
from reqloom.readers.formats.containers import Archive, damaged, parse_xml
from reqloom.readers.formats.word.numbering import Numbering
from reqloom.readers.formats.word.runs import Runs, local_name
from reqloom.readers.formats.word.styles import Styles, W, first, left_indent, number, value
from reqloom.readers.lines import emphasised, paragraphs, typed_lines
from reqloom.readers.markers import is_tag

_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_CONTENTS_STYLE = re.compile(r"(?i)toc ?\d|toc heading|contents \d|table of figures")
_MOST_COLUMNS = 63


def read(data: bytes, name: str) -> Iterator[Block]:
    archive = Archive(data, name)

    def part(stem: str) -> Any:
        member = next((m for m in archive.members if re.fullmatch(rf"word/{stem}\d*\.xml", m)), "")
        content = member and archive.read(member).replace(_STRICT, W[1:-1].encode())
        return parse_xml(content, name) if content else None

    document = part("document")
    if document is None or document.find(W + "body") is None:
        raise damaged(name, "It has no text part.")
    styles = Styles(part("styles"))
    body = _Body(Place(name), styles, Numbering(part("numbering"), styles), part("footnotes"))
    return body.blocks(document.find(W + "body"))


def _children(parent: Any, *names: str) -> Iterator[Any]:
    """Content controls and tracked insertions wrap paragraphs, rows and cells alike."""
    for child in parent:
        name = local_name(child)
        if name in names:
            yield child
        elif name in ("sdt", "sdtContent", "customXml", "ins", "moveTo"):
            yield from _children(child, *names)


class _Body:
    def __init__(self, place: Place, styles: Styles, numbering: Numbering, notes: Any) -> None:
        self.place = place
        self.styles = styles
        self.numbering = numbering
        self.footnotes = {note.get(W + "id"): note for note in (() if notes is None else notes)}

    def blocks(self, parent: Any) -> Iterator[Block]:
        joined: list[Any] = []
        for child in _children(parent, "p", "tbl"):
            if local_name(child) == "tbl":
                yield from self._table(child)
                continue
            joined.append(child)
            # Deleting a paragraph's mark joins what is left of it to the next paragraph.
            mark = child.find(f"{W}pPr/{W}rPr")
            if not value(mark, "del") and not value(mark, "moveFrom"):
                yield from self._paragraph(joined)
                joined = []
        if any(paragraph.find(f".//{W}t") is not None for paragraph in joined):
            yield from self._paragraph(joined)

    def _paragraph(self, joined: list[Any]) -> Iterator[Block]:
        layers = self.styles.of_paragraph(joined[-1])
        runs = Runs(self.styles, value(joined[-1].find(W + "pPr"), "pStyle"))
        for paragraph in joined:
            runs.collect(paragraph)
        if is_tag(tidy(runs.hidden).strip("[]")) and tidy(runs.text):
            runs.text = f"{tidy(runs.hidden)}: {runs.text}"
        label, list_indent = self.numbering.advance(layers, runs.style_id)
        indents = [left_indent(layer.find(W + "ind")) for layer in layers[: 1 if label else None]]
        indent = next((indent for indent in indents if indent is not None), list_indent)
        if tidy(runs.text):
            yield from self._text(runs, label, indent, number(first(layers, "outlineLvl"), 9))
        elif label and label != BULLET and not runs.struck:
            # A table's column of IDs is often empty paragraphs, numbered automatically.
            yield Paragraph("", self.place, label)
        if tidy(runs.struck):
            yield Skipped(self.place, tidy(runs.struck), "struck out")
        yield from (Skipped(self.place, tidy(text), reason) for text, reason in runs.unread)
        for note in runs.footnotes:
            text = "".join(self.footnotes[note].itertext()) if note in self.footnotes else ""
            yield Skipped(self.place, tidy(text), "a footnote")
        for box in runs.boxes:
            yield from self.blocks(box)

    def _text(self, runs: Runs, label: str, indent: int, outline: int) -> Iterator[Block]:
        style, text = self.styles.name(runs.style_id), tidy(runs.text)
        heading = re.fullmatch(r"(?i)heading ?(\d)", style)
        if _CONTENTS_STYLE.fullmatch(style):
            yield Skipped(self.place, text, CONTENTS)
        elif style.lower() == "title":
            yield Heading(text, 0, self.place)
        elif heading or outline < 9:
            yield Heading(
                text, int(heading[1]) if heading else outline + 1, self.place, label, style
            )
        else:
            for at, found in enumerate(paragraphs(typed_lines(runs.text, self.place))):
                if at == 0 and label:
                    found = Paragraph(f"{found.marker} {found.text}".strip(), self.place, label)
                found = replace(found, indent=indent + bool(at), style=style)
                yield emphasised(found) if runs.bold and is_title(text) else found

    def _table(self, table: Any) -> Iterator[Block]:
        rows: list[Row] = []
        after: list[Block] = []
        for row in _children(table, "tr"):
            if not value(row.find(W + "trPr"), "del"):
                rows.append(self._row(row, rows[-1].cells if rows else (), after))
        yield Table(tuple(rows), self.place)
        yield from after

    def _row(self, row: Any, above: tuple[str, ...], after: list[Block]) -> Row:
        """What a cell holds besides text, such as a figure, is added to `after`."""
        cells = [""] * min(number(value(row.find(W + "trPr"), "gridBefore")), _MOST_COLUMNS)
        merged_up, styles = set(), set()
        for cell in _children(row, "tc"):
            settings = cell.find(W + "tcPr")
            if value(settings, "vMerge") in ("true", "continue") and len(cells) < len(above):
                merged_up.add(len(cells))
                cells.append(above[len(cells)])
            else:
                blocks = list(self.blocks(cell))
                after += [block for block in blocks if isinstance(block, Skipped)]
                styles |= {block.style for block in blocks if isinstance(block, Paragraph)}
                cells.append(as_lines(blocks))
            cells += [""] * (min(number(value(settings, "gridSpan")), _MOST_COLUMNS) - 1)
        return Row(tuple(cells), self.place, frozenset(merged_up), frozenset(styles))
