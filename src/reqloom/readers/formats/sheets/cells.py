"""A sheet as its author sees it, whichever program saved it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reqloom.model import Place
from reqloom.readers import limits
from reqloom.readers.formats.signs import styled

MOST_COLUMNS = 16_384


class Look(NamedTuple):
    struck: bool = False
    font: str | None = None
    position: str | None = None
    """ "superscript" or "subscript"."""


class Cell(NamedTuple):
    text: str
    struck: str = ""
    """What it said, if all of it is struck out."""


class Area(NamedTuple):
    rows: range
    columns: range


@dataclass(frozen=True)
class Sheet:
    """Rows count from 1, as they are shown, and columns from 0."""

    name: str
    cells: Mapping[tuple[int, int], Cell]
    hidden: bool
    hidden_rows: frozenset[int]
    hidden_columns: frozenset[int]
    merged: Sequence[Area]
    figures: int = 0


def cell_of(runs: Iterable[tuple[str, Look]]) -> Cell:
    text = struck = ""
    for words, look in runs:
        if look.struck:
            struck += words
        else:
            text += styled(words, look.font, look.position)
    # A full stop is easily left out of the selection that is struck.
    return Cell("", struck) if struck and not text.strip(" .\r\n") else Cell(text)


def check_size(cells: int, place: Place) -> None:
    if cells > limits.CELLS:
        raise limits.too_large(str(place), f"The limit is {limits.CELLS:,} cells in a sheet.")
