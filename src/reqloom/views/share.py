"""Which view shows each element and relation of a model."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import assert_never

from reqloom.model import (
    THINGS,
    Action,
    Activity,
    Actor,
    Aggregation,
    Association,
    Binding,
    Block,
    Composition,
    Connector,
    Constrains,
    Constraint,
    Decision,
    Diagram,
    DiagramType,
    Element,
    ElementKind,
    End,
    Extend,
    Flow,
    Generalization,
    Include,
    Interface,
    Item,
    ItemFlow,
    Message,
    Need,
    Operation,
    Package,
    Phenomenon,
    Port,
    Reference,
    Relation,
    Scenario,
    State,
    Step,
    SystemModel,
    Traced,
    Transition,
    UseCase,
    Value,
)
from reqloom.model.picture import FEATURES, named_ports

_SHOW_THINGS = (DiagramType.BDD, DiagramType.USE_CASE, DiagramType.SEQUENCE)


class Shares:
    """Each view's nodes, features and relations, in the order of the model."""

    def __init__(self, model: SystemModel) -> None:
        self.model = model
        self.relations: dict[DiagramType, list[Relation]] = defaultdict(list)
        self.nodes: dict[DiagramType, list[Element]] = defaultdict(list)
        self.features: dict[DiagramType, list[Element]] = defaultdict(list)
        self.position = {item.id: n for n, item in enumerate((*model.elements, *model.relations))}
        self._has_use_cases = bool(model.of_kind(ElementKind.USE_CASE))
        self._seen_in: dict[str | None, set[DiagramType]] = defaultdict(set)
        self._serving = {step.performer for step in model.every(Step)}
        self._serving |= {e.owner for e in model.elements if e.kind not in (*FEATURES, Port.kind)}
        self._ports = {port.id for port in named_ports(model)}
        for relation in model.relations:
            view = self._view_of(relation)
            self.relations[view].append(relation)
            self._seen_in[relation.source].add(view)
            self._seen_in[relation.target].add(view)
        for element in model.elements:
            if isinstance(element, Block | Actor):
                self._share_thing(element)
            elif home := _node_of(element):
                self.nodes[home].append(element)
        self.features[DiagramType.BDD] += model.owned_by(None, *FEATURES)

    @property
    def title(self) -> str:
        """For a diagram of everything. A document's title is often only its file's name."""
        return self.model.system.name if self.model.system else self.model.specification.title

    def items(self, view: DiagramType) -> list[Traced]:
        return [*self.nodes[view], *self.features[view], *self.relations[view]]

    def diagram(self, view: DiagramType, name: str, items: Iterable[Traced]) -> Diagram:
        """`items` with all that they refer to, and the constraints on all but things."""
        chosen = sorted({i.id: i for i in items}.values(), key=lambda i: self.position[i.id])
        relations = [item for item in chosen if isinstance(item, Relation)]
        wanted: list[str | None] = [item.id for item in chosen if isinstance(item, Element)]
        wanted += (end for r in relations for end in (r.source, r.target, r.owner))
        elements: dict[str, Element] = {}
        while wanted:
            element = self.model.by_id.get(wanted.pop() or "")
            if element and element.id not in elements:
                elements[element.id] = element
                wanted += (element.owner, element.words("performer"))
                if element.kind not in THINGS:
                    wanted += (owned.id for owned in self.model.owned_by(element.id, *FEATURES))
        ordered = tuple(sorted(elements.values(), key=lambda e: self.position[e.id]))
        return Diagram(type=view, name=name, elements=ordered, relations=tuple(relations))

    def _view_of(self, relation: Relation) -> DiagramType:
        match relation:
            case Composition() | Aggregation():
                return DiagramType.BDD
            case Generalization() | Association():
                kinds = {self.model.by_id[end].kind for end in (relation.source, relation.target)}
                roles = isinstance(relation, Generalization) and kinds == {ElementKind.ACTOR}
                of_uses = ElementKind.USE_CASE in kinds or (roles and self._has_use_cases)
                return DiagramType.USE_CASE if of_uses else DiagramType.BDD
            case Connector() | ItemFlow():
                return DiagramType.IBD
            case Binding():
                return DiagramType.PARAMETRIC
            case Include() | Extend():
                return DiagramType.USE_CASE
            case Flow():
                return DiagramType.ACTIVITY
            case Message():
                return DiagramType.SEQUENCE
            case Transition():
                return DiagramType.STATE
            case Interface() | Reference() | Constrains():
                return DiagramType.PROBLEM
            case _:
                assert_never(relation)

    def _share_thing(self, thing: Block | Actor) -> None:
        views = self._seen_in[thing.id] | set(thing.views)
        if not self._has_use_cases:
            views.discard(DiagramType.USE_CASE)
        if not self.relations[DiagramType.SEQUENCE]:
            views.discard(DiagramType.SEQUENCE)
        features = self.model.owned_by(thing.id, *FEATURES)
        features += (p for p in self.model.owned(thing.id, Port) if p.id in self._ports)
        noted = thing.kind is ElementKind.ACTOR and DiagramType.USE_CASE in views
        noted &= all(feature.kind is ElementKind.CONSTRAINT for feature in features)
        home = DiagramType.USE_CASE if noted else DiagramType.BDD
        self.features[home] += features
        elsewhere = thing.id in self._serving or thing.domain or thing.satisfies
        if features or not (elsewhere or views.intersection(_SHOW_THINGS)):
            views.add(home)
        for view in views.intersection(_SHOW_THINGS):
            self.nodes[view].append(thing)


def _node_of(element: Element) -> DiagramType | None:
    """The view in which it is a node. None for what is drawn on, around or between nodes."""
    match element:
        case Block() | Actor():
            return DiagramType.BDD
        case UseCase():
            return DiagramType.USE_CASE
        case Action() | Decision():
            return DiagramType.ACTIVITY
        case State():
            return DiagramType.STATE
        case Phenomenon() | Need():
            return DiagramType.PROBLEM
        case Package():
            return DiagramType.PACKAGE
        case Port() | Item() | Value() | Constraint() | Operation():
            return None
        case Activity() | Scenario() | End():
            return None
        case _:
            assert_never(element)


def with_continuations(diagrams: Sequence[Diagram]) -> list[Diagram]:
    """The parts of one activity or machine, each knowing which nodes another part shares."""
    parts = defaultdict(set)
    for index, diagram in enumerate(diagrams):
        for relation in diagram.relations:
            parts[relation.source].add(index)
            parts[relation.target].add(index)
    return [
        replace(diagram, continued=frozenset(id for id in diagram.by_id if parts[id] - {index}))
        for index, diagram in enumerate(diagrams)
    ]
