"""The parts tree, the interfaces, and their N² matrix."""

from collections import defaultdict
from collections.abc import Iterator

from reqloom.model import (
    THINGS,
    Aggregation,
    Block,
    Connector,
    ItemFlow,
    Port,
    Record,
    SystemModel,
)
from reqloom.model.picture import keyword
from reqloom.model.tree import PartsTree
from reqloom.model.wiring import joined
from reqloom.views.tables.table import Cell, Column, Row, Table, lines, named, row


def parts(model: SystemModel) -> Table:
    tree = PartsTree(model)
    rows = []
    for whole, id, depth in _walk(model, tree):
        thing, part = model.by_id[id], tree.parts.get(whole, {}).get(id)
        said = [part.words(name) if part else "" for name in ("role", "multiplicity")]
        kind = "part" if whole and keyword(thing) == Block.kind else keyword(thing)
        kind = "shared part" if isinstance(part, Aggregation) else kind
        records = (part, thing) if part else (thing,)
        above, aliases = named(model.by_id.get(whole)), lines(thing.aliases)
        rows.append(row(records, named(thing), kind, above, *said, aliases, depth=depth))
    columns = (Column("Block", 36), Column("Kind", 12), Column("Part of"), Column("Role", 16))
    return Table("Parts", (*columns, Column("Multiplicity", 14), Column("Also called")), (*rows,))


def _walk(model: SystemModel, tree: PartsTree) -> Iterator[tuple[str, str, int]]:
    """Each thing with its whole and depth, the system first. A shared part is opened once."""
    roots = [thing for thing in model.of_kind(*THINGS) if len(tree.chain(thing.id)) == 1]
    roots.sort(key=lambda t: (t is not model.system, t.id not in tree.parts, keyword(t)))
    waiting = [("", root.id, 0) for root in reversed(roots)]
    opened = set()
    while waiting:
        whole, id, depth = waiting.pop()
        yield whole, id, depth
        if id not in opened:
            opened.add(id)
            waiting += ((id, part, depth + 1) for part in reversed(tree.parts.get(id, {})))


def interfaces(model: SystemModel) -> Table:
    """A row for each flow, and for each connector that carries none."""
    connectors = defaultdict(list)
    for connector in model.every(Connector):
        connectors[frozenset(joined(connector, model.by_id))].append(connector)
    rows = [_flow(model, flow, connectors) for flow in model.every(ItemFlow)]
    used = {id for r in rows for id in r.ids}
    for connector in model.every(Connector):
        if connector.id not in used:
            ends = (named(model.by_id[end]) for end in joined(connector, model.by_id))
            rows.append(row((connector,), *ends, "", *_terms(connector, connector.label)))
    rows.sort(key=lambda r: [str(cell.value).casefold() for cell in r.cells[:2]])
    columns = (Column("Source"), Column("Target"), Column("Items", 36), Column("Condition", 30))
    return Table("Interfaces", (*columns, Column("Limits"), Column("Note", 16)), (*rows,))


def _flow(
    model: SystemModel, flow: ItemFlow, connectors: dict[frozenset[str], list[Connector]]
) -> Row:
    ends = (flow.source, flow.target)
    paths = [] if flow.negated else connectors.get(frozenset(ends), [])
    ports = [model.by_id[end] for path in paths for end in (path.source, path.target)]
    wiring: list[Record] = [*paths, *(port for port in ports if isinstance(port, Port))]
    source, target = (named(model.by_id[end]) for end in ends)
    made = row((flow,), source, target, _items(model, flow), *_terms(flow))
    # The connector also cites the flow that goes the other way.
    return Row(made.cells, (flow.id, *(record.id for record in wiring)), made.requirements)


def _terms(path: Connector | ItemFlow, note: str = "") -> tuple[str, str, str]:
    limits = lines(map(str, path.limit))
    return path.words("guard"), limits, lines(("Forbidden" * path.negated, note))


def _items(model: SystemModel, flow: ItemFlow) -> str:
    return lines(model.by_id[id].name for id in flow.items) or flow.label


def n_squared(model: SystemModel) -> Table:
    """What a thing on the diagonal sends is in its row, and what it gets is in its column."""
    flows = defaultdict(list)
    for flow in model.every(ItemFlow):
        if not flow.negated:
            flows[flow.source, flow.target].append(flow)
    ends = {end for pair in flows for end in pair}
    order = dict.fromkeys(id for _, id, _ in _walk(model, PartsTree(model)) if id in ends)
    things = [model.by_id[id] for id in order]

    def cell(source: str, target: str) -> Cell:
        if source == target:
            return named(model.by_id[source])
        if not (passed := flows.get((source, target))):
            return Cell()
        return Cell(lines(_items(model, flow) for flow in passed) or "•", passed[0].id)

    rows = (row((t,), named(t), *(cell(t.id, other) for other in order)) for t in things)
    columns = (Column("From \\ To"), *(Column(thing.name, 20) for thing in things))
    return Table("N² matrix", columns, (*rows,), matrix=True)
