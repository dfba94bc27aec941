"""What each kind of correction does. One that cannot be made raises before it changes anything."""

from dataclasses import fields, replace
from typing import Any

from reqloom.corrections import surgery
from reqloom.corrections.anchors import find, find_element, is_named, successor
from reqloom.corrections.decision import Item, ItemT
from reqloom.corrections.entries import (
    Add,
    Anchor,
    Change,
    Merge,
    Properties,
    Quote,
    Relate,
    Rename,
    Retype,
)
from reqloom.corrections.outdated import hide_nothing, reads_otherwise
from reqloom.corrections.wellformed import home, owner_fault, relation_fault
from reqloom.corrections.workbench import InapplicableError, OutdatedError, Workbench, family, plain
from reqloom.model import (
    THINGS,
    DiagramType,
    Element,
    ElementKind,
    Evidence,
    Relation,
    RelationKind,
    Status,
    identifier,
)

_HOME_VIEW = {ElementKind.BLOCK: DiagramType.BDD, ElementKind.ACTOR: DiagramType.USE_CASE}
_ONLY_FOR = {
    "value": {ElementKind.VALUE},
    "initial": {ElementKind.STATE, ElementKind.ACTION, ElementKind.DECISION},
    "performer": {ElementKind.ACTION, ElementKind.DECISION},
    "domain": THINGS,
}


def acceptable(anchor: Anchor, bench: Workbench) -> Item:
    item = find(anchor, bench)
    if reads_otherwise(item, anchor):
        raise OutdatedError(item, f"The {anchor} has changed since it was accepted.")
    return item


def accept(item: Item, bench: Workbench) -> None:
    bench.put(bench.decision.reviewed(item))


def deletable(anchor: Anchor, bench: Workbench) -> Item:
    item = find(anchor, bench)
    if reads_otherwise(item, anchor) and bench.decision.unseen(item.requirements):
        raise OutdatedError(item, f"The {anchor} has changed since it was deleted.")
    # Another engine may read a stray "Motor" as the well-attested "Stepper Motor", which must stay.
    if isinstance(item, Element) and len(item.requirements) > 1:
        _refuse(not is_named(item, anchor.name, bench) and f"The model has no {anchor}.")
    return item


def rename(correction: Rename, bench: Workbench) -> None:
    try:
        item = _corrected(correction.rename, bench)
    except InapplicableError:
        # The document, or a better engine, may have caught up with the engineer.
        item = _caught_up(correction.rename, correction.to, bench)
    if item.kind not in THINGS:
        hide_nothing(correction, correction.rename, item, bench)
    if isinstance(item, Relation):
        bench.put(bench.decision.reviewed(replace(item, label=correction.to)))
        return
    aliases = tuple(a for a in dict.fromkeys((*item.aliases, item.name)) if a != correction.to)
    kept = surgery.put_or_fuse(replace(item, name=correction.to, aliases=aliases), bench)
    bench.put(bench.decision.reviewed(kept))
    bench.know_as(kept, item.name)
    bench.know_as(kept, correction.rename.name)


def _corrected(anchor: Anchor, bench: Workbench) -> Item:
    """What a correction alters. That is still the same relation when its trigger is reworded."""
    try:
        return find(anchor, bench)
    except InapplicableError:
        if relation := successor(anchor, bench):
            return relation
        raise


def _caught_up(anchor: Anchor, name: str, bench: Workbench) -> Item:
    try:
        return find(anchor.model_copy(update={"name": name, "words": ""}), bench)
    except InapplicableError:
        return find(anchor, bench)


def retype(correction: Retype, bench: Workbench) -> None:
    item, kind = _corrected(correction.retype, bench), correction.to
    if isinstance(item, Relation) and isinstance(kind, RelationKind):
        scenario = find_element(correction.owner, bench).id if correction.owner else item.owner
        relation = replace(item, kind=kind, owner=scenario)
        if kind is not RelationKind.MESSAGE:
            relation = replace(relation, owner=None, reply=False, fragments=())
        bench.put(_sound_relation(bench.decision.reviewed(relation), bench))
    elif isinstance(item, Element) and isinstance(kind, ElementKind):
        owner = bench.elements.get(item.owner or "")
        if correction.owner:
            owner = find_element(correction.owner, bench)
        elif owner_fault(kind, owner):
            owner = None
        _settle(_as_kind(replace(item, owner=owner.id if owner else None), kind), bench)
    else:
        raise InapplicableError(f"The {correction.retype} cannot become {kind}.")


def _as_kind(element: Element, kind: ElementKind) -> Element:
    blank = Element(id="", kind=kind, name="")
    reset: dict[str, Any] = {
        name: getattr(blank, name) for name, kinds in _ONLY_FOR.items() if kind not in kinds
    }
    if kind is not element.kind:
        reset.update(stereotype="", region="", views=(), satisfies=())
    if kind in THINGS:
        views = (view for view in element.views if view is not _HOME_VIEW.get(element.kind))
        reset.update(views=tuple(dict.fromkeys((*views, _HOME_VIEW[kind]))))
        reset.update(satisfies=element.satisfies)
    return replace(element, kind=kind, **reset)


def merge(correction: Merge, bench: Workbench) -> None:
    target = find_element(correction.into, bench)
    try:
        source = find_element(correction.merge, bench)
    except InapplicableError:
        if target not in bench.ever_named(correction.merge.name):
            raise
        source = target
    if source is not target:
        _refuse(
            family(source.kind) is not family(target.kind)
            and f"Only elements of one kind can be merged: retype the {source.kind} first."
        )
        _refuse(
            source.kind in (*_ONLY_FOR["initial"], ElementKind.END)
            and home(source, bench.elements) != home(target, bench.elements)
            and "They are in different activities or state machines: merge their owners first."
        )
        target = surgery.fuse(source, target, bench)
    bench.put(bench.decision.reviewed(target))


