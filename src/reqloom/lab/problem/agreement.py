"""How far two sets of annotations agree, beyond chance."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from reqloom.errors import InputError
from reqloom.extract.problem.annotation import Annotation, places

Judgements = Sequence[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Agreement:
    sentences: int
    entities: float | None
    """Cohen's kappa over the type of each word."""
    interactions: float | None
    """Cohen's kappa over each pair of the entities that both sets have."""


def agreement(first: Sequence[Annotation], second: Sequence[Annotation]) -> Agreement:
    others = {annotation.words: annotation for annotation in second}
    both = [(one, others[one.words]) for one in first if one.words in others]
    if not both:
        raise InputError("the two sets have no sentence in common")
    words = [pair for one, other in both for pair in zip(_types(one), _types(other), strict=True)]
    pairs = [pair for one, other in both for pair in _links(one, other)]
    return Agreement(len(both), kappa(words), kappa(pairs))


def kappa(judgements: Judgements) -> float | None:
    """None where it is undefined: nothing was judged, or both always said the same one thing."""
    first, second = Counter(a for a, _ in judgements), Counter(b for _, b in judgements)
    total = len(judgements)
    by_chance = sum(count * second[label] for label, count in first.items())
    agreed = total * sum(a == b for a, b in judgements)
    return (agreed - by_chance) / (total**2 - by_chance) if by_chance < total**2 else None


def _types(annotation: Annotation) -> Iterator[str]:
    """For each word, the type of the shortest entity that it is in."""
    found = places(annotation.entities, annotation.text)
    spans = [(end - start, start, end, e.type) for e, at in found.items() for start, end in at]
    for word in re.finditer(r"\w+", annotation.text):
        around = [span for span in spans if span[1] < word.end() and word.start() < span[2]]
        yield min(around)[3] if around else ""


def _links(one: Annotation, other: Annotation) -> Iterator[tuple[str, str]]:
    shared = {entity.text for entity in one.entities} & {entity.text for entity in other.entities}
    first, second = ({i.ends: str(i.type) for i in a.interactions} for a in (one, other))
    for ends in map(frozenset, combinations(shared, 2)):
        yield first.get(ends, ""), second.get(ends, "")
