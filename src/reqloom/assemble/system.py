"""Finds the thing that the document specifies, which it may also call "the system"."""

import math
from collections import defaultdict
from collections.abc import Sequence

from reqloom.assemble.link import Cluster
from reqloom.assemble.short_forms import Related, related
from reqloom.assemble.survey import Survey
from reqloom.model.frames import Sort
from reqloom.text.initials import is_abbreviation
from reqloom.text.names import GENERIC_ENDINGS, singular, stem, without_ending

_LEAST_CLAIM = 2.8
_STAND_INS = GENERIC_ENDINGS | {"product", "machine", "solution", "tool"}


def with_system(
    clusters: Sequence[Cluster], survey: Survey
) -> tuple[Cluster | None, list[Cluster]]:
    """The system, with all its names joined, and the other clusters."""
    things = [c for c in clusters if c.is_thing and c.sorts[Sort.THING] > c.sorts[Sort.ACTOR]]
    generic = sorted(filter(_is_generic, things), key=lambda cluster: -len(cluster.mentions))
    apart = related(clusters, survey.readings)
    best, claim = _claimant([thing for thing in things if thing not in generic], generic, survey)
    names = generic
    if best and _is_convincing(best, claim, generic, apart, survey):
        others = (c for c in clusters if c not in generic and (c.is_thing or not survey.is_short))
        own = [c for c in others if c.key == best.key or _is_variant(c, best, apart, survey)]
        own += (
            c
            for c in things
            if c not in (*own, *generic) and _is_short_form(c, best, things, apart, survey)
        )
        names = [*sorted(own, key=lambda cluster: _merit(cluster, survey), reverse=True), *generic]
    if not names:
        return None, list(clusters)
    return names[0].joined(names[1:]), [cluster for cluster in clusters if cluster not in names]


def _claimant(
    things: Sequence[Cluster], generic: Sequence[Cluster], survey: Survey
) -> tuple[Cluster | None, float]:
    """Names that differ only in a generic ending make their claim together."""
    by_stem: dict[str, list[Cluster]] = defaultdict(list)
    for thing in sorted(things, key=lambda cluster: -len(cluster.mentions)):
        by_stem[stem(thing.key)].append(thing)
    pooled = [first.joined(filter(_is_one, rest)) for first, *rest in by_stem.values()]
    if survey.is_short:
        pooled = [cluster for cluster in pooled if not cluster.roles["HasPart.part"]]
    most = max((len(cluster.mentions) for cluster in (*pooled, *generic)), default=0)
    claims = {cluster: _claim(cluster, most, survey) for cluster in pooled}
    return max(claims.items(), key=lambda pair: pair[1], default=(None, 0.0))


def _merit(cluster: Cluster, survey: Survey) -> tuple[bool, int, int]:
    """The user's name, or else the longest that the title has, or else the commonest."""
    in_title = len(cluster.key) * survey.in_title(cluster)
    return bool(cluster.term and cluster.term.kind), in_title, len(cluster.mentions)


def _is_generic(cluster: Cluster) -> bool:
    """ "The system" or "the software", where the text speaks of only one."""
    if len(cluster.key) > 1 or cluster.key[0] not in _STAND_INS:
        return False
    definite = sum(mention.determiner in ("the", "this") for mention in cluster.mentions)
    count = len(cluster.mentions)
    is_subject = (4 * cluster.obliged >= count or count > 4) and 3 * definite > 2 * count
    return cluster.key == ("system",) or is_subject


