"""Cells become a table. Requirements that only lie within a cell are taken out of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from reqloom.model import Place, Skipped
from reqloom.readers import limits
from reqloom.readers.blocks import STRUCK, Block, Heading, Note, Paragraph, Row, Table, as_lines
from reqloom.readers.english import obliges
from reqloom.readers.formats.typeset.paragraph import Box, Item, states_requirement, unboxed
from reqloom.readers.markers import bare, is_tag

MOST_COLUMNS = 100
"""That one cell may span."""
_MOST_HEADER_ROWS = 3


@dataclass(frozen=True, slots=True)
class Cell:
    items: Sequence[Item] = ()
    columns: int = 1
    rows: int = 1
    merged_up: bool = False


def table(rows: Iterable[Sequence[Cell]], place: Place) -> Iterator[Block]:
    grid = list(_laid_out(rows, place))
    filled = [cell for cells in grid for cell in cells if cell.items]
    if len(filled) == 1 and len(grid) == 1:
        yield from unboxed(filled[0].items)  # only a frame
        return
    done: list[Row] = []
    after: list[Block] = []
    start = 0
    for cells in grid:
        row, lifted = _row(cells, done[-1].cells if done else (), place, after)
        done.append(row)
        if lifted:
            yield from _part(done, start, place)
            yield from lifted
            start = len(done)
    yield from _part(done, start, place)
    yield from after


def _laid_out(rows: Iterable[Sequence[Cell]], place: Place) -> Iterator[list[Cell]]:
    """A cell for each position, including those that a neighbour spans."""
    spanned: dict[int, tuple[int, bool]] = {}
    count = 0
    for at, row in enumerate(rows):
        cells: list[Cell] = []
        for cell in (*row, None):
            while (above := spanned.get(len(cells))) and above[0] > at:
                cells.append(Cell(merged_up=above[1]))
            if cell is None:
                break
            for offset in range(min(max(cell.columns, 1), MOST_COLUMNS)):
                spanned[len(cells)] = (at + cell.rows, not offset)
                cells.append(Cell() if offset else cell)
        if (count := count + len(cells)) > limits.CELLS:
            raise limits.too_large(place.file, f"A table has more than {limits.CELLS:,} cells.")
        yield cells


def _part(rows: list[Row], start: int, place: Place) -> Iterator[Table]:
    """The rows from `start` on. After an interruption they need the header again."""
    if any(row.filled for row in rows[start:]):
        header = next(filter(_is_header, rows[: min(start, _MOST_HEADER_ROWS)]), None)
        yield Table((*([header] if header else []), *rows[start:]), place)


def _is_header(row: Row) -> bool:
    return len(row.filled) > 1 and not any(is_tag(c) or obliges(c) for c in row.cells)


def _row(
    cells: Sequence[Cell], above: tuple[str, ...], place: Place, after: list[Block]
) -> tuple[Row, list[Block]]:
    """The row, and the requirements taken out of it. Figures and the like go to `after`."""
    numbered = any(_is_id(as_lines(_in_line(cell.items))) for cell in cells)
    texts: list[str] = []
    lifted: list[Block] = []
    styles = set()
    for at, cell in enumerate(cells):
        kept = _sorted_out(cell.items, lifted, after, numbered=numbered)
        styles |= {block.style for block in kept if isinstance(block, Paragraph)}
        texts.append(above[at] if cell.merged_up and at < len(above) else as_lines(kept))
    merged = (at for at, cell in enumerate(cells[: len(above)]) if cell.merged_up)
    struck = (
        (at, item.text)
        for at, cell in enumerate(cells)
        for item in cell.items[:1]
        if isinstance(item, Skipped) and item.reason == STRUCK and not texts[at]
    )
    return Row(tuple(texts), place, frozenset(merged), frozenset(styles), tuple(struck)), lifted


def _is_id(text: str) -> bool:
    return is_tag(bare(text)) or bare(text).replace(".", "").isdecimal()


def _in_line(items: Sequence[Item]) -> list[Block]:
    return [item for item in items if isinstance(item, Paragraph | Heading)]


def _sorted_out(
    items: Sequence[Item], lifted: list[Block], after: list[Block], *, numbered: bool
) -> list[Block]:
    """What of a cell is its text."""
    if not numbered and _is_page(_in_line(items)):
        lifted += unboxed(items)
        return []
    kept: list[Block] = []
    for item in items:
        blocks = list(unboxed([item]))
        if isinstance(item, Box | Table) and _hold_requirements(blocks, numbered=numbered):
            lifted += blocks
        elif isinstance(item, Box) and _in_line(items):
            after += blocks
        else:
            after += [block for block in blocks if isinstance(block, Skipped | Note)]
            kept += blocks
    return kept


def _is_page(blocks: list[Block]) -> bool:
    """Whether a cell holds a part of the document, in a table that only lays out the page."""
    headings = sum(isinstance(block, Heading) and 0 < block.level < 8 for block in blocks)
    return sum(map(states_requirement, blocks)) > 1 or 1 < headings < len(blocks)


def _hold_requirements(blocks: list[Block], *, numbered: bool) -> bool:
    """In a row with an ID, what has no ID of its own belongs to that row."""
    for block in blocks:
        if states_requirement(block):
            return True
        if isinstance(block, Table):
            cells = [cell for row in block.rows for cell in row.cells]
            own = any(is_tag(bare(cell)) for row in block.rows for cell in row.filled[:2])
            headed = block.rows and _is_header(block.rows[0])
            if any(map(obliges, cells)) and (own or (headed and not numbered)):
                return True
    return False
