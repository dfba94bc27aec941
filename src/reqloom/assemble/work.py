"""What each step of assembly reads from and writes to."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from reqloom.assemble.builder import Builder
from reqloom.assemble.entities import Entities
from reqloom.model import Requirement, Specification
from reqloom.model.frames import Cue, Reading, SaidT


@dataclass(frozen=True)
class Work:
    specification: Specification
    readings: tuple[Reading, ...]
    entities: Entities
    model: Builder = field(default_factory=Builder)
    made_of: dict[Cue, str] = field(default_factory=dict)
    """The ID of the record that shows each deed, so that its limits can be put there."""

    def every(self, kind: type[SaidT]) -> Iterator[tuple[Reading, SaidT]]:
        return ((reading, frame) for reading in self.readings for frame in reading.every(kind))

    def passage(self, reading: Reading) -> Requirement:
        return self.specification.by_key[reading.evidence.requirement]
