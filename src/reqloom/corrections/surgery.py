"""Removing, fusing and moving elements so that the rest of the model stays well formed."""

from dataclasses import replace

from reqloom.corrections.decision import Item
from reqloom.corrections.wellformed import home, owner_fault, relation_fault
from reqloom.corrections.workbench import Workbench
from reqloom.model import THINGS, Element, ElementKind, Relation, RelationKind, Status, identifier


def remove(item: Item, bench: Workbench) -> None:
    """What an element owns passes to its owner if it can, and otherwise goes with it."""
    current = bench.get(item.id)
    if current is None:
        return
    bench.emptied.update(current.requirements)
    bench.removed.append(current.id)
    bench.decision.items.append(current)
    if isinstance(current, Element):
        _bridge(current, bench)
        # Nameless, so that an heir of the same name is not fused with it.
        bench.put(replace(current, name=current.id))
        # A removed composite state hands its substates up, so more can arrive.
        while referring := bench.referring_to(current.id):
            for other in referring:
                _release(other.id, current, bench)
    bench.drop(current)


def _release(identifier: str, leaving: Element, bench: Workbench) -> None:
    item = bench.get(identifier)
    if isinstance(item, Element) and item.owner != leaving.id:
        bench.put(replace(item, performer=None))
    elif isinstance(item, Element) and _outlives(item, leaving, bench):
        heir = replace(item, owner=leaving.owner, region=leaving.region)
        put_or_fuse(replace(heir, initial=item.initial and leaving.initial), bench)
    elif item:
        remove(item, bench)


def _outlives(item: Element, owner: Element, bench: Workbench) -> bool:
    if item.kind in (ElementKind.CONSTRAINT, ElementKind.END):
        return False
    return not owner_fault(item.kind, bench.elements.get(owner.owner or ""))


def _bridge(step: Element, bench: Workbench) -> None:
    """A procedure goes on from the step before a deleted action to the step after it."""
    if step.kind is not ElementKind.ACTION:
        return
    flows = [r for r in bench.referring_to(step.id) if isinstance(r, Relation)]
    for onward in (flow for flow in flows if flow.source == step.id != flow.target):
        following = bench.elements[onward.target]
        if step.initial and following.kind is not ElementKind.END:
            bench.put(replace(following, initial=True))
        for inward in (flow for flow in flows if flow.target == step.id != flow.source):
            name = bench.unused(identifier(inward.kind, "", inward.source, onward.target))
            guard = inward.guard or onward.guard
            _put_or_fold(replace(inward, id=name, target=onward.target, guard=guard), bench)


def put_or_fuse(element: Element, bench: Workbench) -> Element:
    """Things of one kind, owner and name are one thing. Returns the one that remains."""
    bench.put(element)
    namesake = bench.namesake(element)
    return fuse(element, namesake, bench) if namesake else element


def fuse(source: Element, target: Element, bench: Workbench) -> Element:
    """`target` takes over the evidence, the belongings and the relations of `source`."""
    inside = any(owner.id == source.id for owner in bench.owners_of(target))
    names = dict.fromkeys((*target.aliases, source.name, *source.aliases))
    bench.put(
        replace(
            target,
            owner=source.owner if inside else target.owner,
            evidence=tuple(dict.fromkeys(target.evidence + source.evidence)),
            aliases=tuple(name for name in names if name != target.name),
            views=tuple(dict.fromkeys(target.views + source.views)),
            satisfies=tuple(dict.fromkeys(target.satisfies + source.satisfies)),
            initial=target.initial or (source.initial and source.owner == target.owner),
            value=target.value or source.value,
            domain=target.domain or source.domain,
            performer=target.performer or source.performer,
        )
    )
    swap: dict[str | None, str] = {source.id: target.id}
    referring = bench.referring_to(source.id)
    elements = [item for item in referring if isinstance(item, Element)]
    for e in elements:
        owner, performer = swap.get(e.owner, e.owner), swap.get(e.performer, e.performer)
        bench.put(replace(e, owner=owner, performer=performer))
    for r in (item for item in referring if isinstance(item, Relation)):
        start, end = swap.get(r.source, r.source), swap.get(r.target, r.target)
        if start == end and r.source != r.target and r.kind is not RelationKind.MESSAGE:
            bench.drop(r)
        else:
            _put_or_fold(
                replace(r, source=start, target=end, owner=swap.get(r.owner, r.owner)), bench
            )
    bench.drop(source)
    for moved in elements:
        if moved.id in bench.elements:
            put_or_fuse(bench.elements[moved.id], bench)
    return bench.elements[target.id]


