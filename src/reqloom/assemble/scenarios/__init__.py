"""Scenarios that follow a stimulus to the system's response."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.scenarios.dialogues import dialogues
from reqloom.assemble.scenarios.episodes import episodes
from reqloom.assemble.scenarios.exchanges import Exchange, Story
from reqloom.assemble.scenarios.fragments import Fragments
from reqloom.assemble.scenarios.threads import LONGEST, by_section, listings, threads
from reqloom.assemble.survey import Survey
from reqloom.assemble.work import Work
from reqloom.model import Message, Scenario
from reqloom.model.frames import Transfer

MOST = 12
"""Scenarios that a design review has time for."""


def add_scenarios(work: Work, survey: Survey) -> None:
    names = Counter[str]()
    for story in _stories(work, survey):
        names[story.name.lower()] += 1
        number = names[story.name.lower()]
        _add(work, story.name if number == 1 else f"{story.name} ({number})", story.exchanges)


def _stories(work: Work, survey: Survey) -> list[Story]:
    described = list(filter(_is_exchange, dialogues(work, survey.is_short)))
    told = _passages(described)
    rest = [reading for reading in work.readings if reading.evidence.requirement not in told]
    found = list(episodes(work, rest, survey.is_short))
    if survey.is_short:
        sections = list(by_section(work, found))
        # A text that tells of nothing longer is still drawn.
        return [*described, *filter(_is_exchange, sections)] or sections
    listed = list(listings(work, found))
    told = _passages(listed)
    followed = threads(work, [episode for episode in found if episode[0].key not in told])
    return _best([*described, *listed, *filter(_is_reaction, followed)])


def _passages(stories: Sequence[Story]) -> set[str]:
    return {exchange.key for story in stories for exchange in story.exchanges}


def _is_exchange(story: Story) -> bool:
    """More than one deed happens in it, and not all within one block."""
    messages = [message for message in _shown_by(story.exchanges).values() if message.deed.holds]
    is_between = not all(message.is_inner for message in messages)
    return is_between and len({message.deed.cue for message in messages}) > 1


def _is_reaction(story: Story) -> bool:
    """It opens with a stimulus, and more comes of that than one deed of its receiver."""
    messages = set(_shown_by(story.exchanges).values())
    ways = {(message.source, message.target) for message in messages if not message.is_inner}
    is_rich = len(ways) > 1 or (len(messages) > 2 and bool(story.exchanges[0].deed.within))
    return is_rich and not story.exchanges[0].is_inner and _is_exchange(story)


def _best(stories: Sequence[Story]) -> list[Story]:
    """In the order of the text. Of those that look alike, each counts for less than the last."""
    alike, worth = Counter[frozenset[Entity]](), {}
    for story in sorted(stories, key=_merit, reverse=True):
        cast = frozenset(end for e in story.exchanges for end in (e.source, e.target))
        alike[cast] += 1
        worth[story] = _merit(story) / math.sqrt(alike[cast])
    chosen = set(sorted(worth, key=worth.__getitem__, reverse=True)[:MOST])
    return [story for story in stories if story in chosen]


def _merit(story: Story) -> float:
    """More for each way that a message surely takes, and a little for its length."""
    ways = {(e.source, e.target): e.deed.evidence.confidence for e in story.exchanges}
    return sum(ways.values()) + math.log(len(story.exchanges))


def _shown_by(exchanges: Sequence[Exchange]) -> dict[Exchange, Exchange]:
    """The message that shows each: itself, or an earlier one that it only refers to."""
    shown_by: dict[Exchange, Exchange] = {}
    for at, exchange in enumerate(exchanges):
        earlier = filter(exchange.repeats, reversed(exchanges[max(at - LONGEST, 0) : at]))
        shown_by[exchange] = next(map(shown_by.__getitem__, earlier), exchange)
    return shown_by


def _add(work: Work, name: str, exchanges: Sequence[Exchange]) -> None:
    evidence = [exchange.deed.evidence for exchange in exchanges]
    owner = work.model.element(Scenario.kind, name, *evidence)
    for unnamed in (end for e in exchanges for end in (e.source, e.target) if not end.mentions):
        work.model.element(unnamed.kind, unnamed.name, evidence[0])
    shown_by = _shown_by(exchanges)
    messages = list(dict.fromkeys(shown_by.values()))
    fragments, replies, labels = Fragments(exchanges), set(_replies(messages)), Counter[str]()
    ids: dict[Exchange, str] = {}
    for message in messages:
        labels[message.label] += 1
        ids[message] = work.model.relation(
            Message.kind,
            message.source.id,
            message.target.id,
            message.deed.evidence,
            key=f"{message.label} {labels[message.label]}",
            label=message.label,
            owner=owner,
            reply=message in replies,
            fragments=fragments.around(message),
            guard=None if message.deed.holds else message.deed.condition(),
            negated=not message.deed.holds,
        )
    for exchange, message in shown_by.items():
        # A deed that is also an action keeps its limits there.
        if isinstance(exchange.deed, Transfer) or exchange.deed.cue not in work.made_of:
            work.made_of[exchange.deed.cue] = ids[message]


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
