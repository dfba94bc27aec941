"""What a diagram shows besides its relations: its nodes, fragments and requirement ties."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from reqloom.model.elements import Actor, Block, Element, Port, Scope, Thing
from reqloom.model.kinds import DiagramType, ElementKind
from reqloom.model.relations import Connector, Fragment, Message
from reqloom.model.specification import Requirement
from reqloom.model.system import Diagram, Graph

FEATURES = frozenset({ElementKind.VALUE, ElementKind.OPERATION, ElementKind.CONSTRAINT})
"""What is written on its owner, and has no shape of its own."""
MOST_ITEMS = 5
"""The lines that a connector gives to what flows one way."""


def keyword(element: Element) -> str:
    """What stands in guillemets above its name."""
    bounding = isinstance(element, Block) and element.scope in (Scope.SYSTEM, Scope.EXTERNAL)
    return element.stereotype or (element.words("scope") if bounding else element.kind.value)


def named_ports(graph: Graph) -> list[Port]:
    """Those worth naming. One that is called after the thing it leads to says nothing new."""
    things = {name for thing in graph.every(Thing) for name in (thing.name, *thing.aliases)}
    wired = {end for c in graph.every(Connector) for end in (c.source, c.target)}
    return [port for port in graph.every(Port) if port.id not in wired or port.name not in things]


def drawn_things(diagram: Diagram) -> list[Block | Actor]:
    """The things that are nodes, and not just a frame, a swimlane or a system boundary."""
    if diagram.type in (DiagramType.ACTIVITY, DiagramType.STATE):
        return []
    things = [e for e in diagram.elements if isinstance(e, Block | Actor)]
    if diagram.type not in (DiagramType.USE_CASE, DiagramType.SEQUENCE):
        return things
    ends = {end for relation in diagram.relations for end in (relation.source, relation.target)}
    owners = {element.owner for element in diagram.elements if element.kind not in FEATURES}
    return [thing for thing in things if thing.id in ends or thing.id not in owners]


@dataclass(frozen=True, slots=True)
class Operand:
    fragment: Fragment
    messages: list[Message]
    """All that are inside it, however deep."""
    steps: list["Message | list[Operand]"]


def nested(messages: Sequence[Message], depth: int = 0) -> list[Message | list[Operand]]:
    """One scenario's messages in order, with each combined fragment as the list of its operands."""
    steps: list[Message | list[Operand]] = []
    for group, run in groupby(messages, lambda m: [f.group for f in m.fragments[depth:][:1]]):
        if group:
            operands = ((f, list(some)) for f, some in groupby(run, lambda m: m.fragments[depth]))
            steps.append([Operand(f, some, nested(some, depth + 1)) for f, some in operands])
        else:
            steps += run
    return steps


class TieKind(StrEnum):
    CONTAINMENT = "containment"  # whole to part
    DERIVE = "derive"  # derived to original
    REFINE = "refine"
    TRACE = "trace"  # any other link that the document draws


@dataclass(frozen=True, slots=True)
class Tie:
    """A relation between the requirements with the keys `source` and `target`."""

    kind: TieKind
    source: str
    target: str


# By a word in the document's name for a link: its kind, and whether it points the other way.
_LINKS = (
    (re.compile(r"contained|part of"), TieKind.CONTAINMENT, True),
    (re.compile(r"contain"), TieKind.CONTAINMENT, False),
    (re.compile(r"child"), TieKind.DERIVE, True),
    (re.compile(r"deriv|parent"), TieKind.DERIVE, False),
    (re.compile(r"refined by"), TieKind.REFINE, True),
    (re.compile(r"refine"), TieKind.REFINE, False),
    (re.compile(r""), TieKind.TRACE, False),
)
_LAST_LEVEL = re.compile(r"[.\-_](?:\d+|[a-z])$|(?<=\d)[a-z]$")


def ties(requirements: Sequence[Requirement]) -> list[Tie]:
    """Those that the links and the numbering give: "4.2.1" is contained in "4.2"."""
    keys = {requirement.id: requirement.key for requirement in reversed(requirements)}
    found = []
    for requirement in requirements:
        whole = keys.get(_LAST_LEVEL.sub("", requirement.id)) if requirement.id else None
        if whole and whole != keys[requirement.id]:
            found.append(Tie(TieKind.CONTAINMENT, whole, requirement.key))
        for link in requirement.links:
            other = keys.get(link.target)
            if other and other != requirement.key:
                _, kind, turned = next(row for row in _LINKS if row[0].search(link.kind.lower()))
                ends = (other, requirement.key) if turned else (requirement.key, other)
                found.append(Tie(kind, *ends))
    return list(dict.fromkeys(found))
