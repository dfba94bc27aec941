"""A table whose cells know what they stand for."""

from collections.abc import Iterable
from dataclasses import dataclass

from reqloom.model import Element, Record


@dataclass(frozen=True, slots=True)
class Cell:
    value: str | float = ""
    id: str = ""
    """The element or relation that it stands for, where that is not the row's first."""


@dataclass(frozen=True, slots=True)
class Row:
    cells: tuple[Cell, ...]
    ids: tuple[str, ...]
    """Of the elements and relations behind it, the main one first."""
    requirements: tuple[str, ...]
    depth: int = 0
    """How far its first cell is indented."""


@dataclass(frozen=True, slots=True)
class Column:
    title: str
    width: int = 24
    """In characters."""


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    subject: str = ""
    """What tells it from other tables with its title."""
    matrix: bool = False
    """Its columns are its rows again, and no column lists requirements."""


def row(records: Iterable[Record], *cells: Cell | str | float | None, depth: int = 0) -> Row:
    behind = list(records)
    return Row(
        tuple(c if isinstance(c, Cell) else Cell("" if c is None else c) for c in cells),
        tuple(record.id for record in behind),
        tuple(dict.fromkeys(key for record in behind for key in record.requirements)),
        depth,
    )


def named(element: Element | None) -> Cell:
    return Cell(element.name, element.id) if element else Cell()


def lines(texts: Iterable[str]) -> str:
    return "\n".join(dict.fromkeys(filter(None, texts)))
