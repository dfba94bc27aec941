"""In the description of a business: which of its nouns are the records that it keeps."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.judges import SUGGESTED
from reqloom.assemble.link import Cluster, Related
from reqloom.assemble.survey import Survey
from reqloom.model.frames import Sort

_STRUCTURAL = (
    *("Relate.source", "Relate.target", "IsKind.special", "IsKind.general"),
    *("HasField.owner", "HasPart.whole", "HasPart.part"),
)
_RECURRING = 3
"""Occurrences of a noun that make it a subject of the text."""
_BRIEF = 10
"""Sentences, in which each thing is said only once."""


def with_roles_joined(clusters: Sequence[Cluster], survey: Survey) -> list[Cluster]:
    """A "home airport" that comes once, where "airport" recurs, is an airport in some role."""
    counts, apart = survey.occurrences(clusters), Related(clusters, survey.readings)
    recurring = {cluster.key: cluster for cluster in clusters if counts[cluster] >= _RECURRING}
    roles: dict[Cluster, list[Cluster]] = defaultdict(list)
    for cluster in clusters:
        heads = (recurring.get(cluster.key[at:]) for at in range(1, len(cluster.key)))
        head = next(filter(None, heads), None)
        is_passing = counts[cluster] == 1 and not cluster.roles["HasField.field"]
        if head and is_passing and not cluster.term and not apart.count(head, cluster):
            roles[head].append(cluster)
    joined = {role for some in roles.values() for role in some}
    return [cluster.joined(roles[cluster]) for cluster in clusters if cluster not in joined]


def as_concepts(
    clusters: Sequence[Cluster], entities: Sequence[Entity], survey: Survey
) -> Iterator[Entity]:
    """Its records become blocks. A thing or a person that comes in passing is a suggestion."""
    counts, is_brief = survey.occurrences(clusters), len(survey.readings) <= _BRIEF
    for cluster, entity in zip(clusters, entities, strict=True):
        is_actor, is_item = entity.standing is Standing.ACTOR, entity.standing is Standing.ITEM
        if cluster.term and cluster.term.kind:
            yield entity
        elif _is_record(cluster, counts[cluster] + is_brief):
            standing = Standing.ACTOR if is_actor else Standing.CONCEPT
            yield replace(entity, standing=standing, belief=max(entity.belief, 0.7))
        elif is_item or is_brief or cluster.roles["Goal.actors"]:
            yield entity
        else:
            yield replace(entity, belief=min(entity.belief, SUGGESTED))


def _is_record(cluster: Cluster, count: int) -> bool:
    """It recurs, or the text says what it is, has or goes with, and comes back to it."""
    structural = sum(cluster.roles[role] for role in _STRUCTURAL)
    is_field = cluster.roles["HasField.field"] + cluster.sorts[Sort.PROPERTY] > max(structural, 1)
    return count >= (2 if structural else _RECURRING) and not is_field
