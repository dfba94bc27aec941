"""Which diagrams are worth a reviewer's time. The tables hold all that the others would show."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never

from reqloom.model import (
    Connector,
    Diagram,
    DiagramType,
    ElementKind,
    Message,
    Part,
    State,
    Step,
    Thing,
)
from reqloom.model.limits import bounds
from reqloom.model.wiring import joined

MOST = 60
LONG = 500
"""Above so many requirements, the number of diagrams grows in step with them."""
FEWEST_LOOSE_STATES = 3

_SHARES = {
    DiagramType.STATE: 5,
    DiagramType.IBD: 4,
    DiagramType.BDD: 4,
    DiagramType.USE_CASE: 3,
    DiagramType.SEQUENCE: 3,
    DiagramType.ACTIVITY: 3,
    DiagramType.PARAMETRIC: 2,
    DiagramType.PROBLEM: 2,
    DiagramType.PACKAGE: 1,
}
"""How the room is divided among the types that want more than there is."""
_PART = re.compile(r" \(\d+ of \d+\)$")

Series = list[Diagram]


def worth_drawing(
    diagrams: Sequence[Diagram], checks: Sequence[Diagram], requirements: int
) -> list[Diagram]:
    """Requirement diagrams take up no room. Budgets and proofs get up to a third of it."""
    room = MOST * max(LONG, requirements) // LONG
    checks = checks[: room // 3]
    telling, kept = list(filter(says_something, diagrams)), set[int]()
    for _, series in sorted(_ranked(telling), key=lambda ranked: ranked[0]):
        if len(kept) + len(series) <= room - len(checks):
            kept.update(map(id, series))
    return [*(d for d in telling if d.type is DiagramType.REQUIREMENT or id(d) in kept), *checks]


def says_something(diagram: Diagram) -> bool:
    """More than one box or one message, and inside a block more than its list of parts."""
    match diagram.type:
        case DiagramType.BDD:
            return len(diagram.every(Thing)) > 1
        case DiagramType.IBD:
            return any(diagram.frame not in ends for ends in _wires(diagram))
        case DiagramType.PARAMETRIC:
            return len(list(bounds(diagram))) > 1 or bool(diagram.relations)
        case DiagramType.USE_CASE:
            return len(diagram.of_kind(ElementKind.USE_CASE)) > 1 or bool(diagram.relations)
        case DiagramType.ACTIVITY:
            return len(diagram.every(Step)) > 1
        case DiagramType.SEQUENCE:
            return len(diagram.every(Message)) > 1
        case DiagramType.STATE:
            return len(diagram.every(State)) >= (2 if diagram.relations else FEWEST_LOOSE_STATES)
        case DiagramType.PROBLEM:
            return len(diagram.elements) > 1
        case DiagramType.REQUIREMENT | DiagramType.PACKAGE:
            return True
        case _:
            assert_never(diagram.type)


def _wires(diagram: Diagram) -> Iterator[tuple[str, str]]:
    for path in diagram.relations:
        if isinstance(path, Connector):
            yield joined(path, diagram.by_id)
        elif not isinstance(path, Part):
            yield path.source, path.target


def _ranked(diagrams: Sequence[Diagram]) -> Iterator[tuple[float, Series]]:
    """Each series with its turn. Those of one type take their turns strongest first."""
    runs = groupby(diagrams, lambda diagram: (diagram.type, _PART.sub("", diagram.name)))
    every = [list(run) for (type, _), run in runs if type in _SHARES]
    first = {series[0].type: series for series in reversed(every)}
    taken = Counter[DiagramType]()
    # The first of a type is its overview, its context or the start of the document.
    for series in sorted(every, key=lambda s: (s is not first[s[0].type], -_strength(s))):
        type = series[0].type
        yield (taken[type] + len(series) - 1) / _SHARES[type], series
        taken[type] += len(series)


def _strength(series: Series) -> float:
    """How much that is likely to be right each of its pictures shows."""
    records = (record for d in series for record in (*d.elements, *d.relations))
    return sum(record.confidence**2 for record in records) / len(series)
