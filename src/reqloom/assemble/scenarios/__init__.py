"""Scenarios that follow a stimulus to the system's response."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.scenarios.dialogues import dialogues
from reqloom.assemble.scenarios.episodes import episodes
from reqloom.assemble.scenarios.exchanges import Exchange, Story
from reqloom.assemble.scenarios.fragments import Fragments
from reqloom.assemble.scenarios.threads import by_section, listings, threads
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
    found = list(episodes(work, [r for r in work.readings if r.evidence.requirement not in told]))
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
    messages = [exchange for exchange, _ in _once(story.exchanges) if exchange.deed.holds]
    return len({message.deed.cue for message in messages}) > 1 and not all(
        message.is_inner for message in messages
    )


def _is_reaction(story: Story) -> bool:
    """It opens with a stimulus, and more comes of that than one deed."""
    messages = list(dict(_once(story.exchanges)))
    outer = {(message.source, message.target) for message in messages if not message.is_inner}
    return not messages[0].is_inner and len(outer) + len(messages) > 3 and _is_exchange(story)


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


def _once(exchanges: Sequence[Exchange]) -> Iterator[tuple[Exchange, Exchange]]:
    """Each, after the one that shows it: itself, or the message that it only refers to."""
    shown: list[Exchange] = []
    for exchange in exchanges:
        same = next(filter(exchange.repeats, reversed(shown[-3:])), exchange)
        shown += [exchange] if same is exchange else []
        yield same, exchange


def _add(work: Work, name: str, exchanges: Sequence[Exchange]) -> None:
    evidence = (exchange.deed.evidence for exchange in exchanges)
    owner = work.model.element(Scenario.kind, name, *evidence)
    for end in (end for e in exchanges for end in (e.source, e.target) if not end.mentions):
        work.model.element(end.kind, end.name, exchanges[0].deed.evidence)
    fragments, labels = Fragments(exchanges), Counter[str]()
    ids: dict[Exchange, str] = {}
    last: Exchange | None = None
    for shown, exchange in _once(exchanges):
        deed = exchange.deed
        if shown is exchange:
            labels[shown.label] += 1
            ids[shown] = work.model.relation(
                Message.kind,
                shown.source.id,
                shown.target.id,
                deed.evidence,
                key=f"{shown.label} {labels[shown.label]}",
                label=shown.label,
                owner=owner,
                reply=_is_reply(shown, last),
                fragments=fragments.around(shown),
                guard=None if deed.holds else deed.condition(),
                negated=not deed.holds,
            )
            last = last if shown.is_inner or not deed.holds else shown
        if deed.cue not in work.made_of or isinstance(deed, Transfer):
            work.made_of[deed.cue] = ids[shown]


def _is_reply(exchange: Exchange, last: Exchange | None) -> bool:
    """It goes straight back to whoever asked, or is about what was asked for."""
    if not last or (exchange.source, exchange.target) != (last.target, last.source):
        return False
    if exchange.source.standing is Standing.ACTOR or exchange.deed.within:
        return False
    is_asked = last.source.standing is Standing.ACTOR or last.reading is exchange.reading
    return exchange.deed.holds and (exchange.answers or is_asked or exchange.shares_matter(last))
