"""Connectors and flows as modelling languages want them: between the parts of one whole.

The model joins things. UML and SysML v2 join usages of things, inside something that has both.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from reqloom.export.behaviour import happening
from reqloom.model import Aggregation, Composition, Connector, Graph, ItemFlow, Part, Port
from reqloom.model.wiring import joined


@dataclass(frozen=True, slots=True)
class Reach:
    """The way from a whole to one end of a connection."""

    thing: str
    path: tuple[str, ...]
    """IDs of part relations. From the context, the first is that of an outermost thing."""
    port: str | None


@dataclass(frozen=True, slots=True)
class Route:
    whole: str | None
    """The innermost thing that has both ends as parts. None is the context around everything."""
    source: Reach
    target: Reach
    connector: Connector | None


class Context:
    def __init__(self, model: Graph) -> None:
        self._model = model
        parts: Sequence[Part] = [*happening(model, Composition), *happening(model, Aggregation)]
        self._usage = {part.target: part for part in reversed(parts)}
        self._connectors = {
            frozenset(joined(connector, model.by_id)): connector
            for connector in reversed(happening(model, Connector))
        }

    def route(self, relation: Connector | ItemFlow) -> Route:
        """A flow goes over the connector between its ends, if there is one."""
        if isinstance(relation, Connector):
            connector: Connector | None = relation
            things, ends = joined(relation, self._model.by_id), (relation.source, relation.target)
        else:
            things = ends = (relation.source, relation.target)
            if connector := self._connectors.get(frozenset(things)):
                ends = (connector.source, connector.target)
                ends = ends if joined(connector, self._model.by_id) == things else ends[::-1]
        around = [part.source for part in self._upwards(things[1])]
        whole = next((p.source for p in self._upwards(things[0]) if p.source in around), None)
        source, target = (self._reach(whole, *end) for end in zip(things, ends, strict=True))
        return Route(whole, source, target, connector)

    def _upwards(self, thing: str) -> list[Part]:
        part = self._usage.get(thing)
        return [part, *self._upwards(part.source)] if part else []

    def _reach(self, whole: str | None, thing: str, end: str) -> Reach:
        path, outermost = [], thing
        for part in self._upwards(thing):
            if outermost != whole:
                path.append(part.id)
                outermost = part.source
        path += [] if whole else [outermost]
        port = end if isinstance(self._model.by_id[end], Port) else None
        return Reach(thing, tuple(reversed(path)), port)
