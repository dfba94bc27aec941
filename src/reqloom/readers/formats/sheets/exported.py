"""Reqloom's own workbook, which reads back as the requirements that it came from."""

import re
from collections.abc import Iterator, Sequence

from reqloom.model import Link, Skipped
from reqloom.readers.blocks import STRUCK, Block, Heading, Record, Row, Table
from reqloom.readers.english import tidy
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise.status import withdrawal

_RESULTS = {"Trace matrix", "Elements", "Coverage", "Findings"}
_OWN_COLUMNS = ("ID", "Section", "Requirement", "Step", "Links")


def source(sheets: Sequence[str]) -> str | None:
    """The sheet that holds the requirements, if these are the sheets of an export."""
    if not _RESULTS.issubset(sheets):
        return None
    return "Requirements" if "Requirements" in sheets else "Trace matrix"


def blocks(table: Table, options: ReadOptions) -> Iterator[Block]:
    """Nothing is guessed, unless the sheet was rebuilt by hand or a pattern selects from it."""
    headers = (at for at, row in enumerate(table.rows) if set(_OWN_COLUMNS) <= set(row.cells))
    if (at := next(headers, None)) is None or options.id_pattern:
        yield table
        return
    header, section = table.rows[at].cells, ""
    own = [header.index(name) for name in _OWN_COLUMNS]
    for row in table.rows[at + 1 :]:
        if row.cells[own[1]] != section:
            section = row.cells[own[1]]
            for level, title in enumerate(section.split(" > "), 1):
                yield Heading(title, level, row.place)
        if any(row.cells):
            yield _record(row, header, own)


def _record(row: Row, header: Sequence[str], own: Sequence[int]) -> Record | Skipped:
    code, _, text, step, links = (row.cells[column] for column in own)
    attributes = tuple(
        (tidy(header[at]), tidy(cell))
        for at, cell in enumerate(row.cells)
        if cell and at not in own
    )
    if struck := dict(row.struck).get(own[2]):
        return Skipped(row.place, tidy(f"{code} {struck}"), STRUCK)
    if reason := withdrawal(attributes):
        return Skipped(row.place, tidy(f"{code} {text}"), reason)
    linked = tuple(Link(kind, target) for kind, target in re.findall(r"(.*) → (.+)", links))
    return Record(tidy(code) or None, tidy(text), row.place, attributes, linked, step=step or None)
