"""Combines the annotations that several engines or models made of the same sentences."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from reqloom.extract.problem.annotation import Annotation, Entity, EntityType, Interaction, bare

HALF = 0.5


def vote(ballots: Sequence[Sequence[Annotation]], least: float | None = None) -> list[Annotation]:
    """Keep what the share `least` of the voters found. The earlier voter breaks a tie."""
    return [_sentence(opinions, least or HALF) for opinions in zip(*ballots, strict=True)]


def _sentence(opinions: Sequence[Annotation], least: float) -> Annotation:
    """ "The pump" and "pump" are votes for one entity."""
    named: dict[str, list[Entity]] = defaultdict(list)
    joined: dict[frozenset[str], list[Interaction]] = defaultdict(list)
    for opinion in opinions:
        for name, entity in {bare(e.text): e for e in reversed(opinion.entities)}.items():
            named[name].append(entity)
        for ends, one in {frozenset(map(bare, i.ends)): i for i in opinion.interactions}.items():
            joined[ends].append(one)

    entities = {
        name: Entity(_usual_type(votes), votes[0].text, len(votes) / len(opinions))
        for name, votes in named.items()
        if len(votes) / len(opinions) >= least
    }
    interactions = [
        Interaction(
            Counter(one.type for one in votes).most_common(1)[0][0],
            entities[bare(votes[0].first)].text,
            entities[bare(votes[0].second)].text,
            len(votes) / len(opinions),
        )
        for ends, votes in joined.items()
        if len(votes) / len(opinions) >= least and ends <= entities.keys()
    ]
    in_order = sorted(entities.values(), key=lambda entity: opinions[0].text.find(entity.text))
    return replace(opinions[0], entities=tuple(in_order), interactions=tuple(interactions))


def _usual_type(votes: Sequence[Entity]) -> EntityType:
    return Counter(entity.type for entity in votes).most_common(1)[0][0]
