"""What each kind of correction does. One that cannot be made raises before it changes anything."""

from collections import ChainMap
from collections.abc import Collection
from dataclasses import replace

from reqloom.corrections import surgery
from reqloom.corrections.anchors import find, find_element, is_named, successor
from reqloom.corrections.entries import (
    Add,
    Anchor,
    Change,
    Merge,
    Quote,
    Relate,
    Rename,
    Retype,
)
from reqloom.corrections.having import having, kinds_with
from reqloom.corrections.outdated import hide_nothing, reads_otherwise
from reqloom.corrections.surgery import relation_fault
from reqloom.corrections.workbench import InapplicableError, OutdatedError, Workbench, family, plain
from reqloom.model import (
    THINGS,
    DiagramType,
    Element,
    ElementKind,
    End,
    Evidence,
    Kind,
    Record,
    Relation,
    RelationKind,
    State,
    Status,
    Thing,
    Vertex,
    identifier,
)
from reqloom.model.metamodel import fault, home, is_initial, make, may_own, recast, referable
from reqloom.text.properties import meaning_of_constraint

_HOME_VIEW = {ElementKind.BLOCK: DiagramType.BDD, ElementKind.ACTOR: DiagramType.USE_CASE}


def acceptable(anchor: Anchor, bench: Workbench) -> Record:
    item = find(anchor, bench)
    if reads_otherwise(item, anchor):
        raise OutdatedError(item, f"The {anchor} has changed since it was accepted.")
    return item


def accept(item: Record, bench: Workbench) -> None:
    bench.put(bench.decision.reviewed(item))


def deletable(anchor: Anchor, bench: Workbench) -> Record:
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
    renamed = _with_meaning(replace(item, name=correction.to, aliases=aliases))
    kept = surgery.put_or_fuse(renamed, bench)
    bench.put(bench.decision.reviewed(kept))
    bench.named_by_hand.add(kept.id)
    bench.know_as(kept, item.name)
    bench.know_as(kept, correction.rename.name)


def _with_meaning(element: Element) -> Element:
    """A constraint's limit and guard are what its words say."""
    if element.kind is not ElementKind.CONSTRAINT:
        return element
    return recast(element, element.kind, **meaning_of_constraint(element.name))


def _corrected(anchor: Anchor, bench: Workbench, among: Collection[Kind] = ()) -> Record:
    """What a correction alters. That is still the same relation when its trigger is reworded."""
    try:
        return find(anchor, bench, among)
    except InapplicableError:
        if relation := successor(anchor, bench):
            return relation
        raise


def _caught_up(anchor: Anchor, name: str, bench: Workbench) -> Record:
    try:
        return find(anchor.model_copy(update={"name": name, "words": ""}), bench)
    except InapplicableError:
        return find(anchor, bench)


def retype(correction: Retype, bench: Workbench) -> None:
    item, kind = _corrected(correction.retype, bench), correction.to
    if isinstance(item, Relation) and isinstance(kind, RelationKind):
        scenario = find_element(correction.owner, bench).id if correction.owner else item.owner
        relation = recast(item, kind, owner=scenario if kind is RelationKind.MESSAGE else None)
        bench.put(_sound_relation(bench.decision.reviewed(relation), bench))
    elif isinstance(item, Element) and isinstance(kind, ElementKind):
        owner = bench.elements.get(item.owner or "")
        if correction.owner:
            owner = find_element(correction.owner, bench, referable(kind, "owner"))
        elif not may_own(owner, kind):
            owner = None
        _settle(_as_kind(replace(item, owner=owner.id if owner else None), kind), bench)
    else:
        raise InapplicableError(f"The {correction.retype} cannot become {kind}.")


