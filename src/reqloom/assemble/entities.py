"""What the names of a document stand for, as every later step asks it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from reqloom.model import ElementKind, identifier
from reqloom.model.frames import Name, Reading
from reqloom.text.names import name_key


class Standing(StrEnum):
    SYSTEM = "system"
    PART = "part"
    EXTERNAL = "external"
    CONCEPT = "concept"
    """A block on neither side of a boundary, as in a description of a business."""
    ACTOR = "actor"
    ITEM = "item"


_KINDS = {Standing.ACTOR: ElementKind.ACTOR, Standing.ITEM: ElementKind.ITEM}


@dataclass(frozen=True, eq=False)
class Entity:
    name: str
    aliases: tuple[str, ...]
    mentions: tuple[Name, ...]
    standing: Standing
    belief: float = 1.0
    """The chance that an engineer would model it."""

    @property
    def kind(self) -> ElementKind:
        return _KINDS.get(self.standing, ElementKind.BLOCK)

    @cached_property
    def id(self) -> str:
        """That of its element."""
        return identifier(self.kind, " ".join(name_key(self.name)), None)


class Entities:
    """Those worth modelling. Each has an element, whose ID is the entity's."""

    def __init__(self, entities: Iterable[Entity], subjects: Mapping[str, Entity]) -> None:
        """`subjects` gives, by a passage's key, the thing that its section is about."""
        self.all = tuple(entities)
        self.system = next((e for e in self.all if e.standing is Standing.SYSTEM), None)
        self._subjects = subjects
        self._at = {_place(name): entity for entity in self.all for name in entity.mentions}

    def of(self, name: Name | None) -> Entity | None:
        return self._at.get(_place(name)) if name else None

    def things(self, names: Iterable[Name | None]) -> list[Entity]:
        """The blocks and actors among them."""
        return [entity for entity in self._each(names) if entity.standing is not Standing.ITEM]

    def items(self, names: Iterable[Name | None]) -> list[Entity]:
        return [entity for entity in self._each(names) if entity.standing is Standing.ITEM]

    def subject(self, reading: Reading) -> Entity | None:
        """Whom the sentence speaks of where it does not say."""
        return self._subjects.get(reading.evidence.requirement, self.system)

    def _each(self, names: Iterable[Name | None]) -> list[Entity]:
        return list(dict.fromkeys(filter(None, map(self.of, names))))


def _place(name: Name) -> tuple[str, int, int]:
    return name.evidence.requirement, name.evidence.start, name.evidence.end
