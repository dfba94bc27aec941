"""Tables, ruled or only aligned, and their continuation over page breaks."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from reqloom.model import Place
from reqloom.readers.blocks import Row, Table
from reqloom.readers.english import ends_sentence
from reqloom.readers.formats.pdf.flow import Flow
from reqloom.readers.formats.pdf.layout import Printed, printed
from reqloom.readers.formats.pdf.pages import Box, Grid, Word
from reqloom.readers.words import rank


@dataclass
class Cell:
    lines: list[Printed]
    limit: float
    merged_up: bool = False

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


@dataclass
class PrintedTable:
    rows: list[list[Cell]] = field(default_factory=list)

    def continue_with(self, other: "PrintedTable") -> bool:
        """Take in the part on the next page, less its repeated header, if it is the same table."""
        if len(other.rows[0]) != len(self.rows[0]):
            return False
        rows = other.rows[_texts(other.rows[0]) == _texts(self.rows[0]) :]
        if rows and _runs_on(self.rows[-1], rows[0]):
            for cell, rest in zip(self.rows[-1], rows.pop(0), strict=True):
                cell.lines = cell.lines + rest.lines
        self.rows += rows
        return True

    def table(self, flow: Flow) -> Table:
        rows = []
        for cells in self.rows:
            page = next(line.page for cell in cells for line in cell.lines if not cell.merged_up)
            merged = frozenset(at for at, cell in enumerate(cells) if cell.merged_up)
            texts = tuple(flow.cell(cell.lines, cell.limit) for cell in cells)
            rows.append(Row(texts, Place(flow.name, page=page), merged))
        return Table(tuple(rows), rows[0].place)


def _texts(row: list[Cell]) -> list[str]:
    return [cell.text for cell in row]


def _runs_on(last: list[Cell], row: list[Cell]) -> bool:
    """A row cut by the page break resumes with nothing in its first column."""
    cut = any(
        a.lines and b.lines and not ends_sentence(a.text) for a, b in zip(last, row, strict=True)
    )
    return not row[0].lines and (bool(last[0].lines) or cut)


def bounds(grid: Grid) -> Box:
    left, top, right, bottom = zip(*(box for row in grid for box in row if box), strict=True)
    return min(left), min(top), max(right), max(bottom)


def ruled(grid: Grid, words: Sequence[Word], page: int) -> PrintedTable:
    table = PrintedTable()
    above: dict[int, tuple[Box, Cell]] = {}
    for boxes in grid:
        top = min(box[1] for box in boxes if box)
        cells = []
        for at, box in enumerate(boxes):
            if box:
                inside = printed((word for word in words if word.within(box)), page)
                above[at] = box, Cell(inside, box[2] - 4)
                cells.append(above[at][1])
            elif at in above and above[at][0][3] > top + 2:
                cells.append(Cell(above[at][1].lines, above[at][1].limit, merged_up=True))
            else:
                cells.append(Cell([], 0))
        if any(cell.lines and not cell.merged_up for cell in cells):
            table.rows.append(cells)
    return table


def with_aligned(items: Sequence[Printed | PrintedTable]) -> Iterator[Printed | PrintedTable]:
    """Lines under a header such as "ID  Requirement  Test" are a table, though it has no rules."""
    at = 0
    while at < len(items):
        table, end = _aligned(items, at)
        yield table if len(table.rows) > 1 else items[at]
        at = end if len(table.rows) > 1 else at + 1


def _aligned(items: Sequence[Printed | PrintedTable], start: int) -> tuple[PrintedTable, int]:
    header, first = items[start], items[min(start + 1, len(items) - 1)]
    if not isinstance(header, Printed) or not isinstance(first, Printed):
        return PrintedTable(), start
    labels = [" ".join(word.text for word in span) for span in header.spans()]
    key = next((at for at, label in enumerate(labels) if rank(label, "labels.id")), None)
    if key is None or not any(rank(label, "labels.text") for label in labels):
        return PrintedTable(), start
    edges = _edges(header, first)
    table = PrintedTable([[Cell([Printed(tuple(s), header.page)], 0) for s in header.spans()]])
    for at in range(start + 1, len(items)):
        line = items[at]
        if not isinstance(line, Printed) or line.main.size > first.main.size + 1:
            return table, at
        if line.text == header.text:
            continue
        if (parts := _split(line, edges)) is None:
            return table, at
        if parts[key].lines or len(table.rows) == 1:
            table.rows.append(parts)
        else:
            for cell, part in zip(table.rows[-1], parts, strict=True):
                cell.lines += part.lines
    return table, len(items)


def _edges(header: Printed, first_row: Printed) -> list[float]:
    """Where each column but the first begins. A header may be centred, so the row decides."""
    starts = [span[0].left for span in first_row.spans()]
    edges = []
    for before, label in pairwise(header.spans()):
        under = [start for start in starts if before[-1].right < start < label[0].left]
        edges.append(max(under, default=label[0].left) - 3)
    return edges


def _split(line: Printed, edges: list[float]) -> list[Cell] | None:
    if any(word.left < edge < word.right for word in line.words for edge in edges):
        return None
    columns: list[list[Word]] = [[] for _ in range(len(edges) + 1)]
    for word in line.words:
        columns[bisect(edges, word.left)].append(word)
    limits = [*edges, line.limit]
    return [Cell(printed(c, line.page), limit) for c, limit in zip(columns, limits, strict=True)]
