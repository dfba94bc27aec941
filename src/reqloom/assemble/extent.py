"""How long a document is, and whether it describes a business."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from reqloom.assemble.entities import Entities, Entity
from reqloom.model import Specification
from reqloom.model.frames import Deed, HasField, IsKind, Reading, Relate
from reqloom.text.names import name_key


@dataclass(frozen=True)
class Survey:
    specification: Specification
    readings: Sequence[Reading]

    @cached_property
    def is_short(self) -> bool:
        return sum(bool(reading.names) for reading in self.readings) <= 70

    @cached_property
    def describes_domain(self) -> bool:
        frames = [frame for reading in self.readings for frame in reading.frames]
        standing = sum(isinstance(frame, Relate | HasField | IsKind) for frame in frames)
        return self.is_short and standing > 0.7 * sum(isinstance(frame, Deed) for frame in frames)


def unnumbered(heading: str) -> str:
    return re.sub(r"^[A-Z]{0,3}[\d.]+\s+", "", heading)


def entity_named(entities: Entities, words: str) -> Entity | None:
    return next((e for e in entities.all if name_key(e.name) == name_key(words)), None)
