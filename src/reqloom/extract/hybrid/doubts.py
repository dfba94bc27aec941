"""Chooses the sentences that are worth the language model's time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from reqloom.extract.encoder.scheme import Passage
from reqloom.extract.hybrid.prompt import as_shown
from reqloom.extract.sentences import Sentence, Words
from reqloom.model.frames import Reading

SHARE, FEWEST = 0.2, 10
"""So many sentences are asked about at most: the share, or the number if that is more."""
SURE = 0.7
UNEXPLAINED = 0.3
"""The confidence in finding nothing in a binding sentence. Some are only about the project."""
LONGEST = 80
"""In words. The grammar and the reply grow with a sentence's length."""

_BINDS = re.compile(r"(?i)\b(?:shall|must)\b")


@dataclass(frozen=True, slots=True)
class Doubt:
    sentence: Sentence
    reading: Reading
    number: int
    """The reading's place among all."""

    @property
    def passage(self) -> Passage:
        return as_shown(self.sentence.passage)

    @property
    def confidence(self) -> float:
        passage, read = self.sentence.passage, self.reading.evidence.confidence
        binds = _BINDS.search(f"{passage.lead} {passage.sentence}")
        is_explained = self.reading.frames or passage.sentence.endswith(":")
        return min(read, UNEXPLAINED) if binds and not is_explained else read


def doubts(sentences: Sequence[Sentence], readings: Sequence[Reading]) -> list[Doubt]:
    """The least sure, in the order of the text."""
    places = {sentence.own: sentence for sentence in sentences}
    read = (
        Doubt(sentence, reading, number)
        for number, reading in enumerate(readings)
        if (sentence := places.get(_words(reading)))
    )
    unsure = [d for d in read if d.confidence < SURE and len(d.reading.text.split()) <= LONGEST]
    unsure.sort(key=lambda doubt: doubt.confidence)
    most = max(FEWEST, round(SHARE * len(sentences)))
    return sorted(unsure[:most], key=lambda doubt: doubt.number)


def _words(reading: Reading) -> Words:
    return Words(reading.evidence.requirement, reading.evidence.start, reading.text)
