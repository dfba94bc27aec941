"""Joins the names that are of one thing, such as "gateway" and "gateway device"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product, starmap

from reqloom.assemble.judges import Judges, Question
from reqloom.assemble.link import Cluster, Related
from reqloom.assemble.spellings import VAGUE, respelt
from reqloom.assemble.survey import Survey
from reqloom.assemble.variants import Comparisons, Pair, Shape, pairs, unbranded
from reqloom.text.initials import is_abbreviation
from reqloom.text.names import GENERIC_ENDINGS, stem
from reqloom.text.words import is_participle

Two = tuple[Cluster, Cluster]
Group = tuple[Cluster, ...]

_LIKELY = 0.5


def shortened(
    clusters: Sequence[Cluster], system: Cluster | None, survey: Survey, judges: Judges
) -> list[Cluster]:
    """No two are joined that a sentence relates."""
    apart, brands = Related(clusters, survey.readings), brands_of(system)
    chances = _chances(pairs(clusters, brands), apart, survey, judges)
    likely = [two for two, chance in chances if chance >= _LIKELY]
    groups = _groups(clusters, [*respelt(clusters), *_users(clusters, survey), *likely], apart)
    doubts = ((groups[a], groups[b], chance) for (a, b), chance in reversed(chances))
    echoes = {min(b, a, key=_count): chance for a, b, chance in doubts if a is not b}

    def joined(group: Group) -> Cluster:
        named = max(group, key=lambda cluster: _merit(cluster, brands, survey))
        return replace(named, echo=echoes.get(group, 0)).joined(c for c in group if c is not named)

    return list(map(joined, dict.fromkeys(groups.values())))


def brands_of(system: Cluster | None) -> frozenset[str]:
    """The system's names, as they open those of its parts: "the XR gateway" is the gateway."""
    return frozenset(map(stem, system.keys if system else ())) - GENERIC_ENDINGS


def _users(clusters: Sequence[Cluster], survey: Survey) -> Iterator[Two]:
    """ "The user" and "the operator" are one, unless the text has them side by side."""
    found = [c for c in clusters if c.key in (("user",), ("operator",)) and c.is_actor]
    if len(found) == 2 and not survey.is_short:
        one, other = ({mention.passage.key for mention in c.mentions} for c in found)
        are_definite = all(c.share(lambda m: m.determiner == "the") > 0.3 for c in found)
        if are_definite and len(one & other) <= min(len(one), len(other)) // 8:
            yield found[0], found[1]


def _chances(
    found: Sequence[Pair], apart: Related, survey: Survey, judges: Judges
) -> list[tuple[Two, float]]:
    """The likeliest first."""
    compared = Comparisons(found, survey)

    def chance(pair: Pair) -> float:
        if apart.are_two(pair.short, pair.long) or _narrows_denial(pair):
            return 0
        if pair.shape is Shape.BRAND or _has_generic_ending(pair):
            return 1
        if survey.is_short:
            return _refers_back(pair, compared.rivals(pair), survey)
        return judges.chance(Question.SAME, compared.of(pair), pair.short.name, pair.long.name)

    return sorted((((p.short, p.long), chance(p)) for p in found), key=lambda one: -one[1])


def _narrows_denial(pair: Pair) -> bool:
    """What is forbidden to a blocked user is not forbidden to a user."""
    is_denied = any(mention.is_denied for mention in pair.long.mentions)
    return is_denied and pair.shape in (Shape.OPENING, Shape.MIDDLE) and not pair.long.term


def _has_generic_ending(pair: Pair) -> bool:
    """ "The HS application" is HS. An alarm system is no alarm."""
    is_proper = is_abbreviation(pair.short.mentions[0].words)
    endings = GENERIC_ENDINGS | VAGUE if is_proper or len(pair.short.key) > 1 else VAGUE
    is_generic = pair.shape is Shape.ENDING and pair.extra[0] in endings
    return is_generic and pair.short.is_thing and pair.long.is_thing


def _refers_back(pair: Pair, rivals: Counter[str], survey: Survey) -> bool:
    """ "The pump" is the infusion pump that came before, if the text has no other."""
    short, long = pair.short, pair.long
    is_definite = all(mention.determiner == "the" for mention in short.mentions)
    is_later = survey.position(short.mentions[0]) >= survey.position(long.mentions[0])
    is_alike = short.is_thing == long.is_thing and pair.shape is Shape.OPENING
    return is_definite and is_later and is_alike and len(rivals) == 1


def _groups(
    clusters: Sequence[Cluster], likely: Sequence[Two], apart: Related
) -> dict[Cluster, Group]:
    """A name joins only one commoner name, so that "pump" does not make two pumps one."""
    groups: dict[Cluster, Group] = {cluster: (cluster,) for cluster in clusters}
    joined = set[Cluster]()
    for two in likely:
        rarer = min(reversed(two), key=lambda cluster: len(cluster.mentions))
        one, other = groups[two[0]], groups[two[1]]
        is_open = rarer not in joined and one is not other
        if is_open and not any(starmap(apart.are_two, product(one, other))):
            joined.add(rarer)
            groups |= dict.fromkeys(one + other, one + other)
    return groups


def _count(group: Group) -> int:
    return sum(len(cluster.mentions) for cluster in group)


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
