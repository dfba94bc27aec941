"""From the chances of spans to the entities of each sentence, judging a document as a whole."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reqloom.extract.problem.annotation import ENTITY_TYPES, Entity, EntityType, bare
from reqloom.extract.problem.classifier import Candidate
from reqloom.extract.problem.encoding import Floats

ENTITY_THRESHOLD = 0.22
"""Low, because a name's chance is spread over six types and several boundaries."""
INTERACTION_THRESHOLD = 0.35
AGREEMENT = 0.7
"""How much of a span's type is decided by all the spans of that name."""
RECURRENT = 4
RECURRENCE = 1.6
"""A name that a document says `RECURRENT` times or more is this much likelier to be an entity."""


def decide(
    document: Sequence[Sequence[Candidate]], threshold: float | None = None
) -> list[tuple[Entity, ...]]:
    return [_entities(found, threshold or ENTITY_THRESHOLD) for found in _agreed(document)]


def _agreed(document: Sequence[Sequence[Candidate]]) -> list[list[Candidate]]:
    totals: dict[str, Floats] = defaultdict(lambda: np.zeros(len(ENTITY_TYPES), dtype=np.float32))
    mentions: dict[str, set[tuple[int, int]]] = defaultdict(set)
    for index, candidates in enumerate(document):
        for candidate in candidates:
            totals[bare(candidate.text)] += candidate.chances
            mentions[bare(candidate.text)].add((index, candidate.end))

    def agreed(candidate: Candidate) -> Candidate:
        total, own = totals[bare(candidate.text)], candidate.chances
        if len(mentions[bare(candidate.text)]) >= RECURRENT:
            own = own * min(RECURRENCE, 1 / own.sum())
        usual = total * own.sum() / total.sum()
        return replace(candidate, chances=AGREEMENT * usual + (1 - AGREEMENT) * own)

    return [[agreed(candidate) for candidate in candidates] for candidates in document]


def _entities(candidates: Sequence[Candidate], least: float) -> tuple[Entity, ...]:
    """The likeliest spans that do not overlap, though a requirement may have names inside it."""
    kept: list[tuple[Candidate, Entity]] = []
    for candidate in sorted(candidates, key=lambda candidate: -candidate.chances.max()):
        score = float(candidate.chances.max())
        entity = Entity(ENTITY_TYPES[candidate.chances.argmax()], candidate.text, score)
        if score >= least and not any(_clash((candidate, entity), other) for other in kept):
            kept.append((candidate, entity))
    return tuple(entity for _, entity in sorted(kept, key=lambda item: item[0].start))


def _clash(one: tuple[Candidate, Entity], other: tuple[Candidate, Entity]) -> bool:
    (span, entity), (other_span, other_entity) = one, other
    overlap = span.start < other_span.end and other_span.start < span.end
    alike = (entity.type is EntityType.REQUIREMENT) == (other_entity.type is EntityType.REQUIREMENT)
    return span.text == other_span.text or (overlap and alike)
