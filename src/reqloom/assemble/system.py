"""Finds the thing that the document specifies, which it may also call "the system"."""

import math
from collections import defaultdict
from collections.abc import Sequence

from reqloom.assemble.link import Cluster
from reqloom.assemble.short_forms import Related, are_two, related
from reqloom.assemble.survey import Survey
from reqloom.assemble.system_names import SystemNames, is_one
from reqloom.model import ElementKind
from reqloom.model.frames import Sort
from reqloom.text.names import GENERIC_ENDINGS, stem

_LEAST_CLAIM = 2.5
_STAND_INS = GENERIC_ENDINGS | {"product", "machine", "solution", "tool"}


def with_system(
    clusters: Sequence[Cluster], survey: Survey
) -> tuple[Cluster | None, list[Cluster]]:
    """The system, with all its names joined, and the other clusters."""
    things = list(filter(_is_block, clusters))
    generic = sorted(filter(_is_generic, things), key=lambda cluster: -len(cluster.mentions))
    apart = related(clusters, survey.readings)
    best, claim = _claimant([thing for thing in things if thing not in generic], generic, survey)
    names = generic
    if best and _is_convincing(best, claim, generic, apart, survey):
        named = [cluster for cluster in clusters if cluster not in generic]
        names = [*SystemNames(best, named, apart, survey).best_first(), *generic]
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
    pooled = [first.joined(filter(is_one, rest)) for first, *rest in by_stem.values()]
    if survey.is_short:
        pooled = [cluster for cluster in pooled if not cluster.roles["HasPart.part"]]
    most = max((len(cluster.mentions) for cluster in (*pooled, *generic)), default=0)
    claims = {cluster: _claim(cluster, most, survey) for cluster in pooled}
    return max(claims.items(), key=lambda pair: pair[1], default=(None, 0.0))


def _is_block(cluster: Cluster) -> bool:
    if cluster.kind:
        return cluster.kind is ElementKind.BLOCK
    return cluster.is_thing and cluster.sorts[Sort.THING] > cluster.sorts[Sort.ACTOR]


def _is_generic(cluster: Cluster) -> bool:
    """ "The system" or "the software", where the text speaks of only one."""
    if len(cluster.key) > 1 or cluster.key[0] not in _STAND_INS:
        return False
    definite = sum(mention.determiner in ("the", "this") for mention in cluster.mentions)
    count = len(cluster.mentions)
    is_subject = (4 * cluster.obliged >= count or count > 4) and 3 * definite > 2 * count
    return cluster.key == ("system",) or is_subject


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
        return is_fitting and not any(are_two(named, other, apart) for other in generic)
    is_whole = named.roles["HasPart.whole"] and not survey.describes_domain
    return bool(is_fitting or is_whole or named.roles["Goal.systems"] or named.obliged)


def _is_handled_by(named: Cluster, generic: Sequence[Cluster]) -> bool:
    """ "The system empties the cart": a use case's title may name the cart, which is not it."""
    mentions = (mention for cluster in generic for mention in cluster.mentions)
    acting = {m.passage.key for m in mentions if m.roles & {"Act.performers", "Transfer.sources"}}
    return not named.obliged and any(mention.passage.key in acting for mention in named.mentions)


def _claim(cluster: Cluster, most: int, survey: Survey) -> float:
    """Weighed by hand, since one example for each document is too few to learn from."""
    mentions, roles = cluster.mentions, cluster.roles
    places = [survey.position(mention) for mention in mentions]
    wholes, parts = roles["HasPart.whole"], roles["HasPart.part"]
    signs = (
        survey.in_title(cluster) * (2 + (len(cluster.key) > 1) / 2),
        math.sqrt(len(mentions) / most),
        math.exp(-10 * min(places)),
        len({int(10 * place) for place in places}) / 10,
        cluster.obliged / (cluster.obliged + 3),
        wholes / (1 + wholes + parts) - parts / len(mentions),
        sum(mention.capitalised for mention in mentions) / len(mentions) / 2,
        any(key[-1] in GENERIC_ENDINGS - {"unit"} for key in cluster.keys if len(key) > 1) / 2,
    )
    return sum(signs)
