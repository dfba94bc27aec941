"""Workbooks: a table for each visible sheet, with each cell as it is displayed.

python-calamine would read all three formats, but gives neither strike-through, number formats,
superscripts nor hidden columns, and each of these changes what a requirement says.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib import import_module

from openpyxl.utils import get_column_letter

from reqloom.model import Place, Skipped
from reqloom.readers.blocks import FIGURE, STRUCK, Block, Heading, Note, Row, Table
from reqloom.readers.english import tidy
from reqloom.readers.formats.containers import Archive
from reqloom.readers.formats.sheets import exported
from reqloom.readers.formats.sheets.cells import Cell, Sheet, check_size
from reqloom.readers.options import ReadOptions
from reqloom.readers.words import plain

_DEFAULT_NAME = re.compile(r"(?i)(?:sheet|tabelle|feuil|feuille|hoja|foglio|blad) ?\d*")
_Grid = dict[int, dict[int, Cell]]
_EMPTY = Cell("")


def read(data: bytes, name: str, options: ReadOptions) -> Iterator[Block]:
    sheets = [sheet for sheet in _sheets(data, name) if sheet.cells or sheet.figures]
    ours = None if options.names_columns else exported.source([sheet.name for sheet in sheets])
    shown = [s for s in sheets if s.cells and (not s.hidden or options.names_sheet(s.name))]
    for sheet in sheets:
        place = Place(name, sheet=sheet.name)
        if sheet.hidden and not options.names_sheet(sheet.name):
            yield Skipped(place, "", "a hidden sheet")
        elif ours and sheet.name != ours:
            yield Skipped(place, "", "a sheet of Reqloom's results")
        else:
            alone = len(shown) < 2 or bool(ours)
            if not alone:
                yield Heading("" if _DEFAULT_NAME.fullmatch(sheet.name) else sheet.name, 1, place)
            rows, left_out = _rows(sheet, place, options.within(sheet.name))
            table = Table(tuple(rows), place, standalone=True, alone=alone)
            yield from exported.blocks(table, options) if ours else [table]
            yield from left_out


def _sheets(data: bytes, name: str) -> list[Sheet]:
    kind = "xls"
    if data.startswith(b"PK"):
        kind = "ods" if "mimetype" in Archive(data, name).members else "xlsx"
    # Each format's library is loaded only for a file that needs it.
    return list(import_module(f"{__name__}.{kind}").sheets(data, name))


def _rows(sheet: Sheet, place: Place, options: ReadOptions) -> tuple[list[Row], list[Block]]:
    grid: _Grid = defaultdict(dict)
    for (number, column), cell in sheet.cells.items():
        if any(cell):
            grid[number][column] = cell
    grid = dict(sorted(grid.items()))
    check_size(len(grid) * _width(grid), place)
    merged_up = _merge(sheet, grid)
    left_out: list[Block] = list(_hide_columns(sheet, grid, place, options))
    width, rows = _width(grid), []
    for number, cells in grid.items():
        at = Place(place.file, sheet=place.sheet, row=number)
        texts = tuple(cells.get(column, _EMPTY).text for column in range(width))
        struck = tuple((column, cell.struck) for column, cell in cells.items() if cell.struck)
        if struck and not any(texts):
            left_out.append(Skipped(at, tidy(" ".join(text for _, text in struck)), STRUCK))
        else:
            rows.append(Row(texts, at, frozenset(merged_up.get(number, ())), struck=struck))
    left_out += [*_hidden_rows(sheet, rows, place), *[Skipped(place, "", FIGURE)] * sheet.figures]
    return rows, left_out


def _width(grid: _Grid) -> int:
    return 1 + max((max(cells) for cells in grid.values() if cells), default=0)


def _merge(sheet: Sheet, grid: _Grid) -> dict[int, set[int]]:
    """Repeat a merged cell in each of its rows, and return the columns repeated in each."""
    merged_up: dict[int, set[int]] = defaultdict(set)
    last = max(grid, default=0)
    for rows, columns in sheet.merged:
        cell = grid.get(rows.start, {}).get(columns.start, _EMPTY)
        first = next((c for c in columns if c not in sheet.hidden_columns), columns.start)
        for row in range(rows.start, min(rows.stop, last + 1)):
            # What a merge covers may still be stored.
            beside = {c: other for c, other in grid.get(row, {}).items() if c not in columns}
            if row in grid:
                grid[row] = {**beside, first: cell} if beside or row == rows.start else {}
            if beside and row > rows.start:
                merged_up[row].add(first)
    return merged_up


def _hide_columns(
    sheet: Sheet, grid: _Grid, place: Place, options: ReadOptions
) -> Iterator[Skipped]:
    """Empty the hidden columns that no option names. The others keep their letters."""
    wanted = {plain(name) for name in (options.id_column, options.text_column) if name}
    used = {column for cells in grid.values() for column in cells}
    for column in sorted(sheet.hidden_columns & used):
        texts = [cells[column].text for cells in grid.values() if column in cells]
        letter = get_column_letter(column + 1)
        if wanted.isdisjoint(map(plain, (letter, str(column + 1), *texts[:40]))):
            for cells in grid.values():
                cells.pop(column, None)
            reason = "a hidden column, which is read if --id-column or --text-column names it"
            yield Skipped(place, tidy(f"{letter}: {texts[0]}"), reason)


def _hidden_rows(sheet: Sheet, rows: Sequence[Row], place: Place) -> Iterator[Note]:
    """A filter or a folded outline hides rows that count, so they are read."""
    numbers = [str(row.place.row) for row in rows if row.place.row in sheet.hidden_rows]
    if numbers:
        listed = ", ".join(numbers[:10]) + ", …" * (len(numbers) > 10)
        yield Note(f"{place}: hidden or filtered rows are read like the others ({listed}).", True)
