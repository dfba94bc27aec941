"""`reqloom lab words`: the table of word vectors from which the judges know what a name means."""

import io
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from spellchecker import SpellChecker

from reqloom.extract.problem.encoding import load_tokenizer
from reqloom.extract.problem.retrieval import Embedder, retriever_files
from reqloom.files import write_atomically
from reqloom.settings import Settings
from reqloom.text.names import singular
from reqloom.text.words import parts_of_speech

_WIDTH = 48
_LEVELS = 1.6
"""Steps in a standard deviation. So coarse a table compresses to three bits a number."""


def write_vectors(output: Path, settings: Settings) -> None:
    """Of the sentence encoder's own words, and of the dictionary's nouns."""
    model, tokenizer = retriever_files(settings)
    common = {word for word in load_tokenizer(tokenizer.parent).get_vocab() if word.isalpha()}
    nouns = {word for word in SpellChecker() if "NOUN" in parts_of_speech(word)}
    words = sorted({singular(word) for word in common | nouns if word.isascii() and len(word) > 1})
    embedder = Embedder(model, tokenizer)
    exact = np.stack([embedder.embed(word) for word in words])
    table = compact(exact, exact[[word in common and word in nouns for word in words]])
    packed = io.BytesIO()
    np.savez_compressed(packed, words=np.frombuffer(" ".join(words).encode(), "u1"), vectors=table)
    write_atomically(output, packed.getvalue())


def compact(vectors: NDArray[np.float32], typical: NDArray[np.float32]) -> NDArray[np.int8]:
    """Their directions along the axes on which the typical ones differ most, in whole numbers."""
    centre = typical.mean(axis=0)
    axes = np.linalg.svd(typical - centre, full_matrices=False).Vh[:_WIDTH]
    turned = (vectors - centre) @ axes.T
    scaled = turned * _LEVELS / np.sqrt((turned**2).mean(axis=1, keepdims=True))
    return np.asarray(scaled.round(), dtype=np.int8)
