"""Each sign that something passes from one thing to another, with how the text gives it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.mentions import roles_of, spot
from reqloom.assemble.survey import phrases
from reqloom.assemble.work import Work
from reqloom.model.frames import Act, Deed, Goal, Name, Reading, Transfer

_PREPOSITION = re.compile(r"\b(?:to|into|on|from|by|with|of|in|for|at|if|when)\b")
_FARTHEST = 6


class Sign(StrEnum):
    SENT = "sent"  # with both its ends
    SUBJECT = "subject"  # the missing end is the section's subject
    HANDLER = "handler"  # it is whoever else handles the item
    PARTNER = "partner"  # it is the outsider that the section speaks of most
    NOTED = "noted"  # it is an outsider that the requirement's rationale names
    GOAL = "goal"
    SHOWN = "shown"  # an actor's goal, seen as what comes back
    ACT = "act"
    USE = "use"  # an actor acts, on nothing but the system
    TOWARDS = "towards"  # a deed's sentence has it after "to" or "on", in no role
    AWAY = "away"  # or after "from" or "by"
    WITH = "with"  # or elsewhere


@dataclass(frozen=True, slots=True)
class Passing:
    source: Entity
    target: Entity
    sign: Sign
    deed: Deed
    items: tuple[Entity, ...]


class Passings:
    def __init__(self, work: Work) -> None:
        self._work, self._entities = work, work.entities
        self._senders: dict[Entity, Counter[Entity]] = defaultdict(Counter)
        self._receivers: dict[Entity, Counter[Entity]] = defaultdict(Counter)
        self._outsiders: dict[Entity | None, Counter[Entity]] = defaultdict(Counter)
        for reading, sent in work.every(Transfer):
            for item in work.entities.items(sent.items) if sent.holds else ():
                self._senders[item].update(self._things(sent.sources, reading))
                self._receivers[item].update(self._things(sent.targets, reading))
        for reading in work.readings:
            outsiders = filter(is_outside, work.entities.things(reading.names))
            self._outsiders[work.entities.subject(reading)].update(outsiders)

    def __iter__(self) -> Iterator[Passing]:
        for reading, deed in self._work.every(Deed):
            if deed.binds:
                yield from (p for p in self._of(reading, deed) if _is_between_two(p))

    def _of(self, reading: Reading, deed: Deed) -> Iterator[Passing]:
        match deed:
            case Transfer():
                yield from self._transfers(reading, deed)
            case Goal() if deed.holds:
                yield from self._goals(reading, deed)
            case Act() if deed.holds:
                yield from self._acts(reading, deed)
        if deed.holds:
            yield from self._bystanders(reading, deed)

    def _bystanders(self, reading: Reading, deed: Deed) -> Iterator[Passing]:
        """Things that follow the verb, and that the reader gave no role in its deed."""
        cast = [name for _, name in roles_of(deed)]
        doers = self._things([name for name in cast if name.evidence.start < deed.cue[1]], reading)
        items, taken = tuple(self._entities.items(cast)), set(map(spot, cast))
        later = [
            n for n in reading.names if n.evidence.start > deed.cue[1] and spot(n) not in taken
        ]
        for name, doer in product(later[:_FARTHEST], doers):
            before = reading.text[: name.evidence.start - reading.evidence.start]
            preposition = (_PREPOSITION.findall(before) or [""])[-1]
            for other in self._things([name], reading):
                if preposition in ("to", "into", "on"):
                    yield Passing(doer, other, Sign.TOWARDS, deed, items)
                elif preposition in ("from", "by"):
                    yield Passing(other, doer, Sign.AWAY, deed, items)
                else:
                    yield Passing(doer, other, Sign.WITH, deed, ())

    def _things(self, names: Sequence[Name], reading: Reading) -> list[Entity]:
        """In the section of a part that does the system's duty, the system is that part."""
        delegate = self._entities.delegate(reading.evidence.requirement)
        things = self._entities.things(names)
        return [delegate if delegate and t is self._entities.system else t for t in things]

    def _transfers(self, reading: Reading, sent: Transfer) -> Iterator[Passing]:
        sources, targets = (self._things(names, reading) for names in (sent.sources, sent.targets))
        items = tuple(self._entities.items(sent.items))
        for source, target in product(sources, targets):
            yield Passing(source, target, Sign.SENT, sent, items)
        if not sent.holds:  # a guess must never become a prohibition
            return
        for known in targets if not sent.sources else ():
            for sign, other in self._guesses(reading, known, items, self._senders):
                yield Passing(other, known, sign, sent, items)
        for known in sources if not sent.targets else ():
            for sign, other in self._guesses(reading, known, items, self._receivers):
                yield Passing(known, other, sign, sent, items)

    def _guesses(
        self,
        reading: Reading,
        known: Entity,
        items: Sequence[Entity],
        handlers: dict[Entity, Counter[Entity]],
    ) -> Iterator[tuple[Sign, Entity]]:
        subject = self._entities.subject(reading)
        if subject:
            yield Sign.SUBJECT, subject
        for item in items:
            others = (other for other, _ in handlers[item].most_common(2) if other is not known)
            if other := next(others, None):
                yield Sign.HANDLER, other
        if not is_outside(known):
            yield from ((Sign.PARTNER, e) for e, _ in self._outsiders[subject].most_common(1))
            yield from ((Sign.NOTED, outsider) for outsider in self._noted(reading))

    def _noted(self, reading: Reading) -> Iterator[Entity]:
        passage = self._work.passage(reading)
        notes = (cell for _, cell in passage.attributes if cell not in passage.text)
        named = (self._entities.named(" ".join(key)) for note in notes for key in phrases(note))
        return filter(is_outside, dict.fromkeys(filter(None, named)))

    def _goals(self, reading: Reading, goal: Goal) -> Iterator[Passing]:
        items = tuple(self._entities.items(goal.objects))
        subject = self._entities.subject(reading)
        offering = self._things(goal.systems, reading) or ([subject] if subject else [])
        for actor in self._entities.things(goal.actors):
            for thing in offering:
                yield Passing(actor, thing, Sign.GOAL, goal, items)
                yield Passing(thing, actor, Sign.SHOWN, goal, items)
            for thing in self._things((*goal.objects, *goal.targets), reading):
                yield Passing(actor, thing, Sign.ACT, goal, items)

    def _acts(self, reading: Reading, act: Act) -> Iterator[Passing]:
        objects, subject = self._things(act.objects, reading), self._entities.subject(reading)
        for performer in self._things(act.performers, reading):
            yield from (Passing(performer, thing, Sign.ACT, act, ()) for thing in objects)
            if performer.standing is Standing.ACTOR and subject and not objects:
                items = tuple(self._entities.items(act.objects))
                yield Passing(performer, subject, Sign.USE, act, items)


def _is_between_two(passing: Passing) -> bool:
    """Nothing is guessed to pass between the system and its own part: it is the same deed."""
    is_own = {passing.source.standing, passing.target.standing} == {Standing.SYSTEM, Standing.PART}
    is_guess = passing.sign in (Sign.SUBJECT, Sign.HANDLER, Sign.WITH)
    return passing.source is not passing.target and not (is_own and is_guess)


def is_outside(entity: Entity) -> bool:
    return entity.standing in (Standing.ACTOR, Standing.EXTERNAL)
