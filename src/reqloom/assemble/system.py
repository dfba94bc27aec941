"""Finds the thing that the document specifies, which it may also call "the system"."""

import math
from collections import Counter
from collections.abc import Sequence

from reqloom.assemble.judges import SHOWN, Features, Judges, Question
from reqloom.assemble.link import Cluster
from reqloom.assemble.short_forms import related
from reqloom.assemble.survey import Survey
from reqloom.model.frames import Sort
from reqloom.text.names import GENERIC_ENDINGS

_CANDIDATES = 12


def with_system(
    clusters: Sequence[Cluster], survey: Survey, judges: Judges
) -> tuple[Cluster | None, list[Cluster]]:
    """The system, with all its names joined, and the other clusters."""
    things = [c for c in clusters if c.is_thing and c.sorts[Sort.THING] > c.sorts[Sort.ACTOR]]
    generic = [cluster for cluster in things if _is_generic(cluster)]
    named = sorted((c for c in things if c not in generic), key=lambda c: -len(c.mentions))
    leads = Counter(cluster.mentions[0].key[0] for cluster in clusters if len(cluster.key) > 1)
    candidates = dict.fromkeys([*named[:_CANDIDATES], *filter(survey.in_title, named)])
    chances = {
        c: judges.chance(Question.SYSTEM, _features(c, named[:_CANDIDATES], leads, survey), c.name)
        for c in candidates
    }
    apart = related(clusters, survey.readings)
    best = max(chances, key=chances.__getitem__, default=None)
    if best and generic and not _is_called_so(best, chances[best], generic, apart, survey):
        best = None
    if best and survey.is_short and not generic and not _stands_out(best, survey):
        best = None
    names = [best, *generic] if best else sorted(generic, key=lambda c: -len(c.mentions))
    if not names:
        return None, list(clusters)
    if not survey.is_short:  # its name with another generic ending, or with none
        stems = {_stem(mention.key) for mention in names[0].mentions}
        names += [c for c in named if c is not names[0] and _stem(c.key) in stems]
    return names[0].joined(names[1:]), [cluster for cluster in clusters if cluster not in names]


def _is_generic(cluster: Cluster) -> bool:
    """ "The system" or "the software", where the text speaks of only one."""
    if len(cluster.key) > 1 or cluster.key[0] not in (*GENERIC_ENDINGS, "product"):
        return False
    definite = sum(mention.determiner in ("the", "this") for mention in cluster.mentions)
    count = len(cluster.mentions)
    is_subject = 4 * cluster.obliged >= count and 3 * definite > 2 * count
    return cluster.key == ("system",) or is_subject


def _is_called_so(
    named: Cluster,
    chance: float,
    generic: Sequence[Cluster],
    apart: set[frozenset[Cluster]],
    survey: Survey,
) -> bool:
    """In a long text, one sentence that relates the two is more likely misread than not."""
    if not survey.is_short:
        return chance >= SHOWN / 4
    is_fitting = named.key[-1] in GENERIC_ENDINGS or survey.in_title(named)
    return is_fitting and not any(frozenset((named, other)) in apart for other in generic)


def _stands_out(cluster: Cluster, survey: Survey) -> bool:
    """A description of a business, or of a procedure, may have no system at all."""
    is_whole = cluster.roles["HasPart.whole"] and not survey.describes_domain
    is_fitting = cluster.key[-1] in GENERIC_ENDINGS or survey.in_title(cluster)
    return not cluster.roles["HasPart.part"] and bool(
        is_fitting or is_whole or cluster.roles["Goal.systems"] or cluster.obliged
    )


def _stem(key: tuple[str, ...]) -> str:
    return "".join(key[:-1] if len(key) > 1 and key[-1] in GENERIC_ENDINGS else key)


def _features(
    cluster: Cluster, things: Sequence[Cluster], leads: Counter[str], survey: Survey
) -> Features:
    mentions, roles = cluster.mentions, cluster.roles
    first = min(survey.position(mention) for mention in mentions)
    return {
        "mentions": math.log(len(mentions) / max(len(c.mentions) for c in things)),
        "obliged": cluster.obliged / (1 + sum(thing.obliged for thing in things)),
        "in title": survey.in_title(cluster),
        "first": math.exp(-20 * first),
        "spread": len({int(10 * survey.position(mention)) for mention in mentions}) / 10,
        "whole": roles["HasPart.whole"] / (1 + roles["HasPart.whole"] + 3 * roles["HasPart.part"]),
        "part": roles["HasPart.part"] / (1 + roles["HasPart.whole"] + roles["HasPart.part"]),
        "generic ending": any(m.key[-1] in GENERIC_ENDINGS and len(m.key) > 1 for m in mentions),
        "brand": math.log1p(max(leads[mention.key[0]] for mention in mentions)),
        "definite": sum(m.determiner == "the" or m.capitalised for m in mentions) / len(mentions),
    }
