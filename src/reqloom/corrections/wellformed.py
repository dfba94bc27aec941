"""What may own what, and what each kind of relation may join."""

from collections.abc import Mapping
from itertools import product

from reqloom.model import THINGS, Element, ElementKind, Relation, RelationKind

_Kind = ElementKind
_STEPS = (_Kind.ACTION, _Kind.DECISION)
_QUALIFIED = (
    _Kind.USE_CASE,
    _Kind.STATE,
    _Kind.VALUE,
    _Kind.OPERATION,
    _Kind.ACTIVITY,
    _Kind.SCENARIO,
)
_THING_TO_THING = frozenset(product(THINGS, THINGS))
_CASE_TO_CASE = frozenset({(_Kind.USE_CASE, _Kind.USE_CASE)})
_IN_PROBLEM = (*THINGS, _Kind.PHENOMENON, _Kind.NEED)
_PROBLEM_PAIRS = frozenset(product(_IN_PROBLEM, _IN_PROBLEM))

OWNERS: dict[ElementKind, frozenset[ElementKind | None]] = {
    _Kind.BLOCK: frozenset({None}),
    _Kind.ACTOR: frozenset({None}),
    _Kind.VALUE: frozenset(THINGS),
    _Kind.OPERATION: frozenset(THINGS),
    _Kind.CONSTRAINT: frozenset({*THINGS, *_STEPS, *_QUALIFIED}),
    _Kind.USE_CASE: frozenset({None, *THINGS}),
    _Kind.ACTIVITY: frozenset({None, *THINGS}),
    _Kind.ACTION: frozenset({_Kind.ACTIVITY}),
    _Kind.DECISION: frozenset({_Kind.ACTIVITY}),
    _Kind.SCENARIO: frozenset({None, *THINGS}),
    _Kind.STATE: frozenset({*THINGS, _Kind.STATE}),
    _Kind.END: frozenset({*THINGS, _Kind.STATE, _Kind.ACTIVITY}),
    _Kind.PHENOMENON: frozenset({None, *THINGS}),
    _Kind.NEED: frozenset({None}),
}
"""None stands for having no owner."""

ENDS: dict[RelationKind, frozenset[tuple[ElementKind, ElementKind]]] = {
    RelationKind.COMPOSITION: _THING_TO_THING,
    RelationKind.AGGREGATION: _THING_TO_THING,
    RelationKind.GENERALIZATION: _THING_TO_THING | _CASE_TO_CASE,
    RelationKind.ASSOCIATION: _THING_TO_THING | frozenset(product(THINGS, [_Kind.USE_CASE])),
    RelationKind.INCLUDE: _CASE_TO_CASE,
    RelationKind.EXTEND: _CASE_TO_CASE,
    RelationKind.FLOW: frozenset(product(_STEPS, (*_STEPS, _Kind.END))),
    RelationKind.MESSAGE: _THING_TO_THING,
    RelationKind.TRANSITION: frozenset(product([_Kind.STATE], [_Kind.STATE, _Kind.END])),
    RelationKind.INTERFACE: _PROBLEM_PAIRS,
    RelationKind.REFERENCE: _PROBLEM_PAIRS,
    RelationKind.CONSTRAINS: _PROBLEM_PAIRS,
}

_WITHIN_ONE = {RelationKind.FLOW: "activity", RelationKind.TRANSITION: "state machine"}
_REFLEXIVE = {RelationKind.MESSAGE, RelationKind.TRANSITION, RelationKind.ASSOCIATION}


def owner_fault(kind: ElementKind, owner: Element | None) -> str | None:
    if (owner.kind if owner else None) in OWNERS[kind]:
        return None
    allowed = " or ".join(sorted(k for k in OWNERS[kind] if k))
    return f"Every {kind} is owned by one {allowed}." if allowed else f"No {kind} has an owner."


def relation_fault(relation: Relation, elements: Mapping[str, Element]) -> str | None:
    kind, source, target = relation.kind, elements[relation.source], elements[relation.target]
    if (source.kind, target.kind) not in ENDS[kind]:
        return f"No {kind} can lead from {source.kind} to {target.kind}."
    if source is target and kind not in _REFLEXIVE:
        return f"No {kind} can lead from an element to itself."
    if kind in _WITHIN_ONE and home(source, elements) != home(target, elements):
        return f"Both ends of a {kind} must be in one {_WITHIN_ONE[kind]}."
    scenario = elements.get(relation.owner or "")
    if kind is RelationKind.MESSAGE and scenario and scenario.kind is not _Kind.SCENARIO:
        return "A message belongs to a scenario."
    return None


def home(element: Element, elements: Mapping[str, Element]) -> str | None:
    """Its owner, looking through composite states."""
    owner = element.owner
    while owner and elements[owner].kind is _Kind.STATE:
        owner = elements[owner].owner
    return owner
