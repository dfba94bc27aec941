"""Whether two phrases say the same: "update the firmware" and "every firmware update"."""

import re
from functools import lru_cache

from reqloom.text.names import name_key
from reqloom.text.verbs import base_form

Gist = frozenset[str]
"""The stems of a phrase's words, without those that only join them."""

_FUNCTION_WORDS = re.compile(
    r"be|have|do|of|to|for|and|or|at|by|with|into|all|any|each|every|this|that|these|those"
    r"|it|they|there|own|again|another|if|whether"
)
_ENDING = re.compile(r"(?<=...)(?:ication|ation|ion|ment|ing|ate|al|e|y)$")


@lru_cache(maxsize=1 << 16)
def gist(phrase: str) -> Gist:
    words = map(base_form, name_key(phrase)) if phrase else ()
    return frozenset(_ENDING.sub("", w) for w in words if not _FUNCTION_WORDS.fullmatch(w))


def overlap(one: Gist, other: Gist) -> float:
    """The share of the shorter one's stems that both have."""
    return len(one & other) / min(len(one), len(other)) if one and other else 0.0
