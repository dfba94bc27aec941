"""Joins two names of which one has a word or two more: "gateway" and "gateway device"."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from reqloom.assemble.judges import SHOWN, Features, Judges, Question
from reqloom.assemble.link import Cluster, by_spot
from reqloom.assemble.mentions import roles_of, spot
from reqloom.model.frames import IsSame, Reading
from reqloom.text.initials import is_abbreviation
from reqloom.text.names import GENERIC_ENDINGS, Key, name_key
from reqloom.text.words import can_be_adjective, is_participle

_POINTING = frozenset(
    "specified given selected requested respective particular appropriate corresponding same such"
    " said aforementioned entire whole overall individual own new current existing relevant".split()
)
"""Words that, like an article, say which one is meant, and not what kind it is."""
_CONTRASTING = frozenset({"non", "not", "no", "sub", "other", "first", "second", "third"})


@dataclass(frozen=True)
class Pair:
    short: Cluster
    long: Cluster
    extra: Key
    """The words that the longer has more."""
    ending: bool
    """They follow the shorter name."""


def shortened(
    clusters: Sequence[Cluster], readings: Sequence[Reading], judges: Judges
) -> list[Cluster]:
    """No two are joined that a sentence relates, or that are two kinds of one thing."""
    apart = related(clusters, readings)
    pairs = list(_pairs(clusters))
    rivals: dict[tuple[Cluster, bool], list[int]] = defaultdict(list)
    for pair in pairs:
        if not _points(pair):
            rivals[pair.short, pair.ending].append(len(pair.long.mentions))
    leads = Counter(cluster.key[0] for cluster in clusters if len(cluster.key) > 1)
    into: dict[Cluster, Cluster] = {}
    for pair in pairs:
        if frozenset((pair.short, pair.long)) in apart or pair.long in into:
            continue
        others = rivals[pair.short, pair.ending]
        features = _features(pair, others, leads)
        chance = judges.chance(Question.SAME, features, pair.short.name, pair.long.name)
        if _points(pair) or _has_generic_ending(pair):
            into[pair.long] = pair.short
        elif _is_definite(pair, others) or (chance >= SHOWN and _dominates(pair, others)):
            into[pair.long] = pair.short
    return _joined(clusters, into)


def related(clusters: Sequence[Cluster], readings: Sequence[Reading]) -> set[frozenset[Cluster]]:
    """The pairs that have roles in one frame, and so are two."""
    at = by_spot(clusters)
    frames = (f for reading in readings for f in reading.frames if not isinstance(f, IsSame))
    casts = ({at[spot(name)] for _, name in roles_of(f) if spot(name) in at} for f in frames)
    return {frozenset(pair) for cast in casts for pair in combinations(cast, 2)}


def _pairs(clusters: Sequence[Cluster]) -> Iterator[Pair]:
    known = {key: c for c in clusters for key in (*(m.key for m in c.mentions), c.key)}
    for long in clusters:
        for key in dict.fromkeys((long.key, name_key(long.mentions[0].words))):
            cuts = [(key[:-1], key[-1:], True)]
            cuts += ((key[at:], key[:at], False) for at in range(1, len(key)))
            for rest, extra, ending in cuts:
                short = known.get(rest, long)
                if short is not long and _may_be_dropped(extra) and not _is_users(short, long):
                    yield Pair(short, long, extra, ending)


def _may_be_dropped(words: Key) -> bool:
    """A number or a letter tells Motor 1 from Motor 2."""
    return all(len(word) > 1 and word.isalpha() and word not in _CONTRASTING for word in words)


def _is_users(short: Cluster, long: Cluster) -> bool:
    """The user's glossary has both."""
    return all(cluster.term and cluster.term.kind for cluster in (short, long))


def _points(pair: Pair) -> bool:
    return not pair.ending and _POINTING.issuperset(pair.extra) and not pair.long.term


def _has_generic_ending(pair: Pair) -> bool:
    """ "The HS application" is HS. An alarm system is no alarm."""
    is_proper = is_abbreviation(pair.short.mentions[0].words) and pair.short.is_thing
    return pair.ending and pair.extra[0] in GENERIC_ENDINGS and is_proper


def _is_definite(pair: Pair, rivals: Sequence[int]) -> bool:
    """ "The pump" is the only kind of pump that the text has."""
    is_definite = all(mention.determiner == "the" for mention in pair.short.mentions)
    alike = pair.short.is_thing == pair.long.is_thing
    return is_definite and alike and len(rivals) == 1 and not pair.ending


def _dominates(pair: Pair, rivals: Sequence[int]) -> bool:
    return pair.ending or 2 * len(pair.long.mentions) > sum(rivals) or is_participle(pair.extra[0])


def _features(pair: Pair, rivals: Sequence[int], leads: Counter[str]) -> Features:
    short, long, word = pair.short, pair.long, pair.extra[0]
    found: Features = {
        "generic": word in GENERIC_ENDINGS,
        "rivals": math.log1p(len(rivals)),
        "share": len(long.mentions) / max(sum(rivals), 1),
        "short mentions": math.log(len(short.mentions)),
        "long mentions": math.log(len(long.mentions)),
        "short words": len(short.key) > 1,
        "definite": sum(m.determiner == "the" for m in short.mentions) / len(short.mentions),
        "things": short.is_thing and long.is_thing,
        "unlike": short.is_thing != long.is_thing,
        "adjective": can_be_adjective(word),
        "participle": is_participle(word),
        "brand": math.log1p(leads[word]) * (not long.name.split()[0].istitle()),
        "productive": math.log1p(leads[word]),
        "capitalised": all(m.capitalised for m in long.mentions),
        "defined": bool(long.term),
        "itself": 1.0,
    }
    side = "ending" if pair.ending else "opening"
    return {f"{side} {name}": float(value) for name, value in found.items()}


def _joined(clusters: Sequence[Cluster], into: dict[Cluster, Cluster]) -> list[Cluster]:
    groups: dict[Cluster, list[Cluster]] = defaultdict(list)
    for cluster in clusters:
        root, passed = cluster, set()
        while root in into and root not in passed:
            passed.add(root)
            root = into[root]
        groups[root].append(cluster)
    best = ((max(group, key=_merit), group) for group in groups.values())
    return [named.joined(c for c in group if c is not named) for named, group in best]


def _merit(cluster: Cluster) -> tuple[bool, ...] | tuple[float, ...]:
    """The user's name, or else the fullest that is in real use."""
    is_plain = cluster.key[0] not in _POINTING and not is_participle(cluster.key[0])
    fullness = len(cluster.mentions) * (6 if len(cluster.key) > 1 else 1)
    return bool(cluster.term and cluster.term.kind), is_plain, fullness, len(cluster.key)
