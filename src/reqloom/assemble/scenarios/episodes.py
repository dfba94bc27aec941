"""The messages of each sentence. Only what passes between two blocks is sent between them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import filterfalse

from reqloom.assemble.entities import Entity
from reqloom.assemble.naming import deed_words, performers_of
from reqloom.assemble.passings import Passing, Passings, Sign, is_outside
from reqloom.assemble.scenarios.exchanges import Exchange, happens, label_of
from reqloom.assemble.work import Work
from reqloom.model import ItemFlow, Status
from reqloom.model.frames import Deed, Goal, Reading, Transfer

Episode = list[Exchange]
"""One sentence's, with its stimulus first."""

_NEAR = 2
"""Passages from a message to one that follows from it."""
_IMPLYING = (Sign.SUBJECT, Sign.ACT, Sign.USE)
"""Other guesses tell that two blocks deal with each other, but not that they do so here."""


def episodes(work: Work, readings: Sequence[Reading]) -> Iterator[Episode]:
    routes = _Routes(work)
    last: Exchange | None = None
    for reading in readings:
        episode: Episode = []
        for deed in sorted(filter(happens, reading.every(Deed)), key=lambda deed: not deed.within):
            asked = last if last and is_near(work, last.reading, reading) else None
            episode += routes.of(reading, deed, asked)
            last = next((sent for sent in reversed(episode) if sent.is_stated), last)
        if episode:
            yield episode


def is_near(work: Work, earlier: Reading, later: Reading) -> bool:
    first, second = work.passage(earlier), work.passage(later)
    apart = work.specification.position[second.key] - work.specification.position[first.key]
    return first.place.headings == second.place.headings and apart <= _NEAR


class _Routes:
    def __init__(self, work: Work) -> None:
        self._entities = work.entities
        flows = (flow for flow in work.model.relations.values() if isinstance(flow, ItemFlow))
        self._flows = {
            (flow.source, flow.target)
            for flow in flows
            if flow.status is not Status.SUGGESTED and not flow.negated
        }
        self._passings: dict[Deed, list[Passing]] = defaultdict(list)
        for passing in Passings(work):
            if self._is_open(passing.source, passing.target) or not passing.deed.holds:
                self._passings[passing.deed].append(passing)

    def of(self, reading: Reading, deed: Deed, asked: Exchange | None) -> list[Exchange]:
        message = partial(Exchange, reading, deed, label=label_of(deed))
        if (sent := self._signed(deed, Sign.SENT)) or not deed.holds:
            return [message(passing.source, passing.target, is_stated=True) for passing in sent]
        doers = self._doers(reading, deed)
        is_unaddressed = isinstance(deed, Transfer) and not deed.targets and not deed.within
        if asked and is_unaddressed and doers == [asked.target]:
            return [message(asked.target, asked.source, is_stated=True, answers=True)]
        if ends := next(self._implied(reading, deed), None):
            return [message(*ends)]
        inner = [] if deed.within or isinstance(deed, Goal) else filterfalse(is_outside, doers)
        return [message(doer, doer, label=deed_words(deed)) for doer in inner]

    def _implied(self, reading: Reading, deed: Deed) -> Iterator[tuple[Entity, Entity]]:
        """A stimulus with no sender comes from the outsider who gets the response."""
        signs = (*_IMPLYING, Sign.GOAL) if deed.within else _IMPLYING
        yield from ((p.source, p.target) for sign in signs for p in self._signed(deed, sign))
        if deed.within and isinstance(deed, Transfer) and not deed.sources:
            responses = (r for r in reading.every(Deed) if deed.within in r.circumstances)
            for back in (p for response in responses for p in self._signed(response, Sign.SENT)):
                if is_outside(back.target) and self._is_open(back.target, back.source):
                    yield back.target, back.source

    def _is_open(self, source: Entity, target: Entity) -> bool:
        return (source.id, target.id) in self._flows

    def _signed(self, deed: Deed, sign: Sign) -> list[Passing]:
        return [passing for passing in self._passings.get(deed, ()) if passing.sign is sign]

    def _doers(self, reading: Reading, deed: Deed) -> list[Entity]:
        """In the section of a part that does the system's duty, the system is that part."""
        delegate = self._entities.delegate(reading.evidence.requirement)
        doers = self._entities.things(performers_of(deed))
        return [delegate if delegate and doer is self._entities.system else doer for doer in doers]
