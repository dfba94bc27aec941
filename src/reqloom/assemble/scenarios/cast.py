"""Who takes part in a use case description, and who does each step to whom."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.naming import objects_of, performers_of
from reqloom.assemble.scenarios.descriptions import Description
from reqloom.assemble.work import Work
from reqloom.model.frames import Deed, Goal, Name, Reading, Transfer
from reqloom.text.verbs import base_form

UNNAMED_SYSTEM = Entity("System", (), (), Standing.CONCEPT)
UNNAMED_ACTOR = Entity("User", (), (), Standing.ACTOR)
"""Steps in the imperative or the passive have both, and name neither."""

_ARTICLE = r"(?:(?:the|an?) )?"


class Cast:
    """A screen or a form that is only mentioned has no lifeline."""

    def __init__(self, work: Work, description: Description, is_short: bool) -> None:
        self._entities = entities = work.entities
        deeds = [deed for reading in description.readings for deed in reading.every(Deed)]
        doers = Counter(doer for deed in deeds for doer in entities.things(performers_of(deed)))
        named = entities.things(name for r in description.readings for name in r.names)
        listed = list(_listed(work, description.fields.get("actors", [])))
        receivers = entities.things(n for d in deeds if isinstance(d, Transfer) for n in d.targets)
        members = list(dict.fromkeys([*dict(doers.most_common()), *listed]))
        handled = entities.things(name for deed in deeds for name in objects_of(deed))
        is_own = entities.system and not is_short
        self.system = _system(work, [], []) if is_own else _system(work, members, handled)
        self.actor = _actor([*doers, *members, *filter(_is_actor, named)], self.system)
        """The one who acted last."""
        members += (self.system, self.actor, *(one for one in receivers if one.is_outside))
        self._members = list(dict.fromkeys(members))
        openers = {opening[0] for r in description.readings if (opening := self.opening(r))}
        self._active = set(self._members) if is_short else {self.system, *openers}
        """Not a file or a list, which steps handle and which takes none itself."""
        self._is_addressed = self.actor not in doers
        """An order is to the actor, unless the actor is who the other steps name."""

    def opening(self, reading: Reading) -> tuple[Entity, int] | None:
        """The member with whose name a sentence starts, and where the next word does."""
        found = ((m, re.match(rf"(?i){_ARTICLE}{_names(m)} ", reading.text)) for m in self._members)
        openings = [(member, match.end()) for member, match in found if match]
        return max(openings, key=lambda opening: opening[1], default=None)

    def sources(self, reading: Reading, deed: Deed) -> list[Entity]:
        """A step starts with its doer, which outweighs the reader unless it only receives."""
        opening = self.opening(reading)
        subject = opening[0] if opening and not _is_passive(deed) else None
        is_first = opening and deed.cue[1] == reading.evidence.start + opening[1]
        if subject and is_first and not self._receives(subject, deed):
            return [subject]
        doers = deed.sources if isinstance(deed, Transfer) else performers_of(deed)
        if named := self._among(doers):
            return named
        if isinstance(deed, Transfer) and (receivers := self._among(deed.targets)):
            return [self.actor if self.system in receivers else self.system]
        is_order = base_form(deed.verb).lower() == deed.verb.lower() and self._is_addressed
        return [subject or (self.actor if is_order or isinstance(deed, Goal) else self.system)]

    def targets(self, deed: Deed, source: Entity, clause: str) -> list[Entity]:
        """What is sent to nobody goes to the other side. What the system does stays with it."""
        is_sent = isinstance(deed, Transfer)
        marked = self._among(deed.targets if isinstance(deed, Transfer) else objects_of(deed))
        found = (member for member in self._members if re.search(to(member), clause))
        named = [m for m in dict.fromkeys([*marked, *found]) if m is not source]
        if _is_actor(source) or not is_sent:
            named = [member for member in named if member in self._active]
        if others := [member for member in named if is_sent or not _is_actor(member)]:
            return others
        if _is_actor(source):
            return [self.system]
        if isinstance(deed, Transfer) and (marked or not deed.targets):
            return [self.actor if source is self.system else self.system]
        return [source]

    def _receives(self, subject: Entity, deed: Deed) -> bool:
        if not isinstance(deed, Transfer) or subject not in self._among(deed.targets):
            return False
        return not deed.sources or " from " in deed.predicate

    def _among(self, names: Iterable[Name]) -> list[Entity]:
        return [thing for thing in self._entities.things(names) if thing in self._members]


def to(member: Entity) -> str:
    """The pattern of the words after a verb that make it the receiver."""
    return rf"(?i)(?:^| to) {_names(member)}(?=$|,| (?:to|for|of|that|with|about|by|via|in)\b)"


def _names(entity: Entity) -> str:
    return f"(?:{'|'.join(map(re.escape, (entity.name, *entity.aliases)))})"


def _is_passive(deed: Deed) -> bool:
    return any(name.evidence.start < deed.cue[1] for name in objects_of(deed))


def _listed(work: Work, readings: Sequence[Reading]) -> Iterator[Entity]:
    for reading in readings:
        yield from work.entities.things(reading.names)
        named = (work.entities.named(words) for words in re.split("[,;]", reading.text))
        yield from (entity for entity in named if entity and entity.standing is not Standing.ITEM)


def _system(work: Work, members: Sequence[Entity], handled: Sequence[Entity]) -> Entity:
    """The document's, unless the steps have another block do its work, or only act on it."""
    blocks, own = [member for member in members if not _is_actor(member)], work.entities.system
    if own and (own in blocks or not (blocks or own in handled)):
        return own
    return blocks[0] if blocks else UNNAMED_SYSTEM


def _actor(members: Sequence[Entity], system: Entity) -> Entity:
    others = (other for other in members if other is not system)
    return next(filter(_is_actor, members), next(others, UNNAMED_ACTOR))


def _is_actor(entity: Entity) -> bool:
    return entity.standing is Standing.ACTOR