def twin(relation: Relation, bench: Workbench) -> Relation | None:
    """Another relation that says the same. A message may happen twice, so it has none."""
    if relation.kind is RelationKind.MESSAGE:
        return None
    blank = replace(relation, id="", evidence=(), status=Status.PROPOSED)
    same = (
        other
        for other in bench.between(relation.source, relation.target)
        if other.id != relation.id
        and replace(other, id="", evidence=(), status=Status.PROPOSED) == blank
    )
    return next(same, None)


def _put_or_fold(relation: Relation, bench: Workbench) -> None:
    if other := twin(relation, bench):
        bench.drop(relation)
        bench.put(replace(other, evidence=tuple(dict.fromkeys(other.evidence + relation.evidence))))
    elif relation.source != relation.target or not relation_fault(relation, bench.elements):
        bench.put(relation)
    else:
        bench.drop(relation)


def leave_home(element: Element, owner: Element, bench: Workbench) -> list[Element]:
    """Ready a state or action to move to `owner`. Returns the states that have moved with it.

    A transition cannot span two state machines, so the states that it is joined to go along.
    A procedure closes over an action that leaves it.
    """
    if home(replace(element, owner=owner.id), bench.elements) == home(element, bench.elements):
        return []
    _bridge(element, bench)
    if element.kind is not ElementKind.STATE:
        return []
    joined = _joined(element, bench)
    outermost = [e for e in joined.values() if e.owner not in joined and e.id != element.id]
    moved = [
        replace(e, owner=owner.id, initial=e.initial and may_start(e, owner, bench))
        for e in outermost
    ]
    for before, after in zip(outermost, moved, strict=True):
        bench.other_owners.add((before.id, before.owner or ""))
        bench.put(after)
    return moved


def _joined(state: Element, bench: Workbench) -> dict[str, Element]:
    """The state, and all that its transitions and substates lead to."""
    joined, waiting = {}, [state.id]
    while waiting:
        if (current := waiting.pop()) not in joined:
            joined[current] = bench.elements[current]
            for item in bench.referring_to(current):
                waiting += (item.source, item.target) if isinstance(item, Relation) else (item.id,)
    return joined


def may_start(state: Element, owner: Element, bench: Workbench) -> bool:
    """A state that moves in does not displace its new owner's initial state."""
    return not any(
        isinstance(e, Element) and e.initial and (e.kind, e.region) == (state.kind, state.region)
        for e in bench.referring_to(owner.id)
        if e.id != state.id and e.owner == owner.id
    )


def prune_around(identifier: str, bench: Workbench) -> None:
    """After an element has changed kind or owner, remove what no longer fits it."""
    for item in bench.referring_to(identifier):
        element = bench.elements.get(identifier)
        current = bench.get(item.id)
        if element is None or current is None:
            continue
        if isinstance(current, Relation):
            if relation_fault(current, bench.elements):
                remove(current, bench)
        elif current.owner != identifier:
            if element.kind not in THINGS:
                bench.put(replace(current, performer=None))
        elif not owner_fault(current.kind, element):
            prune_around(current.id, bench)
        elif not owner_fault(current.kind, None):
            put_or_fuse(replace(current, owner=None), bench)
        else:
            remove(current, bench)
