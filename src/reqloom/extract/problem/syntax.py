"""What a dependency parse says of words and spans. Unlike names, it carries over to new systems."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

# The classifier's weights depend on the order of these. The first of each stands for any other.
CASES = ("other", "lower", "capital", "upper")
PARTS = ("X", "NOUN", "PROPN", "VERB", "AUX", "ADJ", "DET", "ADP", "PART", "PRON", "CCONJ", "PUNCT")
ROLES = (
    "dep", "nsubj", "nsubjpass", "dobj", "pobj", "conj", "appos", "compound", "amod", "det",
    "ROOT", "xcomp", "advcl", "acl", "relcl", "ccomp", "pcomp", "prep", "aux", "cc",
)  # fmt: skip
WIDTHS = (1, 2, 3, 4, 5, 7, 10, 15)
NOMINAL = ("NOUN", "PROPN", "NUM", "X")

TAGS = len(CASES) + len(PARTS) + len(ROLES)
FORMS = 3 * len(PARTS) + len(ROLES) + len(WIDTHS) + 12


@dataclass(frozen=True, slots=True)
class Syntax:
    """Arrays with one entry for each word."""

    cases: NDArray[np.int64]
    parts: NDArray[np.int64]
    roles: NDArray[np.int64]
    heads: NDArray[np.int64]
    edges: NDArray[np.int64]
    """The first and last word of what depends on it."""
    chunks: NDArray[np.int64]
    """The first and last word of its noun phrase, or -1."""

    @classmethod
    def of(cls, parse: Any) -> Self:
        chunks = np.full((len(parse), 2), -1)
        for chunk in parse.noun_chunks:
            chunks[chunk.start : chunk.end] = chunk.start, chunk.end - 1
        rows = [
            (
                _case(word.text),
                PARTS.index(word.pos_) if word.pos_ in PARTS else 0,
                ROLES.index(word.dep_) if word.dep_ in ROLES else 0,
                word.head.i,
                word.left_edge.i,
                word.right_edge.i,
            )
            for word in parse
        ]
        table = np.array(rows, dtype=np.int64).reshape(-1, 6)
        return cls(table[:, 0], table[:, 1], table[:, 2], table[:, 3], table[:, 4:], chunks)

    @property
    def tags(self) -> NDArray[np.int64]:
        """Each word's case, part of speech and role, as numbers below `TAGS`."""
        parts, roles = self.parts + len(CASES), self.roles + len(CASES) + len(PARTS)
        return np.stack([self.cases, parts, roles], axis=1)

    def forms(self, first: NDArray[Any], last: NDArray[Any]) -> NDArray[np.float32]:
        """For each span of words: its outline, its head, and whether it is a whole phrase."""
        if not len(first):
            return np.zeros((0, FORMS), dtype=np.float32)
        words = np.arange(len(self.heads))
        inside = (words >= first[:, None]) & (words <= last[:, None])
        hangs_outside = (self.heads < first[:, None]) | (self.heads > last[:, None])
        roots = inside & (hangs_outside | (self.heads == words))
        root = roots.argmax(axis=1)
        opens, closes = self.chunks[first, 0] == first, self.chunks[last, 1] == last
        one_chunk = self.chunks[first, 1] == last
        after_article = (first > 0) & (self.parts[first - 1] == PARTS.index("DET"))
        single = roots.sum(axis=1) == 1
        flags = [
            opens,
            closes,
            opens & closes,
            opens & one_chunk,
            after_article,
            after_article & one_chunk,
            one_chunk,
            single,
            single & (self.edges[root, 0] == first),
            single & (self.edges[root, 1] == last),
            (inside & (self.parts == PARTS.index("CCONJ"))).any(axis=1),
            (inside & (self.parts == PARTS.index("ADP"))).any(axis=1),
        ]
        columns = [
            *(np.eye(len(PARTS))[self.parts[at]] for at in (first, last, root)),
            np.eye(len(ROLES))[self.roles[root]],
            np.eye(len(WIDTHS))[np.searchsorted(WIDTHS, last - first + 1, side="right") - 1],
            np.stack(flags, axis=1),
        ]
        return np.concatenate(columns, axis=1, dtype=np.float32)


def _case(word: str) -> int:
    return 3 if word.isupper() else 2 if word[:1].isupper() else int(word.islower())


@cache
def load_parser(model: Path) -> Any:
    import spacy

    return spacy.load(model, exclude=["ner", "lemmatizer", "senter"])


def candidates(parse: Any) -> NDArray[np.int64]:
    """The first and last word of every span that is shaped like a name or a purpose."""
    lasts = [word.i for word in parse if _may_close(word)]
    spans = [
        (word.i, last)
        for word in parse
        if _may_open(word)
        for last in lasts[bisect_left(lasts, word.i) : bisect_left(lasts, word.i + _reach(word))]
    ]
    return np.array(spans, dtype=np.int64).reshape(-1, 2)


def _may_open(word: Any) -> bool:
    if word.is_punct or word.is_space or (word.i and word.nbor(-1).text_with_ws == "-"):
        return False
    return word.pos_ in (*NOMINAL, "DET", "VERB", "ADJ") or word.lower_ == "to"


def _may_close(word: Any) -> bool:
    """A name may end inside a compound, as in "the Acme Gateway operator"."""
    if word.is_space or (word.is_punct and word.text != ")"):
        return False
    if word.i + 1 == len(word.doc) or word.nbor().text in ".,":
        return True
    is_hyphenated = word.dep_ == "compound" and word.nbor().text == "-"
    return (word.pos_ in NOMINAL or word.text == ")") and not is_hyphenated


def _reach(word: Any) -> int:
    return 18 if word.pos_ in ("VERB", "PART") else 9
