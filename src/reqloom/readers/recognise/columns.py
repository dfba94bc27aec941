"""Which row of a table is its header, and which columns hold the IDs and the text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from reqloom.errors import InputError
from reqloom.model import Place
from reqloom.readers.blocks import Row
from reqloom.readers.english import force, obliges, tidy
from reqloom.readers.lines import is_label
from reqloom.readers.markers import bare, is_tag, leading_tag, trailing_tag
from reqloom.readers.options import ReadOptions
from reqloom.readers.words import mentions, named, plain, rank

_ROWS_ABOVE_HEADER = 40
_SAMPLE = 500


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    values: tuple[str, ...]
    """A sample of its cells that are not empty."""
    filled: float

    @property
    def letter(self) -> str:
        high, low = divmod(self.index, 26)
        return (ascii_uppercase[(high - 1) % 26] if high else "") + ascii_uppercase[low]

    @property
    def name(self) -> str:
        return self.header or f"column {self.letter}"

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(value)) for value in self.values) / max(len(self.values), 1)

    @cached_property
    def obliging(self) -> float:
        """The share of all rows in which this column states a requirement."""
        return (self.share(obliges) + self.share(force)) / 2 * self.filled

    @cached_property
    def length(self) -> float:
        return sum(len(value.split()) for value in self.values) / max(len(self.values), 1)

    @property
    def text_rank(self) -> int:
        """How surely its header names the text. "Requirement / Rationale" holds both."""
        return rank(self.header.partition("/")[0], "labels.text")

    @property
    def is_aside(self) -> bool:
        known = self.text_rank or rank(self.header, "labels.id")
        return not known and any(mentions(self.header, f"labels.{k}") for k in ("remark", "link"))


class DoubtError(InputError):
    """A choice that only the user can make, with `option`."""

    def __init__(self, place: Place, reason: str, columns: Sequence[Column], option: str) -> None:
        self.reason, self.option = reason, option
        self.column = columns[0].header or columns[0].letter
        self.summary = ", ".join(f'"{column.name}"' for column in columns)
        super().__init__(
            f"{place}: {reason}",
            "\n".join(f'{c.letter}: "{c.name}", such as "{c.values[0][:60]}"' for c in columns),
            f'Choose one by its name or letter, for example: {option} "{self.column}"',
        )


def header_index(rows: Sequence[Row], options: ReadOptions) -> int | None:
    """The header may lie below a title and other front matter, or be absent."""
    given = {plain(name) for name in (options.id_column, options.text_column) if name}
    best, most = None, 0.0
    for at, row in enumerate(rows[:_ROWS_ABOVE_HEADER]):
        cells = {tidy(cell) for cell in row.cells} - {""}
        if any(obliges(cell) and len(cell.split()) > 4 for cell in cells) and len(cells) > 1:
            if best is not None:
                break
            continue
        if any(map(is_tag, cells)) and not any(map(_is_key_header, cells)):
            continue
        score = sum(2 * _is_key_header(c) + is_label(c) + 9 * (plain(c) in given) for c in cells)
        if score and any(map(_is_key_header, cells)) + len(given) and score + len(cells) / 2 > most:
            best, most = at, score + len(cells) / 2
    return best if best is not None else _unnamed_header(rows)


def _is_key_header(cell: str) -> bool:
    return bool(rank(cell, "labels.id") or rank(cell, "labels.text") or named(cell, "labels.title"))


def _unnamed_header(rows: Sequence[Row]) -> int | None:
    widths = [sum(bool(cell.strip()) for cell in row.cells) for row in rows[:_ROWS_ABOVE_HEADER]]
    at = next(at for at, width in enumerate(widths) if width >= 0.6 * max(widths))
    data = any(force(cell) or is_tag(cell.strip()) or len(cell) > 80 for cell in rows[at].cells)
    # On a cover sheet, labels run down the side.
    paired = widths[at] == 2 and rows[at].filled[-1][:1].isdigit()
    return None if data or paired or at == len(rows) - 1 else at


def columns_of(header: Sequence[str], body: Sequence[Row]) -> list[Column]:
    sample = body[:: len(body) // _SAMPLE + 1]
    # A row with one cell is a heading, and says nothing about the column that it starts in.
    sample = [row for row in sample if sum(map(bool, row.cells)) > 1] or sample
    columns = []
    for index, name in enumerate(header):
        values = tuple(value for row in sample if (value := tidy(row.cells[index])))
        columns.append(Column(index, tidy(name), values, len(values) / max(len(sample), 1)))
    return columns


def column_named(name: str, columns: Sequence[Column]) -> Column | None:
    for column in columns:
        if column.header and plain(column.header) == plain(name):
            return column
    wanted = name.strip().upper()
    return next((c for c in columns if wanted in (c.letter, str(c.index + 1))), None)


def text_columns(columns: Sequence[Column]) -> list[Column]:
    """Those that best say "shall" or, where none does, are best named for the purpose."""
    wordy = [c for c in columns if c.length > 1.5 and c.share(is_tag) < 0.5]
    wordy = [c for c in wordy if not c.is_aside or _is_kind_of_requirement(c)]
    most = max((column.obliging for column in wordy), default=0)
    if most >= 0.2:
        candidates = [column for column in wordy if column.obliging >= 0.6 * most]
    else:
        candidates = [column for column in wordy if column.text_rank]
        candidates = candidates or [c for c in wordy if named(c.header, "labels.title")]
    candidates = _best(candidates, _text_rank)
    longest = max((column.length * column.filled for column in candidates), default=0)
    candidates = [c for c in candidates if c.length * c.filled > longest / 1.5]
    if most >= 0.2:
        candidates = _best(candidates, lambda column: plain(column.header) == "requirement")
    return candidates


def _is_kind_of_requirement(column: Column) -> bool:
    """Like "Derived requirement", which is no remark although "Derived from" is."""
    return plain(column.header).endswith(("requirement", "requirements")) and column.obliging > 0.5


def _text_rank(column: Column) -> float:
    return column.text_rank or (
        0.5 * ("requirement" in plain(column.header))
        - named(column.header, "labels.title")
        - 0.2 * column.is_aside
    )


def id_columns(columns: Sequence[Column], text: Column | None) -> list[Column]:
    candidates = [c for c in columns if c is not text and not c.is_aside and _id_rank(c)]
    candidates = _best(candidates, _id_rank)
    candidates = _best(candidates, lambda column: column.share(is_tag) > 0.5)
    candidates = _best(candidates, lambda column: round(column.filled, 1))
    return candidates[:1] if candidates and _id_rank(candidates[0]) < 1.6 else candidates


def step_column(columns: Sequence[Column], text: Column) -> Column | None:
    """ "Step" numbers steps. "No." does so only beside actions, and elsewhere counts rows."""
    for column in columns:
        counts = rank(column.header, "labels.id") == 1 and not rank(text.header, "labels.text")
        numbered = column.share(lambda value: re.fullmatch(r"[A-Z]?\d[\d.]*[a-z]?", bare(value)))
        if (counts or named(column.header, "labels.step")) and numbered > 0.5:
            return column
    return None


def _id_rank(column: Column) -> float:
    if not column.values or column.length > 4:
        return 0
    distinct = len(set(column.values)) / len(column.values)
    if by_name := rank(column.header, "labels.id"):
        coded = by_name > 2 or column.share(lambda value: re.search(r"\d", value)) > 0.5
        return by_name * (coded and (distinct > 0.5 or by_name > 2))
    if distinct < 0.7 or column.filled < 0.5:
        return 0
    if plain(column.header).endswith((" id", " identifier")):
        return 2.5
    if column.share(lambda value: is_tag(bare(value))) > 0.7:
        return 1.5
    numbers = column.share(lambda value: re.fullmatch(r"\d+(\.\d+)*\.?", value))
    return 0.5 if column.index == 0 and numbers > 0.7 else 0


def _best(columns: Sequence[Column], merit: Callable[[Column], float]) -> list[Column]:
    most = max(map(merit, columns), default=0)
    return [column for column in columns if merit(column) == most]


def only(candidates: Sequence[Column], place: Place, what: str, option: str) -> Column:
    """The one candidate, or the barest of several that say the same."""
    if len({tuple(map(_wording, column.values)) for column in candidates}) > 1:
        reason = f"more than one column could hold the requirements' {what}"
        raise DoubtError(place, reason, candidates, option)
    return min(candidates, key=lambda column: sum(map(len, column.values)))


def _wording(value: str) -> str:
    """Tools export a text plain, formatted, and with its ID before or after it."""
    tag = leading_tag(value) or trailing_tag(value)
    said = tag.text if tag and tag.clear and tag.text else value
    return re.sub(r"[\s*_]|\.$", "", said)