def change(correction: Change, bench: Workbench) -> None:
    item = _corrected(correction.change, bench)
    hide_nothing(correction, correction.change, item, bench)
    if isinstance(item, Relation):
        bench.put(
            _sound_relation(bench.decision.reviewed(_having(item, correction.to, bench)), bench)
        )
    else:
        _settle(_having(item, correction.to, bench), bench)


def add(correction: Add, bench: Workbench) -> None:
    kind, name = correction.add, correction.name
    evidence = _evidence(correction.evidence, bench)
    views = (_HOME_VIEW[kind],) if kind in THINGS else ()
    new = Element(id="", kind=kind, name=name, views=views, evidence=evidence)
    new = _having(replace(new, status=Status.AUTHORED), correction.having, bench)
    if existing := bench.namesake(new):
        known = replace(existing, evidence=tuple(dict.fromkeys(existing.evidence + evidence)))
        known = replace(known, kind=kind, views=tuple(dict.fromkeys(known.views + views)))
        _settle(_having(known, correction.having, bench), bench)
    else:
        _settle(replace(new, id=bench.unused(identifier(kind, name, new.owner))), bench)


def relate(correction: Relate, bench: Workbench) -> None:
    kind, evidence = correction.relate, _evidence(correction.evidence, bench)
    source, target = (find_element(a, bench).id for a in (correction.source, correction.target))
    new = Relation(id="", kind=kind, source=source, target=target, status=Status.AUTHORED)
    new = _sound_relation(_having(replace(new, evidence=evidence), correction.having, bench), bench)
    if existing := surgery.twin(new, bench) or _same_message(new, bench):
        cited = tuple(dict.fromkeys(existing.evidence + evidence))
        bench.put(bench.decision.reviewed(replace(existing, evidence=cited)))
        return
    new = replace(new, id=bench.unused(identifier(kind, new.caption, source, target)))
    bench.decision.items.append(new)
    (bench.put_in_text_order if kind is RelationKind.MESSAGE else bench.put)(new)


def _same_message(new: Relation, bench: Workbench) -> Relation | None:
    """An engine has come to find, in the same requirement, what the engineer added."""
    same = (
        other
        for other in bench.between(new.source, new.target)
        if (other.kind, other.owner, other.negated) == (new.kind, new.owner, new.negated)
        and new.kind is RelationKind.MESSAGE
        and plain(other.label) == plain(new.label)
        and set(other.requirements) & set(new.requirements)
    )
    return next(same, None)


def _evidence(quote: Quote | None, bench: Workbench) -> tuple[Evidence, ...]:
    if quote is None:
        return ()
    if evidence := bench.passages.evidence(quote):
        return (evidence,)
    if bench.passages.find(quote) is None:
        raise InapplicableError(f"The document has no requirement {quote.requirement}.")
    raise InapplicableError(f"{quote.requirement} no longer says “{quote.words}”.")


def _having(item: ItemT, properties: Properties, bench: Workbench) -> ItemT:
    changes: dict[str, Any] = {name: value for name, value in properties if value is not None}
    own = {field.name for field in fields(item)}
    for name, value in changes.items():
        fits = name in own and item.kind in _ONLY_FOR.get(name, {item.kind})
        _refuse(not fits and f"No {item.kind} has a property `{name}`.")
        if isinstance(value, Anchor):
            nobody = value == Anchor() and name in ("owner", "performer")
            changes[name] = None if nobody else find_element(value, bench).id
    return replace(item, **changes)


def _settle(element: Element, bench: Workbench) -> None:
    owner = bench.elements.get(element.owner or "")
    _refuse(owner_fault(element.kind, owner))
    if owner and element.id in (above.id for above in (owner, *bench.owners_of(owner))):
        raise InapplicableError("An element cannot be inside itself.")
    if element.performer:
        performer = bench.elements[element.performer]
        performs = performer.kind in THINGS and performer.id != element.id
        _refuse(not performs and "Only a block or an actor can perform an action.")
    before = bench.elements.get(element.id)
    along: list[Element] = []
    if before and owner and before.kind is element.kind and before.owner != owner.id:
        if before.initial and not surgery.may_start(element, owner, bench):
            element = replace(element, initial=False)
        along = surgery.leave_home(before, owner, bench)
    bench.put(bench.decision.reviewed(element))
    if element.initial and element.kind is ElementKind.STATE and not (before and before.initial):
        _sole_initial(element, bench)
    if before and (before.kind, before.owner) != (element.kind, element.owner):
        surgery.prune_around(element.id, bench)
    bench.put(bench.decision.reviewed(surgery.put_or_fuse(bench.elements[element.id], bench)))
    for state in (state for state in along if state.id in bench.elements):
        surgery.put_or_fuse(bench.elements[state.id], bench)


def _sole_initial(state: Element, bench: Workbench) -> None:
    for other in bench.referring_to(state.owner or ""):
        rival = isinstance(other, Element) and other.kind is state.kind and other.id != state.id
        if rival and isinstance(other, Element) and other.region == state.region:
            bench.put(replace(other, initial=False))


def _sound_relation(relation: Relation, bench: Workbench) -> Relation:
    _refuse(relation_fault(relation, bench.elements))
    is_message = relation.kind is RelationKind.MESSAGE
    _refuse(is_message and not relation.owner and "A message needs a scenario as its owner.")
    return relation


def _refuse(reason: str | bool | None) -> None:
    if reason:
        raise InapplicableError(reason)
