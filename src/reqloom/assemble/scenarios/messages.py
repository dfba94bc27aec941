"""Writes one scenario: its messages in their order, each once, with replies and fragments."""

from collections import Counter
from collections.abc import Iterator, Sequence

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.scenarios.exchanges import Exchange
from reqloom.assemble.scenarios.fragments import Fragments
from reqloom.assemble.scenarios.threads import LONGEST
from reqloom.assemble.work import Work
from reqloom.model import Message, Scenario
from reqloom.model.frames import Timing, Transfer
from reqloom.text.names import Key, name_key


def add_scenario(work: Work, name: str, exchanges: Sequence[Exchange]) -> None:
    evidence = [exchange.deed.evidence for exchange in exchanges]
    owner = work.model.element(Scenario.kind, name, *evidence)
    for unnamed in (end for e in exchanges for end in (e.source, e.target) if not end.mentions):
        work.model.element(unnamed.kind, unnamed.name, evidence[0])
    showing = shown_by(_in_order(exchanges))
    messages = list(dict.fromkeys(showing.values()))
    fragments, replies, labels = Fragments(exchanges), set(_replies(messages)), Counter[Key]()
    ids: dict[Exchange, str] = {}
    for message in messages:
        labels[name_key(message.label)] += 1
        ids[message] = work.model.relation(
            Message.kind,
            message.source.id,
            message.target.id,
            message.deed.evidence,
            key=f"{message.label} {labels[name_key(message.label)]}",
            label=message.label,
            owner=owner,
            reply=message in replies,
            fragments=fragments.around(message),
            guard=None if message.deed.holds else message.deed.condition(),
            negated=not message.deed.holds,
        )
    for exchange, message in showing.items():
        # A deed that is also an action keeps its limits there.
        if isinstance(exchange.deed, Transfer) or exchange.deed.cue not in work.made_of:
            work.made_of[exchange.deed.cue] = ids[message]


def _in_order(exchanges: Sequence[Exchange]) -> list[Exchange]:
    """ "Before sending the order, it asks" may be written after the order was sent."""
    ordered: list[Exchange] = []
    for exchange in exchanges:
        before = exchange.deed.condition(Timing.BEFORE)
        words = set(name_key(before.words)) if before else set()
        later = (at for at, e in enumerate(ordered) if any(set(i) <= words for i in e.items))
        ordered.insert(next(later, len(ordered)) if before else len(ordered), exchange)
    return ordered


def shown_by(exchanges: Sequence[Exchange]) -> dict[Exchange, Exchange]:
    """The message that shows each: itself, or an earlier one that it only refers to."""
    showing: dict[Exchange, Exchange] = {}
    for at, exchange in enumerate(exchanges):
        earlier = filter(exchange.repeats, reversed(exchanges[max(at - LONGEST, 0) : at]))
        showing[exchange] = next(map(showing.__getitem__, earlier), exchange)
    return showing


def _replies(messages: Sequence[Exchange]) -> Iterator[Exchange]:
    """What a block sends back to the last who called it: an actor, or one who asked for this."""
    calls: dict[Entity, Exchange] = {}
    for message in (m for m in messages if m.deed.holds and not m.is_inner):
        call = calls.get(message.source)
        if call and call.source is message.target and _may_answer(message, call):
            yield message
        else:
            calls[message.target] = message


def _may_answer(message: Exchange, call: Exchange) -> bool:
    if message.source.standing is Standing.ACTOR or message.deed.within:
        return False
    is_asked = call.source.standing is Standing.ACTOR or call.reading is message.reading
    is_about_it = message.answers or is_asked or message.shares_matter(call)
    return isinstance(message.deed, Transfer) and is_about_it
