"""Divides more than one picture can hold along the document's structure, in linear time."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from reqloom.model import Requirement, Specification, Traced

T = TypeVar("T")
Section = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Piece(Generic[T]):
    """What stays together in one picture."""

    items: tuple[T, ...]
    nodes: frozenset[str]
    section: Section = ()
    weight: int = 1
    hubs: tuple[str, ...] = ()
    """Whatever it adds a spoke or a line to."""


@dataclass(frozen=True, slots=True)
class Budget:
    nodes: int
    weight: int
    spokes: int = 12


@dataclass(frozen=True, slots=True)
class Part(Generic[T]):
    name: str
    pieces: list[Piece[T]]

    @property
    def items(self) -> list[T]:
        return [item for piece in self.pieces for item in piece.items]


class Load(Generic[T]):
    """A picture being filled. An empty one takes any piece."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.pieces: list[Piece[T]] = []
        self.nodes: set[str] = set()
        self._weight = 0
        self._spokes: Counter[str] = Counter()

    def take(self, piece: Piece[T]) -> bool:
        if self.pieces and (
            len(self.nodes | piece.nodes) > self.budget.nodes
            or self._weight + piece.weight > self.budget.weight
            or any(self._spokes[hub] >= self.budget.spokes for hub in piece.hubs)
        ):
            return False
        self.pieces.append(piece)
        self.nodes |= piece.nodes
        self._weight += piece.weight
        self._spokes.update(piece.hubs)
        return True


class Outline:
    """Where in the document things are said."""

    def __init__(self, specification: Specification) -> None:
        self._specification = specification
        self._several_files = len({passage.place.file for passage in specification.passages}) > 1
        sections = dict.fromkeys(map(self.section, specification.passages))
        self.order = {section: index for index, section in enumerate(sections)}

    def section(self, passage: Requirement) -> Section:
        """Its headings. A table has none, but the letters of its IDs name subsystems."""
        letters = re.match(r"\D*[^\W\d_]", passage.id or "")
        levels = passage.place.headings or ((letters[0],) if letters else ())
        return (passage.place.file, *levels) if self._several_files else levels

    def section_of(self, items: Iterable[Traced]) -> Section:
        key = next((e.requirement for item in items for e in item.evidence), "")
        passage = self._specification.by_key.get(key)
        return self.section(passage) if passage else ()


def fits(pieces: Iterable[Piece[T]], budget: Budget) -> bool:
    return all(map(Load[T](budget).take, pieces))


def by_section(name: str, pieces: list[Piece[T]], budget: Budget, depth: int = 0) -> list[Part[T]]:
    """One part if all fits, or else one for each section that does, and so on down."""
    if fits(pieces, budget):
        return [Part(name, pieces)] if pieces else []
    sections: dict[str | None, list[Piece[T]]] = {}
    for piece in pieces:
        heading = piece.section[depth] if depth < len(piece.section) else None
        sections.setdefault(heading, []).append(piece)
    parts: list[Part[T]] = []
    run: list[Part[T]] = []
    for heading, inside in sections.items():
        if heading is None:
            found = in_order(name, inside, budget)
        else:
            found = by_section(heading, inside, budget, depth + 1)
        if len(found) == 1:
            run += found
        else:
            parts += (*_joined(run, budget), *found)
            run = []
    return [*parts, *_joined(run, budget)]


def in_order(name: str, pieces: Sequence[Piece[T]], budget: Budget) -> list[Part[T]]:
    """As few parts as the order allows, of about equal size."""
    runs = _runs(pieces, budget)
    if len(runs) <= 1:
        return [Part(name, run) for run in runs]
    share = math.ceil(sum(piece.weight for piece in pieces) / len(runs))
    even = _runs(pieces, replace(budget, weight=share))
    runs = even if len(even) == len(runs) else runs
    return [Part(f"{name} ({n} of {len(runs)})", run) for n, run in enumerate(runs, 1)]


def _runs(pieces: Sequence[Piece[T]], budget: Budget) -> list[list[Piece[T]]]:
    loads: list[Load[T]] = []
    for piece in pieces:
        if not loads or not loads[-1].take(piece):
            loads.append(Load(budget))
            loads[-1].take(piece)
    return [load.pieces for load in loads]


def _joined(parts: list[Part[T]], budget: Budget) -> list[Part[T]]:
    """A section with too little for a picture of its own shares one with its neighbours."""

    def slight(pieces: list[Piece[T]]) -> bool:
        return 4 * sum(piece.weight for piece in pieces) < budget.weight

    groups: list[tuple[list[str], list[Piece[T]]]] = []
    for part in parts:
        names, pieces = groups[-1] if groups else ([], [])
        small = slight(pieces) or slight(part.pieces)
        if names and small and fits((*pieces, *part.pieces), budget):
            names.append(part.name)
            pieces += part.pieces
        else:
            groups.append(([part.name], list(part.pieces)))
    return [Part(_span(names), pieces) for names, pieces in groups]


def _span(names: list[str]) -> str:
    return "; ".join(names) if len(names) < 3 else f"{names[0]} … {names[-1]}"
