"""One flow for each ordered pair of things, with its items, and the ports that they pass."""

from collections import defaultdict
from itertools import product

from reqloom.assemble.work import Work
from reqloom.model import ItemFlow
from reqloom.model.frames import Transfer
from reqloom.model.wiring import connection


def connect(work: Work) -> None:
    things = work.entities.things
    for _, sent in work.every(Transfer):
        items = tuple(item.id for item in work.entities.items(sent.items))
        for source, target in product(things(sent.sources), things(sent.targets)):
            if sent.holds and source is not target:
                work.model.relation(ItemFlow.kind, source.id, target.id, sent.evidence, items=items)
    _wire(work)


def _wire(work: Work) -> None:
    by_pair: dict[frozenset[str], list[ItemFlow]] = defaultdict(list)
    for flow in work.model.relations.values():
        if isinstance(flow, ItemFlow) and not flow.negated:
            by_pair[frozenset((flow.source, flow.target))].append(flow)
    for flows in by_pair.values():
        ports, connector = connection(flows, work.model.elements)
        for port in ports:
            work.model.add(port)
        work.model.add(connector)
