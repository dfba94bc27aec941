"""Workbooks: a table for each visible sheet, with each cell as it is displayed.

python-calamine would read all three formats, but gives neither strike-through, number formats,
superscripts nor hidden columns, and each of these changes what a requirement says.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib import import_module

from openpyxl.utils import get_column_letter

from reqloom.errors import InputError
from reqloom.model import Place, Skipped
from reqloom.readers.blocks import FIGURE, STRUCK, Block, Heading, Note, Row, Table
from reqloom.readers.english import obliges, tidy
from reqloom.readers.formats.containers import Archive
from reqloom.readers.formats.sheets import exported
from reqloom.readers.formats.sheets.cells import Cell, Sheet, check_size
from reqloom.readers.markers import is_tag
from reqloom.readers.options import ReadOptions
from reqloom.readers.words import plain, rank

_DEFAULT_NAME = re.compile(r"(?i)(?:sheet|tabelle|feuil|feuille|hoja|foglio|blad) ?\d*")
_Grid = dict[int, dict[int, Cell]]
_TOP = 40
"""The cells at the top of a column, among which its header is."""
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


def _hide_columns(sheet: Sheet, grid: _Grid, place: Place, options: ReadOptions) -> Iterator[Block]:
    """Empty the hidden columns, but for those asked for. The others keep their letters."""
    if not sheet.hidden_columns:
        return
    tops: dict[int, list[str]] = defaultdict(list)
    for cells in grid.values():
        for column, cell in cells.items():
            tops[column] += [cell.text] * (len(tops[column]) < _TOP)
    wanted = {plain(name) for name in (options.id_column, options.text_column) if name}
    # Tools hide the IDs by which they know a row again. They are read if no others are shown.
    coded = {column for column, texts in tops.items() if any(map(_names_ids, texts))}
    shown = (text for column in tops.keys() - sheet.hidden_columns for text in tops[column])
    kept = set() if any(_names_ids(text) or is_tag(text) for text in shown) else coded
    for column in sorted(sheet.hidden_columns.intersection(tops) - kept):
        letter = get_column_letter(column + 1)
        if wanted.isdisjoint(map(plain, (letter, str(column + 1), *tops[column]))):
            for cells in grid.values():
                cells.pop(column, None)
            yield from _hidden_column(place, letter, tops[column])


def _names_ids(text: str) -> bool:
    return rank(text, "labels.id") > 2


def _hidden_column(place: Place, letter: str, texts: Sequence[str]) -> Iterator[Block]:
    yield Skipped(place, tidy(f"{letter}: {texts[0]}"), "a hidden column")
    if any(map(obliges, texts)):
        title = f"{place}: column {letter} is hidden, and so is not read"
        hint = f'If it holds the requirements, add: --text-column "{place.sheet}!{letter}"'
        yield Note(f"{title}. {hint}", warning=True, refusal=InputError(title, hint=hint))


def _hidden_rows(sheet: Sheet, rows: Sequence[Row], place: Place) -> Iterator[Note]:
    """A filter or a folded outline hides rows that count, so they are read."""
    numbers = [str(row.place.row) for row in rows if row.place.row in sheet.hidden_rows]
    if numbers:
        listed = ", ".join(numbers[:10]) + ", …" * (len(numbers) > 10)
        yield Note(f"{place}: hidden or filtered rows are read like the others ({listed}).", True)
