"""Which things UML must hold as classes."""

import networkx

from reqloom.export.behaviour import happening
from reqloom.model import Actor, Association, Block, Generalization, Graph, Operation, Part, Value


def classes(model: Graph) -> set[str]:
    """Blocks, and the actors that do what UML's cannot.

    A UML actor has no features, no association with an actor, and no block for kin.
    """
    found = {e.owner or "" for e in model.elements if isinstance(e, Value | Operation)}
    found |= {block.id for block in model.every(Block)}
    found |= {part.source for part in happening(model, Part)}
    links = happening(model, Association)
    found |= {link.source for link in links if isinstance(model.by_id[link.target], Actor)}
    kin = networkx.Graph((kind.source, kind.target) for kind in happening(model, Generalization))
    return found.union(*(some for some in networkx.connected_components(kin) if some & found))
