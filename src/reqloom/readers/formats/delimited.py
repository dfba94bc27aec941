"""CSV and its relatives, whatever the separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from reqloom.errors import InputError
from reqloom.model import Place
from reqloom.readers.blocks import Block, Row, Table
from reqloom.readers.formats.text import decode
from reqloom.readers.lines import is_label

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t]*\r?\n?', re.IGNORECASE)


def read(data: bytes, name: str) -> list[Block]:
    text = decode(data, name)
    declared = _DECLARED.match(text)
    if declared:
        text = text[declared.end() :]
    separator = declared[1] if declared else separator_of(text) or "\0"
    rows: list[Row] = []
    try:
        for number, cells in enumerate(_records(text, separator), 1):
            rows.append(Row(tuple(map(_unguarded, cells)), Place(name, row=number)))
        _refuse_open_quote(text, separator)
    except csv.Error as error:
        raise InputError(
            f"{name} is cut short or has a stray quotation mark",
            f"A quoted cell that begins near row {len(rows)} never ends.",
            "Export the file again, or close the quotation mark.",
        ) from error
    return [Table(tuple(rows), Place(name), standalone=True)]


def separator_of(text: str) -> str | None:
    """The separator that gives known headers or, failing that, the most even rows.

    csv.Sniffer is misled by title rows and by the commas in sentences.
    """
    scores = {separator: _fit(text[:100_000], separator) for separator in _SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    headers, evenness = scores[best]
    return best if headers or evenness > 0.6 else None


def _fit(text: str, separator: str) -> tuple[int, float]:
    rows = [row for row in islice(_records(text, separator), 200) if "".join(row).strip()]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0, 0
    headers = max(sum(map(is_label, row)) if len(row) > 1 else 0 for row in rows[:20])
    if not headers and len(rows[0]) == 1 and is_label(rows[0][0]):
        return 0, 0
    return headers, max(widths.values()) / len(rows)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _refuse_open_quote(text: str, separator: str) -> None:
    """An open quote swallows all that follows, a last row added here included."""
    *_, last = _records(f"{text}\nend", separator)
    if last != ["end"]:
        raise csv.Error


def _unguarded(cell: str) -> str:
    """Exports write ="1.10" and '-5 to stop spreadsheets from calculating."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if cell.startswith(("'=", "'-", "'+", "'@")) else cell
