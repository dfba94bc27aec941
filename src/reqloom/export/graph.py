"""A model as plain nodes and edges, for scoring and for scripts."""

from collections import Counter
from dataclasses import replace
from typing import Any, assert_never

from reqloom import views
from reqloom.model import (
    Action,
    Activity,
    Actor,
    Binding,
    Block,
    Constraint,
    Decision,
    Diagram,
    DiagramType,
    Domain,
    Element,
    ElementKind,
    End,
    Item,
    ItemFlow,
    Message,
    Need,
    Operation,
    Package,
    Packaged,
    Phenomenon,
    Port,
    Relation,
    RelationKind,
    Scenario,
    State,
    SystemModel,
    Thing,
    Traced,
    UseCase,
    Value,
)
from reqloom.model.limits import Bound, bounds
from reqloom.model.metamodel import home
from reqloom.model.picture import drawn_things, ties

Json = dict[str, Any]

_DOMAINS = {
    Domain.MACHINE: "Machine Domain",
    Domain.DEVICE: "Physical Device",
    Domain.ENVIRONMENT: "Environment Entity",
    Domain.DESIGNED: "Design Domain",
}
_THINGS = {DiagramType.USE_CASE: "actor", DiagramType.SEQUENCE: "participant"}
_EDGES = {
    RelationKind.REFERENCE: "requirements reference",
    RelationKind.CONSTRAINS: "requirements constraints",
}


def graphs(model: SystemModel) -> dict[str, Json]:
    """The graph of each type of diagram. It is empty where the text supports none."""
    return {type.value: _graph(model, type) for type in DiagramType}


def _graph(model: SystemModel, type: DiagramType) -> Json:
    match type:
        case DiagramType.IBD:
            return _flows(model)
        case DiagramType.PARAMETRIC:
            return {"nodes": [_limit(bound) for bound in bounds(model)], "edges": []}
        case DiagramType.PACKAGE:
            return {"nodes": [_package(model, p) for p in model.every(Package)], "edges": []}
        case _:
            diagram = views.whole(model, type)
            return _bound(graph_of(diagram), model) if diagram else {"nodes": [], "edges": []}


def _bound(graph: Json, model: SystemModel) -> Json:
    """A limit that holds only under a condition is no value, so its attribute lists it."""
    nodes = {node["id"]: node for node in graph["nodes"] if node["kind"] == "attribute"}
    for binding in model.every(Binding):
        limit = model.by_id[binding.source]
        if binding.target in nodes and limit.words("guard"):
            nodes[binding.target].setdefault("constraints", []).append(limit.name)
    return graph


def _flows(model: SystemModel) -> Json:
    """Each flow between the things that the text names, lifted to no whole, and all items."""
    flows = [
        replace(flow, label=", ".join(model.by_id[id].name for id in flow.items) or flow.label)
        for flow in model.every(ItemFlow)
    ]
    ends = {end for flow in flows for end in (flow.source, flow.target)}
    things = tuple(element for element in model.elements if element.id in ends)
    graph = graph_of(Diagram(type=DiagramType.IBD, name="", elements=things, relations=(*flows,)))
    graph["nodes"] += (
        {"kind": "item", "name": item.name, "aliases": list(item.aliases)}
        | {"fields": [field.name for field in model.owned(item.id, Value)]}
        | _trace(item)
        for item in model.every(Item)
    )
    return graph


def _limit(bound: Bound) -> Json:
    name = ".".join(_undotted(part) for part in (bound.subject.name, bound.property))
    quantity = bound.quantity
    amount = {"low": quantity.low, "high": quantity.high, "unit": quantity.unit}
    node = {"kind": "limit", "name": name, **amount, "words": quantity.words}
    return node | _trace(bound.stated_by) | _given({"guard": str(bound.guard or "")})


def _package(model: SystemModel, package: Package) -> Json:
    members = [member.name for member in model.every(Packaged) if member.package == package.id]
    return {"kind": "package", "name": package.name, "members": members} | _trace(package)


def _undotted(name: str) -> str:
    """A full stop is what divides an owner from its property."""
    return " ".join(name.replace(".", " ").split())


def _trace(record: Traced) -> Json:
    return {
        "id": record.id,
        "requirements": list(record.requirements),
        "confidence": round(record.confidence, 4),
    } | _given({"unsupported": record.unsupported})


def graph_of(diagram: Diagram) -> Json:
    things = {thing.id for thing in drawn_things(diagram)}
    elements = [e for e in diagram.elements if e.id in things or _own_kind(e)]
    names = _names(diagram, elements)
    nodes = {element.id: _node(diagram, element, names[element.id]) for element in elements}
    edges: list[Json] = []
    for relation in diagram.relations:
        if relation.source in nodes and relation.target in nodes:
            edge = _edge(relation, names)
            # What the text forbids is kept, but where nobody can take it for an edge.
            forbidden = nodes[relation.source]
            (forbidden.setdefault("forbidden", []) if relation.negated else edges).append(edge)
    graph = {"nodes": list(nodes.values()), "edges": edges}
    _add_requirements(graph, diagram, names)
    return graph


