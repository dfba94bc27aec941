"""Workbooks of Excel 97 to 2003, through xlrd."""

import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

import xlrd
from openpyxl.styles.numbers import is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from reqloom.readers.formats.containers import damaged, protected
from reqloom.readers.formats.sheets.cells import Area, Cell, Look, Sheet, cell_of
from reqloom.readers.formats.sheets.display import displayed

_POSITIONS = {1: "superscript", 2: "subscript"}


def sheets(data: bytes, name: str) -> Iterator[Sheet]:
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        yield from map(_sheet, book.sheets())
    except Exception as error:  # xlrd lets those of struct and of indexing through
        if "encrypted" in str(error):
            raise protected(name) from error
        raise damaged(name, "Its sheets cannot be read.") from error


def _sheet(sheet: Any) -> Sheet:
    columns = sheet.colinfo_map.items()
    return Sheet(
        sheet.name,
        {
            (row + 1, column): _cell(sheet, row, column)
            for row in range(sheet.nrows)
            for column, value in enumerate(sheet.row_values(row))
            if value != ""
        },
        hidden=bool(sheet.visibility),
        hidden_rows=frozenset(at + 1 for at, row in sheet.rowinfo_map.items() if row.hidden),
        hidden_columns=frozenset(at for at, column in columns if column.hidden or not column.width),
        merged=[
            Area(range(top + 1, bottom + 1), range(left, right))
            for top, bottom, left, right in sheet.merged_cells
        ],
    )


def _cell(sheet: Any, row: int, column: int) -> Cell:
    book, cell = sheet.book, sheet.cell(row, column)
    style = book.xf_list[cell.xf_index]
    known = book.format_map.get(style.format_key)
    number_format = (known and known.format_str) or "General"
    look = _look(book.font_list[style.font_index])._replace(position=None)
    changes = sheet.rich_text_runlist_map.get((row, column))
    if not changes:
        return cell_of([(displayed(_value(cell, number_format, book), number_format), look)])
    looks = [look, *(_look(book.font_list[font]) for _, font in changes)]
    spans = pairwise([0, *(start for start, _ in changes), len(cell.value)])
    return cell_of(zip((cell.value[start:end] for start, end in spans), looks, strict=True))


def _look(font: Any) -> Look:
    return Look(bool(font.struck_out), font.name, _POSITIONS.get(font.escapement))


def _value(cell: Any, number_format: str, book: Any) -> object:
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code[cell.value]
    if cell.ctype == xlrd.XL_CELL_DATE:
        epoch = MAC_EPOCH if book.datemode else WINDOWS_EPOCH
        with suppress(OverflowError):
            return from_excel(cell.value, epoch, is_timedelta_format(number_format))
    return cell.value
