"""The words of a text that carry its meaning, for telling whether two texts say the same."""

import re
from functools import lru_cache

from reqloom.text.names import singular
from reqloom.text.verbs import base_form

Words = frozenset[str]

_FILLERS = frozenset({
    "a", "an", "the", "any", "each", "every", "all", "its", "their", "of", "is", "are", "be",
    "been", "being", "has", "have", "shall", "must", "will", "s",
})  # fmt: skip
_WORD = re.compile(r"-?\d+(?:\.\d+)?|[^\W\d_]+|[<>=≤≥]")
_LETTER = re.compile(r"(?<=[^\W\d_] )A\b(?<!\. A)")


@lru_cache(maxsize=1 << 16)
def content_words(text: str) -> tuple[str, ...]:
    """In order, free of case, inflection and words that carry no meaning. "Tank A" keeps its A."""
    words = _WORD.findall(_LETTER.sub("ª", text).lower())
    return tuple(_plain(word) for word in words if word not in _FILLERS)


@lru_cache(maxsize=1 << 15)
def _plain(word: str) -> str:
    return singular(base_form(word))


@lru_cache(maxsize=1 << 16)
def bag(*texts: str) -> Words:
    return frozenset(word for text in texts for word in content_words(text))
