"""What is to be learnt from each annotated sentence, and how much it counts."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from reqloom.extract.problem.annotation import ENTITY_TYPES, INTERACTION_TYPES, Annotation, places
from reqloom.extract.problem.encoding import Integers, Sentence
from reqloom.extract.problem.features import Pair

TYPICAL_DOCUMENT = 130
EMPTY_SENTENCE = 0.3
"""Annotators often pass over a sentence that does name entities, so its silence counts less."""


def span_classes(annotation: Annotation, sentence: Sentence) -> Integers:
    """For each of the sentence's spans: 0 for no entity, or 1 more than its type's index."""
    classes = {
        (span.start, span.end - 1): 1 + ENTITY_TYPES.index(entity.type)
        for entity, found in places(annotation.entities, annotation.text).items()
        for place in found
        if (span := sentence.parse.char_span(*place, alignment_mode="expand"))
    }
    return np.array([classes.get(tuple(w), 0) for w in sentence.words.tolist()], dtype=np.int64)


def pair_classes(annotation: Annotation, pairs: Sequence[Pair]) -> list[int]:
    joined = {i.ends: 1 + INTERACTION_TYPES.index(i.type) for i in annotation.interactions}
    return [joined.get(frozenset((pair.first.text, pair.second.text)), 0) for pair in pairs]


def weights(annotations: Sequence[Annotation], balance: float) -> list[float]:
    """From 0 to 1, so that no one document's habits prevail."""
    sizes = Counter(annotation.system for annotation in annotations)
    shares = {name: min(1, TYPICAL_DOCUMENT / size) if name else 1 for name, size in sizes.items()}
    return [
        (shares[annotation.system] * (1 if annotation.entities else EMPTY_SENTENCE)) ** balance
        for annotation in annotations
    ]
