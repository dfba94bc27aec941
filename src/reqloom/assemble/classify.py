"""Decides from all its mentions what each entity is, and whether it is worth modelling."""

from collections import Counter
from collections.abc import Sequence

from reqloom.assemble.entities import Entities, Entity, Standing
from reqloom.assemble.link import Cluster
from reqloom.model import Specification
from reqloom.model.frames import Reading, Sort

_STANDINGS = {Sort.THING: Standing.PART, Sort.ACTOR: Standing.ACTOR, Sort.ITEM: Standing.ITEM}


def classify(
    clusters: Sequence[Cluster], readings: Sequence[Reading], specification: Specification
) -> Entities:
    sorts = {c: Counter(name.sort for name in c.mentions).most_common(1)[0][0] for c in clusters}
    things = (cluster for cluster in clusters if sorts[cluster] is Sort.THING)
    system = max(things, key=lambda cluster: len(cluster.mentions), default=None)
    least = 1 + len(readings) // 150
    entities = (
        Entity(
            c.name, c.aliases, c.mentions, Standing.SYSTEM if c is system else _STANDINGS[sorts[c]]
        )
        for c in clusters
        if len(c.mentions) >= least
    )
    return Entities(entities, {})
