"""What each kind may own, join and refer to, read from the records' own declarations."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields, replace
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar, get_args, overload

from reqloom.model.elements import Element, Named, State, Vertex
from reqloom.model.kinds import ElementKind, Kind, RelationKind
from reqloom.model.relations import Directed, Ends, Relation
from reqloom.model.traced import Referent

Record = Element | Relation
RecordT = TypeVar("RecordT", bound=Record)

RECORDS: dict[Kind, type[Record]] = {record.kind: record for record in get_args(Record)}
ENDS: dict[RelationKind, Ends] = {record.kind: record.ends for record in get_args(Relation)}
SUPPORTING = frozenset({ElementKind.PACKAGE, ElementKind.PORT, RelationKind.CONNECTOR})
"""They follow from other records, so they await no decision of their own."""
_UNSTATED = frozenset({"id", "evidence", "status", "belief", "views", "satisfies"})
"""What is known about a record, and not said by it."""


@cache
def properties(kind: Kind) -> frozenset[str]:
    return frozenset(field.name for field in fields(RECORDS[kind]))


@cache
def referents(kind: Kind) -> dict[str, Referent]:
    """The fields that can hold IDs, apart from a relation's ends."""
    declared = {f.name: f.metadata.get(Referent) for f in fields(RECORDS[kind])}
    return {name: referent for name, referent in declared.items() if referent and referent.kinds}


def referable(kind: Kind, field: str) -> frozenset[ElementKind]:
    """The kinds that a field, or a relation's end, may refer to. Empty if it holds no IDs."""
    if isinstance(kind, RelationKind) and field in ("source", "target"):
        return frozenset(ends[field == "target"] for ends in ENDS[kind])
    return referents(kind).get(field, Referent(frozenset())).kinds


def choices(kind: Kind, field: str) -> list[StrEnum]:
    """The values of a field that holds one of a fixed few."""
    declared = next(f.type for f in fields(RECORDS[kind]) if f.name == field)
    types = (t for t in get_args(declared) or (declared,) if isinstance(t, type))
    return [choice for t in types if issubclass(t, StrEnum) for choice in t]


@overload
def make(kind: ElementKind, **values: Any) -> Element: ...
@overload
def make(kind: RelationKind, **values: Any) -> Relation: ...
def make(kind: Kind, **values: Any) -> Record:
    """A record of this kind, with those of the values that it has a field for."""
    own = properties(kind)
    return RECORDS[kind](**{name: value for name, value in values.items() if name in own})


@overload
def recast(record: Element, kind: ElementKind, **changes: Any) -> Element: ...
@overload
def recast(record: Relation, kind: RelationKind, **changes: Any) -> Relation: ...
def recast(record: Record, kind: Any, **changes: Any) -> Record:
    """`record` as another kind, with all that both kinds have."""
    values = {name: getattr(record, name) for name in properties(record.kind)}
    made: Record = make(kind, **(values | changes))
    return made


def _held(record: Record, field: str) -> tuple[str, ...]:
    held = getattr(record, field)
    return held if isinstance(held, tuple) else (held,) if held else ()


def references(record: Record) -> list[str]:
    """The IDs of all the elements that it refers to."""
    ends = [record.source, record.target] if isinstance(record, Directed) else []
    return ends + [id for field in referents(record.kind) for id in _held(record, field)]


def rewired(record: RecordT, instead: Callable[[str], str | None]) -> RecordT:
    """With `instead(id)` for each reference. None clears one, but never a relation's end."""
    changes: dict[str, Any] = {}
    for field, referent in referents(record.kind).items():
        kept = tuple(dict.fromkeys(filter(None, map(instead, _held(record, field)))))
        changes[field] = kept if referent.many else next(iter(kept), None)
    if isinstance(record, Directed):
        changes["source"] = instead(record.source) or record.source
        changes["target"] = instead(record.target) or record.target
    return replace(record, **changes)


