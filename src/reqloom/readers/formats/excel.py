"""Excel workbooks, each cell as it is displayed."""

import datetime
import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.escape import unescape

from reqloom.model import Place, Skipped
from reqloom.readers import limits
from reqloom.readers.blocks import FIGURE, Block, Heading, Row, Table
from reqloom.readers.english import obliges, tidy
from reqloom.readers.formats.containers import Archive, damaged, parse_xml
from reqloom.readers.formats.signs import styled

_DEFAULT_NAME = re.compile(r"(?i)(?:sheet|tabelle|feuil|hoja|foglio|blad) ?\d*")
_FORMAT_PART = re.compile(
    r'"([^"]*)"|\\(.)|([0#?][0#?,]*(?:\.[0#?]+)?|General|@)|\[.*?\]|[_*].|(.)'
)


def read(data: bytes, name: str) -> Iterator[Block]:
    sheets = _open(data, name).worksheets
    shown = [sheet for sheet in sheets if sheet.sheet_state == "visible" and sheet._cells]
    for sheet in sheets:
        place = Place(name, sheet=sheet.title)
        if sheet.sheet_state != "visible":
            yield Skipped(place, "", "a hidden sheet")
            continue
        if len(shown) > 1:
            yield Heading("" if _DEFAULT_NAME.fullmatch(sheet.title) else sheet.title, 1, place)
        rows, struck = _rows(sheet, place)
        yield Table(tuple(rows), place, standalone=True)
        yield from struck
        yield from (Skipped(place, "", FIGURE) for _ in (*sheet._images, *sheet._charts))


def _open(data: bytes, name: str) -> Any:
    archive = Archive(data, name)
    for member in archive.members:
        # openpyxl would expand entities, so parts that could declare any are checked first.
        if member.endswith(".xml") and b"<!DOCTYPE" in (part := archive.read(member)):
            parse_xml(part, name)
    try:
        with warnings.catch_warnings(action="ignore"):
            return load_workbook(io.BytesIO(data), data_only=True, rich_text=True, keep_links=False)
    except Exception as error:  # openpyxl has no error of its own for a malformed part
        raise damaged(name, "Its sheets cannot be read.") from error


def _rows(sheet: Any, place: Place) -> tuple[list[Row], list[Skipped]]:
    grid: dict[int, dict[int, str]] = defaultdict(dict)
    struck = {}
    # iter_rows would create every cell up to the last formatted one, which can be billions.
    for (row, column), cell in sheet._cells.items():
        if cell.value is None:
            continue
        if not cell.font.strike or isinstance(cell.value, CellRichText):
            grid[row][column - 1] = displayed(cell)
        elif obliges(str(cell.value)):
            struck[row] = tidy(str(cell.value))
    merged_up: dict[int, set[int]] = defaultdict(set)
    for area in sheet.merged_cells.ranges:
        text = grid[area.min_row].get(area.min_col - 1, "")
        for row in range(area.min_row + 1, area.max_row + 1):
            if grid.get(row):
                grid[row][area.min_col - 1] = text
                merged_up[row].add(area.min_col - 1)
    width = 1 + max((max(cells) for cells in grid.values() if cells), default=0)
    if width * len(grid) > limits.CELLS:
        raise limits.too_large(str(place), f"The limit is {limits.CELLS:,} cells in a sheet.")

    def at(row: int) -> Place:
        return Place(place.file, sheet=place.sheet, row=row)

    rows = [
        Row(tuple(cells.get(c, "") for c in range(width)), at(row), frozenset(merged_up[row]))
        for row, cells in sorted(grid.items())
        if row not in struck
    ]
    return rows, [Skipped(at(row), text, "struck out") for row, text in struck.items()]


def displayed(cell: Any) -> str:
    value = cell.value
    if isinstance(value, CellRichText):
        return str(unescape("".join(map(_run, value))))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return formatted(value, cell.number_format)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(unescape(str(value)))


def _run(run: Any) -> str:
    if isinstance(run, str):
        return run
    return "" if run.font.strike else styled(run.text, run.font.rFont, run.font.vertAlign)


def formatted(number: float, number_format: str) -> str:
    """1.2 as 0.00 is "1.20", and 7 as "REQ-"000 is "REQ-007"."""
    parts = _FORMAT_PART.findall(number_format.split(";")[0])
    if sum(bool(digits) for _, _, digits, _ in parts) != 1:
        return f"{number:.15g}"
    if any(other == "%" for *_, other in parts):
        number *= 100
    return "".join(
        _digits(number, digits) if digits else quoted + escaped + other
        for quoted, escaped, digits, other in parts
    )


def _digits(number: float, pattern: str) -> str:
    if pattern in ("General", "@"):
        return f"{number:.15g}"
    before, _, after = pattern.partition(".")
    whole, _, fraction = f"{number:{',' * (',' in before)}.{len(after)}f}".partition(".")
    fraction = fraction.rstrip("0").ljust(after.count("0"), "0")
    return whole.zfill(before.count("0")) + (f".{fraction}" if fraction else "")
