"""Internal block diagrams. A port is the square at a connector's end, and a triangle is a flow."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from reqloom.model import (
    Aggregation,
    Association,
    Block,
    Connector,
    Diagram,
    Element,
    ItemFlow,
    Part,
    Port,
    Thing,
)
from reqloom.model.picture import MOST_ITEMS, keyword
from reqloom.model.wiring import joined
from reqloom.plantuml.escape import escape
from reqloom.plantuml.write.sheet import LABEL_WIDTH, NAME_WIDTH, Sheet

SETTINGS = ("left to right direction", "skinparam nodesep 28", "skinparam ranksep 36")
LOOSE_IN_ROW = 4
CROWDED, FEWEST_ITEMS = 30, 3
BUSY = 8


@dataclass
class _Wire:
    """All that joins two boxes. What is forbidden between them is on a wire of its own."""

    left: str
    right: str
    paths: list[Association | Connector | ItemFlow] = field(default_factory=list)
    length: int = 1
    """In columns."""

    def flows(self, source: str) -> list[ItemFlow]:
        return [p for p in self.paths if isinstance(p, ItemFlow) and p.source == source]

    def surplus(self, box: str) -> int:
        """How many more items `box` sends than it gets."""
        flows = (path for path in self.paths if isinstance(path, ItemFlow))
        return sum((len(f.items) or 1) * (1 if f.source == box else -1) for f in flows)


def write(sheet: Sheet) -> None:
    diagram = sheet.diagram
    sheet.add(*SETTINGS, "")
    wires = _wires(diagram)
    things = [thing for thing in diagram.every(Thing) if thing.id != diagram.frame]
    wired = {end for wire in wires for end in (wire.left, wire.right)}
    inside = [diagram.by_id[thing.id] for thing in things if thing.id in diagram.inside]
    outside = [diagram.by_id[thing.id] for thing in things if thing.id not in diagram.inside]
    if diagram.frame:
        _frame(sheet, diagram.by_id[diagram.frame], inside, wires)
    for thing in outside:
        colour = "" if thing is diagram.system else " #FFFFFF"
        look = sheet.look(thing) or colour
        text = _roomy(sheet.text(thing, thing.name, NAME_WIDTH), thing, wires)
        stereotype = f"<<{escape(keyword(thing))}>>"
        sheet.add(f'rectangle "{text}" as {sheet.alias(thing)} {stereotype}{look}')
    sheet.add("")
    for wire in wires:
        _connect(sheet, wire)
    # A row that is longer than the wired columns would push the frame out over its neighbours.
    across = len({at for box, at in _columns(wires, diagram).items() if box in diagram.inside})
    for group in (inside, outside):
        loose = [thing for thing in group if thing.id not in wired]
        _in_rows(sheet, loose, across if across > 1 else LOOSE_IN_ROW)


def _frame(sheet: Sheet, frame: Element, inside: list[Element], wires: list[_Wire]) -> None:
    """Around ports, PlantUML keeps no room for a title. The diagram's own names the block then."""
    own = [wire for wire in wires if frame.id in (wire.left, wire.right)]
    head = f'" " as {sheet.alias(frame)}'
    if not own:
        head = f"{sheet.named(frame)} <<{escape(keyword(frame))}>>"
    with sheet.nested(f"rectangle {head} #FFFFFF {{"):
        _parts(sheet, inside, wires)
        for wire in own:
            side = "portin" if _enters(wire, sheet.diagram) else "portout"
            sheet.add(f'{side} " " as {_alias(sheet, wire, frame.id)}')


def _verbs(flow: ItemFlow, diagram: Diagram) -> str:
    """In a busy picture only the first, unless it is a ban or the engineer's own words."""
    is_cut = len(diagram.every(ItemFlow)) > BUSY and not (flow.negated or flow.status.reviewed)
    return (flow.label.partition(", ")[0] if is_cut else flow.label) or "…"


