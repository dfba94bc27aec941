"""Which block is the system, which are its parts, and which lie outside it."""

from collections.abc import Iterator
from dataclasses import replace

import networkx as nx

from reqloom.model import Block, Element, Graph, Message, Part, Scope


def with_scopes(model: Graph) -> Iterator[Element]:
    tree = nx.empty_graph(model.by_id, nx.DiGraph)
    tree.add_edges_from((p.source, p.target) for p in model.every(Part) if not p.negated)
    weights = {
        block.id: sum(1 + len(_obligations(model.by_id[id])) for id in _family(tree, block.id))
        for block in model.every(Block)
        if not tree.in_degree(block.id) and (block.satisfies or tree.out_degree(block.id))
    }
    if not weights:
        yield from model.elements
        return
    system = max(weights, key=weights.__getitem__)
    talking = {end for message in model.every(Message) for end in (message.source, message.target)}
    # A block that is given requirements of its own may be a part that the text never places.
    scopes = {id: Scope.EXTERNAL for id in talking if not _obligations(model.by_id[id])}
    scopes |= dict.fromkeys(_family(tree, system), Scope.PART) | {system: Scope.SYSTEM}
    for e in model.elements:
        yield replace(e, scope=scopes.get(e.id)) if isinstance(e, Block) else e


def _family(tree: nx.DiGraph, whole: str) -> set[str]:
    return {whole, *nx.descendants(tree, whole)}


def _obligations(element: Element) -> tuple[str, ...]:
    return element.satisfies if isinstance(element, Block) else ()
