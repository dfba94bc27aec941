"""What a table is: a list of requirements, one requirement's form, a glossary or other data."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reqloom.errors import InputError
from reqloom.model import Place, Requirement, Role, Skipped
from reqloom.readers.blocks import Block, Heading, Note, Row, Table
from reqloom.readers.english import force, obliges, tidy
from reqloom.readers.lines import paragraphs, typed_lines
from reqloom.readers.markers import is_tag
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise import columns as choose
from reqloom.readers.recognise import data, forms
from reqloom.readers.recognise.columns import Column
from reqloom.readers.recognise.rows import Listing
from reqloom.readers.words import mentions, named, plain

Part = Block | Requirement
"""A block, or a passage of context that needs no further recognition."""
_ANNOUNCED = re.compile(r"(?i)requirement|\breqs?\b|\bstor(?:y|ies)\b")


@dataclass(frozen=True)
class _Grid:
    above: Sequence[Row]
    columns: Sequence[Column]
    body: Sequence[Row]


def interpret(table: Table, heading: str, options: ReadOptions) -> Iterator[Part]:
    """`heading` is the nearest one above the table, or the name of its sheet."""
    rows = _rectangular(table.rows)
    if not rows:
        return
    if forms.is_form(rows):
        yield from forms.as_paragraphs(rows)
        return
    grid = _grid(rows, options)
    if _is_glossary(grid, heading):
        yield from _definitions(grid)
    elif listing := _listing(grid, table, heading, options):
        for row in grid.above:
            yield Skipped(row.place, tidy(" ".join(row.cells)), "above the table's header")
        yield Note(f"{Place(table.place.file, sheet=table.place.sheet)}: {listing.choice}")
        yield from listing.read(grid.body)
    elif _is_history(grid, heading):
        yield Skipped(table.place, tidy(" ".join(rows[0].cells)), "a record of revisions")
    elif len(grid.columns) == 1 or len(rows) == 1 or _holds_prose(rows):
        for row in rows:
            yield from paragraphs(typed_lines("\n\n".join(row.cells), row.place))
    else:
        for row in grid.above:
            heading = tidy(" ".join(row.cells))
            yield Heading(heading, 9, row.place)
        yield from data.rows_of(grid.columns, grid.body, heading, options)


def _rectangular(rows: Sequence[Row]) -> list[Row]:
    stripped = [(row, tuple(cell.strip() for cell in row.cells)) for row in rows]
    width = max((at + 1 for _, cells in stripped for at, c in enumerate(cells) if c), default=0)
    return [
        replace(row, cells=cells[:width] + ("",) * (width - len(cells)))
        for row, cells in stripped
        if any(cells)
    ]


def _grid(rows: Sequence[Row], options: ReadOptions) -> _Grid:
    at = choose.header_index(rows, options)
    if at is None:
        return _Grid((), choose.columns_of([""] * len(rows[0].cells), rows), rows)
    body = rows[at + 1 :]
    return _Grid(rows[:at], choose.columns_of(rows[at].cells, body), body)


def _is_glossary(grid: _Grid, heading: str) -> bool:
    used = [column for column in grid.columns if column.values]
    if len(used) < 2 or used[0].share(is_tag) > 0.5:
        return False
    return named(used[0].header, "labels.term") or (
        mentions(heading, "headings.glossary") and max(c.obliging for c in used) < 0.5
    )


def _definitions(grid: _Grid) -> Iterator[Requirement]:
    rows = [(row.filled, row.place) for row in grid.body]
    headers = [column.header for column in grid.columns if column.header]
    names = ("meaning", "definition", "description", "explanation", "expansion", "full", "stands")
    if rows and not any(name in plain(" ".join(headers)) for name in names):
        rows.insert(0, (headers, rows[0][1]))
    for cells, place in rows:
        if len(cells) > 1:
            text = tidy(f"{cells[0].rstrip(':')}: {' '.join(cells[1:])}")
            yield Requirement("", None, text, place, Role.DEFINITION)


def _listing(grid: _Grid, table: Table, heading: str, options: ReadOptions) -> Listing | None:
    if options.text_column:
        text = choose.column_named(options.text_column, grid.columns)
    else:
        text = choose.text_column(grid.columns, table.place)
    if text is None or (_is_history(grid, heading) and text.obliging < 0.5):
        return None
    if options.id_column:
        ids = choose.column_named(options.id_column, grid.columns)
        if ids is None and table.standalone and text.obliging >= 0.2:
            names = ", ".join(f'"{column.name}"' for column in grid.columns)
            title = f'{table.place} has no column "{options.id_column}"'
            raise InputError(title, f"Its columns are {names}.", "Give one of them to --id-column.")
    else:
        ids = choose.id_column(grid.columns, text, table.place)
    if options.text_column or _lists_requirements(ids, text, table, heading):
        return Listing(grid.columns, ids, text, options, table.standalone)
    return None


def _lists_requirements(ids: Column | None, text: Column, table: Table, heading: str) -> bool:
    if text.share(obliges) >= (0.2 if ids or table.standalone else 0.5):
        return bool(text.header or ids or table.standalone)
    # Without "shall", the words around the table must say what it lists.
    headers = f"{text.header} {ids.header if ids else ''}"
    if mentions(f"{heading} {headers}", "headings.other") and not _ANNOUNCED.search(heading):
        return False
    if _ANNOUNCED.search(headers):
        return bool(ids or table.standalone or text.share(force) > 0.5)
    if table.standalone:
        return bool(ids or _ANNOUNCED.search(heading) or not table.place.sheet)
    coded = ids is not None and ids.share(is_tag) > 0.5
    return coded and bool(_ANNOUNCED.search(heading) or text.share(force) > 0.5)


def _is_history(grid: _Grid, heading: str) -> bool:
    known = sum(named(column.header, "labels.history") for column in grid.columns)
    dated = known >= 2 and not any(column.obliging > 0.2 for column in grid.columns)
    return dated or (known > 0 and mentions(heading, "headings.history"))


def _holds_prose(rows: Sequence[Row]) -> bool:
    """A table used only to lay out text."""
    return all(len(row.filled) == 1 for row in rows)