def _as_kind(element: Element, kind: ElementKind) -> Element:
    views = element.views if isinstance(element, Thing) else ()
    views = tuple(view for view in views if view is not _HOME_VIEW.get(element.kind))
    retyped = recast(
        element,
        kind,
        views=tuple(dict.fromkeys((*views, *_home_views(kind)))),
        stereotype=element.stereotype if kind is element.kind else "",
    )
    return retyped if kind is element.kind else _with_meaning(retyped)


def _home_views(kind: ElementKind) -> tuple[DiagramType, ...]:
    return (_HOME_VIEW[kind],) if kind in _HOME_VIEW else ()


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
            isinstance(source, Vertex | End)
            and home(source, bench.elements) != home(target, bench.elements)
            and "They are in different activities or state machines: merge their owners first."
        )
        target = surgery.fuse(source, target, bench)
    bench.named_by_hand.add(target.id)
    bench.put(bench.decision.reviewed(target))


def change(correction: Change, bench: Workbench) -> None:
    item = _corrected(correction.change, bench, kinds_with(correction.to))
    hide_nothing(correction, correction.change, item, bench)
    if isinstance(item, Relation):
        bench.put(
            _sound_relation(bench.decision.reviewed(having(item, correction.to, bench)), bench)
        )
    else:
        _settle(having(item, correction.to, bench), bench)


def add(correction: Add, bench: Workbench) -> None:
    kind, name = correction.add, correction.name
    evidence = _evidence(correction.evidence, bench)
    new = make(kind, id="", name=name, views=_home_views(kind), evidence=evidence)
    new = having(replace(_with_meaning(new), status=Status.AUTHORED), correction.having, bench)
    if existing := bench.namesake(new):
        known = replace(existing, evidence=tuple(dict.fromkeys(existing.evidence + evidence)))
        views = known.views if isinstance(known, Thing) else ()
        known = recast(known, kind, views=tuple(dict.fromkeys(views + _home_views(kind))))
        _settle(having(known, correction.having, bench), bench)
    else:
        new = replace(new, id=bench.unused(identifier(kind, name, new.owner)))
        _settle(new, bench)
        bench.named_by_hand.add(new.id)


def relate(correction: Relate, bench: Workbench) -> None:
    kind, evidence = correction.relate, _evidence(correction.evidence, bench)
    source = find_element(correction.source, bench, referable(kind, "source")).id
    target = find_element(correction.target, bench, referable(kind, "target")).id
    new = make(kind, id="", source=source, target=target, status=Status.AUTHORED)
    new = _sound_relation(having(replace(new, evidence=evidence), correction.having, bench), bench)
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


def _settle(element: Element, bench: Workbench) -> None:
    _refuse(fault(element, ChainMap({element.id: element}, bench.elements)))
    before = bench.elements.get(element.id)
    owner = bench.elements.get(element.owner or "")
    started = before is not None and is_initial(before)
    along: list[Element] = []
    if before and owner and before.kind is element.kind and before.owner != owner.id:
        if started and not surgery.may_start(element, owner, bench):
            element = recast(element, element.kind, initial=False)
        along = surgery.leave_home(before, owner, bench)
    bench.put(bench.decision.reviewed(element))
    if isinstance(element, State) and element.initial and not started:
        _sole_initial(element, bench)
    if before and (before.kind, before.owner) != (element.kind, element.owner):
        surgery.prune_around(element.id, bench)
    bench.put(bench.decision.reviewed(surgery.put_or_fuse(bench.elements[element.id], bench)))
    for state in (state for state in along if state.id in bench.elements):
        surgery.put_or_fuse(bench.elements[state.id], bench)


def _sole_initial(state: State, bench: Workbench) -> None:
    for other in bench.referring_to(state.owner or ""):
        if isinstance(other, State) and other.id != state.id and other.region == state.region:
            bench.put(replace(other, initial=False))


def _sound_relation(relation: Relation, bench: Workbench) -> Relation:
    _refuse(relation_fault(relation, bench))
    return relation


def _refuse(reason: str | bool | None) -> None:
    if reason:
        raise InapplicableError(reason)
