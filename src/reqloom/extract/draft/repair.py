"""Mends what is wrong in a draft whatever the text says. Nothing is ever added to it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

import networkx as nx

from reqloom.extract.draft.words import content_words, forms
from reqloom.model import THINGS, Diagram, DiagramType, Element, ElementKind, Relation, RelationKind
from reqloom.model.metamodel import recast, rewired
from reqloom.plantuml.parse import Reading

SAME_NAME = 0.7

_NAMED = (*THINGS, ElementKind.USE_CASE, ElementKind.STATE)
_MEMBERS = (ElementKind.VALUE, ElementKind.CONSTRAINT, ElementKind.OPERATION)
_HIERARCHIES = (RelationKind.GENERALIZATION, RelationKind.COMPOSITION, RelationKind.INCLUDE)
_DEPENDENCIES = (RelationKind.INCLUDE, RelationKind.EXTEND)


def unify(reading: Reading) -> Diagram:
    """One element for each thing that the reply spells in several ways, or declares twice."""
    diagram = reading.diagram
    boundaries = {e.owner for e in diagram.of_kind(ElementKind.USE_CASE)}
    named = [element for element in diagram.of_kind(*_NAMED) if element.id not in boundaries]
    kept: list[Element] = []
    same = {}
    for element in sorted(named, key=lambda element: element.id not in reading.declared):
        # A new name is a slip where everything is declared first, and a new state where not.
        is_slip = element.id not in reading.declared and element.kind is not ElementKind.STATE
        likeness, _, twin = max(
            (
                (_likeness(element.name, name), -index, other.id)
                for index, other in enumerate(kept)
                if is_slip or (other.kind in THINGS) == (element.kind in THINGS)
                for name in (other.name, reading.codes[other.id])
            ),
            default=(0.0, 0, ""),
        )
        if likeness >= (SAME_NAME if is_slip else 1):
            same[element.id] = twin
        else:
            kept.append(element)
    return _with_lost_use_cases(_merged(diagram, same), reading.declared)


def _likeness(first: str, second: str) -> float:
    ours, theirs = content_words(first), content_words(second)
    known = {form for word in theirs for form in forms(word)}
    shared = min(sum(bool(forms(word) & known) for word in ours), len(theirs))
    # A name is shortened by mistake, but lengthened on purpose: "Senior Officer".
    is_special = shared == len(theirs) < len(ours)
    return 2 * shared / (len(ours) + len(theirs)) if shared and not is_special else 0.0


def _merged(diagram: Diagram, same: dict[str, str]) -> Diagram:
    initial = {same.get(id, id) for id in diagram.initial}
    owners = {e.id: same.get(e.owner or "", e.owner) for e in diagram.elements}
    nesting = nx.DiGraph(pair for pair in owners.items() if pair[1] and pair[0] not in same)
    circular = {node for cycle in nx.simple_cycles(nesting) for node in cycle}
    elements = (
        recast(e, e.kind, owner=None if e.id in circular else owners[e.id], initial=e.id in initial)
        for e in diagram.elements
        if e.id not in same
    )
    relations = (
        replace(r, source=same.get(r.source, r.source), target=same.get(r.target, r.target))
        for r in diagram.relations
    )
    return replace(diagram, elements=tuple(elements), relations=tuple(relations))


def _with_lost_use_cases(diagram: Diagram, declared: Collection[str]) -> Diagram:
    """PlantUML draws any undeclared name as an actor, even the one that an actor points at."""
    if diagram.type is not DiagramType.USE_CASE:
        return diagram
    lost = {r.target for r in diagram.relations if r.kind is not RelationKind.GENERALIZATION}
    lost -= {r.source for r in diagram.relations if r.kind is RelationKind.ASSOCIATION}
    lost |= {r.source for r in diagram.relations if r.kind in _DEPENDENCIES}
    owner = next((e.owner for e in diagram.of_kind(ElementKind.USE_CASE)), None)
    elements = (
        recast(e, ElementKind.USE_CASE, owner=owner)
        if e.id in lost and e.id not in declared and e.kind is ElementKind.ACTOR
        else e
        for e in diagram.elements
    )
    return replace(diagram, elements=tuple(elements))


def tidy(diagram: Diagram) -> Diagram:
    """Remove repeats, impossible relations and idle actors from an aligned diagram."""
    diagram = without(diagram, _repeated_elements(diagram))
    diagram = replace(diagram, relations=tuple(_possible(diagram, _distinct(diagram.relations))))
    return without(diagram, _idle(diagram))


def without(diagram: Diagram, unwanted: Collection[str]) -> Diagram:
    """Without these elements and relations. Flows are led round a missing node."""
    gone = set(unwanted)
    gone |= {e.id for e in diagram.of_kind(*_MEMBERS) if e.owner in gone}
    relations = [relation for relation in diagram.relations if relation.id not in gone]
    initial = set(diagram.initial)
    for node in (element.id for element in diagram.elements if element.id in gone):
        before = [r for r in relations if r.kind is RelationKind.FLOW and r.target == node]
        after = [r for r in relations if r.source == node != r.target]
        if node in initial:
            initial.update(
                r.target for r in (after if diagram.type is DiagramType.ACTIVITY else after[:1])
            )
        relations = [r for r in relations if node not in (r.source, r.target)]
        bridges = {
            (a.source, b.target, a.guard or b.guard): replace(
                b, id=f"{a.id}_{b.id[-10:]}", source=a.source, guard=a.guard or b.guard
            )
            for a in before
            for b in after
            if a.source not in (node, b.target)
        }
        relations += bridges.values()
    elements = (
        rewired(recast(e, e.kind, initial=e.id in initial), lambda id: None if id in gone else id)
        for e in diagram.elements
        if e.id not in gone
    )
    return replace(diagram, elements=tuple(elements), relations=tuple(relations))


def _repeated_elements(diagram: Diagram) -> set[str]:
    """A step may recur on one path only as often as the text says it."""
    flows = nx.DiGraph((r.source, r.target) for r in diagram.relations)
    flows.add_nodes_from(diagram.by_id)
    earlier: dict[tuple[object, ...], list[str]] = {}
    repeats = set()
    for element in diagram.of_kind(ElementKind.VALUE, ElementKind.ACTION):
        twins = earlier.setdefault((element.owner, element.name.lower()), [])
        if element.kind is ElementKind.VALUE:
            is_repeat = bool(twins)
        else:
            upstream = sum(nx.has_path(flows, twin, element.id) for twin in twins)
            is_repeat = upstream >= max(len(element.evidence), 1)
        if is_repeat:
            repeats.add(element.id)
        twins.append(element.id)
    return repeats


def _distinct(relations: Collection[Relation]) -> list[Relation]:
    seen: Counter[object] = Counter()
    distinct = []
    for r in relations:
        is_message = r.kind is RelationKind.MESSAGE
        wording = "" if r.kind is RelationKind.ASSOCIATION else r.caption.lower()
        key = (r.kind, r.source, r.target, wording, r.words("fragments"))
        seen[key] += 1
        if seen[key] <= max(len(r.evidence) * is_message, 1):
            distinct.append(r)
    return distinct


def _possible(diagram: Diagram, relations: list[Relation]) -> list[Relation]:
    hierarchies = {kind: nx.empty_graph(diagram.by_id, nx.DiGraph) for kind in _HIERARCHIES}
    possible = []
    for r in relations:
        use_cases = sum(diagram.by_id[e].kind is ElementKind.USE_CASE for e in (r.source, r.target))
        if diagram.type is DiagramType.USE_CASE:
            wanted = {RelationKind.ASSOCIATION: (1,), RelationKind.GENERALIZATION: (0, 2)}
            if use_cases not in wanted.get(r.kind, (2,)) or r.source == r.target:
                continue
        if (hierarchy := hierarchies.get(r.kind)) is not None:
            if nx.has_path(hierarchy, r.target, r.source):
                continue
            hierarchy.add_edge(r.source, r.target)
        possible.append(r)
    return possible


def _idle(diagram: Diagram) -> set[str]:
    """Actors without a use case, lifelines without a message, and decisions with one way out."""
    joined = {end for r in diagram.relations for end in (r.source, r.target)}
    if diagram.type is DiagramType.SEQUENCE:
        return {element.id for element in diagram.of_kind(*THINGS)} - joined
    if diagram.type is DiagramType.USE_CASE:
        active = {r.source for r in diagram.relations if r.kind is RelationKind.ASSOCIATION}
        active |= {r.target for r in diagram.relations if r.kind is RelationKind.ASSOCIATION}
        family = nx.empty_graph(diagram.by_id, nx.DiGraph)
        family.add_edges_from(
            (r.source, r.target) for r in diagram.relations if r.kind is RelationKind.GENERALIZATION
        )
        kin = {k for a in active for k in nx.ancestors(family, a) | nx.descendants(family, a)}
        return {actor.id for actor in diagram.of_kind(ElementKind.ACTOR)} - active - kin
    ways = Counter(source for source, _ in {(r.source, r.target) for r in diagram.relations})
    return {
        decision.id for decision in diagram.of_kind(ElementKind.DECISION) if ways[decision.id] < 2
    }