def stated(record: Record) -> dict[str, str | bool | tuple[str, ...]]:
    """The properties that are set, as words, flags and IDs."""
    found: dict[str, str | bool | tuple[str, ...]] = {}
    for field in fields(record):
        if (held := getattr(record, field.name)) and field.name not in _UNSTATED:
            is_plain = isinstance(held, bool) or field.name in (*referents(record.kind), "aliases")
            found[field.name] = held if is_plain else record.words(field.name)
    return found


def owners(record: Record, elements: Mapping[str, Element]) -> Iterator[Element]:
    """Its owner, that one's owner, and so on. A circle is followed once."""
    seen = set()
    while record.owner in elements and record.owner and record.owner not in seen:
        seen.add(record.owner)
        record = elements[record.owner]
        yield record


def home(element: Element, elements: Mapping[str, Element]) -> str | None:
    """Its owner, looking through composite states."""
    return next((o.id for o in owners(element, elements) if not isinstance(o, State)), None)


def is_initial(record: Record) -> bool:
    """It is the state or step with which its owner starts."""
    return isinstance(record, Vertex) and record.initial


def owning_kinds(kind: Kind) -> frozenset[ElementKind | None]:
    """None stands for having no owner."""
    referent = referents(kind).get("owner", Referent(frozenset()))
    return referent.kinds | frozenset(() if referent.required else (None,))


def may_own(owner: Element | None, kind: Kind) -> bool:
    return (owner.kind if owner else None) in owning_kinds(kind)


def fault(record: Record, elements: Mapping[str, Element]) -> str | None:
    """Why `record` cannot stand among `elements`. Cycles of relations are for `cycle_fault`."""
    if missing := [id for id in references(record) if id not in elements]:
        return f"It refers to {missing[0]}, which the model does not hold."
    if record.owner and "owner" not in referents(record.kind):
        return f"No {record.kind} has an owner."
    for field, referent in referents(record.kind).items():
        kinds = {elements[id].kind for id in _held(record, field)}
        if not kinds <= referent.kinds or (referent.required and not kinds):
            allowed = " or ".join(sorted(referent.kinds))
            if field == "owner":
                return f"Every {record.kind} is owned by one {allowed}."
            return f"Only the kind {allowed} can be the {field} of any {record.kind}."
    if isinstance(record, Named):
        inside = any(owner.id == record.id for owner in owners(record, elements))
        return "An element cannot be inside itself." if inside else None
    return _fault_of_ends(record, elements)


def _fault_of_ends(relation: Relation, elements: Mapping[str, Element]) -> str | None:
    kind, source, target = relation.kind, elements[relation.source], elements[relation.target]
    if (source.kind, target.kind) not in relation.ends:
        return f"No {kind} can lead from {source.kind} to {target.kind}."
    if source is target and not relation.reflexive:
        return f"No {kind} can lead from an element to itself."
    if relation.within_one and home(source, elements) != home(target, elements):
        return f"Both ends of a {kind} must be in one {relation.within_one}."
    return None


def cycle_fault(relation: Relation, leaving: Callable[[str], Iterable[Relation]]) -> str | None:
    """Why it would make an element its own part or kind. `leaving` gives a source's relations."""
    if relation.negated or not relation.ancestry:
        return None
    waiting, seen = [relation.target], {relation.target}
    while waiting:
        for onward in leaving(waiting.pop()):
            alike = onward.ancestry == relation.ancestry and not onward.negated
            if alike and onward.id != relation.id and onward.target not in seen:
                seen.add(onward.target)
                waiting.append(onward.target)
    return f"Nothing can be {relation.ancestry} of itself." if relation.source in seen else None


def faults(elements: Mapping[str, Element], relations: Iterable[Relation]) -> dict[str, str]:
    """By ID. Of the relations that form a cycle, the last is at fault."""
    found = {id: why for id, element in elements.items() if (why := fault(element, elements))}
    sound: dict[str, list[Relation]] = {}
    for relation in relations:
        if why := fault(relation, elements) or cycle_fault(relation, lambda id: sound.get(id, ())):
            found[relation.id] = why
        elif relation.ancestry:
            sound.setdefault(relation.source, []).append(relation)
    return found
