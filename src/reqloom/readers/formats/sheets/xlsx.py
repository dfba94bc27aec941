"""Excel workbooks, through openpyxl."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from lxml import etree
from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange

from reqloom.errors import InputError
from reqloom.model import Place
from reqloom.readers.blocks import UNSAVED
from reqloom.readers.formats.containers import Archive, damaged, parse_xml
from reqloom.readers.formats.sheets.cells import (
    MOST_COLUMNS,
    Area,
    Cell,
    Look,
    Sheet,
    cell_of,
    check_size,
)
from reqloom.readers.formats.sheets.display import displayed

_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"
_NEVER_CALCULATED = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")


def sheets(data: bytes, name: str) -> Iterator[Sheet]:
    archive = Archive(data, name)
    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(
                _prepared(archive), data_only=True, rich_text=True, keep_links=False
            )
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a malformed part
        raise damaged(name, "Its sheets cannot be read.") from error
    return map(_sheet, book.worksheets)


def _prepared(archive: Archive) -> io.BytesIO:
    """A copy that is within our limits, and not in Strict Open XML, where openpyxl sees nothing."""
    stale = bool(_NEVER_CALCULATED.search(archive.read("xl/workbook.xml")))
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as target:
        for member in dict.fromkeys(archive.members):
            part = archive.read(member)
            if member.endswith((".xml", ".rels")):
                part = _STRICT.sub(_TRANSITIONAL, part)
                if member.startswith("xl/") or b"<!DOCTYPE" in part:
                    part = _checked(part, archive.name, stale=stale)
            target.writestr(member, part)
    return copy


def _checked(part: bytes, name: str, *, stale: bool) -> bytes:
    """With a mark for each formula without a value, which openpyxl gives as an empty cell."""
    root = parse_xml(part, name)
    # openpyxl makes an object for every cell of a merged area.
    areas = (CellRange(area.get("ref")).size for area in root.iter("{*}mergeCell"))
    check_size(sum(size["rows"] * size["columns"] for size in areas), Place(name))
    formulas = (formula.getparent() for formula in root.iterfind("{*}sheetData/*/*/{*}f"))
    unsaved = [cell for cell in formulas if _is_unsaved(cell, stale=stale)]
    for cell in unsaved:
        cell[:] = []
        cell.set("t", "str")
        etree.SubElement(cell, etree.QName(etree.QName(cell).namespace, "v")).text = UNSAVED
    return bytes(etree.tostring(root)) if unsaved else part


def _is_unsaved(cell: Any, *, stale: bool) -> bool:
    """Programs that cannot calculate write nothing, or 0 and a request to calculate on loading."""
    value = cell.findtext("{*}v")
    if cell.get("t") in ("str", "inlineStr"):
        return value is None and cell.find("{*}is") is None
    return not value or (stale and value == "0")


def _sheet(sheet: Any) -> Sheet:
    hidden = (
        range(column.min - 1, min(column.max, MOST_COLUMNS))
        for column in sheet.column_dimensions.values()
        if column.min and column.max and (column.hidden or column.width == 0)
    )
    return Sheet(
        sheet.title,
        # iter_rows would create every cell up to the last formatted one, which can be billions.
        {
            (r, c - 1): _cell(cell)
            for (r, c), cell in sheet._cells.items()
            if cell.value is not None
        },
        hidden=sheet.sheet_state != "visible",
        hidden_rows=frozenset(at for at, row in sheet.row_dimensions.items() if row.hidden),
        hidden_columns=frozenset(column for columns in hidden for column in columns),
        merged=[
            Area(range(area.min_row, area.max_row + 1), range(area.min_col - 1, area.max_col))
            for area in sheet.merged_cells.ranges
        ],
        figures=len(sheet._images) + len(sheet._charts),
    )


def _cell(cell: Any) -> Cell:
    font = cell.font
    look = Look(bool(font.strike), font.name)
    if not isinstance(cell.value, CellRichText):
        return cell_of([(unescape(displayed(cell.value, cell.number_format)), look)])
    return cell_of(
        (unescape(run), look)
        if isinstance(run, str)
        else (unescape(run.text), Look(bool(run.font.strike), run.font.rFont, run.font.vertAlign))
        for run in cell.value
    )
