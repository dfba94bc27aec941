"""What a table is: a list of requirements, one requirement's form, a glossary or other data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reqloom.errors import InputError
from reqloom.model import Place, Requirement, Role, Skipped
from reqloom.readers.blocks import UNSAVED, Block, Heading, Note, Record, Row, Table
from reqloom.readers.english import tidy
from reqloom.readers.lines import paragraphs, typed_lines
from reqloom.readers.markers import is_tag
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise import columns as choose
from reqloom.readers.recognise import data, forms, layouts, levels, listings
from reqloom.readers.recognise.columns import Column
from reqloom.readers.recognise.sections import BELOW_DOCUMENT
from reqloom.readers.words import mentions, named, plain

Part = Block | Requirement
"""A block, or a passage of context that needs no further recognition."""


@dataclass(frozen=True)
class _Grid:
    above: Sequence[Row]
    columns: Sequence[Column]
    body: Sequence[Row]


def interpret(table: Table, heading: str, options: ReadOptions) -> Iterator[Part]:
    """`heading` is the nearest one above the table, or the name of its sheet."""
    rows, options = layouts.rectangular(table.rows), options.within(heading)
    if not rows:
        return
    if not layouts.is_on_its_side(rows) and forms.is_form(rows):
        yield from forms.as_paragraphs(rows)
        return
    pieces = layouts.tables_of(rows, options) if table.standalone else [layouts.Piece(None, rows)]
    for caption, own in pieces:
        title = tidy(caption.filled[0]) if caption else ""
        if len(pieces) > 1:
            yield Heading(title, BELOW_DOCUMENT - 1, own[0].place)
        piece = replace(table, rows=tuple(own), alone=table.alone and len(pieces) == 1)
        try:
            yield from _calculated(list(_parts(piece, title or heading, options)), piece, heading)
        except choose.DoubtError as doubt:
            yield from listings.passed_over(doubt, table.place, heading, "a table")


def _parts(table: Table, heading: str, options: ReadOptions) -> Iterator[Part]:
    rows = table.rows
    grid = _grid(rows, options)
    if _is_glossary(grid, heading):
        yield from _definitions(grid)
    elif listing := listings.listing(grid.columns, table, heading, options):
        for row in grid.above:
            yield Skipped(row.place, tidy(" ".join(row.cells)), "above the table's header")
        yield Note(f"{Place(table.place.file, sheet=table.place.sheet)}: {listing.choice}")
        yield from listing.read(grid.body)
    elif listings.is_history(grid.columns, heading):
        yield Skipped(table.place, tidy(" ".join(rows[0].cells)), "a record of revisions")
    elif len(grid.columns) == 1 or len(rows) == 1 or _holds_prose(rows):
        for row in rows:
            yield from paragraphs(typed_lines("\n\n".join(row.cells), row.place))
    else:
        for row in grid.above:
            heading = tidy(" ".join(row.cells))
            yield Heading(heading, BELOW_DOCUMENT - 1, row.place)
        yield from data.rows_of(grid.columns, grid.body, heading, options)


def _calculated(parts: Sequence[Part], table: Table, heading: str) -> Iterator[Part]:
    """The parts, unless a requirement's words are missing for want of a formula's value."""
    if any(UNSAVED in row.cells for row in table.rows):
        lost = [p for p in parts if isinstance(p, Record) and UNSAVED in f"{p.id} {p.text}"]
        hint = "Open it in Excel or LibreOffice, let it recalculate, and save it."
        if lost and not mentions(heading, "headings.matrix"):
            names = (p.id if p.id and p.id != UNSAVED else f"row {p.place.row}" for p in lost[:10])
            cause = f"They give the ID or the text of {', '.join(names)}."
            raise InputError(f"{table.place} has formulas with no saved value", cause, hint)
        yield Note(f"{table.place} has formulas with no saved value. {hint}", warning=True)
        missing = set(lost)
        parts = [part for part in parts if part not in missing]
    yield from parts


def _grid(rows: Sequence[Row], options: ReadOptions) -> _Grid:
    at = choose.header_index(rows, options)
    header = ("",) * len(rows[0].cells) if at is None else rows[at].cells
    above, body = ((), rows) if at is None else (rows[:at], rows[at + 1 :])
    if at is not None and body and (both := levels.joined_header(rows[at], body[0])):
        header, body = both, body[1:]
    body = levels.unstaggered(header, body)
    columns = choose.columns_of(header, body)
    joined = body if options.text_column else levels.unindented(columns, body)
    return _Grid(above, columns if joined is body else choose.columns_of(header, joined), joined)


def _is_glossary(grid: _Grid, heading: str) -> bool:
    used = _worded(grid)
    if len(used) < 2 or used[0].share(is_tag) > 0.5:
        return False
    return named(used[0].header, "labels.term") or (
        mentions(heading, "headings.glossary") and max(c.obliging for c in used) < 0.5
    )


def _worded(grid: _Grid) -> list[Column]:
    """The columns in use, but for one that only counts the rows."""
    used = [column for column in grid.columns if column.values]
    counts = len(used) > 2 and all(value.rstrip(".").isdecimal() for value in used[0].values)
    return used[counts:]


def _definitions(grid: _Grid) -> Iterator[Requirement]:
    first = _worded(grid)[0]
    rows = [(row.cells[first.index :], row.place) for row in grid.body]
    headers = tuple(column.header for column in grid.columns[first.index :])
    names = ("meaning", "definition", "description", "explanation", "expansion", "full", "stands")
    labelled = named(first.header, "labels.term") or any(
        name in plain(" ".join(headers)) for name in names
    )
    if rows and not labelled:
        rows.insert(0, (headers, rows[0][1]))
    for cells, place in rows:
        if len(filled := [cell for cell in cells if cell]) > 1:
            text = tidy(f"{filled[0].rstrip(':')}: {' '.join(filled[1:])}")
            yield Requirement("", None, text, place, Role.DEFINITION)


def _holds_prose(rows: Sequence[Row]) -> bool:
    """A table used only to lay out text."""
    return all(len(row.filled) == 1 for row in rows)
