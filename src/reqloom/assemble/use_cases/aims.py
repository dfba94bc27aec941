"""What actors can do with the system, from goals and use case descriptions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.gist import Gist, gist
from reqloom.assemble.judges import SUGGESTED
from reqloom.assemble.naming import deed_name, performers_of, whole_name
from reqloom.assemble.sections import Section, sections
from reqloom.assemble.standing_alone import chance_of_name
from reqloom.assemble.work import Work
from reqloom.model import Action, Evidence, Role
from reqloom.model.frames import Act, Change, Deed, Goal, Modality, Name, Reading

MOST_OBJECTS = 4
FEWEST_DESCRIBED = 3
"""Where the authors have described so many use cases, their other prose adds none."""
DESCRIBED, TOLD = 0.9, 0.8
"""The belief in a description's title, and what is left of that in a goal told in passing."""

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
    command: str = ""
    """The kind of item whose arrival asks for it."""
    belief: float = DESCRIBED

    @property
    def is_forbidden(self) -> bool:
        return bool(self.deed and self.deed.modality is Modality.FORBIDDEN)

    @cached_property
    def gist(self) -> Gist:
        return gist(self.name)

    @cached_property
    def core(self) -> Gist:
        """Of its verb and object alone."""
        return gist(deed_name(self.deed)) if self.deed else self.gist


def aims(work: Work, *, is_short: bool) -> list[Aim]:
    """In a short text, what an actor does beside its goals, and in no procedure, is one too."""
    parts = sections(work)
    described = list(_described(work, parts))
    told = (section for section in parts if not section.description)
    stated = [aim for section in told for aim in _stated(work, section, is_short=is_short)]
    if len(described) >= FEWEST_DESCRIBED:
        passages = work.specification.by_key
        stated = [a for a in stated if passages[a.evidence.requirement].role is Role.REQUIREMENT]
    return [*described, *stated]


def aim_of(work: Work, reading: Reading, deed: Deed, actors: Sequence[Entity] = ()) -> Aim:
    offering = work.entities.things(deed.systems) if isinstance(deed, Goal) else []
    boundary = work.entities.system or next(iter(offering), None)
    name = _name(deed, reading)
    belief = chance_of_name(name, deed, reading)
    belief *= 1 if work.passage(reading).role is Role.REQUIREMENT else TOLD
    return Aim(name, deed.evidence, tuple(actors), boundary, deed, belief=belief)


def _name(deed: Deed, reading: Reading) -> str:
    """A goal's name leaves out its place, means and purpose."""
    short, whole = deed_name(deed), whole_name(deed, reading)
    return whole if " " not in short or whole[len(short) :].startswith(" of ") else short


def _stated(work: Work, section: Section, *, is_short: bool) -> Iterator[Aim]:
    """A goal with no actor of its own is for the one last spoken of."""
    named = [_actors(work, reading.names) for reading in section.readings]
    spoken_of = next(filter(None, named), [])[:1]
    is_all = len(section.readings) == len(work.readings)
    has_goals = is_all or any(any(reading.every(Goal)) for reading in section.readings)
    for reading, present in zip(section.readings, named, strict=True):
        spoken_of = present[:1] or spoken_of
        for deed in filter(_is_said, reading.every(Deed)):
            doers = _actors(work, performers_of(deed), is_goal=isinstance(deed, Goal))
            is_duty = is_short and has_goals and doers and deed.holds
            if _is_step(work, deed) or not (isinstance(deed, Goal) or is_duty):
                continue
            if work.entities.things(performers_of(deed)) and not doers:
                continue
            for one in _one_for_each(deed):
                aim = aim_of(work, reading, one, doers or spoken_of)
                if is_short or (doers and " " in aim.name and aim.belief >= SUGGESTED):
                    yield aim


def _is_said(deed: Deed) -> bool:
    is_idle = deed.modality in (Modality.NOT_REQUIRED, Modality.EXAMPLE)
    return not (is_idle or deed.within or isinstance(deed, Change))


def _is_step(work: Work, deed: Deed) -> bool:
    return isinstance(work.model.elements.get(work.made_of.get(deed.cue, "")), Action)


def _actors(work: Work, names: Sequence[Name], *, is_goal: bool = False) -> list[Entity]:
    """An outside system is one only where it is said to have a goal."""
    standings = (Standing.ACTOR, Standing.EXTERNAL) if is_goal else (Standing.ACTOR,)
    return [entity for entity in work.entities.things(names) if entity.standing in standings]


def _one_for_each(deed: Deed) -> list[Deed]:
    """ "Manage orders and users" is two goals."""
    if not isinstance(deed, Goal | Act) or not 1 < len(deed.objects) <= MOST_OBJECTS:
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
    words = (name for r in readings for name in re.split(r",|;| and | or ", r.text))
    known = list(dict.fromkeys(filter(None, map(work.entities.named, words))))
    marked = work.entities.things(name for reading in readings for name in reading.names)
    return [e for e in known or marked if e.standing not in (Standing.SYSTEM, Standing.ITEM)]
