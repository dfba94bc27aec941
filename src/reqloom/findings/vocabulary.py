"""The word lists of the checks, and the plain word matching that they share."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from reqloom.text.content import Words, content_words

_REVERSING = ("un", "de", "dis")


@cache
def listed(name: str) -> frozenset[str]:
    table = tomllib.loads((files("reqloom.findings") / "vocabulary.toml").read_text("utf-8"))
    return frozenset(word.replace("_", " ") for word in table[name].split())


@cache
def _pairs(name: str) -> frozenset[tuple[str, str]]:
    return frozenset(
        (first, second) for first, _, second in (e.partition(":") for e in listed(name))
    )


@cache
def _same() -> dict[str, str]:
    return dict(_pairs("same_words"))


@lru_cache(maxsize=1 << 16)
def meaning(*texts: str) -> Words:
    """Their content words, with one word for those that say the same."""
    return frozenset(_same().get(word, word) for text in texts for word in content_words(text))


def gist(words: str) -> Words:
    """Of a condition: "on receipt of a halt" is "when the operator sends a halt"."""
    said = meaning(words) - listed("openers")
    return said - listed("arrivals") or said


def nested(one: Words, other: Words) -> bool:
    return one <= other or other <= one


def are_opposite(one: Words, other: Words) -> bool:
    """They differ in just one word each, and those exclude each other: "on" and "off"."""
    ours, theirs = one - other, other - one
    if len(ours) != 1 or len(theirs) != 1:
        return False
    (first,), (second,) = ours, theirs
    return any(
        pair in _pairs("opposites") or pair[0] in (prefix + pair[1] for prefix in _REVERSING)
        for pair in ((first, second), (second, first))
    )
