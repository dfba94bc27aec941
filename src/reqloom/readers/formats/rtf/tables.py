"""RTF has no tables: paragraphs say how deep in one they lie, and marks end cells and rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from reqloom.model import Place
from reqloom.readers import limits
from reqloom.readers.formats.rtf.syntax import Word
from reqloom.readers.formats.typeset.paragraph import Item
from reqloom.readers.formats.typeset.tables import Cell, table

_SLACK = 60
"""Twips by which the edges of one column may differ."""


@dataclass
class _Edge:
    right: int = 0
    merged_up: bool = False


@dataclass
class _Table:
    rows: list[tuple[list[list[Item]], list[_Edge]]] = field(default_factory=list)
    cells: list[list[Item]] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    """Of the cell that has not ended yet."""


class Tables:
    """Everything read so far. The page itself counts as the cell at depth 0."""

    def __init__(self, place: Place) -> None:
        self._place = place
        self._open = [_Table()]
        self._edges: dict[bool, list[_Edge]] = {False: [_Edge()], True: [_Edge()]}

    def add(self, items: Iterable[Item], depth: int) -> None:
        self._at(depth).items += items

    def end_cell(self, depth: int) -> None:
        current = self._at(depth)
        current.cells.append(current.items)
        current.items = []

    def end_row(self, depth: int) -> None:
        current = self._at(depth)
        current.rows.append((current.cells, self._edges[depth > 1][:-1]))
        current.cells = []

    def define(self, word: Word, *, nested: bool) -> None:
        edges = self._edges[nested]
        if word.name == "trowd":
            edges[:] = [_Edge()]
        elif word.name == "clvmrg":
            edges[-1].merged_up = True
        elif word.name == "cellx":
            edges[-1].right = word.value or 0
            edges.append(_Edge())

    def finished(self) -> list[Item]:
        return self._at(0).items

    def _at(self, depth: int) -> _Table:
        depth = min(max(depth, 0), limits.NESTING)
        while len(self._open) > depth + 1:
            ended = self._open.pop()
            self._open[-1].items += [*table(_rows(ended), self._place), *ended.items]
        self._open += [_Table() for _ in range(depth + 1 - len(self._open))]
        return self._open[-1]


def _rows(ended: _Table) -> Iterator[list[Cell]]:
    """The row with the most cells says where the columns are."""
    rows = [*ended.rows, *([(ended.cells, [])] if ended.cells else [])]
    columns = max((edges for _, edges in rows), key=len, default=[])
    for cells, edges in rows:
        row, used = [], 0
        for at, items in enumerate(cells):
            edge = edges[at] if at < len(edges) else _Edge()
            wide = len(edges) < len(columns)
            reach = sum(column.right <= edge.right + _SLACK for column in columns) if wide else 0
            row.append(Cell(items, span := max(reach - used, 1), merged_up=edge.merged_up))
            used += span
        yield row
