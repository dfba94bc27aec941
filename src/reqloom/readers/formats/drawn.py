"""A table that is drawn with bars, in which a cell may be wrapped over several lines."""

import re
from collections.abc import Sequence
from itertools import pairwise

from reqloom.readers.blocks import Row, Table
from reqloom.readers.lines import Line
from reqloom.text.words import parts_of_speech

GRID = re.compile(r"[-=+|: ]+")


def drawn_table(lines: Sequence[Line]) -> Table:
    inside = slice(1, -1) if lines[0].text[0] in "|+" else slice(None)
    typed = [(line, line.text[inside].split("|")) for line in lines]
    is_wrapped = any(_runs_on(above, below) for (_, above), (_, below) in pairwise(typed))
    rows: list[tuple[Line, list[list[str]]]] = []
    for (before, above), (line, cells) in pairwise([(lines[0], []), *typed]):
        if GRID.fullmatch(line.text):
            continue
        if is_wrapped and not GRID.fullmatch(before.text) and _continues(above, cells):
            rows[-1][1].append(cells)
        else:
            rows.append((line, [cells]))
    whole = (Row(tuple(map(_cell, zip(*own, strict=True))), line.place) for line, own in rows)
    return Table(tuple(whole), lines[0].place)


def _runs_on(above: list[str], below: list[str]) -> bool:
    """Beside an empty first cell, a sentence goes on that had reached its column's edge."""
    if below[0].strip() or not _continues(above, below):
        return False
    return any(
        len(upper.split()) > 2 and lower.strip()[:1].islower() and _is_full(upper, lower)
        for upper, lower in zip(above, below, strict=True)
    )


def _continues(above: list[str], below: list[str]) -> bool:
    if list(map(len, above)) != list(map(len, below)):
        return False
    filled = [pair for pair in zip(above, below, strict=True) if pair[1].strip()]
    goes_on = any(lower.strip()[0].islower() for _, lower in filled)
    return not below[0].strip() or (goes_on and all(_is_full(*pair) for pair in filled))


def _is_full(upper: str, lower: str) -> bool:
    """The first word of the lower line had no room on the upper."""
    margins = 2 if upper.startswith(" ") else 0
    return len(upper.strip()) + len(lower.split()[0]) + margins >= len(upper)


def _cell(lines: Sequence[str]) -> str:
    filled = [line for line in lines if line.strip()]
    text = "".join(line.strip() + _joint(line, below) for line, below in pairwise(filled))
    return text + "".join(filled[-1:]).strip()


def _joint(upper: str, lower: str) -> str:
    """A word that is longer than its column is cut at the edge."""
    if re.fullmatch(r"\S*[\w-]", upper) and not parts_of_speech(upper):
        return ""
    return " " if _is_full(upper, lower) else "\n"
