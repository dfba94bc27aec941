"""Sentences as the arrays that the encoder takes, the same in training and in use."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reqloom.extract.problem.syntax import Syntax, candidates

Integers = NDArray[np.int64]
Floats = NDArray[np.float32]

MAX_TOKENS = 256


@dataclass(frozen=True, slots=True)
class Sentence:
    parse: Any
    syntax: Syntax
    ids: Integers
    tags: Integers
    words: Integers
    """The first and last word of each span that could be an entity."""
    tokens: Integers
    """The first and last token of the same spans."""
    forms: Floats

    def spans(self) -> list[Any]:
        return [self.parse[first : last + 1] for first, last in self.words.tolist()]


def load_tokenizer(folder: Path) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer


def encode(parse: Any, tokenizer: Any) -> Sentence:
    """Spans that lie beyond `MAX_TOKENS` are left out."""
    encoding = tokenizer.encode(parse.text)
    offsets = np.array(encoding.offsets[1:-1], dtype=np.int64).reshape(-1, 2)
    starts = np.array([word.idx for word in parse], dtype=np.int64)
    ends = np.array([word.idx + len(word) for word in parse], dtype=np.int64)
    syntax = Syntax.of(parse)
    tags = np.zeros((len(encoding.ids), 3), dtype=np.int64)
    tags[1:-1] = syntax.tags[np.searchsorted(starts, offsets[:, 0], side="right") - 1]

    words = candidates(parse)
    first = np.searchsorted(offsets[:, 1], starts[words[:, 0]], side="right") + 1
    last = np.searchsorted(offsets[:, 0], ends[words[:, 1]], side="left")
    seen = (first <= last) & (ends[words[:, 1]] <= offsets[:, 1].max(initial=0))
    words, tokens = words[seen], np.stack([first, last], axis=1)[seen]
    ids = np.array(encoding.ids, dtype=np.int64)
    return Sentence(parse, syntax, ids, tags, words, tokens, syntax.forms(*words.T))


def padded(sentences: Sequence[Sentence]) -> dict[str, NDArray[Any]]:
    """One batch. Its spans count tokens from the start of the batch, row after row."""
    width = max(len(sentence.ids) for sentence in sentences)
    ids, mask = np.zeros((2, len(sentences), width), dtype=np.int64)
    tags = np.zeros((len(sentences), width, 3), dtype=np.int64)
    for row, sentence in enumerate(sentences):
        length = len(sentence.ids)
        ids[row, :length], tags[row, :length], mask[row, :length] = sentence.ids, sentence.tags, 1
    spans = np.concatenate([s.tokens + row * width for row, s in enumerate(sentences)])
    forms = np.concatenate([sentence.forms for sentence in sentences])
    return {"ids": ids, "tags": tags, "mask": mask, "spans": spans, "forms": forms}
