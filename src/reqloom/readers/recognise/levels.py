"""Hierarchies drawn with columns: a level of requirement in each, or a header over a header."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from reqloom.readers.blocks import Row
from reqloom.readers.english import force, obliges
from reqloom.readers.markers import family, is_tag
from reqloom.readers.recognise.columns import Column
from reqloom.readers.words import plain, rank


def joined_header(upper: Row, lower: Row) -> tuple[str, ...] | None:
    """ "Verification" over "Method" and "Level" as one row, if `lower` is no row of data."""
    below = ["" if at in lower.merged_up else cell for at, cell in enumerate(lower.cells)]
    keys = [at for at, name in enumerate(upper.cells) if rank(name, "labels.text")]
    spans = any(below[at - 1] and below[at] and not upper.cells[at] for at in range(1, len(below)))
    said = any(force(cell) or is_tag(cell) or len(cell) > 30 for cell in below)
    if not keys or not spans or said or below[0] or any(below[at] for at in keys):
        return None
    names, group = [], ""
    for name, part in zip(upper.cells, below, strict=True):
        group = name or group
        names.append(f"{group} {part}" if part else name)
    return tuple(names)


def unstaggered(header: Sequence[str], rows: Sequence[Row]) -> Sequence[Row]:
    """Where a child's ID and text both stand further right, the rows with them moved back."""
    ids = next((at for at, name in enumerate(header) if rank(name, "labels.id")), None)
    if ids is None or len(header) < ids + 3 or header[ids + 2]:
        return rows
    end = next((at for at in range(ids + 2, len(header)) if header[at]), len(header))
    moved = []
    for row in rows:
        own = [cell for cell in row.cells[ids:end] if cell]
        if len(own) == 2 and is_tag(own[0]) and not row.cells[ids]:
            cells = (*row.cells[:ids], *own, *[""] * (end - ids - 2), *row.cells[end:])
            row = replace(row, cells=cells)
        moved.append(row)
    return moved


def unindented(columns: Sequence[Column], rows: Sequence[Row]) -> Sequence[Row]:
    """Where each level of requirement has a column of its own, the rows with one for all."""
    own = [c for c in columns if c.values and not c.is_aside]
    stating = [c for c in own if c.share(obliges) >= 0.5]
    if not stating:
        return rows
    main = max(stating, key=lambda column: column.filled)
    # The upper levels may hold only titles.
    alike = [c for c in own if c in stating or _is_named_like(c, main)]
    texts = _taking_turns(main, alike, rows)
    coded = [c for c in own if c.share(is_tag) > 0.7]
    coded = [
        c for c in coded if len(texts) > 1 or family(c.values[0]) == family(coded[0].values[0])
    ]
    for group in (texts, _taking_turns(coded[0], coded, rows) if coded else []):
        if len(group) > 1:
            rows = list(_joined(rows, group))
    return rows


def _is_named_like(column: Column, main: Column) -> bool:
    """Like "Level 1" beside "Level 2", or the columns under one merged header."""
    first, second = (re.sub(r"\d|sub| ", "", plain(c.header)) for c in (column, main))
    under_one = column.index < main.index and not second and rank(column.header, "labels.text")
    return bool(under_one) or (first == second != "")


def _taking_turns(main: Column, others: Sequence[Column], rows: Sequence[Row]) -> list[int]:
    """The columns, `main` among them, of which a row fills only one."""
    if len(others) < 2:
        return [main.index]
    group, taken = [main.index], _first_said(main.index, rows)
    for column in others:
        own = _first_said(column.index, rows)
        inner = column.index > main.index
        # A parent may be repeated beside its children, and a child is never beside a new parent.
        used = {at for at, row in enumerate(rows) if any(row.cells[c] for c in group)}
        beside = own & (taken if inner else used)
        if column is not main and len(beside) <= 0.2 * min(len(own), len(taken)):
            group, taken = [*group, column.index], taken | own
    return sorted(group)


def _first_said(column: int, rows: Sequence[Row]) -> set[int]:
    """The rows whose cell does not repeat the one above."""
    cells = ["", *(row.cells[column] for row in rows)]
    return {at for at, (above, cell) in enumerate(pairwise(cells)) if cell and cell != above}


def _joined(rows: Sequence[Row], group: Sequence[int]) -> Iterator[Row]:
    for above, row in zip([None, *rows], rows, strict=False):
        filled = [at for at in group if row.cells[at]]
        fresh = [at for at in filled if not above or above.cells[at] != row.cells[at]]
        gone = [text for at, text in row.struck if at in group]
        source = fresh or ([] if gone else filled[-1:])
        cells = ["" if at in group else cell for at, cell in enumerate(row.cells)]
        cells[group[0]] = "\n".join(row.cells[at] for at in source)
        struck = [(at, text) for at, text in row.struck if at not in group]
        struck += [(group[0], gone[-1])] if gone and not source else []
        merged_up = row.merged_up - set(group) if fresh else row.merged_up
        yield replace(row, cells=tuple(cells), merged_up=merged_up, struck=tuple(struck))
