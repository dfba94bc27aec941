"""A diagram for each procedure, scenario and stateful block. Very short ones share a picture."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from reqloom.model import Diagram, DiagramType, Element, ElementKind, Traced
from reqloom.views.share import Shares, with_continuations
from reqloom.views.split import Budget, Outline, Part, Piece, by_section, in_order

PROCEDURE = Budget(nodes=24, weight=24)
SHORT_PROCEDURES = Budget(nodes=16, weight=12)
SCENARIO = Budget(nodes=9, weight=24)
MACHINE = Budget(nodes=22, weight=36, spokes=14)
LONGEST_SHORT = 4
MOST_BRANCHES = 10
_STEPS = (ElementKind.ACTION, ElementKind.DECISION)


def activities(shares: Shares, outline: Outline) -> list[Diagram]:
    view = DiagramType.ACTIVITY
    leaving = defaultdict(list)
    for flow in shares.relations[view]:
        leaving[flow.source].append(flow)
    procedures: dict[str | None, list[Piece[Traced]]] = defaultdict(list)
    for node in shares.nodes[view]:
        flows = leaving[node.id]
        for start in range(0, len(flows) or 1, MOST_BRANCHES):
            some = flows[start : start + MOST_BRANCHES]
            nodes = _shapes(shares, (node.id, *(flow.target for flow in some)))
            procedures[node.owner].append(Piece((node, *some), nodes))
    long, short = _by_length(shares, outline, procedures, PROCEDURE)
    found = [d for parts in long for d in with_continuations(_drawn(shares, view, parts))]
    found += _drawn(shares, view, by_section(shares.title, short, SHORT_PROCEDURES))
    return sorted(found, key=lambda d: shares.position[d.of_kind(*_STEPS)[0].id])


def sequences(shares: Shares, outline: Outline) -> list[Diagram]:
    view = DiagramType.SEQUENCE
    scenarios: dict[str | None, list[Piece[Traced]]] = defaultdict(list)
    for message in shares.relations[view]:
        ends = frozenset((message.source, message.target))
        scenarios[message.owner].append(Piece((message,), ends))
    long, short = _by_length(shares, outline, scenarios, SCENARIO)
    talking = {end for m in shares.relations[view] for end in (m.source, m.target)}
    for silent in (thing for thing in shares.nodes[view] if thing.id not in talking):
        short.append(Piece((silent,), frozenset({silent.id}), outline.section_of([silent]), 0))
    parts = [
        *(part for parts in long for part in parts),
        *by_section(shares.title, short, SCENARIO),
    ]
    return _drawn(shares, view, sorted(parts, key=lambda part: shares.position[part.items[0].id]))


def state_machines(shares: Shares) -> list[Diagram]:
    view = DiagramType.STATE
    machines: dict[str | None, list[Piece[Traced]]] = defaultdict(list)
    for transition in sorted(shares.relations[view], key=lambda t: shares.position[t.source]):
        ends = (transition.source, transition.target)
        source, target = (_nesting(shares, end) for end in ends)
        nodes = _shapes(shares, (state.id for state in (*source, *target)))
        machines[source[-1].owner].append(Piece((transition,), nodes, hubs=ends))
    shown = {node for pieces in machines.values() for piece in pieces for node in piece.nodes}
    for state in shares.nodes[view]:
        if state.id not in shown:
            nesting = _nesting(shares, state.id)
            machines[nesting[-1].owner].append(Piece((state,), frozenset(s.id for s in nesting)))
    system = shares.model.system and shares.model.system.id
    owners = sorted(machines, key=lambda owner: (owner != system, -len(machines[owner])))
    parts = (in_order(_name(shares, owner), machines[owner], MACHINE) for owner in owners)
    return [d for some in parts for d in with_continuations(_drawn(shares, view, some))]


def _by_length(
    shares: Shares, outline: Outline, owned: dict[str | None, list[Piece[Traced]]], budget: Budget
) -> tuple[list[list[Part[Traced]]], list[Piece[Traced]]]:
    """The parts of each long procedure or scenario, and each short one as a single piece."""
    long, short = [], []
    for owner, pieces in owned.items():
        if len(pieces) > LONGEST_SHORT:
            long.append(in_order(_name(shares, owner), pieces, budget))
        else:
            items = tuple(item for piece in pieces for item in piece.items)
            nodes = frozenset(node for piece in pieces for node in piece.nodes)
            # Its title takes as much room as a step.
            short.append(Piece(items, nodes, outline.section_of(items), len(pieces) + 1))
    return long, short


def _drawn(shares: Shares, view: DiagramType, parts: Sequence[Part[Traced]]) -> list[Diagram]:
    found = []
    for part in parts:
        diagram = shares.diagram(view, part.name, part.items)
        subjects = diagram.of_kind(ElementKind.ACTIVITY, ElementKind.SCENARIO)
        if len(subjects) == 1 and not part.name.startswith(subjects[0].name):
            series = f"{part.name}: " if re.search(r"\(\d+ of \d+\)$", part.name) else ""
            diagram = replace(diagram, name=series + subjects[0].name)
        found.append(diagram)
    return found


def _name(shares: Shares, owner: str | None) -> str:
    return shares.model.by_id[owner].name if owner else shares.title


def _shapes(shares: Shares, ids: Iterable[str]) -> frozenset[str]:
    return frozenset(id for id in ids if shares.model.by_id[id].kind is not ElementKind.END)


def _nesting(shares: Shares, id: str) -> list[Element]:
    """A state, then the states around it."""
    states = [shares.model.by_id[id]]
    while (owner := shares.model.by_id.get(states[-1].owner or "")) and (
        owner.kind is ElementKind.STATE
    ):
        states.append(owner)
    return states
