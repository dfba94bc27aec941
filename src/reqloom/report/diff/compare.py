"""Comparing two models."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from reqloom import views
from reqloom.model import Diagram, DiagramType, Element, Message, Relation, Requirement, SystemModel
from reqloom.model.metamodel import referents, stated
from reqloom.plantuml.write import write
from reqloom.report.diff.pairing import Pairing

Change = Literal["added", "removed", "changed", "renumbered"]

_IDENTIFYING = ("name", "aliases", "source", "target")
_CALLED = {"negated": "forbidden", "fragments": "within"}


@dataclass(frozen=True, slots=True)
class ItemChange:
    """An element or relation that differs. `old` or `new` is its ID in that model, if any."""

    change: Change
    kind: str
    name: str
    old: str | None
    new: str | None
    details: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class DiagramChange:
    """`old` and `new` are its file names, without the ending."""

    change: Change
    type: DiagramType
    name: str
    old: str | None
    new: str | None


@dataclass(frozen=True, slots=True)
class RequirementChange:
    change: Change
    key: str
    old_key: str | None
    old_text: str | None
    new_text: str | None
    elements: tuple[ItemChange, ...]
    diagrams: tuple[DiagramChange, ...]


@dataclass(frozen=True)
class Comparison:
    requirements: tuple[RequirementChange, ...]
    elements: tuple[ItemChange, ...]
    """All of them, relations included, whether or not a changed requirement explains them."""
    diagrams: tuple[DiagramChange, ...]

    @property
    def unexplained(self) -> list[ItemChange]:
        """Changes that come from corrections, another engine, or a neighbouring requirement."""
        explained = {item for requirement in self.requirements for item in requirement.elements}
        return [item for item in self.elements if item not in explained]

    def __bool__(self) -> bool:
        return bool(self.requirements or self.elements or self.diagrams)


@dataclass(frozen=True, slots=True)
class _Described:
    """An element or relation in words, so that it can be compared across models."""

    id: str
    kind: str
    name: str
    properties: tuple[tuple[str, str], ...]
    requirements: tuple[str, ...]


def compare(old: SystemModel, new: SystemModel) -> Comparison:
    old_diagrams, new_diagrams = views.diagrams(old), views.diagrams(new)
    order = list(DiagramType)
    diagrams = sorted(
        _diagram_changes(old_diagrams, new_diagrams), key=lambda d: order.index(d.type)
    )
    drawn: dict[tuple[int, str | None], list[DiagramChange]] = defaultdict(list)
    for side, pictures in enumerate((old_diagrams, new_diagrams)):
        by_slug = {(change.old, change.new)[side]: change for change in diagrams}
        for diagram in (d for d in pictures if d.slug in by_slug):
            ids = (item.id for item in (*diagram.elements, *diagram.relations))
            for name in (*ids, *(requirement.key for requirement in diagram.requirements)):
                drawn[side, name].append(by_slug[diagram.slug])

    items, citing = [], defaultdict(list)
    for pair in _differing_items(old, new):
        items.append(_item_change(*pair))
        for side, described in enumerate(pair):
            for key in described.requirements if described else ():
                citing[side, key].append(items[-1])

    requirements = []
    for change, before, after in _differing_requirements(old, new):
        keys = (before.key if before else "", after.key if after else "")
        affected = dict.fromkeys(item for side in (0, 1) for item in citing[side, keys[side]])
        places = [*enumerate(keys), *(at for i in affected for at in enumerate((i.old, i.new)))]
        requirements.append(
            RequirementChange(
                change,
                key=keys[1] or keys[0],
                old_key=keys[0] or None,
                old_text=before.text if before else None,
                new_text=after.text if after else None,
                elements=tuple(affected),
                diagrams=tuple(dict.fromkeys(d for at in places for d in drawn[at])),
            )
        )
    return Comparison(tuple(requirements), tuple(items), tuple(diagrams))


def _differing_requirements(
    old: SystemModel, new: SystemModel
) -> list[tuple[Change, Requirement | None, Requirement | None]]:
    """In the new document's order, and then those that are gone."""
    pairing = Pairing(old.specification.requirements, new.specification.requirements)
    pairing.by(lambda r: (r.id, *r.text.split()))
    pairing.by(lambda r: tuple(r.text.split()))
    pairing.by(lambda r: r.id)
    pairing.by_wording(lambda r: None if r.id else r.text)
    earlier = {after.key: before for before, after in pairing.pairs}
    differing: list[tuple[Change, Requirement | None, Requirement | None]] = []
    for after in new.specification.requirements:
        before = earlier.get(after.key)
        if before is None:
            differing.append(("added", None, after))
        elif before.text.split() != after.text.split():
            differing.append(("changed", before, after))
        elif before.id != after.id:
            differing.append(("renumbered", before, after))
    return [*differing, *(("removed", before, None) for before in pairing.old)]


