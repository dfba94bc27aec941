"""What the names of a document stand for, as every later step asks it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from reqloom.assemble.mentions import spot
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
_STORES = frozenset({"table", "file", "list", "log", "record", "buffer", "queue", "counter"})
"""A section about one says what is done to it, and not by it."""


@dataclass(frozen=True, eq=False)
class Entity:
    name: str
    aliases: tuple[str, ...]
    mentions: tuple[Name, ...]
    standing: Standing
    belief: float = 1.0
    """The chance that an engineer would model it."""
    inside: float = 0.0
    """The chance that it is a part of the system."""
    obliged: tuple[str, ...] = ()
    """The keys of the passages in which it is the subject of "shall"."""

    @property
    def kind(self) -> ElementKind:
        return _KINDS.get(self.standing, ElementKind.BLOCK)

    @property
    def is_outside(self) -> bool:
        return self.standing in (Standing.ACTOR, Standing.EXTERNAL)

    @cached_property
    def id(self) -> str:
        """That of its element."""
        return identifier(self.kind, " ".join(name_key(self.name)), None)


class Entities:
    """Those worth modelling. Each has an element, whose ID is the entity's."""

    def __init__(
        self,
        entities: Iterable[Entity],
        subjects: Mapping[str, Entity],
        doubtful: Iterable[Entity] = (),
        instances: Iterable[tuple[Name, Entity]] = (),
    ) -> None:
        """`subjects` gives, by a passage's key, the thing that its section is about.

        `instances` are names of something more special, for which an entity stands in.
        """
        self.all = tuple(entities)
        self.doubtful = tuple(doubtful)
        """Only suggestions. No name stands for one, so that nothing comes to rest on it."""
        self.system = next((e for e in self.all if e.standing is Standing.SYSTEM), None)
        self._subjects = subjects
        self._at = {spot(name): entity for entity in self.all for name in entity.mentions}
        self._at |= {spot(name): entity for name, entity in instances}
        self._named = {name_key(n): e for e in self.all for n in (*e.aliases, e.name)}

    def of(self, name: Name | None) -> Entity | None:
        return self._at.get(spot(name)) if name else None

    def named(self, words: str) -> Entity | None:
        """For words that the reader did not mark as a thing or an item."""
        return self._named.get(name_key(words))

    def things(self, names: Iterable[Name | None]) -> list[Entity]:
        """The blocks and actors among them."""
        return [entity for entity in self._each(names) if entity.standing is not Standing.ITEM]

    def items(self, names: Iterable[Name | None]) -> list[Entity]:
        return [entity for entity in self._each(names) if entity.standing is Standing.ITEM]

    def subject(self, reading: Reading) -> Entity | None:
        """Whom the sentence speaks of where it does not say."""
        return self._subjects.get(reading.evidence.requirement, self.system)

    def delegate(self, key: str) -> Entity | None:
        """The part that does the system's duty in a passage: its section never obliges another."""
        subject = self._subjects.get(key)
        return subject if subject in self._silent else None

    @cached_property
    def _silent(self) -> frozenset[Entity]:
        """The parts of whose sections the text says "the system shall", and never "it shall"."""
        obliged = self.system.obliged if self.system else ()
        counts = Counter(self._subjects.get(key) for key in obliged)
        able = (e for e in self.all if _STORES.isdisjoint(name_key(e.name)[-1:]))
        return frozenset(e for e in able if counts[e] > 4 + 10 * len(e.obliged))

    def _each(self, names: Iterable[Name | None]) -> list[Entity]:
        return list(dict.fromkeys(filter(None, map(self.of, names))))
