"""Follows a stimulus from one requirement to the next, up to the system's response."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from reqloom.assemble.judges import SHOWN
from reqloom.assemble.naming import step_name
from reqloom.assemble.scenarios.episodes import Episode, is_detail, is_near
from reqloom.assemble.scenarios.exchanges import Exchange, Story
from reqloom.assemble.scenarios.routes import RARE
from reqloom.assemble.standing_alone import chance_of_name
from reqloom.assemble.survey import unnumbered
from reqloom.assemble.work import Work
from reqloom.text.names import Key, sentence_case

LONGEST = 14
"""Messages in a scenario that is put together from several requirements."""


def by_section(work: Work, found: Sequence[Episode]) -> Iterator[Story]:
    """A short text tells each exchange in its order, under its own heading."""
    stated = (exchange for episode in found for exchange in episode if exchange.is_stated)
    for _, run in groupby(stated, lambda exchange: work.passage(exchange.reading).place.headings):
        exchanges = tuple(run)
        yield Story(_section(work, exchanges[0]), exchanges)


def listings(work: Work, found: Sequence[Episode]) -> Iterator[Story]:
    """So does a long one, where sentence after sentence, or row after row, is a message."""
    runs: list[Episode] = []
    for episode in found:
        if stated := [exchange for exchange in episode if exchange.is_stated]:
            if not (runs and is_near(work, runs[-1][-1].reading, stated[0].reading)):
                runs.append([])
            runs[-1] += stated
    for run in runs:
        is_turned = not {e.source for e in run}.isdisjoint(e.target for e in run)
        told = {e.key for e in run if not e.deed.within and not e.answers}
        # A longer one is a catalogue of signals, which the flows show better.
        if is_turned and 2 < len(told) <= 2 * LONGEST:
            yield Story(_section(work, run[0]), tuple(run))


def _section(work: Work, exchange: Exchange) -> str:
    headings = work.passage(exchange.reading).place.headings
    return unnumbered((work.specification.title, *headings)[-1])


def threads(work: Work, found: Sequence[Episode]) -> Iterator[Story]:
    families = _families(work, found)
    handlers: dict[tuple[str, Key], list[Episode]] = defaultdict(list)
    for family in families:
        first = family[0]
        handler = first.target if first.deed.within else first.source
        for item in first.items:
            handlers[handler.id, item].append(family)
    rare = {key: handling for key, handling in handlers.items() if len(handling) <= RARE}
    taken: set[Exchange] = set()
    for family in families:
        if family[0] not in taken:
            thread = _followed(family, rare, taken)
            yield Story(_name(thread), tuple(thread))


def _families(work: Work, found: Sequence[Episode]) -> list[Episode]:
    """Each message between two parties, with what the next sentences make of it."""
    families: list[Episode] = []
    for episode in found:
        if families and _goes_on(work, families[-1], episode):
            if len(families[-1]) + len(episode) <= LONGEST:
                families[-1] += episode
        elif any(exchange.deed.within or not exchange.is_inner for exchange in episode):
            families.append(list(episode))
    return families


def _goes_on(work: Work, family: Episode, episode: Episode) -> bool:
    first, last, new = family[0], family[-1], episode[0]
    received = [exchange for exchange in family if exchange.deed.within or not exchange.is_inner][
        -1
    ]
    if new.deed.within and new.key != first.key:
        return is_near(work, last.reading, new.reading) and new.repeats(received)
    if new.source not in (first.target, received.target) and new.key != first.key:
        return False
    is_sequel = not new.is_inner and (new.answers or new.shares_matter(received))
    is_next = is_sequel and new.source is received.target
    return is_detail(work, first.reading, new.reading) or (
        is_next and is_near(work, last.reading, new.reading)
    )


def _followed(
    family: Episode, handlers: dict[tuple[str, Key], list[Episode]], taken: set[Exchange]
) -> Episode:
    """With whatever a receiver does on getting an item, or to pass it on, anywhere in the text."""
    thread = list(family)
    taken.add(family[0])
    for sent in thread:  # it grows meanwhile
        items = () if sent.is_inner or not sent.deed.holds else sent.items
        for sequel in (f for item in items for f in handlers.get((sent.target.id, item), ())):
            is_other = sequel[0].deed.within and not sequel[0].repeats(sent)
            if sequel[0] not in taken and not is_other and len(thread) + len(sequel) <= LONGEST:
                taken.add(sequel[0])
                thread += sequel
    return thread


def _name(thread: Episode) -> str:
    """After the system's first response, since many have the same stimulus."""
    responses = [exchange for exchange in thread if not exchange.deed.within] or thread
    named = [(step_name(e.deed, e.reading) or sentence_case(e.label), e) for e in responses]
    whole = (name for name, e in named if chance_of_name(name, e.deed, e.reading) >= SHOWN)
    return next(whole, named[0][0])
