"""What one sentence says of the problem, in the terms of CPSBench."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

ARTICLE = re.compile(r"^(?:the|an?)\s+", re.IGNORECASE)


class _Label(StrEnum):
    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        """People and language models write "physical_devices" for "Physical Device"."""

        def plain(name: object) -> str:
            return re.sub(r"s\b|[\s-]", "", str(name).lower().replace("_", " "))

        return next((label for label in cls if plain(label) == plain(value)), None)


class EntityType(_Label):
    MACHINE = "Machine Domain"
    DEVICE = "Physical Device"
    ENVIRONMENT = "Environment Entity"
    DESIGN = "Design Domain"
    REQUIREMENT = "Requirements"
    PHENOMENON = "Shared Phenomena"

    @property
    def is_domain(self) -> bool:
        return self not in (EntityType.REQUIREMENT, EntityType.PHENOMENON)


class InteractionType(_Label):
    INTERFACE = "interface"
    REFERENCE = "requirements reference"
    CONSTRAINT = "requirements constraints"


ENTITY_TYPES = tuple(EntityType)
INTERACTION_TYPES = tuple(InteractionType)


@dataclass(frozen=True, slots=True)
class Entity:
    type: EntityType
    text: str
    score: float = 1.0


@dataclass(frozen=True, slots=True)
class Interaction:
    """Joins the entities with these two texts. Their order carries no meaning."""

    type: InteractionType
    first: str
    second: str
    score: float = 1.0

    @property
    def ends(self) -> frozenset[str]:
        return frozenset((self.first, self.second))


@dataclass(frozen=True, slots=True)
class Annotation:
    text: str
    entities: tuple[Entity, ...] = ()
    interactions: tuple[Interaction, ...] = ()
    system: str = ""
    """The document that the sentence is from."""

    @property
    def words(self) -> tuple[str, ...]:
        """What two files must have in common to be about one sentence, however they space it."""
        return tuple(self.text.split())


def bare(name: str) -> str:
    """What "The pumps" and "a pump" have in common."""
    return ARTICLE.sub("", name.strip()).casefold().removesuffix("s")


def occurrences(phrase: str, text: str) -> list[tuple[int, int]]:
    """Where a phrase stands as whole words or, failing that, as a clipped part of them."""
    if not phrase.strip():
        return []
    pattern = re.escape(phrase.strip())
    whole = [match.span() for match in re.finditer(rf"(?<!\w){pattern}(?!\w)", text)]
    return whole or [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)][:1]


def places(entities: Iterable[Entity], text: str) -> dict[Entity, list[tuple[int, int]]]:
    """Where each entity stands, preferring places that are not inside a longer name."""
    found = {entity: occurrences(entity.text, text) for entity in entities}
    names = [
        span
        for entity, spans in found.items()
        if entity.type is not EntityType.REQUIREMENT
        for span in spans
    ]

    def is_free(span: tuple[int, int]) -> bool:
        return not any(
            span != (start, end) and start <= span[0] and span[1] <= end for start, end in names
        )

    return {
        entity: [span for span in spans if is_free(span)] or spans[:1]
        for entity, spans in found.items()
        if spans
    }
