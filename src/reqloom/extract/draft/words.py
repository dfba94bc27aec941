"""A text's words and their base forms, on which the grammars and the alignment agree."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from reqloom.files import read_text
from reqloom.text.names import singular
from reqloom.text.verbs import base_form

_LISTS = tomllib.loads(read_text(Path(__file__).with_name("words.toml")))
FREE: frozenset[str] = frozenset(_LISTS["free"])
CUES: dict[str, list[str]] = _LISTS["cues"]
NUMBERS: dict[str, str] = _LISTS["numbers"]
SHORTEST_BASE = 3

WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+")
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z])")


@lru_cache(maxsize=1 << 16)
def forms(word: str) -> frozenset[str]:
    """The word in lower case, and each guess at its base. Two words match if they share one."""
    lower = word.lower()
    found = {lower, singular(lower), base_form(lower), NUMBERS.get(lower, lower)}
    for ending, replacements in _LISTS["endings"].items():
        if lower.endswith(ending) and not lower.endswith("ss"):
            stem = lower.removesuffix(ending)
            bases = [stem + replacement for replacement in replacements]
            if ending in ("ing", "ed") and stem[-2:-1] == stem[-1:]:
                bases.append(stem[:-1])
            found.update(base for base in bases if len(base) >= SHORTEST_BASE)
    return frozenset(found)


def content_words(name: str) -> list[str]:
    words = WORD.findall(HUMP.sub(" ", name))
    return [word for word in words if word.lower() not in FREE] or words


def vocabulary(text: str) -> frozenset[str]:
    words = {*WORD.findall(text), *WORD.findall(HUMP.sub(" ", text))}
    return frozenset(form for word in words for form in forms(word))