def _roomy(text: str, thing: Element, wires: list[_Wire]) -> str:
    """A box grows with the ports on its busier side, so that they stay apart."""
    ports = max(sum(w.left == thing.id for w in wires), sum(w.right == thing.id for w in wires))
    blank = [" "] * (ports // 2 + ports // 5)
    return r"\n".join((*blank, text or " ", *blank))


def _parts(sheet: Sheet, inside: list[Element], wires: list[_Wire]) -> None:
    stated = {r.target: r for r in sheet.diagram.relations if isinstance(r, Part)}
    for thing in inside:
        text, part = sheet.text(thing, thing.name, NAME_WIDTH), stated.get(thing.id)
        if part and escape(part.role):
            text = f"{sheet.mention(part, part.role, NAME_WIDTH)} {sheet.text(thing, ':')} {text}"
        if part and escape(part.words("multiplicity")):
            text += " " + sheet.mention(part, f"[{part.multiplicity}]", NAME_WIDTH)
        shared = " #line.dashed" if isinstance(part, Aggregation) else ""
        text = _roomy(text, thing, wires)
        sheet.add(f'rectangle "{text}" as {sheet.alias(thing)}{sheet.look(thing) or shared}')


def _wires(diagram: Diagram) -> list[_Wire]:
    wires: dict[tuple[frozenset[str], bool], _Wire] = {}
    for path in diagram.relations:
        if isinstance(path, Association | Connector | ItemFlow):
            ends = (path.source, path.target)
            ends = joined(path, diagram.by_id) if isinstance(path, Connector) else ends
            wires.setdefault((frozenset(ends), path.negated), _Wire(*ends)).paths.append(path)
    column = _columns(list(wires.values()), diagram)
    order = {box: (at, n) for n, (box, at) in enumerate(column.items())}
    within = [at for box, at in column.items() if box in diagram.inside]
    for wire in wires.values():
        wire.left, wire.right = sorted((wire.left, wire.right), key=order.__getitem__)
        # A neighbour stands beside the frame, and not above or below it.
        if wire.left in diagram.inside and wire.right not in diagram.inside:
            wire.length += max(within) - column[wire.left]
        elif wire.right in diagram.inside and wire.left not in diagram.inside:
            wire.length += column[wire.right] - min(within)
    return list(wires.values())


def _columns(wires: list[_Wire], diagram: Diagram) -> dict[str, int]:
    """Boxes stand in columns by their distance from the busiest one, its senders on the left.

    Following the flows instead would make a long chain of columns, too wide to read.
    """
    peers = defaultdict(list)
    for wire in wires:
        peers[wire.left].append((wire.right, wire))
        peers[wire.right].append((wire.left, wire))
    column: dict[str, int] = {}
    for hub in sorted(peers, key=lambda box: (box not in diagram.inside, -len(peers[box]))):
        if hub in column:
            continue
        column[hub] = 0
        surplus: Counter[str] = Counter()
        for peer, wire in peers[hub]:
            surplus[peer] += wire.surplus(peer)
        waiting = [peer for peer, _ in surplus.most_common()]
        senders = len(waiting) // 2 if len(waiting) > 1 else surplus.total() > 0
        column |= {peer: -1 if n < senders else 1 for n, peer in enumerate(waiting)}
        for box in waiting:
            further = [peer for peer, _ in peers[box] if peer not in column]
            column |= dict.fromkeys(further, column[box] + (1 if column[box] > 0 else -1))
            waiting += further
    return column


def _enters(wire: _Wire, diagram: Diagram) -> bool:
    """Whether its port is on the frame's left side."""
    return wire.right in diagram.inside or wire.left not in (*diagram.inside, diagram.frame)


def _alias(sheet: Sheet, wire: _Wire, end: str) -> str:
    port = f"port {wire.paths[0].id}" if end == sheet.diagram.frame else ""
    return sheet.alias(sheet.diagram.by_id[end], port)


def _connect(sheet: Sheet, wire: _Wire) -> None:
    diagram = sheet.diagram
    first = min(wire.paths, key=lambda path: isinstance(path, ItemFlow))
    ported = not (first.negated or isinstance(first, Association))
    left, right = (
        "#" * (ported and isinstance(diagram.by_id[end], Block) and end != diagram.frame)
        for end in (wire.left, wire.right)
    )
    line = f"{left}-{sheet.stroke(first, *['dashed'] * first.negated)}{'-' * wire.length}{right}"
    lines = [sheet.mention(first, "", around="«forbidden»")] * first.negated
    lines += _names(sheet, wire)
    for source, triangle in ((wire.left, ">"), (wire.right, "<")):
        lines += (f"{triangle} {item}" for item in _items(sheet, wire.flows(source)))
    label = " : " + r"\n".join(lines) if lines else ""
    sheet.add(f"{_alias(sheet, wire, wire.left)} {line} {_alias(sheet, wire, wire.right)}{label}")


def _names(sheet: Sheet, wire: _Wire) -> Iterator[str]:
    """Of its connectors and ports."""
    for path in wire.paths:
        if isinstance(path, Connector):
            if escape(path.caption):
                yield sheet.mention(path, path.caption, LABEL_WIDTH)
            for port in (sheet.diagram.by_id[end] for end in (path.source, path.target)):
                if isinstance(port, Port) and escape(port.name):
                    yield sheet.mention(port, port.name, LABEL_WIDTH, "«port» {}")


def _items(sheet: Sheet, flows: list[ItemFlow]) -> list[str]:
    """Those that the text names most often. A verb stands only where no item is known."""
    diagram, carriers = sheet.diagram, dict[str, tuple[int, ItemFlow]]()
    for flow in [flow for flow in flows if flow.items or flow.negated] or flows:
        said = {diagram.by_id[id].name: len(diagram.by_id[id].evidence) for id in flow.items}
        for name, count in (said or {_verbs(flow, diagram): 0}).items():
            # A ban that lost its condition would say more than the text.
            case = f" [{flow.guard}]" if flow.negated and flow.guard else ""
            carriers.setdefault(name + case, (count, flow))
    names, most = list(carriers), _room(diagram)
    if len(names) > most:
        names.sort(key=lambda name: -carriers[name][0])
        most -= 1
    lines = [sheet.mention(carriers[name][1], name, LABEL_WIDTH) for name in names[:most]]
    if rest := names[most:]:
        lines.append(sheet.mention(carriers[rest[0]][1], f"and {len(rest)} more"))
    return lines


def _room(diagram: Diagram) -> int:
    """The lines for what flows one way. Among many tall labels, none is clearly at its line."""
    lines = sum(min(len(flow.items), MOST_ITEMS) for flow in diagram.every(ItemFlow))
    return MOST_ITEMS if lines <= CROWDED else FEWEST_ITEMS


def _in_rows(sheet: Sheet, loose: list[Element], across: int) -> None:
    """Boxes that nothing joins would make one tall column."""
    for n in range(1, len(loose)):
        if n % across:
            sheet.add(f"{sheet.alias(loose[n - 1])} -[hidden]- {sheet.alias(loose[n])}")
