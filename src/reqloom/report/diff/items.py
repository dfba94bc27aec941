"""Which elements and relations of two models differ."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from reqloom.model import (
    Actor,
    Block,
    Connector,
    Constraint,
    Element,
    Generalization,
    Item,
    ItemFlow,
    Message,
    Need,
    Part,
    Record,
    State,
    SystemModel,
    Thing,
    Transition,
    Value,
)
from reqloom.model.limits import bounds
from reqloom.model.metamodel import owners, referents, stated
from reqloom.model.wiring import joined
from reqloom.report.diff.changes import ItemChange, Topic
from reqloom.report.diff.pairing import Pairing
from reqloom.report.diff.passages import differences

_IDENTIFYING = ("name", "aliases", "source", "target")
_CALLED = {"negated": "forbidden", "fragments": "within"}
FILING = ("package:", "domain:")
"""Details that say only where a record is filed or drawn."""
_NAMED_BY_WORDS = (Constraint.kind, Need.kind)


@dataclass(frozen=True, slots=True)
class Described:
    """An element or relation in words, so that it can be compared across models."""

    id: str
    kind: str
    name: str
    properties: tuple[tuple[str, str], ...]
    requirements: tuple[str, ...]
    """Their keys in the new document, where they are in it."""
    own_keys: tuple[str, ...]
    within: str
    topic: Topic | None


Pair = tuple[Described | None, Described | None]


def differing(old: SystemModel, new: SystemModel, new_key: Mapping[str, str]) -> Iterator[Pair]:
    moved = {key: new_key.get(key, f"former {key}") for key in old.specification.by_key}
    pairing = Pairing(_described(old, moved), _described(new, {}))
    pairing.by(lambda item: (item.kind, item.name, item.properties, item.requirements))
    pairing.by(lambda item: (item.kind, item.name, item.properties))
    # What merely refers to a renamed element has not changed, though its description has.
    same = {id for id, _ in _statements(old) & _statements(new)}
    pairing.by(lambda item: item.id if item.id in same else None)
    equal = len(pairing.pairs)
    pairing.by(lambda item: item.id)
    pairing.by(lambda item: (item.kind, item.name, item.requirements))
    pairing.by(lambda i: (i.kind, i.within, i.requirements) if i.kind in _NAMED_BY_WORDS else None)
    yield from ((None, after) for after in pairing.new)
    yield from pairing.pairs[equal:]
    yield from ((before, None) for before in pairing.old)


def change_of(before: Described | None, after: Described | None) -> ItemChange:
    latest = after or before
    assert latest is not None
    topic = latest.topic or (before.topic if before else None)
    if before and after:
        was, now = ({"kind": d.kind, "name": d.name, **dict(d.properties)} for d in (before, after))
        details = tuple(differences(was, now))
        if all(detail.startswith(FILING) for detail in details):
            topic = None
    else:
        details = tuple(f"{name}: {value}" for name, value in latest.properties if value)
    return ItemChange(
        "changed" if before and after else "added" if after else "removed",
        latest.kind,
        latest.name,
        old=before.id if before else None,
        new=after.id if after else None,
        details=details,
        topic=topic,
        within=latest.within,
    )


def _records(model: SystemModel) -> tuple[Record, ...]:
    return (*model.elements, *model.relations)


def _statements(model: SystemModel) -> set[tuple[str, object]]:
    """What each says, whatever its evidence."""
    return {(record.id, (record.kind, *stated(record).items())) for record in _records(model)}


def _described(model: SystemModel, moved: Mapping[str, str]) -> list[Described]:
    limiting = {bound.stated_by.id for bound in bounds(model)}
    carrying = {frozenset((flow.source, flow.target)) for flow in model.every(ItemFlow)}

    def topic(record: Record) -> Topic | None:
        match record:
            case Actor() | Part() | Generalization():
                return "parts"
            case Block():
                return "parts" if record.scope else None
            case ItemFlow():
                return "interfaces"
            case Connector():
                return None if frozenset(joined(record, model.by_id)) in carrying else "interfaces"
            case State() | Transition():
                return "modes"
            case Value() if record.id not in limiting:
                return (
                    "interfaces" if isinstance(model.by_id.get(record.owner or ""), Item) else None
                )
        return "limits" if record.id in limiting else None

    return [
        Described(
            record.id,
            record.kind.value,
            _name(record, model),
            tuple(_properties(record, model)),
            requirements=tuple(moved.get(key, key) for key in record.requirements),
            own_keys=record.requirements,
            within=_within(record, model),
            topic=topic(record),
        )
        for record in _records(model)
    ]


def _name(record: Record, model: SystemModel) -> str:
    if isinstance(record, Element):
        return record.name or "end"
    ends = joined(record, model.by_id) if isinstance(record, Connector) else None
    return " → ".join(
        _name(model.by_id[id], model) for id in ends or (record.source, record.target)
    )


def _properties(record: Record, model: SystemModel) -> Iterator[tuple[str, str]]:
    for field, held in stated(record).items():
        if field in _IDENTIFYING or (field == "owner" and isinstance(record, Message)):
            continue
        values = ("yes",) if isinstance(held, bool) else (held,) if isinstance(held, str) else held
        if field in referents(record.kind):
            values = tuple(sorted(_name(model.by_id[id], model) for id in values))
        yield _CALLED.get(field, field), ", ".join(values)


def _within(record: Record, model: SystemModel) -> str:
    start = model.by_id[record.source] if isinstance(record, Transition) else record
    return next((o.name for o in owners(start, model.by_id) if isinstance(o, Thing | Item)), "")
