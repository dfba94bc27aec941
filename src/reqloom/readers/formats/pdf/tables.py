"""Tables whose cells are ruled off, and their continuation over page breaks."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from reqloom.model import Place
from reqloom.readers.blocks import BULLET, Row, Table
from reqloom.readers.english import ends_sentence
from reqloom.readers.formats.pdf.flow import Flow
from reqloom.readers.formats.pdf.layout import Printed, printed
from reqloom.readers.formats.pdf.letters import Box, Word
from reqloom.readers.formats.pdf.rules import THIN, bounds
from reqloom.readers.markers import is_code

_NEAR = 2 * THIN


@dataclass(frozen=True)
class Cell:
    lines: tuple[Printed, ...] = ()
    limit: float = 0
    merged_up: bool = False

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    def __add__(self, rest: "Cell") -> "Cell":
        return replace(self if self.lines else rest, lines=self.lines + rest.lines)


@dataclass
class PrintedTable:
    rows: list[list[Cell]]
    columns: list[float] = field(default_factory=list)
    """Where each begins, from the table's left side."""
    left: float = 0

    def continue_with(self, other: "PrintedTable") -> bool:
        """Take in the part on the next page, less its repeated header, if it is the same table."""
        rows = other.rows if self._has_header_of(other) else self._fitted(other)
        if rows is None:
            return False
        for header in self.rows[:3]:
            if not rows or _filled(rows[0]) != _filled(header) or self._is_form(other):
                break
            rows = rows[1:]
        if rows and _runs_on(self.rows[-1], rows[0]):
            self.rows[-1] = [a + b for a, b in zip(self.rows[-1], rows[0], strict=True)]
            rows = rows[1:]
        self.rows += rows
        return True

    @property
    def page(self) -> int:
        return next(line.page for cell in self.rows[0] for line in cell.lines)

    @cached_property
    def _has_ids(self) -> bool:
        return sum(is_code(row[0].text) for row in self.rows) > len(self.rows) / 2

    def _has_header_of(self, other: "PrintedTable") -> bool:
        return [cell.text for cell in self.rows[0]] == [cell.text for cell in other.rows[0]]

    def _is_form(self, other: "PrintedTable") -> bool:
        """The same labels down the side: another form, and no repeated header."""
        mine, theirs = ([row[0].text for row in table.rows[:3]] for table in (self, other))
        return len(mine) == 3 and mine == theirs

    def _fitted(self, other: "PrintedTable") -> list[list[Cell]] | None:
        """The other's rows in these columns. A page may use only some of them, or add one."""
        columns = _distinct([*self.columns, *other.columns])
        if len(columns) > max(len(self.columns), len(other.columns)):
            return None
        if len(columns) > len(self.columns):
            self.rows, self.columns = self._spread(columns), columns
        return other._spread(columns)

    def _spread(self, columns: Sequence[float]) -> list[list[Cell]]:
        places = {_index(columns, left): at for at, left in enumerate(self.columns)}
        return [
            [row[places[at]] if at in places else Cell() for at in range(len(columns))]
            for row in self.rows
        ]

    def as_words(self) -> list[Word]:
        """For a table within a cell: each row as one word, such as "Range: 4-50; Step: 1"."""
        first, *rest = self.rows
        headed = len(first) > 2 and rest and all(cell.text[:1].isupper() for cell in first)
        found = []
        for row in rest if headed else self.rows:
            pairs = zip(first, row, strict=True)
            labelled = [f"{name.text}: {cell.text}" for name, cell in pairs if cell.lines]
            text = "; ".join(labelled) if headed else (", ", ": ")[len(row) == 2].join(_filled(row))
            line = next(cell.lines[0] for cell in row if cell.lines and not cell.merged_up)
            found.append(
                Word(f"{BULLET} {text}", self.left, self.left + 1, line.base, line.size, False)
            )
        return found

    def table(self, flow: Flow) -> Table:
        used = [at for at in range(len(self.rows[0])) if any(row[at].lines for row in self.rows)]
        rows = []
        wordiest = max(used, key=lambda at: sum(len(row[at].text) for row in self.rows[1:]))
        for row in self.rows:
            # A sentence across a table of IDs is no ID.
            if len(_filled(row)) == 1 and len(row[0].text.split()) > 6 and self._has_ids:
                row = [row[0] if at == wordiest else Cell() for at in range(len(row))]
            cells = [row[at] for at in used]
            page = min(line.page for cell in cells for line in cell.lines if not cell.merged_up)
            merged = frozenset(at for at, cell in enumerate(cells) if cell.merged_up)
            texts = tuple(flow.cell(cell.lines, cell.limit) for cell in cells)
            rows.append(Row(texts, Place(flow.name, page=page), merged))
        return Table(tuple(rows), rows[0].place)


