"""One flow for each ordered pair of things, and a connector and ports wherever something flows."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from dataclasses import replace

from reqloom.corrections import surgery
from reqloom.corrections.workbench import Workbench
from reqloom.model import Connector, Element, ItemFlow, Port, Record, Status, Thing
from reqloom.model.wiring import connection, direction, joined, pooled

Pair = tuple[str, str]


def carry_flows_with_connectors(bench: Workbench) -> None:
    """Flows go where the last connector of their pair goes, or go with it."""
    for before, after in list(_changed_connectors(bench)):
        if before and set(before) != set(after or ()) and not _connectors(before, bench):
            for flow in _flows(before, bench):
                if after:
                    ends = after if flow.source == before[0] else after[::-1]
                    surgery.put_or_fold(replace(flow, source=ends[0], target=ends[1]), bench)
                else:
                    surgery.remove(flow, bench)


def pool_flows(bench: Workbench) -> None:
    """What is forbidden, and what is only suggested, stays apart from what passes."""
    decided = {item.id for item in bench.decision.items}
    for _, flow in bench.changes():
        if not isinstance(flow, ItemFlow) or flow.id not in bench.relations:
            continue
        alike = [
            other
            for other in bench.between(flow.source, flow.target)
            if isinstance(other, ItemFlow) and _standing(other) == _standing(flow)
        ]
        if len(alike) > 1:
            alike.sort(key=lambda other: other.id in bench.former)
            status = alike[0].status
            if any(other.status is Status.PROPOSED for other in alike):
                vouched = any(other.id in decided and other.status.reviewed for other in alike)
                status = Status.ACCEPTED if vouched else Status.PROPOSED
            for other in alike[1:]:
                bench.drop(other)
            bench.put(replace(pooled(alike), status=status))


def rewire(bench: Workbench) -> None:
    pairs = dict.fromkeys(_rerouted(bench))
    for pair in pairs:
        _wire(pair, bench)
    for before, _ in bench.changes():
        if isinstance(before, Connector):
            _drop_idle_ports(before, bench)
    for pair in pairs:
        _aim_ports(pair, bench)
    for before, after in bench.changes():
        if isinstance(after, Thing) and isinstance(before, Thing):
            _name_ports_after(after, bench)
        elif isinstance(after, ItemFlow) and after.status is not Status.SUGGESTED:
            _vouch_for_wiring(after, bench)


def _standing(flow: ItemFlow) -> tuple[bool, bool]:
    return flow.negated, flow.status is Status.SUGGESTED


def _route(record: Record | None) -> Pair | None:
    if isinstance(record, ItemFlow) and not record.negated:
        return record.source, record.target
    return None


def _flows(pair: Pair, bench: Workbench) -> list[ItemFlow]:
    either_way = (*bench.between(*pair), *bench.between(*pair[::-1]))
    return [flow for flow in either_way if isinstance(flow, ItemFlow) and not flow.negated]


def _connectors(pair: Pair, bench: Workbench) -> list[Connector]:
    return [connector for connector in bench.connecting(*pair) if not connector.negated]


def _ports(connector: Connector, bench: Workbench) -> list[Port]:
    ends = map(bench.get, (connector.source, connector.target))
    return [end for end in ends if isinstance(end, Port)]


def _plugged(port: Port, bench: Workbench) -> list[Connector]:
    return [other for other in bench.referring_to(port.id) if isinstance(other, Connector)]


def _changed_connectors(bench: Workbench) -> Iterator[tuple[Pair | None, Pair | None]]:
    """What each joined and what it now joins. It also changes with the owner of its port."""
    were = {id: old for id, old in bench.former.items() if isinstance(old, Element)}
    ports = [new for _, new in bench.changes() if isinstance(new, Port)]
    plugged = [connector.id for port in ports for connector in _plugged(port, bench)]
    for id in dict.fromkeys((*bench.former, *plugged)):
        before = _joins(bench.former.get(id, bench.get(id)), ChainMap(were, bench.elements))
        if before != (after := _joins(bench.get(id), bench.elements)):
            yield before, after


def _joins(record: Record | None, elements: Mapping[str, Element]) -> Pair | None:
    if isinstance(record, Connector) and not record.negated:
        return joined(record, elements)
    return None


def _rerouted(bench: Workbench) -> Iterator[Pair]:
    for before, after in bench.changes():
        if _route(before) != _route(after):
            yield from filter(None, (_route(before), _route(after)))
        elif isinstance(after, Thing) and before and before.kind is not after.kind:
            # An actor that becomes a block is given ports.
            for route in filter(None, map(_route, bench.referring_to(after.id))):
                for connector in filter(bench.is_undecided, _connectors(route, bench)):
                    bench.drop(connector)
                yield route
    yield from (now for then, now in _changed_connectors(bench) if then and now)


def _wire(pair: Pair, bench: Workbench) -> None:
    flows, connectors = _flows(pair, bench), _connectors(pair, bench)
    spare = list(filter(bench.is_undecided, connectors))
    for connector in spare[bool(flows) and spare == connectors :]:
        bench.drop(connector)
    if flows and not connectors:
        ports, connector = connection(flows, bench.elements)
        ids = {}
        for port in ports:
            new = replace(port, id=bench.unused(port.id))
            bench.put(kept := bench.namesake(new) or new)
            ids[port.id] = kept.id
        source, target = (ids.get(end, end) for end in (connector.source, connector.target))
        bench.put(replace(connector, id=bench.unused(connector.id), source=source, target=target))


def _drop_idle_ports(connector: Connector, bench: Workbench) -> None:
    for port in _ports(connector, bench):
        if bench.is_undecided(port) and not _plugged(port, bench):
            surgery.remove(port, bench)


def _aim_ports(pair: Pair, bench: Workbench) -> None:
    for port in (port for c in _connectors(pair, bench) for port in _ports(c, bench)):
        pairs = (joined(connector, bench.elements) for connector in _plugged(port, bench))
        if flows := [flow for served in pairs for flow in _flows(served, bench)]:
            bench.put(replace(port, direction=direction(port.owner or "", flows)))


def _name_ports_after(peer: Thing, bench: Workbench) -> None:
    for port in (port for c in bench.connectors_of(peer.id) for port in _ports(c, bench)):
        renamed = replace(port, name=peer.name)
        follows = port.owner != peer.id and port.name in peer.aliases and bench.is_undecided(port)
        if follows and not bench.namesake(renamed):
            bench.put(renamed)


def _vouch_for_wiring(flow: ItemFlow, bench: Workbench) -> None:
    route = _route(flow)
    for connector in _connectors(route, bench) if route else ():
        wires: list[Record] = [connector, *_ports(connector, bench)]
        for wire in (wire for wire in wires if not wire.status.reviewed):
            status = Status.ACCEPTED if flow.status.reviewed else Status.PROPOSED
            bench.put(replace(wire, status=status))
            bench.implied.add(wire.id)
