"""Removing, fusing and moving elements so that the rest of the model stays well formed."""

from dataclasses import replace

from reqloom.corrections.workbench import Workbench
from reqloom.model import (
    Action,
    Connector,
    Element,
    ElementKind,
    Message,
    Port,
    Record,
    Relation,
    RelationKind,
    Scope,
    Status,
    Step,
    identifier,
)
from reqloom.model.metamodel import (
    SUPPORTING,
    RecordT,
    cycle_fault,
    fault,
    home,
    is_initial,
    may_own,
    owners,
    properties,
    recast,
    rewired,
)


def remove(item: Record, bench: Workbench) -> None:
    """What an element owns passes to its owner if it can, and otherwise goes with it."""
    current = bench.get(item.id)
    if current is None:
        return
    if current.status is not Status.SUGGESTED and current.kind not in SUPPORTING:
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
    if item is None:
        return
    ends = (item.source, item.target) if isinstance(item, Relation) else ()
    if leaving.id not in (item.owner, *ends):
        bench.put(_without(item, leaving.id))
    elif isinstance(item, Connector) and isinstance(leaving, Port):
        # What flows does not depend on the port, so the connector ends at the block instead.
        put_or_fold(rewired(item, lambda id: leaving.owner if id == leaving.id else id), bench)
    elif isinstance(item, Element) and _outlives(item, leaving, bench):
        starts = is_initial(item) and is_initial(leaving)
        place = {"owner": leaving.owner, "region": leaving.words("region"), "initial": starts}
        put_or_fuse(recast(item, item.kind, **place), bench)
    else:
        remove(item, bench)


def _without(item: RecordT, identifier: str) -> RecordT:
    return rewired(item, lambda id: None if id == identifier else id)


def _outlives(item: Element, owner: Element, bench: Workbench) -> bool:
    if item.kind in (ElementKind.CONSTRAINT, ElementKind.END):
        return False
    return may_own(bench.elements.get(owner.owner or ""), item.kind)


def _bridge(step: Element, bench: Workbench) -> None:
    """A procedure goes on from the step before a deleted action to the step after it."""
    if not isinstance(step, Action):
        return
    flows = [r for r in bench.referring_to(step.id) if isinstance(r, Relation)]
    for onward in (flow for flow in flows if flow.source == step.id != flow.target):
        following = bench.elements[onward.target]
        if step.initial and isinstance(following, Step):
            bench.put(replace(following, initial=True))
        for inward in (flow for flow in flows if flow.target == step.id != flow.source):
            name = bench.unused(identifier(inward.kind, "", inward.source, onward.target))
            guard = inward.guard or onward.guard
            put_or_fold(replace(inward, id=name, target=onward.target, guard=guard), bench)


def put_or_fuse(element: Element, bench: Workbench) -> Element:
    """Things of one kind, owner and name are one thing. Returns the one that remains."""
    bench.put(element)
    namesake = bench.namesake(element)
    return fuse(element, namesake, bench) if namesake else element


def fuse(source: Element, target: Element, bench: Workbench) -> Element:
    """`target` takes over the evidence, the belongings and the relations of `source`."""
    inside = any(owner.id == source.id for owner in owners(target, bench.elements))
    names = dict.fromkeys((*target.aliases, source.name, *source.aliases))
    together = source.owner == target.owner
    bench.put(
        recast(
            target,
            target.kind,
            **_pooled(source, target, () if together else ("initial", "region")),
            owner=source.owner if inside else target.owner,
            aliases=tuple(name for name in names if name != target.name),
        )
    )
    referring = bench.referring_to(source.id)
    elements = [item for item in referring if isinstance(item, Element)]
    for item in (*elements, *(item for item in referring if isinstance(item, Relation))):
        moved = rewired(item, lambda id: target.id if id == source.id else id)
        if isinstance(moved, Element):
            bench.put(moved)
        elif _collapses(item, moved):
            bench.drop(moved)
        else:
            put_or_fold(moved, bench)
    bench.drop(source)
    for element in elements:
        if element.id in bench.elements:
            put_or_fuse(bench.elements[element.id], bench)
    if source.kind is not target.kind:
        prune_around(target.id, bench)
    return bench.elements[target.id]


def _pooled(source: Element, target: Element, kept: tuple[str, ...]) -> dict[str, object]:
    """Lists are joined, and what `target` leaves unsaid comes from `source`."""
    pooled: dict[str, object] = {}
    shared = properties(source.kind) & properties(target.kind)
    for name in shared - {"owner", "aliases", "stereotype", *kept}:
        ours, theirs = getattr(target, name), getattr(source, name)
        joined = isinstance(ours, tuple) and name != "value"
        pooled[name] = tuple(dict.fromkeys(ours + theirs)) if joined else ours or theirs
    if target.status is Status.SUGGESTED:
        pooled["status"] = source.status
    if "scope" in shared and source.words("scope") == Scope.SYSTEM:
        pooled["scope"] = Scope.SYSTEM
    return pooled


def _collapses(before: Record, after: Relation) -> bool:
    """It joined the two that have become one."""
    joined_two = isinstance(before, Relation) and before.source != before.target
    return joined_two and after.source == after.target and not isinstance(after, Message)


def relation_fault(relation: Relation, bench: Workbench) -> str | None:
    return fault(relation, bench.elements) or cycle_fault(relation, bench.leaving)


def twin(relation: Relation, bench: Workbench) -> Relation | None:
    """Another relation that says the same. A message may happen twice, so it has none."""
    if relation.kind is RelationKind.MESSAGE:
        return None
    same = (
        other
        for other in bench.between(relation.source, relation.target)
        if other.id != relation.id and _said(other) == _said(relation)
    )
    return next(same, None)


def _said(relation: Relation) -> Relation:
    return replace(relation, id="", evidence=(), status=Status.PROPOSED, belief=None)


def put_or_fold(relation: Relation, bench: Workbench) -> None:
    if other := twin(relation, bench):
        bench.drop(relation)
        evidence = tuple(dict.fromkeys(other.evidence + relation.evidence))
        status = relation.status if other.status is Status.SUGGESTED else other.status
        bench.put(replace(other, evidence=evidence, status=status))
    elif not relation_fault(relation, bench):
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
        recast(e, e.kind, owner=owner.id, initial=is_initial(e) and may_start(e, owner, bench))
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
        is_initial(e) and (e.kind, e.words("region")) == (state.kind, state.words("region"))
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
            spared = _without(current, identifier)
            if fault(spared, bench.elements) and fault(current, bench.elements):
                remove(current, bench)
            elif fault(current, bench.elements):
                bench.put(spared)
        elif current.owner != identifier:
            if fault(current, bench.elements):
                bench.put(_without(current, identifier))
        elif may_own(element, current.kind):
            prune_around(current.id, bench)
        elif may_own(None, current.kind):
            put_or_fuse(replace(current, owner=None), bench)
        else:
            remove(current, bench)