def _filled(row: Sequence[Cell]) -> list[str]:
    return [cell.text for cell in row if cell.lines]


def _runs_on(last: Sequence[Cell], row: Sequence[Cell]) -> bool:
    """Whether the page break cuts one row in two."""
    both = [(a.text, b.text) for a, b in zip(last, row, strict=True) if a.lines and b.lines]
    if any(is_code(a) and is_code(b) for a, b in both):
        return False
    cut = [b for a, b in both if not ends_sentence(a)]
    if not row[0].lines:
        return bool(last[0].lines or cut)
    resumed = any(rest[0].islower() and " " in rest for rest in cut)
    return last[0].text.endswith(("-", "_")) or (
        resumed and not (last[0].lines and is_code(row[0].text))
    )


def _distinct(places: Sequence[float]) -> list[float]:
    found: list[float] = []
    for place in sorted(places):
        if not found or place - found[-1] > _NEAR:
            found.append(place)
    return found


def _index(starts: Sequence[float], place: float) -> int:
    return max(bisect(starts, place + 0.01) - 1, 0)


def is_frame(cells: Sequence[Box], height: float) -> bool:
    """A border around the page's text, perhaps with boxes for its header."""
    left, _, right, _ = bounds(cells)
    return any(c[3] - c[1] > height / 2 and c[2] - c[0] > 0.95 * (right - left) for c in cells)


def ruled(cells: Sequence[Box], words: Sequence[Word], page: int) -> PrintedTable:
    cells = [box for box in cells if min(box[2] - box[0], box[3] - box[1]) > _NEAR]
    shared = list(zip(cells, _shared_out(words, cells), strict=True))
    used = {box[1] for box, inside in shared if inside}
    cells = [box for box in cells if box[1] in used]
    lefts, tops = (_distinct([box[side] for box in cells]) for side in (0, 1))
    rows = [[Cell() for _ in lefts] for _ in tops]
    for box, inside in (pair for pair in shared if pair[0][1] in used):
        cell = Cell(tuple(printed(inside, page)), box[2] - 4)
        column, first = _index(lefts, box[0]), _index(tops, box[1])
        for at in range(first, max(first, _index(tops, box[3] - _NEAR)) + 1):
            rows[at][column] = replace(cell, merged_up=at > first)
    stated: list[list[Cell]] = []
    for row in rows:
        own = [Cell() if cell.merged_up else cell for cell in row]
        # One cell that is divided does not make two rows of one ID.
        if stated and len(_filled(own)) == 1 and row[0].merged_up and is_code(row[0].text):
            stated[-1] = [a + b for a, b in zip(stated[-1], own, strict=True)]
        elif _filled(own):
            stated += _by_ids(row)
    return PrintedTable(stated, [left - lefts[0] for left in lefts], min(lefts, default=0))


def _by_ids(row: list[Cell]) -> list[list[Cell]]:
    """Without rules between rows, each ID in the first cell begins one, level with its text."""
    codes = row[0].lines
    if len(codes) < 2 or any(cell.merged_up for cell in row):
        return [row]
    openings = [line.base for cell in row[1:] for line in cell.lines if not line.text[0].islower()]
    if not all(
        is_code(code.text) and any(abs(code.base - base) < THIN for base in openings)
        for code in codes
    ):
        return [row]
    tops = [code.base - THIN for code in codes]
    return [
        [
            replace(cell, lines=tuple(line for line in cell.lines if _index(tops, line.base) == at))
            for cell in row
        ]
        for at in range(len(tops))
    ]


def _shared_out(words: Sequence[Word], cells: Sequence[Box]) -> list[list[Word]]:
    """A word that lies in no cell, as where a rule is missing, goes to the nearest."""
    found: list[list[Word]] = [[] for _ in cells]
    at = 0
    for word in words if cells else ():
        if not word.within(cells[at]):
            at = min(range(len(cells)), key=lambda other: _distance(word, cells[other]))
        found[at].append(word)
    return found


def _distance(word: Word, box: Box) -> float:
    x, y = (word.left + word.right) / 2, word.base - word.size / 3
    return max(box[0] - x, x - box[2], 0) + 9 * max(box[1] - y, y - box[3], 0)
