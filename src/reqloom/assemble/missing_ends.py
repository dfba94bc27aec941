"""Who may be at the end of a transfer that its sentence leaves out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.naming import performers_of
from reqloom.assemble.outline import Outline, Pair
from reqloom.assemble.work import Work
from reqloom.model.frames import Deed, Name, Reading, Transfer
from reqloom.text.names import name_key

Kind = tuple[str, bool]
"""The last word of an item's name, and whether it comes in."""

_OFTEN = 0.08
"""Most rationales name nobody, so this share of them is much."""


class Guess(StrEnum):
    SUBJECT = "subject"  # whoever acts in the main clause, or else the section's subject
    HEADED = "headed"  # the other of the two that the heading names
    HANDLER = "handler"  # whoever else sends or receives the item
    NOTED = "noted"  # the actor that the rationales of such transfers name most
    AUDIENCE = "audience"  # the actor that does most in the document


class MissingEnds:
    def __init__(self, work: Work) -> None:
        entities = self._entities = work.entities
        things = [entity for entity in entities.all if entity.standing is not Standing.ITEM]
        outline = Outline(work.specification, things)
        headings = {h for passage in work.specification.passages for h in passage.place.headings}
        self._ways = {heading: ways for heading in headings if (ways := outline.ways(heading))}
        self._audience = _audience(work)
        self._work = work
        self._senders: dict[Entity, Counter[Entity]] = defaultdict(Counter)
        self._receivers: dict[Entity, Counter[Entity]] = defaultdict(Counter)
        self._noted = _noted(work)
        for reading, sent in work.every(Transfer):
            for item in entities.items(sent.items) if sent.holds else ():
                self._senders[item].update(self.things(sent.sources, reading))
                self._receivers[item].update(self.things(sent.targets, reading))

    def of(self, reading: Reading, sent: Transfer) -> Iterator[tuple[Entity, Entity, Guess]]:
        """Each source and target that it may have. An end that is named is never guessed."""
        if not sent.sources:
            for target in self.things(sent.targets, reading):
                guesses = self._guesses(reading, sent, target, self._senders)
                yield from ((source, target, guess) for source, guess in guesses)
        if not sent.targets:
            named = self.things(sent.sources, reading)
            for source in named if sent.sources else self.subjects(reading):
                guesses = self._guesses(reading, sent, source, self._receivers)
                yield from ((source, target, guess) for target, guess in guesses)

    def things(self, names: Sequence[Name], reading: Reading) -> list[Entity]:
        """In the section of a part that does the system's duty, the system is that part."""
        delegate = self._entities.delegate(reading.evidence.requirement)
        things = self._entities.things(names)
        return [delegate if delegate and t is self._entities.system else t for t in things]

    def subjects(self, reading: Reading) -> list[Entity]:
        """The system or the part that the sentence is about, if there is one."""
        main = (deed for deed in reading.every(Deed) if not deed.within)
        doers = (one for deed in main for one in self.things(performers_of(deed), reading))
        own = next((doer for doer in doers if not doer.is_outside), None)
        return list(filter(None, [own or self._entities.subject(reading)]))

    def headed(self, reading: Reading) -> list[Pair]:
        """The ways of the interface in whose section it stands."""
        above = reversed(self._work.passage(reading).place.headings)
        return next(filter(None, map(self._ways.get, above)), [])

    def _guesses(
        self,
        reading: Reading,
        sent: Transfer,
        known: Entity,
        handlers: dict[Entity, Counter[Entity]],
    ) -> Iterator[tuple[Entity, Guess]]:
        yield from ((subject, Guess.SUBJECT) for subject in self.subjects(reading))
        for ends in self.headed(reading)[:1]:
            yield from ((end, Guess.HEADED) for end in ends if known in ends)
        for item in self._entities.items(sent.items):
            others = [other for other, _ in handlers[item].most_common(2) if other is not known]
            yield from ((other, Guess.HANDLER) for other in others[:1])
        if not known.is_outside:
            noted = (self._noted.get(kind) for kind in _kinds(sent, handlers is self._senders))
            yield from ((actor, Guess.NOTED) for actor in filter(None, noted))
            yield from ((actor, Guess.AUDIENCE) for actor in self._audience)


def _audience(work: Work) -> list[Entity]:
    """A patient may be named more often than the nurse, but it is the nurse who does things."""
    doers = (work.entities.things(performers_of(deed)) for _, deed in work.every(Deed))
    actors = Counter(one for some in doers for one in some if one.standing is Standing.ACTOR)
    return [actor for actor, _ in actors.most_common(1)]


def _kinds(sent: Transfer, is_incoming: bool) -> list[Kind]:
    return list(dict.fromkeys((name_key(item.text)[-1], is_incoming) for item in sent.items))


def _noted(work: Work) -> dict[Kind, Entity]:
    """If the reason for many a command is what the pilot needs, commands come from the pilot."""
    named: dict[str, list[Entity]] = defaultdict(list)
    for reading in work.readings:
        named[reading.evidence.requirement] += work.entities.things(reading.names)
    votes: dict[Kind, Counter[Entity]] = defaultdict(Counter)
    asked = Counter[Kind]()
    for reading, sent in work.every(Transfer):
        rationale = work.passage(reading).rationale
        if rationale and sent.holds and not (sent.sources and sent.targets):
            for kind in _kinds(sent, not sent.sources):
                votes[kind].update(dict.fromkeys(named[rationale.key], 1))
                asked[kind] += 1
    return {
        kind: actor
        for kind, own in votes.items()
        for actor, count in own.most_common(1)
        if count >= max(2, _OFTEN * asked[kind])
    }
