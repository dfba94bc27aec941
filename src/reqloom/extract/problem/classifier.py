"""The trained model: how likely each span is each type of entity, and each pair each interaction.

A fine-tuned encoder and decision trees judge the spans. They err in different places, so their
mean is better than either.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from reqloom.errors import InputError
from reqloom.extract.problem.annotation import ENTITY_TYPES, INTERACTION_TYPES, Entity, Interaction
from reqloom.extract.problem.encoding import Floats, Sentence, encode, load_tokenizer, padded
from reqloom.extract.problem.features import pairs_of, span_rows
from reqloom.extract.problem.forest import Forest
from reqloom.extract.problem.records import DATA, read_json
from reqloom.extract.runtime import open_session, softmax
from reqloom.progress import task

SHIPPED = DATA / "model"
FORMAT = 1
BATCH = 16
FLOOR = 0.02
"""Less likely spans are forgotten at once."""


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    start: int
    end: int
    chances: Floats
    """That it is each of `ENTITY_TYPES`. What they lack of 1 is the chance that it is none."""


class Classifier:
    def __init__(self, folder: Path = SHIPPED) -> None:
        manifest = read_json(folder / "model.json")
        if not isinstance(manifest, dict) or manifest.get("problem_model") != FORMAT:
            hint = "Train it again with `reqloom lab problem train`."
            raise InputError(f"{folder} holds no problem model of format {FORMAT}", hint=hint)
        self._encoder = open_session(folder / "encoder.onnx")
        self._spans = Forest(folder / "spans.onnx")
        self._types = Forest(folder / "types.onnx")
        self._pairs = Forest(folder / "pairs.onnx")
        self._tokenizer = load_tokenizer(folder)
        self._directions = np.load(folder / "directions.npy")

    def candidates(self, parses: Sequence[Any]) -> list[list[Candidate]]:
        found: list[list[Candidate]] = []
        with task("Finding problem domains", len(parses)) as advance:
            for start in range(0, len(parses), BATCH):
                batch = [encode(parse, self._tokenizer) for parse in parses[start : start + BATCH]]
                found += self._judge(batch)
                advance(len(batch))
        return found

    def _encoded(self, sentence: Sentence) -> Floats:
        """Alone, because int8 rounding is scaled to a batch, and would let neighbours sway it."""
        if not len(sentence.words):
            return np.zeros((0, len(ENTITY_TYPES)), dtype=np.float32)
        return softmax(self._encoder.run(None, padded([sentence]))[0])[:, 1:]

    def _judge(self, sentences: Sequence[Sentence]) -> Iterator[list[Candidate]]:
        rows = [row for sentence in sentences for row in span_rows(sentence, self._directions)]
        by_trees = self._spans.probabilities(rows)[:, 1:] * self._types.probabilities(rows)
        bounds = np.cumsum([len(sentence.words) for sentence in sentences])[:-1]
        for sentence, share in zip(sentences, np.split(by_trees, bounds), strict=True):
            chances = (share + self._encoded(sentence)) / 2
            yield [
                Candidate(span.text, span.start_char, span.end_char, own)
                for span, own in zip(sentence.spans(), chances, strict=True)
                if own.sum() > FLOOR
            ]

    def interactions(self, parse: Any, entities: Sequence[Entity]) -> list[Interaction]:
        """The likeliest interaction of every pair, however unlikely."""
        pairs = pairs_of(parse, entities)
        chances = self._pairs.probabilities([pair.row for pair in pairs])[:, 1:]
        return [
            Interaction(
                INTERACTION_TYPES[own.argmax()], pair.first.text, pair.second.text, float(own.max())
            )
            for pair, own in zip(pairs, chances, strict=True)
        ]