def _differing_items(
    old: SystemModel, new: SystemModel
) -> Iterator[tuple[_Described | None, _Described | None]]:
    pairing = Pairing(_described(old), _described(new))
    pairing.by(lambda item: (item.kind, item.name, item.properties, item.requirements))
    pairing.by(lambda item: (item.kind, item.name, item.properties))
    # What merely refers to a renamed element has not changed, though its description has.
    unchanged = {*old.elements, *old.relations} & {*new.elements, *new.relations}
    same = {item.id for item in unchanged}
    pairing.by(lambda item: item.id if item.id in same else None)
    equal = len(pairing.pairs)
    pairing.by(lambda item: item.id)
    pairing.by(lambda item: (item.kind, item.name, item.requirements))
    yield from ((None, after) for after in pairing.new)
    yield from pairing.pairs[equal:]
    yield from ((before, None) for before in pairing.old)


def _described(model: SystemModel) -> list[_Described]:
    items: list[Element | Relation] = [*model.elements, *model.relations]
    return [_describe(item, model) for item in items]


def _describe(item: Element | Relation, model: SystemModel) -> _Described:
    def name_of(identifier: str | None) -> str:
        return (model.by_id[identifier].name or "end") if identifier else ""

    def shown(field: str, held: str | bool | tuple[str, ...]) -> str:
        if isinstance(held, bool):
            return "yes"
        values = (held,) if isinstance(held, str) else held
        return ", ".join(map(name_of, values) if field in referents(item.kind) else values)

    ends = (item.id,) if isinstance(item, Element) else (item.source, item.target)
    name = " → ".join(map(name_of, ends))
    properties = tuple(
        (_CALLED.get(field, field), shown(field, held))
        for field, held in stated(item).items()
        if field not in _IDENTIFYING and not (field == "owner" and isinstance(item, Message))
    )
    return _Described(item.id, item.kind.value, name, properties, item.requirements)


def _item_change(before: _Described | None, after: _Described | None) -> ItemChange:
    if before and after:
        was, now = ({"kind": d.kind, "name": d.name, **dict(d.properties)} for d in (before, after))
        details = [
            f"{name}: {was.get(name) or 'none'} → {now.get(name) or 'none'}"
            for name in now | was
            if was.get(name) != now.get(name)
        ]
        return ItemChange("changed", after.kind, after.name, before.id, after.id, tuple(details))
    only = after or before
    assert only is not None
    details = [f"{name}: {value}" for name, value in only.properties if value]
    old, new = (None, only.id) if after else (only.id, None)
    return ItemChange("added" if after else "removed", only.kind, only.name, old, new, (*details,))


def _diagram_changes(old: list[Diagram], new: list[Diagram]) -> Iterator[DiagramChange]:
    pairing = Pairing(old, new)
    pairing.by(write)
    equal = len(pairing.pairs)
    pairing.by(lambda diagram: (diagram.type, diagram.name))
    pairing.by(lambda diagram: diagram.slug)
    yield from (DiagramChange("added", d.type, d.name, None, d.slug) for d in pairing.new)
    for before, after in pairing.pairs[equal:]:
        yield DiagramChange("changed", after.type, after.name, before.slug, after.slug)
    yield from (DiagramChange("removed", d.type, d.name, d.slug, None) for d in pairing.old)
