"""What is too doubtful to be shown until it is accepted, and what is left without it."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

from reqloom.model.elements import Element, Packaged, Port
from reqloom.model.metamodel import Record, rewired
from reqloom.model.relations import Connector, Directed, ItemFlow
from reqloom.model.traced import Status
from reqloom.model.wiring import direction, joined


def needs(record: Record, absent: Container[str]) -> list[str]:
    """Its owner and its ends, and a flow's items if they are all `absent`."""
    needed = [record.owner] if record.owner else []
    if isinstance(record, Directed):
        needed += (record.source, record.target)
    if isinstance(record, ItemFlow) and all(id in absent for id in record.items):
        needed += record.items
    return needed


def firm(records: Sequence[Record], elements: Mapping[str, Element]) -> list[Record]:
    """Without the suggestions, what needs them, and the wiring and packages that only they use."""
    absent = {record.id for record in records if record.status is Status.SUGGESTED}
    if not absent:
        return list(records)
    uses = _uses(records, elements)
    while more := set(_falling(records, uses, absent)) - absent:
        absent |= more
    kept = {
        record.id: rewired(record, lambda id: None if id in absent else id)
        for record in records
        if record.id not in absent
    }
    for id, port in kept.items():
        if isinstance(port, Port) and not port.status.reviewed:
            flows = [f for c in uses.get(id, ()) for f in uses.get(c.id, ())]
            left = [f for f in flows if isinstance(f, ItemFlow) and f.id not in absent]
            if 0 < len(left) < len(flows):
                kept[id] = replace(port, direction=direction(port.owner or "", left))
    return list(kept.values())


def _falling(
    records: Sequence[Record], uses: Mapping[str, list[Record]], absent: set[str]
) -> Iterator[str]:
    for record in records:
        users = uses.get(record.id, ())
        unused = users and not record.status.reviewed and all(u.id in absent for u in users)
        if unused or not absent.isdisjoint(needs(record, absent)):
            yield record.id


def _uses(records: Sequence[Record], elements: Mapping[str, Element]) -> dict[str, list[Record]]:
    """By ID: a connector's flows, a port's connectors and a package's members."""
    flows: dict[frozenset[str], list[Record]] = {}
    for flow in (r for r in records if isinstance(r, ItemFlow) and not r.negated):
        flows.setdefault(frozenset((flow.source, flow.target)), []).append(flow)
    uses: dict[str, list[Record]] = {}
    for record in records:
        if isinstance(record, Connector):
            uses[record.id] = flows.get(frozenset(joined(record, elements)), [])
            for end in (record.source, record.target):
                if isinstance(elements[end], Port):
                    uses.setdefault(end, []).append(record)
        elif isinstance(record, Packaged) and record.package:
            uses.setdefault(record.package, []).append(record)
    return uses
