"""Scenarios that follow a stimulus to the system's response."""

from collections import Counter
from collections.abc import Iterator, Sequence

from reqloom.assemble.entities import Standing
from reqloom.assemble.extent import Survey
from reqloom.assemble.scenarios.dialogues import dialogues
from reqloom.assemble.scenarios.exchanges import Exchange, Story
from reqloom.assemble.scenarios.fragments import Fragments
from reqloom.assemble.scenarios.threads import by_section, episodes, threads
from reqloom.assemble.work import Work
from reqloom.model import Message, Scenario

MOST = 12
"""Scenarios of each sort that a design review has time for."""


def add_scenarios(work: Work) -> None:
    survey = Survey(work.specification, work.readings)
    names = Counter[str]()
    for story in _stories(work, survey):
        names[story.name.lower()] += 1
        number = names[story.name.lower()]
        _add(work, story.name if number == 1 else f"{story.name} ({number})", story.exchanges)


def _stories(work: Work, survey: Survey) -> list[Story]:
    described = list(filter(_is_exchange, dialogues(work, survey.is_short)))
    told = {exchange.key for story in described for exchange in story.exchanges}
    found = episodes(work, [r for r in work.readings if r.evidence.requirement not in told])
    if not survey.is_short:
        return [*_best(described), *_best(list(filter(_is_exchange, threads(work, found))))]
    sections = list(by_section(work, found))
    # A text that tells of nothing longer is still drawn.
    return [*described, *filter(_is_exchange, sections)] or sections


def _is_exchange(story: Story) -> bool:
    messages = [exchange for exchange, _ in _once(story.exchanges) if exchange.deed.holds]
    return len(set(map(id, messages))) > 1 and not all(message.is_inner for message in messages)


def _best(stories: Sequence[Story]) -> list[Story]:
    chosen = sorted(range(len(stories)), key=lambda at: -_merit(stories[at]))[:MOST]
    return [stories[at] for at in sorted(chosen)]


def _merit(story: Story) -> float:
    sureness = {(e.source, e.target): e.deed.evidence.confidence for e in story.exchanges}
    return sum(sureness.values())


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
        work.made_of[deed.cue] = ids[shown]


def _is_reply(exchange: Exchange, last: Exchange | None) -> bool:
    """It goes straight back to whoever asked, or is about what was asked for."""
    if not last or (exchange.source, exchange.target) != (last.target, last.source):
        return False
    if exchange.source.standing is Standing.ACTOR or exchange.deed.within:
        return False
    asked = {word for item in last.items for word in item}
    is_same_matter = any(word in asked for item in exchange.items for word in item)
    is_asked = last.source.standing is Standing.ACTOR or last.reading is exchange.reading
    return exchange.deed.holds and (exchange.answers or is_asked or is_same_matter)
