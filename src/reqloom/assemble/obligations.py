"""Whose duty a sentence is."""

from itertools import groupby

from reqloom.assemble.entities import Entity
from reqloom.assemble.naming import performers_of
from reqloom.assemble.work import Work
from reqloom.model import ElementKind
from reqloom.model.frames import Deed, Modality, Reading

DIVIDED = 0.6
"""Where so much of what the system shall do is said in its parts' sections, it is theirs to do."""


class Obligations:
    def __init__(self, work: Work) -> None:
        self._entities = entities = work.entities
        obliged = entities.system.obliged if entities.system else ()
        delegated = sum(entities.delegate(key) is not None for key in obliged)
        self._is_divided = delegated > DIVIDED * len(obliged)
        self._last: dict[tuple[str, int], Entity | None] = {}
        for _, section in groupby(work.readings, lambda r: work.passage(r).place.headings):
            named = [(reading, self._named(reading)) for reading in section]
            last = next((block for _, block in named if block), None)
            for reading, block in named:
                last = block or last
                self._last[reading.evidence.requirement, reading.evidence.start] = last

    def bearer(self, reading: Reading, named: Entity | None) -> Entity | None:
        """One that names nobody is for the block that its section last obliged."""
        entities, key = self._entities, reading.evidence.requirement
        meant = named or self._last[key, reading.evidence.start] or entities.subject(reading)
        if meant is entities.system and self._is_divided:
            return entities.delegate(key) or meant
        return meant

    def performer(self, reading: Reading, deed: Deed) -> Entity | None:
        return self.bearer(reading, next(iter(self._entities.things(performers_of(deed))), None))

    def _named(self, reading: Reading) -> Entity | None:
        duties = (
            d for d in reading.every(Deed) if d.modality is Modality.REQUIRED and not d.within
        )
        things = self._entities.things(name for deed in duties for name in performers_of(deed))
        return next((thing for thing in things if thing.kind is ElementKind.BLOCK), None)
