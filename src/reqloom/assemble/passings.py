"""Each sign that something passes from one thing to another, with how the text gives it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby, product

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.mentions import roles_of, spot
from reqloom.assemble.missing_ends import Guess, MissingEnds
from reqloom.assemble.work import Work
from reqloom.model.frames import Act, Deed, Goal, Name, Reading, Relate, Said, Sort, Transfer

_OPENING = r"(?:(?:the|an?|all|any|each|its|both|other) )*$"
_TOWARDS = re.compile(rf"\b(?:to|into|on|in|through|via) {_OPENING}")
_AWAY = re.compile(rf"\b(?:from|by) {_OPENING}")
_FROM = re.compile(rf"\bfrom {_OPENING}")
_JOINED = re.compile(rf"(?:,|,? (?:and|or)) {_OPENING}")
_ORIGIN = re.compile(r"\b(?:from|by)\b")
_FARTHEST = 6


class Sign(StrEnum):
    SENT = "sent"  # with both its ends
    CARRIED = "carried"  # to or from the thing by way of which it is sent
    SUBJECT = "subject"  # this and the next four guess a missing end: see `Guess`
    HEADED = "headed"
    HANDLER = "handler"
    NOTED = "noted"
    AUDIENCE = "audience"
    GOAL = "goal"
    SHOWN = "shown"  # an actor's goal, seen as what comes back
    ACT = "act"
    USE = "use"  # an outsider acts, on nothing but the system
    LINK = "link"  # a standing relation such as "interfaces with", or a heading that names both
    TOWARDS = "towards"  # a deed's sentence has it after "to" or "in", in no role
    AWAY = "away"  # or after "from" or "by"


@dataclass(frozen=True, slots=True)
class Passing:
    source: Entity
    target: Entity
    sign: Sign
    deed: Deed
    items: tuple[Entity, ...] = ()


class Passings:
    def __init__(self, work: Work) -> None:
        self._work, self._entities = work, work.entities
        self._ends = MissingEnds(work)
        self._things = self._ends.things

    def __iter__(self) -> Iterator[Passing]:
        for reading, deed in self._work.every(Deed):
            if deed.binds:
                yield from filter(_is_between_two, self._of(reading, deed))
        yield from self._links()

    def _of(self, reading: Reading, deed: Deed) -> Iterator[Passing]:
        if isinstance(deed, Transfer):
            yield from self._stated(reading, deed)
        if not deed.holds:  # a guess must never become a prohibition
            return
        match deed:
            case Transfer():
                yield from self._guessed(reading, deed)
            case Goal():
                yield from self._goals(reading, deed)
            case Act():
                yield from self._acts(reading, deed)
        yield from self._bystanders(reading, deed)

    def _stated(self, reading: Reading, sent: Transfer) -> Iterator[Passing]:
        sources, targets = (self._things(ends, reading) for ends in (_sources(sent), sent.targets))
        items = tuple(self._entities.items(sent.items))
        asked, items = (items, ()) if _asks(sent) else ((), items)
        for source, target in product(sources, targets):
            yield Passing(source, target, Sign.SENT, sent, items)
            if asked and sent.holds:
                yield Passing(target, source, Sign.SENT, sent, asked)
        carriers = self._things(sent.via, reading) if sent.holds else []
        for ends in (*product(sources, carriers), *product(carriers, targets)):
            yield Passing(*ends, Sign.CARRIED, sent, items)

    def _guessed(self, reading: Reading, sent: Transfer) -> Iterator[Passing]:
        items = tuple(self._entities.items(sent.items))
        for source, target, guess in self._ends.of(reading, replace(sent, sources=_sources(sent))):
            yield Passing(source, target, Sign(guess), sent, items)

    def _goals(self, reading: Reading, goal: Goal) -> Iterator[Passing]:
        items = tuple(self._entities.items(goal.objects))
        offering = self._things(goal.systems, reading) or self._ends.subjects(reading)
        for actor in self._entities.things(goal.actors):
            for thing in offering:
                yield Passing(actor, thing, Sign.GOAL, goal, items)
                yield Passing(thing, actor, Sign.SHOWN, goal, items)
            for thing in self._things((*goal.objects, *goal.targets), reading):
                yield Passing(actor, thing, Sign.ACT, goal, items)

    def _acts(self, reading: Reading, act: Act) -> Iterator[Passing]:
        objects = self._things(act.objects, reading)
        items = tuple(self._entities.items(act.objects))
        for performer in self._things(act.performers, reading):
            yield from (Passing(performer, thing, Sign.ACT, act) for thing in objects)
            if performer.is_outside and not objects:
                used = self._ends.subjects(reading)
                yield from (Passing(performer, one, Sign.USE, act, items) for one in used)

    def _bystanders(self, reading: Reading, deed: Deed) -> Iterator[Passing]:
        """Things that follow the verb, and that the reader gave no role in its deed."""
        cast = [name for _, name in roles_of(deed)]
        doers = self._things([name for name in cast if name.evidence.start < deed.cue[1]], reading)
        if not any(name.sort in (Sort.THING, Sort.ACTOR) for name in cast):
            doers = self._ends.subjects(reading)
        items = tuple(self._entities.items(cast))
        for name, sign in _unused(reading, deed, cast):
            for doer, other in product(doers, self._things([name], reading)):
                ends = (doer, other) if sign is Sign.TOWARDS else (other, doer)
                yield Passing(*ends, sign, deed, items)

    def _links(self) -> Iterator[Passing]:
        for reading, link in self._work.every(Relate):
            ends = self._things((link.source, link.target), reading)
            if link.holds and not link.within and len(ends) == 2:
                deed = _as_deed(link, link.label)
                yield Passing(ends[0], ends[1], Sign.LINK, deed)
                yield Passing(ends[1], ends[0], Sign.LINK, deed)
        for ways, (first, *_) in groupby(self._work.readings, self._ends.headed):
            if all(frame.holds for frame in first.frames):
                deed = _as_deed(Said(evidence=first.evidence), "interface")
                yield from (Passing(*ends, Sign.LINK, deed) for ends in ways)


def _unused(reading: Reading, deed: Deed, cast: Sequence[Name]) -> Iterator[tuple[Name, Sign]]:
    """Each with what its preposition says, which a list shares."""
    taken, offset = set(map(spot, cast)), reading.evidence.start
    later = [name for name in reading.names if name.evidence.start > deed.cue[1]]
    sign, end = None, max(deed.cue[1], offset)
    for name in later[:_FARTHEST]:
        gap = reading.text[end - offset : name.evidence.start - offset]
        if not _JOINED.match(gap):
            sign = (
                Sign.TOWARDS if _TOWARDS.search(gap) else Sign.AWAY if _AWAY.search(gap) else None
            )
        if sign and spot(name) not in taken:
            yield name, sign
        end = name.evidence.end


def _sources(sent: Transfer) -> tuple[Name, ...]:
    """On "a request to delete a file", the file is not where the request comes from."""
    is_told = not sent.within or _ORIGIN.search(sent.predicate)
    return tuple(name for name in sent.sources if is_told or name.evidence.start < sent.cue[1])


def _asks(sent: Transfer) -> bool:
    """In "requests a fix from the radar", the request goes to the radar, and the fix comes back."""
    places = (sent.predicate.rfind(target.text) for target in sent.targets)
    return any(_FROM.search(sent.predicate, 0, at) for at in places if at > 0)


def _as_deed(said: Said, verb: str) -> Deed:
    return Deed(
        evidence=said.evidence,
        modality=said.modality,
        circumstances=said.circumstances,
        cue=(said.evidence.requirement, said.evidence.start),
        verb=verb,
        predicate=verb,
    )


def _is_between_two(passing: Passing) -> bool:
    """The system deals with its own part only if it is said to, or the part is a mere means."""
    ends = passing.source, passing.target
    is_own = {end.standing for end in ends} == {Standing.SYSTEM, Standing.PART}
    is_active = any(end.obliged and end.standing is Standing.PART for end in ends)
    is_doubtful = passing.sign.value in tuple(Guess) or (
        is_active and passing.sign is not Sign.SENT
    )
    return passing.source is not passing.target and not (is_own and is_doubtful)
