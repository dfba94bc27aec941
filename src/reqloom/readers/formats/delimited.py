"""CSV and its relatives, whatever the separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from reqloom.model import Place
from reqloom.readers.blocks import Block, Row, Table
from reqloom.readers.english import ends_sentence, force
from reqloom.readers.formats import quoting
from reqloom.readers.formats.text import decode
from reqloom.readers.lines import is_label
from reqloom.readers.markers import is_tag
from reqloom.readers.words import rank

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t]*\r?\n?', re.IGNORECASE)


def read(data: bytes, name: str) -> list[Block]:
    text = decode(data, name)
    declared = _DECLARED.match(text)
    if declared:
        text = text[declared.end() :]
    separator = declared[1] if declared else separator_of(text) or _NO_SEPARATOR
    records, notes = quoting.records(text, separator, name)
    rows = (
        Row(tuple(map(_unguarded, cells)), Place(name, row=number))
        for number, cells in enumerate(_mended(records, separator), 1)
    )
    return [Table(tuple(rows), Place(name), standalone=True), *notes]


def is_table(text: str) -> bool:
    """Whether a .txt file is a table, as Excel saves with "Unicode Text"."""
    lines = text[:10_000].splitlines()[:20]
    rows = (line.split(separator) for line in lines for separator in "\t;,")
    return any(_text_index(cells) is not None for cells in rows)


def _text_index(cells: list[str]) -> int | None:
    """If these cells are a header, the column of the text."""
    texts = [at for at, cell in enumerate(cells) if rank(cell, "labels.text")]
    return texts[0] if texts and any(rank(cell, "labels.id") for cell in cells) else None


def _mended(records: list[list[str]], separator: str) -> Iterator[list[str]]:
    """In a file typed by hand, a comma in the text makes a row longer than the header."""
    at, width, apart = None, 0, False
    for cells in records:
        unnamed = apart and len(cells) > width and not any(map(_is_content, cells))
        if at is None or unnamed or (len(cells) != width and _text_index(cells) is not None):
            at, width = _text_index(cells), len(cells)
        elif separator in ",;" and len(cells) > width and _runs_on(cells, at, width):
            end = at + len(cells) - width + 1
            whole = f"{separator} ".join(cells[at:end]).rstrip(f"{separator} ")
            cells = [*cells[:at], re.sub(r"(?<=\d), (?=\d)", ",", whole), *cells[end:]]
        apart = sum(map(bool, cells)) < 2
        yield cells


def _is_content(cell: str) -> bool:
    return bool(force(cell) or is_tag(cell) or cell.isdecimal())


def _runs_on(cells: list[str], at: int, width: int) -> bool:
    """Whether the cell after the text is more of it, and not a remark beyond the last column."""
    if ends_sentence(cells[at]):
        return cells[at + 1][:1].islower() and ends_sentence(cells[at + len(cells) - width])
    return any(cells[width:]) or cells[at + 1][:1].islower()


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
    parted = [row for row in rows if len(row) > 1]
    if not parted:
        return 0, 0
    headers = max(sum(map(is_label, row)) if len(row) > 1 else 0 for row in rows[:20])
    one_column = any(len(row) == 1 and rank(row[0], "labels.text") for row in rows[:20])
    clauses = sum(" " in row[0] and " " in row[1] and row[1][0].islower() for row in parted)
    if not headers and (one_column or clauses > len(parted) / 2):
        return 0, 0
    return headers, max(Counter(map(len, parted)).values()) / len(rows)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _unguarded(cell: str) -> str:
    """Exports write ="1.10" and '-5 to stop spreadsheets from calculating."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if cell.startswith(("'=", "'-", "'+", "'@")) else cell
