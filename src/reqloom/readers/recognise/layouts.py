"""How people lay out a sheet: tables above or beside one another, or on their side."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from reqloom.readers.blocks import Row
from reqloom.readers.english import force, is_title, tidy
from reqloom.readers.lines import is_label
from reqloom.readers.markers import is_tag
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise.columns import header_index
from reqloom.readers.words import named, rank

_NUMBER = re.compile(r"[-+±<>≤≥(]? ?\d[\d.,:x-]*(?: ?\S{1,5})?")


class Piece(NamedTuple):
    title: Row | None
    rows: Sequence[Row]


def rectangular(rows: Sequence[Row]) -> list[Row]:
    """Without empty rows, and without empty columns on the right."""
    stripped = [(row, tuple(cell.strip() for cell in row.cells)) for row in rows]
    width = max((at + 1 for _, cells in stripped for at, c in enumerate(cells) if c), default=0)
    width = max([width, *(at + 1 for row in rows for at, _ in row.struck)])
    return [
        replace(row, cells=cells[:width] + ("",) * (width - len(cells)))
        for row, cells in stripped
        if any(cells)
    ]


def tables_of(rows: Sequence[Row], options: ReadOptions) -> list[Piece]:
    """The tables on a sheet, each with the title above it if there are several."""
    rows = _upright(rows)
    headers = list(_headers(rows, options))
    if len(headers) < 2:
        return [Piece(None, part) for part in _side_by_side(rows, headers[0] if headers else 0)]
    titled = [at > 0 and _is_caption(rows[at - 1]) for at in headers]
    starts = [at - has_title for at, has_title in zip(headers, titled, strict=True)]
    pieces: list[Piece] = []
    for at, start, end in zip(headers, starts, [*starts[1:], len(rows)], strict=True):
        above = [] if pieces else rows[:start]
        for part in _side_by_side([*above, *rows[at:end]], len(above)):
            pieces.append(Piece(rows[start] if start < at else None, rectangular(part)))
    return pieces


def is_on_its_side(rows: Sequence[Row]) -> bool:
    """Whether each requirement is a column, with the header down the left."""
    names = rows[0].filled
    coded = len(names) > 2 and rank(names[0], "labels.id") and all(map(is_tag, names[1:]))
    return bool(coded) and any(rank(row.cells[0], "labels.text") for row in rows[1:])


def _upright(rows: Sequence[Row]) -> Sequence[Row]:
    if not is_on_its_side(rows):
        return rows
    columns = zip(*(row.cells for row in rows), strict=True)
    return [Row(cells, replace(rows[0].place, row=None)) for cells in columns if any(cells)]


def _headers(rows: Sequence[Row], options: ReadOptions) -> Iterator[int]:
    main = header_index(rows, options)
    # Above the header that fits best is a title block, or another table.
    earlier = (at for at in range(main or 0) if _opens_table(rows[at : min(at + 2, main or 0)]))
    current = next(earlier, main or 0)
    yield current
    for at in range(current + 1, len(rows)):
        if at == main or (at > current + 1 and _is_new_header(rows, at, rows[current])):
            yield (current := at)


def _opens_table(rows: Sequence[Row]) -> bool:
    names = rows[0].filled
    if len(rows) < 2 or _follows_gap(*rows) or not _could_be_header(rows[0]):
        return False
    if any(name.endswith(":") for name in names) or len(rows[1].filled) < len(names) - 1:
        return False
    # In a title block, labels stand in every row.
    if any(
        named(cell, "labels.history") or named(cell, "labels.status") for cell in rows[1].filled
    ):
        return False
    return len(names) > 2 or named(names[0], "labels.term") or all(map(_is_key, names))


def _is_new_header(rows: Sequence[Row], at: int, header: Row) -> bool:
    row = rows[at]
    if at + 1 == len(rows) or not _could_be_header(row):
        return False
    captioned = _is_caption(rows[at - 1])
    before = rows[at - 1 - captioned]
    apart = _follows_gap(before, rows[at - captioned]) or _follows_gap(rows[at - 1], row)
    if _names(row) == _names(header):
        return captioned and not row.merged_up  # otherwise it only heads a printed page
    if any(map(_is_key, row.filled)) and sum(map(is_label, row.filled)) > 1:
        return apart or any(rank(name, "labels.id") for name in row.filled)
    return apart and _changes_subject(before, row, rows[at + 1], captioned=captioned)


def _changes_subject(before: Row, row: Row, after: Row, *, captioned: bool) -> bool:
    """Whether a row of names after an empty row is more than a heading or one more row."""
    old, new = (list(map(_kind, other.cells)) for other in (before, after))
    if len(after.filled) < 2 or _follows_gap(row, after):
        return False
    if "statement" in old and "statement" in new:
        moved = any(old.index(k) != new.index(k) for k in {"statement", "code"} & {*old} & {*new})
        return moved and len(row.filled) >= len(after.filled)
    contrast = any(kind not in ("", "name") for kind in old)
    return len(row.filled) >= len(after.filled) and (
        contrast or captioned or len(row.filled) != len(before.filled)
    )


def _kind(cell: str) -> str:
    if is_tag(cell):
        return "code"
    if _NUMBER.fullmatch(cell):
        return "number"
    return "statement" if force(cell) else "name" if cell else ""


def _could_be_header(row: Row) -> bool:
    names = row.filled
    if not 1 < len(set(names)) > 0.6 * len(names) or any(len(name) > 50 for name in names):
        return False
    return all(
        _is_key(name) or re.fullmatch(r"(?i)level \d", name) or _kind(name) == "name"
        for name in names
    )


def _is_key(name: str) -> bool:
    return bool(rank(name, "labels.id") or rank(name, "labels.text"))


def _is_caption(row: Row) -> bool:
    names = row.filled
    return len(names) == 1 and is_title(tidy(names[0])) and _kind(names[0]) == "name"


def _names(row: Row) -> list[str]:
    return [cell.casefold() for cell in row.cells]


def _follows_gap(before: Row, row: Row) -> bool:
    return (row.place.row or 0) - (before.place.row or 0) > 1


def _side_by_side(rows: Sequence[Row], header: int) -> list[Sequence[Row]]:
    """An empty column parts two tables if each side has a header for its own IDs or terms."""
    names = rows[header].cells
    gaps = (
        at
        for at in range(1, len(names) - 2)
        if not names[at] and all(names[at + 1 : at + 3]) and not any(r.cells[at] for r in rows)
    )
    cuts = [
        at + 1
        for at in gaps
        if any(rank(name, "labels.text") for name in names[:at])
        and (rank(names[at + 1], "labels.id") or named(names[at + 1], "labels.term"))
    ]
    if not cuts:
        return [rows]
    return [
        rectangular([_cut(row, start, end) for row in rows])
        for start, end in pairwise([0, *cuts, len(names)])
    ]


def _cut(row: Row, start: int, end: int) -> Row:
    """The row with only these columns filled, so that they keep their letters."""
    return replace(
        row,
        cells=("",) * start + row.cells[start:end],
        merged_up=frozenset(at for at in row.merged_up if start <= at < end),
        struck=tuple((at, text) for at, text in row.struck if start <= at < end),
    )
