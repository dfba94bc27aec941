"""Pairs of names of which one has a few words more, and what speaks for their being one."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

from reqloom.assemble.judges import Features
from reqloom.assemble.link import Cluster
from reqloom.assemble.meaning import as_features, likeness
from reqloom.assemble.spellings import VAGUE
from reqloom.assemble.survey import Survey
from reqloom.model.frames import Deed
from reqloom.text.initials import is_abbreviation
from reqloom.text.names import GENERIC_ENDINGS, Key
from reqloom.text.words import can_be_adjective, is_participle, parts_of_speech

_CONTRASTING = frozenset(
    {"non", "not", "no", "sub", "other", "first", "second", "third"}
    | {"min", "max", "minimum", "maximum"}
)
_JOINING = frozenset({"and", "or", "as", "to", "of", "for", "from", "with"})
_WIDEST = 3
"""The words that one may have more."""


class Shape(StrEnum):
    BRAND = "brand"  # "gateway" and "XR gateway", in the XR system
    OPENING = "opening"  # "gateway" and "home gateway"
    ENDING = "ending"  # "gateway" and "gateway device"
    MIDDLE = "middle"  # "home server" and "home web server"


@dataclass(frozen=True)
class Pair:
    short: Cluster
    long: Cluster
    shape: Shape
    extra: Key
    """The words that the longer has more."""


def unbranded(key: Key, brands: frozenset[str]) -> Key:
    return next((key[at:] for at in range(1, len(key)) if "".join(key[:at]) in brands), key)


def contrasts(word: str) -> bool:
    return word in _CONTRASTING or (word.startswith(("un", "non")) and word.endswith(("ed", "ble")))


def pairs(clusters: Sequence[Cluster], brands: frozenset[str]) -> list[Pair]:
    """Each two once, by the names that differ least."""
    known = {unbranded(key, brands): c for c in reversed(clusters) for key in c.keys}
    known |= {key: cluster for cluster in clusters for key in cluster.keys}
    known.pop(("system",), None)
    found = [
        Pair(known[rest], long, shape, extra)
        for long in clusters
        for key in long.keys
        for rest, shape, extra in _cuts(unbranded(key, brands))
        if known.get(rest, long) is not long
    ]
    found.sort(key=lambda pair: -len(pair.extra))
    return list({frozenset((pair.short, pair.long)): pair for pair in found}.values())


def _cuts(key: Key) -> Iterator[tuple[Key, Shape, Key]]:
    yield key, Shape.BRAND, ()
    for start, end in combinations(range(len(key) + 1), 2):
        shape = Shape.ENDING if end == len(key) else Shape.MIDDLE if start else Shape.OPENING
        cut = key[start:end]
        is_few = len(cut) <= (1 if shape is Shape.ENDING else _WIDEST)
        if is_few and all(map(_may_be_cut, cut)):
            yield key[:start] + key[end:], shape, cut


def _may_be_cut(word: str) -> bool:
    """A number or a letter tells Motor 1 from Motor 2."""
    return len(word) > 1 and word.isalpha() and not contrasts(word) and word not in _JOINING


class Comparisons:
    def __init__(self, found: Sequence[Pair], survey: Survey) -> None:
        self._survey = survey
        self._rivals: dict[tuple[Cluster, Shape], Counter[str]] = defaultdict(Counter)
        for pair in (pair for pair in found if pair.extra):
            self._rivals[pair.short, pair.shape][pair.extra[-1]] += len(pair.long.mentions)
        clusters = dict.fromkeys(c for pair in found for c in (pair.short, pair.long))
        self._habits = {cluster: _habits(cluster) for cluster in clusters}
        self._uses = Counter(word for cluster in clusters for word in cluster.key)

    def rivals(self, pair: Pair) -> Counter[str]:
        """The words that stand at the same side of the shorter name in longer ones, how often."""
        return self._rivals[pair.short, pair.shape]

    def of(self, pair: Pair) -> Features:
        side = Shape.ENDING if pair.shape is Shape.ENDING else Shape.OPENING
        found = self._wording(pair) | self._use(pair) | {pair.shape.value: 1}
        found |= {f"{side} with: {word}": 1 for word in pair.extra}
        found |= as_features(f"{side} meaning", pair.extra)
        return {name: float(value) for name, value in found.items() if value}

    def _wording(self, pair: Pair) -> Features:
        short, long, extra = pair.short, pair.long, pair.extra
        return {
            "generic": set(extra) <= GENERIC_ENDINGS | VAGUE,
            "adjective": all(map(can_be_adjective, extra)),
            "participle": is_participle(extra[0]),
            "unknown word": not all(map(parts_of_speech, extra)),
            "productive": math.log1p(self._uses[extra[0]]),
            "extra words": len(extra),
            "short words": min(len(short.key), 3),
            "alike": likeness(short.key, extra),
            "short abbreviation": is_abbreviation(short.name),
            "short capitalised": short.share(lambda mention: mention.capitalised),
            "long capitalised": long.share(lambda mention: mention.capitalised),
            "short defined": bool(short.term),
            "long defined": bool(long.term),
            "long heading": self._survey.is_heading(long),
        }

    def _use(self, pair: Pair) -> Features:
        short, long, rivals = pair.short, pair.long, self.rivals(pair)
        counts, theirs = (len(short.mentions), len(long.mentions)), self._habits[long]
        first = [self._survey.position(cluster.mentions[0]) for cluster in (short, long)]
        return {
            "rivals": math.log1p(len(rivals)),
            "share": counts[1] / rivals.total(),
            "short mentions": math.log(counts[0]),
            "long mentions": math.log(counts[1]),
            "long commoner": counts[1] / sum(counts),
            "long first": first[1] < first[0],
            "short definite": short.share(lambda mention: mention.determiner == "the"),
            "long definite": long.share(lambda mention: mention.determiner == "the"),
            "short of many": short.share(lambda mention: mention.is_one_of_many),
            "long listed": long.share(lambda mention: mention.is_listed),
            "things": short.is_thing and long.is_thing,
            "actors": short.is_actor and long.is_actor,
            **{name: _overlap(own, theirs[name]) for name, own in self._habits[short].items()},
        }


def _habits(cluster: Cluster) -> dict[str, Counter[Hashable]]:
    mentions = cluster.mentions
    deeds = ((role, f) for m in mentions for role, f in m.parts if isinstance(f, Deed))
    used: dict[str, Iterable[Hashable]] = {
        "same sorts": (mention.name.sort for mention in mentions),
        "same roles": cluster.roles.elements(),
        "same deeds": ((role, deed.verb.lower()[:4]) for role, deed in deeds),
        "same passages": (mention.passage.key for mention in mentions),
        "same sections": (mention.passage.place.headings for mention in mentions),
    }
    return {name: Counter(uses) for name, uses in used.items()}


def _overlap(one: Counter[Hashable], other: Counter[Hashable]) -> float:
    """How much of the rarer one's habits the other has too."""
    return (one & other).total() / max(min(one.total(), other.total()), 1)
