"""The rows of a CSV file, also where a program or a person left a quotation mark undoubled."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from reqloom.errors import InputError
from reqloom.readers.blocks import Note
from reqloom.readers.english import obliges
from reqloom.readers.markers import is_tag

_LONGEST_ROW = 200
"""In lines, for a row whose quotation marks are wrong."""


class _Split(NamedTuple):
    cells: list[str]
    closed: bool


def records(text: str, separator: str, name: str) -> tuple[list[list[str]], list[Note]]:
    """Each row is read by the standard's rules, and mended only if it breaks them."""
    lines = list(io.StringIO(text, newline=""))
    rows: list[list[str]] = []
    mended, width, at = [], 0, 0
    while at < len(lines):
        cells, end = _standard(lines, at, separator)
        if cells is None or _is_misread(cells, lines[at:end], width, separator):
            cells, end = _lenient(lines, at, width, separator)
            mended.append(str(len(rows) + 1))
        if cells is None:
            raise InputError(
                f"{name} is cut short or has a stray quotation mark",
                f"A quoted cell that begins in row {len(rows) + 1} never ends.",
                "Export the file again, or close the quotation mark.",
            )
        rows.append(cells)
        width, at = len(cells) if sum(map(bool, cells)) > 1 else width, end
    listed = ", ".join(mended[:10]) + ", …" * (len(mended) > 10)
    note = Note(f"{name}: quotation marks that break the rules of CSV are mended (row {listed})")
    return rows, [note] * bool(mended)


def _standard(lines: Sequence[str], at: int, separator: str) -> tuple[list[str] | None, int]:
    rest = (lines[index] for index in range(at, len(lines)))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), at + reader.line_num
    except csv.Error:
        return None, at


def _is_misread(cells: Sequence[str], lines: Sequence[str], width: int, separator: str) -> bool:
    """Stray marks can be valid by chance: they cut a cell in two, or make one of several rows."""
    if len(lines) == 1:
        left_over = '""' not in lines[0] and any(cell.endswith('"') for cell in cells)
        return left_over and len(cells) > width == len(_split(lines[0], separator, width).cells)
    first = _split(lines[0], separator, width).cells
    # The second mark is an inch sign.
    inches = re.search(rf'\d"(?:{re.escape(separator)}|\s*$)', lines[-1])
    return bool(inches and any(map(is_tag, first))) and all(
        _is_row(line, first, separator, width) and obliges(line) for line in lines[1:]
    )


def _lenient(
    lines: Sequence[str], at: int, width: int, separator: str
) -> tuple[list[str] | None, int]:
    """The row ends where its cells are closed, or where the next row plainly begins."""
    first = _split(lines[at], separator, width).cells
    for end in range(at + 1, min(at + _LONGEST_ROW, len(lines)) + 1):
        cells, closed = _split("".join(lines[at:end]), separator, width)
        if closed or (end < len(lines) and _is_row(lines[end], first, separator, width)):
            return cells, end
    return None, at


def _is_row(line: str, above: Sequence[str], separator: str, width: int) -> bool:
    cells = _split(line, separator, width).cells
    for test in (is_tag, str.isdecimal):
        if codes := [at for at, cell in enumerate(above) if test(cell)]:
            return len(cells) >= max(width, codes[0] + 1) and test(cells[codes[0]])
    return len(cells) == width


def _split(row: str, separator: str, width: int) -> _Split:
    """A quoted cell ends at a mark before a separator."""
    row, mark = row.rstrip("\r\n"), re.escape(separator)
    found = _cells(row, separator, rf'" *(?={mark}|\Z)')
    if len(found.cells) > width > 0:
        # In: "hoses of 6", 8" and 10"", a space after the comma shows that the text goes on.
        return _cells(row, separator, rf'" *(?={mark}(?! )|\Z)')
    return found


def _cells(row: str, separator: str, closing: str) -> _Split:
    cells, closed, rest = [], True, separator + row
    while rest:
        rest = rest[1:].lstrip(" ")
        # In: "Auto" mode shall..., the marks are the text's own.
        if not rest.startswith('"') or re.match(rf'"[^"]*[^\W\d]" +[^ {separator}]', rest):
            cell = rest.partition(separator)[0]
            cells.append(cell)
            rest = rest[len(cell) :]
        elif end := _end_of_cell(rest, separator, closing):
            cells.append(re.sub(r'["\\]"', '"', rest[1 : end.start()]))
            rest = rest[end.end() :]
        else:
            # It is never closed. A row that is then too long is joined again by the caller.
            rest, closed = separator + rest[1:], False
    return _Split(cells, closed)


def _end_of_cell(rest: str, separator: str, closing: str) -> re.Match[str] | None:
    end = re.compile(closing).search(rest, 1)
    opens_another = end and re.search(rf'{re.escape(separator)}"(?!")', rest[1 : end.start()])
    return None if opens_another else end
