"""Which phenomena two domains of a problem diagram share."""

from collections import defaultdict

from reqloom.model.elements import Element
from reqloom.model.kinds import THINGS, ElementKind, RelationKind
from reqloom.model.relations import Relation
from reqloom.model.system import Graph

Shared = tuple[Element, Relation, Relation]
"""A phenomenon, and its ties to the two ends of a line."""


class Interfaces:
    """A model joins a phenomenon to each domain that has it. A picture puts it on their line."""

    def __init__(self, graph: Graph) -> None:
        self.lines: list[Relation] = []
        """The interfaces between two domains."""
        self._ties: dict[str, dict[str, Relation]] = defaultdict(dict)
        for relation in graph.relations:
            if relation.kind is not RelationKind.INTERFACE:
                continue
            ends = [graph.by_id[relation.source], graph.by_id[relation.target]]
            one, other = sorted(ends, key=lambda end: end.kind is ElementKind.PHENOMENON)
            if one.kind in THINGS and other.kind is ElementKind.PHENOMENON:
                self._ties[one.id][other.id] = relation
            elif one.kind in THINGS and other.kind in THINGS:
                self.lines.append(relation)
        self._graph = graph

    def shared(self, line: Relation) -> list[Shared]:
        """The phenomena on a line, most often said first."""
        one, other = sorted((self._ties[line.source], self._ties[line.target]), key=len)
        found = [
            (self._graph.by_id[id], tie, other[id])
            for id, tie in one.items()
            if id in other and _said_together(tie, other[id])
        ]
        return sorted(found, key=lambda item: -sum(e.confidence for e in item[0].evidence))


def _said_together(one: Relation, other: Relation) -> bool:
    """A tie without evidence is the engineer's own, and holds wherever it can."""
    if not (one.evidence and other.evidence):
        return True
    return not set(one.requirements).isdisjoint(other.requirements)
