"""Between whom a deed is a message, by its sentence and by the rest of the document."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, filterfalse

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.naming import performers_of
from reqloom.assemble.passings import Passing, Passings, Sign
from reqloom.assemble.work import Work
from reqloom.model import ItemFlow, Status
from reqloom.model.frames import Deed, Reading, Transfer
from reqloom.text.names import Key, name_key

Route = tuple[Entity, Entity]

RARE = 3
"""An item that is received more often, such as a bare "command", tells of no one exchange."""
_IMPLYING = (Sign.SUBJECT, Sign.ACT, Sign.USE)
"""Other signs tell that two blocks deal with each other, but not that they do so here."""
_ORIGIN = re.compile(r"\b(?:from|by)\b")


class Routes:
    def __init__(self, work: Work) -> None:
        self._entities = work.entities
        flows = (flow for flow in work.model.relations.values() if isinstance(flow, ItemFlow))
        shown = {(f.source, f.target) for f in flows if f.status is not Status.SUGGESTED}
        self._passings: dict[tuple[Deed, Sign], list[Passing]] = defaultdict(list)
        for passing in Passings(work):
            if (passing.source.id, passing.target.id) in shown:
                self._passings[passing.deed, passing.sign].append(passing)
        self._senders: dict[tuple[Key, Entity], Counter[Entity]] = defaultdict(Counter)
        self._answered: dict[Key, Counter[Entity]] = defaultdict(Counter)
        acts = (deed for _, deed in work.every(Deed) if not isinstance(deed, Transfer))
        doers = (work.entities.things(performers_of(deed)) for deed in acts)
        self._deeds = Counter(chain.from_iterable(doers))
        self._stimuli = Counter[Key]()
        for reading, sent in work.every(Transfer):
            for item in (name_key(name.text) for name in sent.items if sent.holds):
                for source, target in self.stated(sent):
                    self._senders[item, target][source] += 1
                self._stimuli[item] += bool(sent.within)
                self._answered[item].update(self._who_is_answered(reading, sent))

    def stated(self, deed: Deed) -> list[Route]:
        """In "a request to delete a file", the file is not where the request comes from."""
        if deed.within and isinstance(deed, Transfer) and not _ORIGIN.search(deed.predicate):
            is_misread = any(name.evidence.start > deed.cue[1] for name in deed.sources)
            return [] if is_misread else self._signed(deed, Sign.SENT)
        return self._signed(deed, Sign.SENT)

    def implied(self, reading: Reading, deed: Deed) -> Route | None:
        signs = (*_IMPLYING, Sign.GOAL) if deed.within else _IMPLYING
        routes = (route for sign in signs for route in self._signed(deed, sign))
        guesses: Iterator[Route] = filterfalse(_is_within_itself, routes)
        if deed.within and not isinstance(deed, Transfer):
            guesses = (self._to_responder(reading, deed, route) for route in guesses)
        return next(chain(self._of_stimulus(reading, deed), guesses), None)

    def doers(self, reading: Reading, deed: Deed) -> list[Entity]:
        return self._delegated(reading, self._entities.things(performers_of(deed)))

    def receivers(self, reading: Reading, sent: Transfer) -> list[Entity]:
        return self._delegated(reading, self._entities.things(sent.targets))

    def _to_responder(self, reading: Reading, stimulus: Deed, route: Route) -> Route:
        """What an outsider does is a message to the block that reacts to it."""
        responses = (deed for deed in reading.every(Deed) if stimulus.within in deed.circumstances)
        doers = (doer for deed in responses for doer in self.doers(reading, deed))
        responder = next((doer for doer in doers if not doer.is_outside), None)
        return (route[0], responder) if responder and route[0].is_outside else route

    def _of_stimulus(self, reading: Reading, deed: Deed) -> Iterator[Route]:
        """It comes from whoever sends it there elsewhere, or gets the responses to it."""
        if not deed.within or not isinstance(deed, Transfer):
            return
        for target in self.receivers(reading, deed):
            for item in (name_key(name.text) for name in deed.items):
                sender = _most(self._senders[item, target], self._stimuli[item] / RARE)
                sender = sender or _most(self._answered[item], 2)
                yield from [(sender, target)] if sender and sender is not target else ()

    def _who_is_answered(self, reading: Reading, stimulus: Transfer) -> Iterator[Entity]:
        """Not a file or a queue, which gets things and does nothing."""
        for response in reading.every(Transfer):
            if stimulus.within in response.circumstances:
                receivers = self._entities.things(response.targets)
                yield from (one for one in receivers if self._is_active(one))

    def _is_active(self, entity: Entity) -> bool:
        is_busy = entity is not self._entities.system and self._deeds[entity] > RARE
        return entity.standing is Standing.ACTOR or is_busy

    def _signed(self, deed: Deed, sign: Sign) -> list[Route]:
        return [(p.source, p.target) for p in self._passings.get((deed, sign), ())]

    def _delegated(self, reading: Reading, things: list[Entity]) -> list[Entity]:
        """In the section of a part that does the system's duty, the system is that part."""
        delegate = self._entities.delegate(reading.evidence.requirement)
        return [delegate if delegate and t is self._entities.system else t for t in things]


def _is_within_itself(route: Route) -> bool:
    """The system and one of its parts are two lifelines only where the text says so."""
    return {end.standing for end in route} == {Standing.SYSTEM, Standing.PART}


def _most(votes: Counter[Entity], least: float) -> Entity | None:
    return next((e for e, n in votes.most_common(1) if n >= least and 2 * n > votes.total()), None)
