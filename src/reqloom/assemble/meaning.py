"""What words mean, as short vectors that lie close together for words that are used alike."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from reqloom.assemble.judges import WEIGHTS, Features
from reqloom.text.names import Key

Vector = NDArray[np.float64]

TABLE = WEIGHTS / "words.npz"
_CAUTION = 0.7
"""Smaller numbers are fitted more cautiously."""


@lru_cache(maxsize=1 << 14)
def meaning(words: Key) -> Vector:
    """Of length 1, or 0 if none of the words is known."""
    rows, vectors = _table()
    total = vectors[[rows[word] for word in words if word in rows]].sum(axis=0, dtype=float)
    return np.asarray(total / (np.linalg.norm(total) or 1))


def likeness(one: Key, other: Key) -> float:
    return round(float(meaning(one) @ meaning(other)), 3)


def as_features(label: str, words: Key) -> Features:
    return dict(zip(_labels(label), (_CAUTION * meaning(words)).tolist(), strict=True))


@cache
def _labels(label: str) -> Sequence[str]:
    return [f"{label}: {at}" for at in range(_table()[1].shape[1])]


@cache
def _table() -> tuple[dict[str, int], NDArray[np.int8]]:
    with np.load(TABLE) as stored:
        words = stored["words"].tobytes().decode().split()
        return {word: at for at, word in enumerate(words)}, stored["vectors"]
