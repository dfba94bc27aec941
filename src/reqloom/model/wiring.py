"""The ports and the connector over which the items between two things flow."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from reqloom.model.condition import Condition, Junction
from reqloom.model.elements import Block, Direction, Element, Port
from reqloom.model.kinds import identifier
from reqloom.model.relations import Connector, ItemFlow


def joined(connector: Connector, elements: Mapping[str, Element]) -> tuple[str, str]:
    """The things at its two ends, looking through their ports."""
    source, target = (elements[end] for end in (connector.source, connector.target))
    return _thing(source), _thing(target)


def _thing(end: Element) -> str:
    return end.owner if isinstance(end, Port) and end.owner else end.id


def connection(
    flows: Sequence[ItemFlow], elements: Mapping[str, Element]
) -> tuple[list[Port], Connector]:
    """For the flows, either way, between one pair of things. A port is named after its peer."""
    one, other = elements[flows[0].source], elements[flows[0].target]
    evidence = tuple(cited for flow in flows for cited in flow.evidence[:1])
    ports = {
        own.id: Port(
            id=identifier(Port.kind, "", own.id, peer.id),
            name=peer.name,
            owner=own.id,
            direction=direction(own.id, flows),
            evidence=evidence,
        )
        for own, peer in ((one, other), (other, one))
        if isinstance(own, Block)
    }
    source, target = (ports.get(thing.id, thing).id for thing in (one, other))
    id = identifier(Connector.kind, "", *sorted((one.id, other.id)))
    return list(ports.values()), Connector(id=id, source=source, target=target, evidence=evidence)


def direction(thing: str, flows: Sequence[ItemFlow]) -> Direction:
    ways = {Direction.OUT if flow.source == thing else Direction.IN for flow in flows}
    return ways.pop() if len(ways) == 1 else Direction.INOUT


def pooled(flows: Sequence[ItemFlow]) -> ItemFlow:
    """The first of several flows with the same ends, carrying all that they do."""
    return replace(
        flows[0],
        label=", ".join(dict.fromkeys(flow.label for flow in flows if flow.label)),
        items=tuple(dict.fromkeys(item for flow in flows for item in flow.items)),
        guard=any_of([flow.guard for flow in flows]),
        limit=tuple(dict.fromkeys(limit for flow in flows for limit in flow.limit)),
        evidence=tuple(dict.fromkeys(cited for flow in flows for cited in flow.evidence)),
    )


def any_of(conditions: Sequence[Condition | None]) -> Condition | None:
    """None where one of them is: what passes without a condition passes always."""
    distinct = tuple(dict.fromkeys(filter(None, conditions)))
    if None in conditions or not distinct:
        return None
    if len(distinct) == 1:
        return distinct[0]
    return Junction(" or ".join(map(str, distinct)), "or", distinct)
