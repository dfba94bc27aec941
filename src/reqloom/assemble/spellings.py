"""Joins names that differ only in how a word is written: a slip, a clipped word, or initials."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from rapidfuzz.distance import OSA

from reqloom.assemble.link import Cluster
from reqloom.text.initials import abbreviates
from reqloom.text.names import Key
from reqloom.text.words import parts_of_speech

VAGUE = frozenset({"device", "module", "component", "subsystem", "unit"})
"""As last words, they say the same."""
_WIDEST = 3
"""The words that initials may stand for."""
_NEIGHBOURS = 20
"""Each name is held against no more than so many commoner ones."""


def respelt(clusters: Sequence[Cluster]) -> Iterator[tuple[Cluster, Cluster]]:
    """Each pair has the commoner first."""
    gaps: dict[tuple[Key, str, Key], list[tuple[Key, Cluster]]] = defaultdict(list)
    for cluster in sorted(clusters, key=lambda cluster: -len(cluster.mentions)):
        key = cluster.key
        for start, end in combinations(range(len(key) + 1), 2):
            if end - start <= _WIDEST:
                is_vague = start > 0 and key[start:] == key[-1:] and key[-1] in VAGUE
                letter = "" if is_vague else key[start][0]
                gaps[key[:start], letter, key[end:]].append((key[start:end], cluster))
    for (before, letter, after), found in gaps.items():
        for at, (words, cluster) in enumerate(found):
            for usual, commoner in found[: min(at, _NEIGHBOURS)]:
                if not letter or _is_respelt(usual, words, bool(before or after)):
                    yield commoner, cluster


def _is_respelt(usual: Key, other: Key, has_more_words: bool) -> bool:
    short, long = sorted((usual, other), key=lambda words: len("".join(words)))
    if len(short) > 1 or not "".join(usual + other).isalpha():
        return False
    if len(long) > 1:
        return has_more_words and _are_initials(short[0], long)
    return _is_slip(usual[0], other[0]) or _is_clipped(short[0], long[0])


def _are_initials(short: str, words: Key) -> bool:
    """Of "CHW pump" and "chilled water pump"."""
    letters = iter(short)
    has_each = len(short) <= len(words) + 1 and all(word[0] in letters for word in words)
    is_word = short in words or parts_of_speech(short)
    return has_each and not is_word and abbreviates(short.upper(), " ".join(words))


def _is_slip(usual: str, rare: str) -> bool:
    is_near = len(usual) > 5 and OSA.distance(usual, rare) == 1
    return is_near and bool(parts_of_speech(usual)) and not parts_of_speech(rare)


def _is_clipped(short: str, long: str) -> bool:
    """ "Admin" and "administrator"."""
    is_opening = long.startswith(short) and 3 <= len(short) <= len(long) - 4
    return is_opening and bool(parts_of_speech(long)) and not parts_of_speech(short)