def _names(diagram: Diagram, elements: list[Element]) -> dict[str, str]:
    """Each name, qualified by as many owners as it takes to tell it from the others."""
    names = {element.id: element.name for element in elements}
    owners = {element.id: diagram.by_id.get(element.owner or "") for element in elements}
    for element in elements:
        if element.kind is ElementKind.VALUE and (owner := owners[element.id]):
            names[element.id] = f"{_undotted(owner.name)}.{element.name}"
            owners[element.id] = None
    while True:
        counts = Counter(names.values())
        repeated = [(id, o) for id, o in owners.items() if o and counts[names[id]] > 1]
        if not repeated:
            return _numbered(names)
        for id, owner in repeated:
            names[id] = f"{owner.name}::{names[id]}"
            owners[id] = diagram.by_id.get(owner.owner or "")


def _numbered(names: dict[str, str]) -> dict[str, str]:
    seen: Counter[str] = Counter()
    for id, name in names.items():
        seen[name] += 1
        names[id] = name if seen[name] == 1 else f"{seen[name]}::{name}"
    return names


def _node(diagram: Diagram, element: Element, name: str) -> Json:
    constraints = diagram.owned_by(element.id, ElementKind.CONSTRAINT)
    operations = diagram.owned_by(element.id, ElementKind.OPERATION)
    conditions = {o.name: [c.name for c in diagram.owned_by(o.id)] for o in operations}
    performer = diagram.by_id.get(element.words("performer"))
    stateful = home(element, diagram.by_id) if isinstance(element, State) else None
    thing = diagram.by_id.get(stateful or "")
    extras = {
        "aliases": list(element.aliases),
        "initial": element.id in diagram.initial,
        "value": element.words("value"),
        "constraints": [constraint.name for constraint in constraints],
        "operations": [operation.name for operation in operations],
        "operation_constraints": {name: some for name, some in conditions.items() if some},
        "performer": performer and performer.name,
        "owner": thing and thing.name,
        "scope": element.words("scope"),
    }
    return {"kind": _kind(diagram, element), "name": name} | _trace(element) | _given(extras)


def _own_kind(element: Element) -> str:
    """Nothing for what is a node only in some views, or is only listed on another node."""
    match element:
        case Value():
            return "attribute"
        case UseCase() | Action() | Decision() | State():
            return element.kind.value
        case Phenomenon():
            return "Shared Phenomena"
        case Need():
            return "Requirements"
        case Block() | Actor() | Item() | Package():
            return ""
        case Port() | Constraint() | Operation() | Activity() | Scenario() | End():
            return ""
        case _:
            assert_never(element)


def _kind(diagram: Diagram, element: Element) -> str:
    if not isinstance(element, Thing):
        return _own_kind(element)
    if diagram.type is DiagramType.PROBLEM:
        return _DOMAINS[element.domain or Domain.ENVIRONMENT]
    return _THINGS.get(diagram.type, "block")


def _edge(relation: Relation, names: dict[str, str]) -> Json:
    match relation.kind:
        case RelationKind.COMPOSITION | RelationKind.AGGREGATION:
            label = relation.words("multiplicity")
        case RelationKind.TRANSITION:
            label = relation.caption
        case RelationKind.FLOW | RelationKind.EXTEND:
            label = relation.words("guard") or relation.label
        case _:
            label = relation.label
    fragments = relation.fragments if isinstance(relation, Message) else ()
    extras = {
        **{name: relation.words(name) for name in ("guard", "effect", "multiplicity", "limit")},
        "reply": isinstance(relation, Message) and relation.reply,
        "fragments": [{"operator": f.operator, "guard": f.guard} for f in fragments],
    }
    return (
        {
            "kind": _EDGES.get(relation.kind, relation.kind.value),
            "source": names[relation.source],
            "target": names[relation.target],
            "label": label,
        }
        | _trace(relation)
        | _given(extras)
    )


def _add_requirements(graph: Json, diagram: Diagram, names: dict[str, str]) -> None:
    keys = {requirement.key for requirement in diagram.requirements}
    graph["nodes"] += (
        {"kind": "requirement", "name": r.key, "text": r.text, "requirements": [r.key]}
        | {"confidence": 1.0}
        | _given({"attributes": [list(attribute) for attribute in r.attributes]})
        for r in diagram.requirements
    )
    links = [(tie.kind.value, tie.source, tie.target, 1.0) for tie in ties(diagram.requirements)]
    for thing in drawn_things(diagram):
        satisfied = filter(keys.__contains__, thing.satisfies)
        links += (("satisfy", names[thing.id], key, thing.confidence) for key in satisfied)
    graph["edges"] += (
        {"kind": kind, "source": source, "target": target, "label": ""}
        | {"confidence": round(confidence, 4)}
        | {"requirements": [target] if kind == "satisfy" else [source, target]}
        for kind, source, target, confidence in links
    )


def _given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value}