def _is_variant(cluster: Cluster, system: Cluster, apart: Related, survey: Survey) -> bool:
    """Its name with or without a generic ending, or with more words before or within it."""
    theirs, ours = ([without_ending(key) for key in c.keys] for c in (cluster, system))
    if not set(map("".join, ours)).isdisjoint(map("".join, theirs)):
        is_proper = is_abbreviation(system.name.split()[0]) or not survey.is_short
        return is_proper and _is_one(cluster)
    is_fuller = any(key[-len(own) :] == own for key in theirs for own in ours)
    if survey.is_short:
        return (
            is_fuller
            and survey.in_title(cluster)
            and frozenset((cluster.key, system.key)) not in apart
        )
    if is_fuller:
        return _is_one(cluster) and (
            survey.in_title(cluster) or not cluster.roles["IsKind.special"]
        )
    is_akin = cluster.key[-1] == system.key[-1] and cluster.key[0] == system.key[0]
    is_part = cluster.roles["HasPart.part"] > cluster.obliged or survey.in_headings(cluster)
    return is_akin and not is_part


def _is_short_form(
    cluster: Cluster, system: Cluster, things: Sequence[Cluster], apart: Related, survey: Survey
) -> bool:
    """ "The pump", if it is obliged about as often as the infusion pump, or can be no other."""
    words = len(cluster.key)
    if system.key[-words:] != cluster.key:
        return False
    if not survey.is_short:
        return 3 * cluster.obliged > system.obliged and 3 * len(cluster.mentions) > len(
            system.mentions
        )
    fitting = {thing.key for thing in things if thing.key[-words:] == cluster.key}
    is_definite = all(mention.determiner == "the" for mention in cluster.mentions)
    return is_definite and len(fitting) == 2 and frozenset(fitting) not in apart


def _is_one(cluster: Cluster) -> bool:
    """ "An XR application" is one of many, and so is not XR."""
    many = (
        m.determiner in ("a", "an", "each") or singular(m.words) != m.words
        for m in cluster.mentions
    )
    return cluster.key[-1] not in GENERIC_ENDINGS - {"system", "unit"} or 5 * sum(many) < len(
        cluster.mentions
    )


def _is_convincing(
    named: Cluster,
    claim: float,
    generic: Sequence[Cluster],
    apart: Related,
    survey: Survey,
) -> bool:
    """A description of a business, or of a procedure, may have no system, or no name for it."""
    if not survey.is_short:
        return claim >= _LEAST_CLAIM or survey.in_title(named) or not generic
    is_fitting = named.key[-1] in GENERIC_ENDINGS or survey.in_title(named)
    if generic:
        is_fitting &= named.key[-1] in GENERIC_ENDINGS or not _is_handled_by(named, generic)
        return is_fitting and not any(
            frozenset((named.key, other.key)) in apart for other in generic
        )
    is_whole = named.roles["HasPart.whole"] and not survey.describes_domain
    is_central = is_fitting or is_whole or named.roles["Goal.systems"] or named.obliged
    return bool(is_central)


def _is_handled_by(named: Cluster, generic: Sequence[Cluster]) -> bool:
    """ "The system empties the cart": a use case's title may name the cart, which is not it."""
    mentions = (mention for cluster in generic for mention in cluster.mentions)
    acting = {m.passage.key for m in mentions if m.roles & {"Act.performers", "Transfer.sources"}}
    return not named.obliged and any(mention.passage.key in acting for mention in named.mentions)


def _claim(cluster: Cluster, most: int, survey: Survey) -> float:
    """Signs that weigh alike, since one example for each document is too few to learn from."""
    mentions, roles = cluster.mentions, cluster.roles
    places = [survey.position(mention) for mention in mentions]
    wholes, parts = roles["HasPart.whole"], roles["HasPart.part"]
    signs = (
        2 * survey.in_title(cluster),
        math.sqrt(len(mentions) / most),
        math.exp(-10 * min(places)),
        len({int(10 * place) for place in places}) / 10,
        cluster.obliged / (cluster.obliged + 3),
        wholes / (1 + wholes + parts) - parts / len(mentions),
        sum(mention.capitalised for mention in mentions) / len(mentions) / 2,
        any(key[-1] in GENERIC_ENDINGS for key in cluster.keys if len(key) > 1) / 2,
    )
    return sum(signs)
