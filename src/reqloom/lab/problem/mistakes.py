"""The paper's taxonomy of errors, applied by rule rather than by reviewers."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from reqloom.extract.problem.annotation import Annotation, Entity, Interaction, occurrences


class Kind(StrEnum):
    TYPE = "type"
    CONTAINS_GOLD = "contains gold"
    CONTAINED_BY_GOLD = "contained by gold"
    OVERLAPS_GOLD = "overlaps gold"
    COMPLETE = "complete error"
    OMITTED = "omitted"


ENTITY_KINDS = tuple(Kind)
INTERACTION_KINDS = (Kind.TYPE, Kind.COMPLETE, Kind.OMITTED)


@dataclass(frozen=True, slots=True)
class Mistake:
    kind: Kind
    gold: str
    predicted: str


def entity_mistakes(gold: Annotation, predicted: Annotation) -> Iterator[Mistake]:
    """One for each wrong prediction, and one for each gold entity that no prediction came near."""
    wanted = {(entity.type, entity.text): entity for entity in gold.entities}
    found = {(entity.type, entity.text): entity for entity in predicted.entities}
    missing = [entity for key, entity in wanted.items() if key not in found]
    approached = set()
    for entity in (entity for key, entity in found.items() if key not in wanted):
        near = [
            (kind, other) for other in gold.entities if (kind := _miss(entity, other, gold.text))
        ]
        near.sort(
            key=lambda n: (n[0] is not Kind.TYPE, n[1] not in missing, n[1].type != entity.type)
        )
        kind, other = near[0] if near else (Kind.COMPLETE, None)
        approached.add(other)
        yield Mistake(kind, _shown(other) if other else "", _shown(entity))
    yield from (Mistake(Kind.OMITTED, _shown(e), "") for e in missing if e not in approached)


def interaction_mistakes(gold: Annotation, predicted: Annotation) -> Iterator[Mistake]:
    wanted = {(one.type, one.ends): one for one in gold.interactions}
    found = {(one.type, one.ends): one for one in predicted.interactions}
    by_ends = {one.ends: one for one in gold.interactions}
    for one in (one for key, one in found.items() if key not in wanted):
        other = by_ends.get(one.ends)
        yield Mistake(
            Kind.TYPE if other else Kind.COMPLETE, _shown(other) if other else "", _shown(one)
        )
    joined = {ends for _, ends in found}
    yield from (
        Mistake(Kind.OMITTED, _shown(i), "") for i in wanted.values() if i.ends not in joined
    )


def _miss(predicted: Entity, gold: Entity, text: str) -> Kind | None:
    if predicted.text == gold.text:
        return Kind.TYPE
    for start, end in occurrences(predicted.text, text):
        for gold_start, gold_end in occurrences(gold.text, text):
            if start <= gold_start and gold_end <= end:
                return Kind.CONTAINS_GOLD
            if gold_start <= start and end <= gold_end:
                return Kind.CONTAINED_BY_GOLD
            if start < gold_end and gold_start < end:
                return Kind.OVERLAPS_GOLD
    return None


def _shown(item: Entity | Interaction) -> str:
    words = item.text if isinstance(item, Entity) else f"{item.first} — {item.second}"
    return f"{item.type}: {words}"
