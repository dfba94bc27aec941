"""One flow for each ordered pair of things, with its items, and the ports that they pass."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from reqloom.assemble.elements import distinct_evidence
from reqloom.model import (
    Condition,
    Element,
    Graph,
    Item,
    ItemFlow,
    Message,
    Relation,
    identifier,
)
from reqloom.model.wiring import any_of, connection
from reqloom.text.conditions import read_condition
from reqloom.text.names import name_key, sentence_case

_CHOICES = ("alt", "opt", "break")


def connect(model: Graph) -> tuple[list[Element], list[Relation]]:
    sent = [m for m in model.every(Message) if not m.negated and m.source != m.target]
    by_ends: dict[tuple[str, str], list[Message]] = defaultdict(list)
    for message in sent:
        by_ends[message.source, message.target].append(message)
    by_pair: dict[frozenset[str], list[ItemFlow]] = defaultdict(list)
    for ends, messages in by_ends.items():
        by_pair[frozenset(ends)].append(_flow(messages))
    elements: list[Element] = [*_items(sent)]
    relations: list[Relation] = []
    for flows in by_pair.values():
        ports, connector = connection(flows, model.by_id)
        elements += ports
        relations += (connector, *flows)
    return elements, relations


def _item_id(message: Message) -> str:
    return identifier(Item.kind, " ".join(name_key(message.label)))


def _items(messages: Iterable[Message]) -> list[Item]:
    naming: dict[str, list[Message]] = defaultdict(list)
    for message in messages:
        if message.label:
            naming[_item_id(message)].append(message)
    return [
        Item(
            id=id,
            name=sentence_case(same[0].label),
            evidence=distinct_evidence(cited for message in same for cited in message.evidence),
        )
        for id, same in naming.items()
    ]


def _flow(messages: Sequence[Message]) -> ItemFlow:
    source, target = messages[0].source, messages[0].target
    return ItemFlow(
        id=identifier(ItemFlow.kind, "", source, target),
        source=source,
        target=target,
        items=tuple(dict.fromkeys(_item_id(message) for message in messages if message.label)),
        guard=any_of([_condition(message) for message in messages]),
        limit=tuple(dict.fromkeys(limit for message in messages for limit in message.limit)),
        evidence=distinct_evidence(cited for message in messages for cited in message.evidence),
    )


def _condition(message: Message) -> Condition | None:
    choices = (f.guard or "as an alternative" for f in message.fragments if f.operator in _CHOICES)
    return message.guard or read_condition(" and ".join(choices))
