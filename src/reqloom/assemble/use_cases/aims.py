"""What actors can do with the system, from goals, commands and use case descriptions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.gist import Gist, gist
from reqloom.assemble.naming import objects_of, performers_of, whole_name
from reqloom.assemble.sections import Section
from reqloom.assemble.work import Work
from reqloom.model import Evidence, Role
from reqloom.model.frames import Act, Deed, Goal, Modality, Name, Reading, Sort, Timing, Transfer
from reqloom.text.names import Key, name_key

SHORT = 80
"""Sentences. In so short a text, whatever an actor does outside a procedure is a goal."""
MOST_OBJECTS = 4
FEWEST_COMMANDS = 6
"""An item on whose arrival so many different things are done is a command."""

_OUTSIDE = (Standing.ACTOR, Standing.EXTERNAL)
_ACTORS_LABEL = re.compile(r"(?i)(?:primary |main |participating )?actors?(?:\(s\))?")


@dataclass(frozen=True)
class Aim:
    """One saying of a use case."""

    name: str
    evidence: Evidence
    actors: tuple[Entity, ...]
    boundary: Entity | None
    deed: Deed | None = None
    """None for the title of a description."""
    is_commanded: bool = False

    @property
    def is_forbidden(self) -> bool:
        return bool(self.deed and self.deed.modality is Modality.FORBIDDEN)

    @cached_property
    def gist(self) -> Gist:
        return gist(self.name)


def aims(work: Work, sections: Sequence[Section]) -> list[Aim]:
    told = [section for section in sections if not section.description]
    stated = [aim for section in told for aim in _stated(work, section)]
    return [*_described(work, sections), *stated, *_commanded(work)]


def aim_of(work: Work, reading: Reading, deed: Deed, actors: Sequence[Entity] = ()) -> Aim:
    offering = work.entities.things(deed.systems) if isinstance(deed, Goal) else []
    subject = work.entities.subject(reading)
    boundary = work.entities.system or subject or next(iter(offering), None)
    return Aim(whole_name(deed, reading), deed.evidence, tuple(actors), boundary, deed)


def _stated(work: Work, section: Section) -> Iterator[Aim]:
    is_short = len(work.readings) <= SHORT
    spoken_of = _actors(work, [name for reading in section.readings for name in reading.names])[:1]
    for reading in section.readings:
        named = _actors(work, reading.names)
        for deed in reading.every(Deed):
            doers = _actors(work, performers_of(deed))
            if _is_goal(work, reading, deed) or (is_short and doers and _is_duty(work, deed)):
                actors = doers or ([] if performers_of(deed) else named[:1] or spoken_of)
                yield from (aim_of(work, reading, one, actors) for one in _one_for_each(deed))
        spoken_of = named[:1] or spoken_of


def _is_goal(work: Work, reading: Reading, deed: Deed) -> bool:
    is_said = deed.modality not in (Modality.NOT_REQUIRED, Modality.EXAMPLE) and not deed.within
    if not (isinstance(deed, Goal) and is_said) or deed.cue in work.made_of:
        return False
    is_systems = any(e.standing is Standing.SYSTEM for e in work.entities.things(deed.actors))
    return not is_systems and work.passage(reading).role is not Role.DEFINITION


def _is_duty(work: Work, deed: Deed) -> bool:
    is_own = isinstance(deed, Act | Transfer) and deed.cue not in work.made_of and not deed.within
    is_actors = any(name.sort is Sort.ACTOR for name in performers_of(deed))
    return is_own and is_actors and deed.holds and deed.modality is not Modality.EXAMPLE


def _actors(work: Work, names: Sequence[Name]) -> list[Entity]:
    things = ((name, work.entities.of(name)) for name in names)
    return list(
        dict.fromkeys(
            entity
            for name, entity in things
            if entity and entity.standing in (_OUTSIDE if name.sort is Sort.ACTOR else _OUTSIDE[:1])
        )
    )


def _one_for_each(deed: Deed) -> list[Deed]:
    """ "Manage orders and users" is two goals."""
    if not isinstance(deed, Goal) or not 1 < len(deed.objects) <= MOST_OBJECTS:
        return [deed]
    return [replace(deed, objects=(name,)) for name in deed.objects]


def _described(work: Work, sections: Sequence[Section]) -> Iterator[Aim]:
    """Its actors are those that it lists, or else those who take its steps."""
    for description, some in groupby(sections, lambda section: section.description):
        if description is None or description.is_exception:
            continue
        parts = list(some)
        listed = (r for part in parts if _ACTORS_LABEL.fullmatch(part.title) for r in part.readings)
        acting = (
            n for p in parts for r in p.readings for d in r.every(Deed) for n in performers_of(d)
        )
        actors = _listed(work, list(listed)) or _actors(work, list(acting))
        yield Aim(description.title, description.evidence, tuple(actors), work.entities.system)


def _listed(work: Work, readings: Sequence[Reading]) -> list[Entity]:
    """A name that stands alone may not have been marked, so it is looked up."""
    keys = {name_key(name) for r in readings for name in re.split(r",|;| and | or ", r.text)}
    known = [e for e in work.entities.all if keys and name_key(e.name) in keys]
    marked = work.entities.things(name for reading in readings for name in reading.names)
    return [e for e in known or marked if e.standing not in (Standing.SYSTEM, Standing.ITEM)]


def _commanded(work: Work) -> Iterator[Aim]:
    """In "upon receipt of a command, X shall reset the log", resetting is the sender's goal."""
    by_trigger: dict[Key, list[tuple[Reading, Deed]]] = defaultdict(list)
    for reading in work.readings:
        for item, deed in _triggered(reading):
            by_trigger[name_key(item.text)].append((reading, deed))
    for key, commanded in by_trigger.items():
        if len({gist(deed.verb) for _, deed in commanded}) >= FEWEST_COMMANDS:
            senders = _senders(work, key)
            for reading, deed in commanded:
                aim = aim_of(work, reading, deed, senders)
                yield replace(aim, boundary=work.entities.subject(reading), is_commanded=True)


def _triggered(reading: Reading) -> Iterator[tuple[Name, Deed]]:
    """The item that arrives, and the first thing done on that."""
    for arrival in reading.every(Transfer):
        if arrival.within and arrival.within.timing is Timing.TRIGGER and arrival.items:
            deeds = (d for d in reading.every(Deed) if arrival.within in d.circumstances)
            deed = next(deeds, None)
            if deed and deed.modality is Modality.REQUIRED and objects_of(deed):
                yield arrival.items[0], deed


def _senders(work: Work, item: Key) -> list[Entity]:
    return []
