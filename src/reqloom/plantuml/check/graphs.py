"""Faults in how a diagram's elements are joined."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import networkx as nx

from reqloom.model import Diagram, DiagramType, Element, ElementKind, RelationKind
from reqloom.plantuml.check.fault import Fault, FaultKind, quoted
from reqloom.plantuml.parse import Reading

# States that are no stop on the way: nothing needs to lead to them.
_PSEUDO = frozenset({"region", "history", "history*", "entryPoint", "inputPin", "expansionInput"})


def _graph(diagram: Diagram, kind: RelationKind) -> nx.DiGraph:
    drawn = (r for r in diagram.relations if r.kind is kind and not r.negated)
    graph = nx.DiGraph((r.source, r.target) for r in drawn)
    graph.add_nodes_from(diagram.by_id)
    return graph


def _reached(graph: nx.Graph, sources: Iterable[str]) -> set[str]:
    return {node for layer in nx.bfs_layers(graph, list(sources)) for node in layer}


def inheritance_cycles(reading: Reading) -> Iterator[Fault]:
    """Each cycle is reported at the line that completes it."""
    diagram = reading.diagram
    components = nx.strongly_connected_components(_graph(diagram, RelationKind.GENERALIZATION))
    component = {node: index for index, nodes in enumerate(components) for node in nodes}
    closing = {
        component[r.source]: r
        for r in diagram.relations
        if r.kind is RelationKind.GENERALIZATION and component[r.source] == component[r.target]
    }
    for relation in closing.values():
        message = f"This makes {quoted(diagram.by_id[relation.source].name)} a kind of itself."
        hint = "Remove or turn round one generalization. The triangle points at the general one."
        yield Fault(FaultKind.INHERITANCE_CYCLE, reading.lines[relation.id], message, hint)


def unconnected_actors(reading: Reading) -> Iterator[Fault]:
    """An actor may also take part through a more general, more special or associated one."""
    diagram = reading.diagram
    if diagram.type is not DiagramType.USE_CASE:
        return
    links = nx.Graph((r.source, r.target) for r in diagram.relations if _is_link(r.kind))
    links.add_nodes_from(diagram.by_id)
    use_cases = [element.id for element in diagram.of_kind(ElementKind.USE_CASE)]
    direct = _reached(links, [*use_cases, *reading.attached])
    family = _graph(diagram, RelationKind.GENERALIZATION)
    connected = _reached(family, direct) | _reached(family.reverse(), direct)
    for actor in diagram.of_kind(ElementKind.ACTOR):
        if actor.id not in connected:
            message = f"The actor {quoted(actor.name)} takes part in no use case."
            hint = "Join it to a use case, or remove it."
            yield Fault(FaultKind.UNCONNECTED_ACTOR, reading.lines[actor.id], message, hint)


def _is_link(kind: RelationKind) -> bool:
    return kind is not RelationKind.GENERALIZATION


def unentered_states(reading: Reading, start: int) -> Iterator[Fault]:
    diagram = reading.diagram
    states = diagram.of_kind(ElementKind.STATE)
    if not states:
        return
    first = [state for state, scope in reading.entries.items() if scope is None]
    outermost = diagram.owned_by(None, ElementKind.STATE)
    if not first and len(outermost) == 1 and reading.entries:
        first = [outermost[0].id]  # the whole machine is drawn as one composite state
    first += [machine.id for machine in diagram.of_kind(ElementKind.BLOCK)]
    if not first:
        hint = "Say where it starts: [*] --> Idle"
        yield Fault(FaultKind.NO_INITIAL_STATE, start, "The machine has no initial state.", hint)
        return
    reached = _active_states(reading, first)
    regions: dict[tuple[str | None, str], list[Element]] = defaultdict(list)
    for state in states:
        regions[state.owner, state.words("region")].append(state)
    for (owner, _), members in regions.items():
        if owner in reached and all(state.id not in reached for state in members):
            message = f"{quoted(diagram.by_id[owner].name)} has a region with no initial state."
            hint = "Inside its braces, say where it starts: [*] --> Filling"
            yield Fault(FaultKind.NO_INITIAL_STATE, reading.lines[owner], message, hint)
    for state in states:
        if state.id not in reached and (state.owner is None or state.owner in reached):
            message = f"No path leads from the initial state to {quoted(state.name)}."
            hint = "Add the transition that enters it, or remove it."
            yield Fault(FaultKind.UNREACHABLE_STATE, reading.lines[state.id], message, hint)


def _active_states(reading: Reading, first: list[str]) -> set[str]:
    """A state is active with the states around it, and a composite state with its initial ones."""
    graph = _graph(reading.diagram, RelationKind.TRANSITION)
    graph.add_edges_from((scope, state) for state, scope in reading.entries.items() if scope)
    for state in reading.diagram.elements:
        if state.owner:
            graph.add_edge(state.id, state.owner)
            if state.stereotype in _PSEUDO:
                graph.add_edge(state.owner, state.id)
    return _reached(graph, first)
