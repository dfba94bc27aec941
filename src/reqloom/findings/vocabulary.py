"""The word lists of the checks, and the plain word matching that they share."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from reqloom.text.names import singular
from reqloom.text.verbs import base_form


@cache
def listed(name: str) -> frozenset[str]:
    table = tomllib.loads((files("reqloom.findings") / "vocabulary.toml").read_text("utf-8"))
    return frozenset(word.replace("_", " ") for word in table[name].split())


@lru_cache(maxsize=1 << 16)
def content_words(text: str) -> tuple[str, ...]:
    """In order, free of case, inflection and words that carry no meaning."""
    words = re.findall(r"-?\d+(?:\.\d+)?|[^\W\d_]+|[<>=≤≥]", text.lower())
    return tuple(singular(base_form(word)) for word in words if word not in listed("fillers"))
