"""A use case description's steps, as messages between its actors and the system."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.naming import deed_words, objects_of, performers_of
from reqloom.assemble.scenarios.descriptions import Description, Extension, descriptions
from reqloom.assemble.scenarios.exchanges import Exchange, Story
from reqloom.assemble.work import Work
from reqloom.model import Fragment
from reqloom.model.frames import Act, Deed, Goal, Modality, Name, Reading, Timing, Transfer
from reqloom.text.verbs import base_form

_JUMP = re.compile(r"(?i)\bsteps? #?\d")
_DETERMINER = re.compile(r"\b(?:the|an?|his/her|its|his|her|their)\s+")
_CLAUSE_END = re.compile(r"[;(]|[.:]\s|, (?:which|who|where|so)\b")
_JOINT = re.compile(r"(?:[\s,.:]|\b(?:and|or|then|but|to|the|an?|it|is|are)\b)+$")
_LONGEST_LABEL = 10
"""Words."""
_OUTSIDE = (Standing.ACTOR, Standing.EXTERNAL)


def dialogues(work: Work, is_short: bool) -> Iterator[Story]:
    for description in descriptions(work, is_short):
        if cast := _cast_of(work, description):
            story = Story(description.name, tuple(_played(description, cast)))
            if description.is_titled or _takes_turns(story.exchanges):
                yield story


def _takes_turns(exchanges: Sequence[Exchange]) -> bool:
    """Steps that no heading calls a use case's are one only if actor and system alternate."""
    sides = [e.source.standing is Standing.ACTOR for e in exchanges if performers_of(e.deed)]
    return sum(one != other for one, other in pairwise(sides)) >= 2


class _Cast:
    """Who takes part. A screen or a form that is only mentioned has no lifeline."""

    def __init__(self, work: Work, system: Entity, actor: Entity, active: set[Entity]) -> None:
        self._work, self._system, self._actor, self._active = work, system, actor, active

    def exchanges(self, reading: Reading) -> Iterator[Exchange]:
        for deed in filter(_is_step, reading.every(Deed)):
            for source in self._sources(reading, deed):
                if source.standing is Standing.ACTOR:
                    self._actor = source
                for target in self._targets(deed, source):
                    label = _label(reading, deed, self._naming(reading, target))
                    if not (deed.within and source is target):
                        yield Exchange(reading, deed, source, target, label)

    def _lifelines(self, names: Sequence[Name]) -> list[Entity]:
        things = self._work.entities.things(names)
        return [thing for thing in things if thing in self._active or thing.standing in _OUTSIDE]

    def _naming(self, reading: Reading, entity: Entity) -> list[Name]:
        return [name for name in reading.names if self._work.entities.of(name) is entity]

    def _sources(self, reading: Reading, deed: Deed) -> list[Entity]:
        """An order is the actor's to carry out, and any other step with no doer the system's."""
        if named := self._lifelines(deed.sources if isinstance(deed, Transfer) else ()):
            return named
        if isinstance(deed, Transfer) and self._system in self._lifelines(deed.targets):
            return [self._system if deed.sources else self._actor]
        if named := self._lifelines(() if isinstance(deed, Transfer) else performers_of(deed)):
            return named
        is_order = reading.text.startswith(deed.verb) and base_form(deed.verb) == deed.verb.lower()
        return [self._actor if is_order or isinstance(deed, Goal) else self._system]

    def _targets(self, deed: Deed, source: Entity) -> list[Entity]:
        names = deed.targets if isinstance(deed, Transfer) else objects_of(deed)
        if named := [thing for thing in self._lifelines(names) if thing is not source]:
            return named
        if source.standing in _OUTSIDE:
            return [self._system]
        is_shown = isinstance(deed, Transfer) and not deed.targets
        if is_shown and source is not self._system and self._system in self._active:
            return [self._system]
        return [self._actor if is_shown else source]


def _cast_of(work: Work, description: Description) -> _Cast | None:
    readings = description.readings
    deeds = (deed for reading in readings for deed in reading.every(Deed))
    doers = Counter(e for deed in deeds for e in work.entities.things(performers_of(deed)))
    named = Counter(thing for reading in readings for thing in work.entities.things(reading.names))
    actors = (e for e in (*doers, *named, *description.listed) if e.standing is Standing.ACTOR)
    blocks = [thing for thing, _ in doers.most_common() if thing.standing not in _OUTSIDE]
    system = work.entities.system
    system = system if system in doers or not blocks else blocks[0]
    actor = next(actors, next((doer for doer in doers if doer is not system), None))
    if not (system and actor):
        return None
    return _Cast(work, system, actor, {system, actor, *doers, *description.listed})


def _played(description: Description, cast: _Cast) -> Iterator[Exchange]:
    """Each extension follows the step that it branches from, or else the last."""
    waiting = list(description.extensions)
    for step, readings in description.steps:
        yield from (exchange for reading in readings for exchange in cast.exchanges(reading))
        for extension in [extension for extension in waiting if step and extension.step == step]:
            waiting.remove(extension)
            yield from _extended(extension, cast)
    for extension in waiting:
        yield from _extended(extension, cast)


def _extended(extension: Extension, cast: _Cast) -> Iterator[Exchange]:
    first = extension.readings[0].evidence
    fragment = Fragment("opt", extension.guard, f"extension {first.requirement} {first.start}")
    for reading in extension.readings:
        yield from (replace(e, around=(fragment,)) for e in cast.exchanges(reading))


def _is_step(deed: Deed) -> bool:
    if not isinstance(deed, Act | Transfer | Goal) or (isinstance(deed, Act) and deed.final):
        return False
    if deed.within:
        is_event = deed.within.timing in (Timing.TRIGGER, Timing.GUARD)
        return is_event and deed.holds and bool(performers_of(deed))
    is_jump = deed.again or _JUMP.search(deed.predicate)
    return not is_jump and deed.modality not in (Modality.NOT_REQUIRED, Modality.EXAMPLE)


def _label(reading: Reading, deed: Deed, receivers: Sequence[Name]) -> str:
    """The step's own clause, without its receiver, where that is short enough for an arrow."""
    start = deed.cue[1] - reading.evidence.start
    others = (frame.evidence for frame in reading.every(Deed) if frame is not deed)
    bounds = [*others, *(circumstance.evidence for circumstance in deed.circumstances)]
    later = [e.start - reading.evidence.start for e in bounds if e.start > deed.cue[1]]
    end = min([len(reading.text), *later])
    clause = _CLAUSE_END.split(reading.text[start + len(deed.verb) : end])[0]
    is_active = all(name.evidence.start > deed.cue[1] for name in objects_of(deed))
    if not is_active or deed.within or not reading.text.startswith(deed.verb, start):
        return deed_words(deed)
    rest = _JOINT.sub("", _DETERMINER.sub("", clause))
    for name in receivers if isinstance(deed, Transfer) else ():
        rest = re.sub(rf"(?:^| to) {re.escape(name.text)}(?![\w'’])", "", rest)
    is_whole = all(name.text in rest for name in objects_of(deed))
    is_apt = is_whole and len(rest.split()) < _LONGEST_LABEL
    return base_form(deed.verb) + rest if is_apt else deed_words(deed)
