"""Joins two names of which one has a word or two more: "gateway" and "gateway device"."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from reqloom.assemble.judges import Features, Judges, Question
from reqloom.assemble.link import Cluster, by_spot
from reqloom.assemble.mentions import roles_of, spot
from reqloom.assemble.survey import Survey
from reqloom.model.frames import IsSame, Reading, Sort
from reqloom.text.initials import is_abbreviation
from reqloom.text.names import GENERIC_ENDINGS, Key, stem
from reqloom.text.words import can_be_adjective, is_participle

Related = Counter[frozenset[Key]]
"""How many frames give two names a role each, and so show them to be two things."""

_LIKELY = 0.5
_VAGUE = frozenset({"device", "module", "component", "subsystem", "unit"})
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
    clusters: Sequence[Cluster], system: Cluster | None, survey: Survey, judges: Judges
) -> list[Cluster]:
    """No two are joined that a sentence relates, or that are two kinds of one thing."""
    apart, brands = related(clusters, survey.readings), brands_of(system)
    pairs = [
        p
        for p in _pairs(clusters, brands)
        if not are_two(p.short, p.long, apart) and not _narrows_denial(p)
    ]
    into = {pair.long: pair.short for pair in pairs if not pair.extra}
    rivals = _rivals(_pairs([cluster for cluster in clusters if cluster not in into], brands))
    leads = Counter(cluster.key[0] for cluster in clusters if len(cluster.key) > 1)
    for pair in (pair for pair in pairs if pair.extra and pair.long not in into):
        others = rivals[pair.short, pair.ending]
        features = _features(pair, others, leads)
        chance = judges.chance(Question.SAME, features, pair.short.name, pair.long.name)
        is_likely = chance >= _LIKELY or _is_described(pair, others)
        is_alike = pair.short.is_thing == pair.long.is_thing or not pair.ending
        is_judged = not survey.is_short and is_alike and is_likely and _dominates(pair, others)
        if is_judged or _has_generic_ending(pair) or _refers_back(pair, others, survey):
            into[pair.long] = pair.short
    return _joined(clusters, into, brands, survey)


def brands_of(system: Cluster | None) -> frozenset[str]:
    """The system's names, as they open those of its parts: "the XR gateway" is the gateway."""
    return frozenset(map(stem, system.keys if system else ())) - GENERIC_ENDINGS


def related(clusters: Sequence[Cluster], readings: Sequence[Reading]) -> Related:
    at = by_spot(clusters)
    frames = (f for reading in readings for f in reading.frames if not isinstance(f, IsSame))
    casts = ({at[spot(n)].key for _, n in roles_of(f) if spot(n) in at} for f in frames)
    return Counter(frozenset(pair) for cast in casts for pair in combinations(cast, 2))


def are_two(one: Cluster, other: Cluster, apart: Related) -> bool:
    """Among very many mentions, a single frame that relates them is likely misread."""
    rarer = min(len(one.mentions), len(other.mentions))
    return apart[frozenset((one.key, other.key))] > rarer // 8


def _pairs(clusters: Sequence[Cluster], brands: frozenset[str]) -> Iterator[Pair]:
    """Those that differ least come first. Where only a brand differs, there is no extra word."""
    known = {unbranded(key, brands): c for c in reversed(clusters) for key in c.keys}
    known |= {key: cluster for cluster in clusters for key in cluster.keys}
    known.pop(("system",), None)
    for long in clusters:
        for key in (unbranded(key, brands) for key in long.keys):
            cuts = [(key, key[:0], False), (key[:-1], key[-1:], True)]
            cuts += ((key[at:], key[:at], False) for at in range(1, len(key)))
            for rest, extra, ending in cuts:
                short = known.get(rest, long)
                if short is not long and _may_be_dropped(extra) and not (short.kind and long.kind):
                    yield Pair(short, long, extra, ending)


def unbranded(key: Key, brands: frozenset[str]) -> Key:
    return next((key[at:] for at in range(1, len(key)) if "".join(key[:at]) in brands), key)


def _rivals(pairs: Iterable[Pair]) -> dict[tuple[Cluster, bool], Counter[str]]:
    """For a name and a side of it: the words that stand next to it in longer names, how often."""
    rivals: dict[tuple[Cluster, bool], Counter[str]] = defaultdict(Counter)
    for pair in dict.fromkeys(pair for pair in pairs if pair.extra):
        rivals[pair.short, pair.ending][pair.extra[-1]] += len(pair.long.mentions)
    return rivals


