"""A message, and the flow and item that rest on the same words, are one statement in two views.

Whichever the engineer corrects, the others follow, unless they have been decided themselves.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from reqloom.corrections import surgery
from reqloom.corrections.workbench import Workbench, plain
from reqloom.model import Evidence, Item, ItemFlow, Junction, Message, Record, identifier
from reqloom.model.wiring import any_of
from reqloom.text.names import sentence_case


def keep_in_step(bench: Workbench) -> None:
    for before, after in bench.changes():
        if isinstance(before, Message) and not before.negated:
            sent = after if isinstance(after, Message) and not after.negated else None
            if sent is None or _gist(sent) != _gist(before):
                _follow_message(before, sent, bench)
        elif isinstance(before, ItemFlow) and not before.negated:
            passing = after if isinstance(after, ItemFlow) and not after.negated else None
            _follow_flow(before, passing, bench)
        elif isinstance(before, Item) and isinstance(after, Item) and before.name != after.name:
            _relabel(before, after, bench)


def _gist(message: Message) -> tuple[object, ...]:
    return message.source, message.target, message.label


def _overlap(one: Iterable[Evidence], other: Sequence[Evidence]) -> bool:
    return any(a.overlaps(b) for a in one for b in other)


def _names(message: Message, item: Record | None) -> bool:
    names = (item.name, *item.aliases) if isinstance(item, Item) else ()
    return plain(message.label) in map(plain, names)


def _messages(flow: ItemFlow, bench: Workbench) -> list[Message]:
    between = bench.between(flow.source, flow.target)
    sent = (m for m in between if isinstance(m, Message) and not m.negated)
    return [message for message in sent if _overlap(message.evidence, flow.evidence)]


def _follow_message(before: Message, after: Message | None, bench: Workbench) -> None:
    for flow in bench.between(before.source, before.target):
        if not isinstance(flow, ItemFlow) or flow.negated or flow.status.reviewed:
            continue
        if _overlap(flow.evidence, before.evidence):
            others = [message for message in _messages(flow, bench) if message.id != before.id]
            items = _carried(before, flow, others, bench)
            _withdraw(before, flow, items, others, bench)
            if after and after.source != after.target:
                relabelled = after.label != before.label
                _restate(
                    after, flow, _relabelled(after, items, bench) if relabelled else items, bench
                )
            for item in items:
                _forget(item.id, before.evidence, bench)


def _carried(
    message: Message, flow: ItemFlow, others: Sequence[Message], bench: Workbench
) -> list[Item]:
    """By name if it can be, since one sentence may send several items."""
    items = [item for item in map(bench.get, flow.items) if isinstance(item, Item)]
    return [item for item in items if _names(message, item)] or [
        item
        for item in items
        if _overlap(item.evidence, message.evidence) and not any(_names(m, item) for m in others)
    ]


def _withdraw(
    message: Message, flow: ItemFlow, items: list[Item], others: list[Message], bench: Workbench
) -> None:
    gone = {item.id for item in items if not any(_names(other, item) for other in others)}
    left = tuple(id for id in flow.items if id not in gone)
    if not left and not others:
        surgery.remove(flow, bench)
        return
    guard = flow.guard
    if isinstance(guard, Junction) and all(other.guard != message.guard for other in others):
        choices = guard.operands if guard.operator == "or" else (guard,)
        guard = any_of([choice for choice in choices if choice != message.guard])
    limits = set(message.limit) - {limit for other in others for limit in other.limit}
    words = set(message.evidence) - {cited for other in others for cited in other.evidence}
    evidence = tuple(cited for cited in flow.evidence if cited not in words) or flow.evidence
    limit = tuple(limit for limit in flow.limit if limit not in limits)
    bench.put(replace(flow, items=left, guard=guard, limit=limit, evidence=evidence))


def _relabelled(message: Message, items: list[Item], bench: Workbench) -> list[Item]:
    """An item that other words name too keeps its name, and the message gets one of its own."""
    if not message.label:
        return []
    name = sentence_case(message.label)
    id = bench.unused(identifier(Item.kind, plain(name)))
    new = Item(id=id, name=name, evidence=message.evidence)
    if items:
        first = items[0]
        alone = not first.status.reviewed and not _beyond(first, message.evidence)
        own = alone and not _flows_of(first.id, bench)
        new = replace(first, name=name) if own else replace(new, package=first.package)
    kept = surgery.put_or_fuse(new, bench)
    return [kept] if isinstance(kept, Item) else []


def _restate(message: Message, flow: ItemFlow, items: list[Item], bench: Workbench) -> None:
    """As a flow of its own, to be pooled with any other between the same ends."""
    ends = (message.source, message.target)
    id = flow.id if ends == (flow.source, flow.target) else identifier(flow.kind, "", *ends)
    restated = ItemFlow(
        id=bench.unused(id),
        source=message.source,
        target=message.target,
        items=tuple(item.id for item in items),
        guard=message.guard,
        limit=message.limit,
        evidence=message.evidence,
    )
    bench.put(restated)


def _flows_of(item: str, bench: Workbench) -> list[ItemFlow]:
    return [flow for flow in bench.referring_to(item) if isinstance(flow, ItemFlow)]


def _beyond(item: Record, words: Sequence[Evidence]) -> tuple[Evidence, ...]:
    return tuple(cited for cited in item.evidence if not _overlap([cited], words))


def _forget(id: str, words: Sequence[Evidence], bench: Workbench) -> None:
    """An item goes with the last words that say that it passes."""
    item = bench.get(id)
    if item is None or item.status.reviewed:
        return
    if not any(_overlap(flow.evidence, words) for flow in _flows_of(id, bench)):
        if evidence := _beyond(item, words):
            bench.put(replace(item, evidence=evidence))
        elif not _flows_of(id, bench):
            surgery.remove(item, bench)


def _follow_flow(before: ItemFlow, after: ItemFlow | None, bench: Workbench) -> None:
    left = after.items if after else ()
    lost = [bench.former.get(id) or bench.get(id) for id in before.items if id not in left]
    for message in _messages(before, bench):
        if message.status.reviewed:
            continue
        stays = any(_names(message, bench.get(id)) for id in left)
        if after is None or (not stays and any(_names(message, item) for item in lost)):
            surgery.remove(message, bench)
        elif (after.source, after.target) != (before.source, before.target):
            bench.put(replace(message, source=after.source, target=after.target))
    if after is None and before.id in bench.removed:
        for id in before.items:
            _forget(id, before.evidence, bench)
    elif after and lost and not left and not after.status.reviewed and not _messages(after, bench):
        surgery.remove(after, bench)


def _relabel(before: Item, after: Item, bench: Workbench) -> None:
    for flow in _flows_of(after.id, bench):
        for message in _messages(flow, bench):
            if _names(message, before) and not message.status.reviewed:
                bench.put(replace(message, label=after.name))
