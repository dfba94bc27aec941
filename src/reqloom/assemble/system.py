"""Finds the thing that the document specifies, which it may also call "the system"."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from reqloom.assemble.judges import Features, Judges, Question
from reqloom.assemble.link import Cluster, Related
from reqloom.assemble.survey import Survey
from reqloom.assemble.system_names import SystemNames, is_one
from reqloom.model import ElementKind
from reqloom.model.frames import Sort
from reqloom.text.names import GENERIC_ENDINGS, stem
from reqloom.text.words import parts_of_speech

_BETTER_THAN_NONE = 0.2
"""The chance at which a name is shown in place of "System"."""
_ACTING = ("Act.performers", "Transfer.sources", "Goal.systems")
_STAND_INS = GENERIC_ENDINGS | {"product", "machine", "solution", "tool"}


def with_system(
    clusters: Sequence[Cluster], survey: Survey, judges: Judges
) -> tuple[Cluster | None, list[Cluster]]:
    """The system, with all its names joined, and the other clusters."""
    things = sorted(filter(_is_block, clusters), key=lambda cluster: -len(cluster.mentions))
    generic, apart = list(filter(_is_generic, things)), Related(clusters, survey.readings)
    claimants = _claimants(
        [thing for thing in things if not _STAND_INS.issuperset(thing.key)], survey
    )
    claims = _Claims(things, survey)
    chances = {c: judges.chance(Question.SYSTEM, claims.of(c), c.name) for c in claimants}
    best = max(claimants, key=chances.__getitem__, default=None)
    names = generic
    if best and _is_convincing(best, chances[best], generic, apart, survey):
        named = [cluster for cluster in clusters if cluster not in generic]
        stand_ins = (c for c in generic if c.key == ("system",) or not apart.are_two(best, c))
        names = [*SystemNames(best, named, apart, survey).best_first(), *stand_ins]
    if not names:
        return None, list(clusters)
    return names[0].joined(names[1:]), [cluster for cluster in clusters if cluster not in names]


def _claimants(things: Sequence[Cluster], survey: Survey) -> list[Cluster]:
    """Names that differ only in a generic ending make their claim together."""
    by_stem: dict[str, list[Cluster]] = defaultdict(list)
    for thing in things:
        by_stem[stem(thing.key)].append(thing)
    pooled = (first.joined(filter(is_one, rest)) for first, *rest in by_stem.values())
    return [one for one in pooled if not (survey.is_short and one.roles["HasPart.part"])]


def _is_block(cluster: Cluster) -> bool:
    if cluster.kind:
        return cluster.kind is ElementKind.BLOCK
    return cluster.is_thing and cluster.sorts[Sort.THING] > cluster.sorts[Sort.ACTOR]


def _is_generic(cluster: Cluster) -> bool:
    """ "The system" or "the software", where the text speaks of only one."""
    if not _STAND_INS.issuperset(cluster.key):
        return False
    definite = sum(mention.determiner in ("the", "this") for mention in cluster.mentions)
    count = len(cluster.mentions)
    is_subject = (4 * cluster.obliged >= count or count > 4) and 3 * definite > 2 * count
    return cluster.key == ("system",) or is_subject


def _is_convincing(
    named: Cluster, chance: float, generic: Sequence[Cluster], apart: Related, survey: Survey
) -> bool:
    """A description of a business, or of a procedure, may have no system, or no name for it."""
    if not survey.is_short:
        is_claimed = named.obliged or survey.on_cover(named)
        return bool(chance >= _BETTER_THAN_NONE and is_claimed) or not generic
    is_fitting = named.key[-1] in GENERIC_ENDINGS or survey.in_title(named)
    if generic:
        is_fitting &= named.key[-1] in GENERIC_ENDINGS or not _is_handled_by(named, generic)
        return is_fitting and not any(apart.are_two(named, other) for other in generic)
    is_whole = named.roles["HasPart.whole"] and not survey.describes_domain
    return bool(is_fitting or is_whole or named.roles["Goal.systems"] or named.obliged)


def _is_handled_by(named: Cluster, generic: Sequence[Cluster]) -> bool:
    """ "The system empties the cart": a use case's title may name the cart, which is not it."""
    mentions = (mention for cluster in generic for mention in cluster.mentions)
    acting = {m.passage.key for m in mentions if m.roles.intersection(_ACTING)}
    return not named.obliged and any(mention.passage.key in acting for mention in named.mentions)


class _Claims:
    """What speaks for a name being the system's."""

    def __init__(self, things: Sequence[Cluster], survey: Survey) -> None:
        self._survey = survey
        self._most = max((len(thing.mentions) for thing in things), default=0)
        self._duties = Counter({thing.key: thing.obliged for thing in things})
        self._all_duties = self._duties.total() + 1

    def of(self, cluster: Cluster) -> Features:
        return self._use(cluster) | self._billing(cluster)

    def _use(self, cluster: Cluster) -> Features:
        count = len(cluster.mentions)
        places = [self._survey.position(mention) for mention in cluster.mentions]
        wholes, parts = cluster.roles["HasPart.whole"], cluster.roles["HasPart.part"]
        return {
            "mentions": math.sqrt(count / self._most),
            "early": math.exp(-10 * min(places)),
            "spread": len({int(10 * place) for place in places}) / 10,
            "obliged": cluster.obliged / (cluster.obliged + 3),
            "always obliged": cluster.obliged / (count + 1),
            "share of duties": cluster.obliged / self._all_duties,
            "acts": sum(cluster.roles[role] for role in _ACTING) / (count + 1),
            "whole": wholes / (1 + wholes + parts) - parts / count,
            "one of many": cluster.share(lambda mention: mention.is_one_of_many),
        }

    def _billing(self, cluster: Cluster) -> Features:
        survey, key = self._survey, cluster.key
        tails = (self._duties[key[at:]] / self._all_duties for at in range(1, len(key)))
        return {
            "in title": survey.in_title(cluster),
            "long in title": survey.in_title(cluster) and len(key) > 1,
            "on cover": (billed := survey.on_cover(cluster)),
            "long on cover": billed == 1 and len(key) > 1,
            "duties of its last words": billed * max(tails, default=0),
            "specified": math.log1p(survey.as_specified(cluster)),
            "generic ending": any(len(own) > 1 and own[-1] in _STAND_INS for own in cluster.keys),
            "coined": not all(map(parts_of_speech, key)),
        }