def _may_be_dropped(words: Key) -> bool:
    """A number or a letter tells Motor 1 from Motor 2."""
    return all(len(word) > 1 and word.isalpha() and not contrasts(word) for word in words)


def contrasts(word: str) -> bool:
    return word in _CONTRASTING or (word.startswith(("un", "non")) and word.endswith(("ed", "ble")))


def _narrows_denial(pair: Pair) -> bool:
    """What is forbidden to a blocked user is not forbidden to a user."""
    is_denied = any(mention.is_denied for mention in pair.long.mentions)
    return is_denied and bool(pair.extra) and not pair.ending and not pair.long.term


def _has_generic_ending(pair: Pair) -> bool:
    """ "The HS application" is HS. An alarm system is no alarm."""
    is_proper = is_abbreviation(pair.short.mentions[0].words)
    endings = GENERIC_ENDINGS | _VAGUE if is_proper or len(pair.short.key) > 1 else _VAGUE
    return pair.ending and pair.extra[0] in endings and pair.short.is_thing and pair.long.is_thing


def _refers_back(pair: Pair, rivals: Counter[str], survey: Survey) -> bool:
    """ "The pump" is the infusion pump that came before, if the text has no other."""
    short, long = pair.short, pair.long
    definite = sum(mention.determiner == "the" for mention in short.mentions)
    is_definite = definite >= len(short.mentions) * (1 if survey.is_short else 0.6)
    is_later = survey.position(short.mentions[0]) >= survey.position(long.mentions[0])
    is_alike = short.is_thing == long.is_thing
    return is_definite and is_later and is_alike and len(rivals) == 1 and not pair.ending


def _is_described(pair: Pair, rivals: Counter[str]) -> bool:
    """A "programmable thermostat", once, among many thermostats of no other kind."""
    is_rarer = 3 * len(pair.long.mentions) <= len(pair.short.mentions)
    is_alone = len(rivals) == 1 and not pair.ending
    return is_rarer and is_alone and all(map(can_be_adjective, pair.extra))


def _dominates(pair: Pair, rivals: Counter[str]) -> bool:
    """A name that could be short for several is short for none, unless one is far commoner."""
    is_passing = is_participle(pair.extra[0]) and not pair.long.mentions[0].words[0].isupper()
    is_long = len(pair.short.key) > 2 and len(pair.long.mentions) == 1
    return pair.ending or is_passing or is_long or 2 * rivals[pair.extra[-1]] > rivals.total()


def _features(pair: Pair, rivals: Counter[str], leads: Counter[str]) -> Features:
    short, long, word = pair.short, pair.long, pair.extra[0]
    found: Features = {
        "generic": word in GENERIC_ENDINGS | _VAGUE,
        "rivals": math.log1p(len(rivals)),
        "share": len(long.mentions) / max(rivals.total(), 1),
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
        "short defined": bool(short.term),
        "long once": len(long.mentions) == 1,
        "lower case": long.mentions[0].words[0].islower() and short.mentions[0].words[0].isupper(),
        "same passage": not {m.passage.key for m in long.mentions}.isdisjoint(
            m.passage.key for m in short.mentions
        ),
        "actors": bool(short.sorts[Sort.ACTOR]),
        "itself": 1.0,
        f"word: {word}": 1.0,
    }
    side = "ending" if pair.ending else "opening"
    return {f"{side} {name}": float(value) for name, value in found.items()}


def _joined(
    clusters: Sequence[Cluster],
    into: dict[Cluster, Cluster],
    brands: frozenset[str],
    survey: Survey,
) -> list[Cluster]:
    groups: dict[Cluster, list[Cluster]] = defaultdict(list)
    for cluster in clusters:
        root, passed = cluster, set()
        while root in into and root not in passed:
            passed.add(root)
            root = into[root]
        groups[root].append(cluster)
    best = (
        (max(group, key=lambda c: _merit(c, brands, survey)), group) for group in groups.values()
    )
    return [named.joined(c for c in group if c is not named) for named, group in best]


def _merit(cluster: Cluster, brands: frozenset[str], survey: Survey) -> tuple[int, ...]:
    """The user's name, or else a heading's, or else the fullest that is in real use."""
    key, is_users = cluster.key, bool(cluster.kind)
    if survey.is_short:
        return is_users, len(key)
    is_headed = len(key) > 1 and survey.is_heading(cluster)
    is_plain = not is_participle(key[0]) and unbranded(key, brands) == key
    is_proper = cluster.term or any(mention.capitalised for mention in cluster.mentions)
    worth = 1 if len(key) == 1 else 5 if is_proper else 2
    return is_users, is_headed, is_plain, worth * len(cluster.mentions) + len(key)
