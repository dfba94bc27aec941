"""Internal block diagrams: the system in its context, and the inside of each block with parts.

A diagram's flows and connectors keep their IDs, and end at the boxes that it draws.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from reqloom.model import (
    Actor,
    Association,
    Block,
    Connector,
    Diagram,
    DiagramType,
    Element,
    Generalization,
    ItemFlow,
    Port,
    Relation,
    Scope,
    SystemModel,
    UseCase,
)
from reqloom.model.metamodel import references
from reqloom.model.picture import MOST_ITEMS, named_ports
from reqloom.model.tree import PartsTree
from reqloom.model.wiring import joined
from reqloom.views.split import Budget, Load, Piece, in_order

BUDGET = Budget(nodes=16, weight=64, spokes=12)
"""The weight is in lines of text on connectors."""
AROUND = Budget(nodes=20, weight=100, spokes=16)
"""A context is a star, which stays readable with more."""
MOST_LOOSE = 6
SPARSE = 4
"""Lines in a context, below which it also shows what is not joined to the system."""
CONTEXT = "Context"

Shown = Element | Relation
Path = Connector | ItemFlow
Wires = dict[frozenset[str], list[Path]]


def diagrams(model: SystemModel) -> list[Diagram]:
    tree = PartsTree(model)
    context = _context(model, tree)
    ours = [piece for piece in context if piece.weight and _touches_system(model, piece)]
    others = [piece for piece in context if piece not in ours] if len(ours) < SPARSE else []
    context = _filled(ours, others, AROUND)
    parts = in_order(CONTEXT, context, AROUND)
    found = [_diagram(model, tree, part.name, None, part.items) for part in parts]
    for whole in sorted(tree.parts, key=lambda id: _rank(model, tree, id)):
        inside = tree.parts[whole].keys()
        wires = _wires(model, _lifting(tree, whole))
        wires = {pair: paths for pair, paths in wires.items() if inside & pair}
        if any(pair - {whole, *inside} for pair in wires):
            # Lines to the frame would cross those to the neighbours, and seem to lead to them.
            wires = {pair: paths for pair, paths in wires.items() if whole not in pair}
        pieces = _pieces(model, wires)
        # Where it is split, the parts come together first, and then their neighbours.
        pieces.sort(key=lambda piece: not piece.nodes <= {whole, *inside})
        pieces = _filled(pieces, _unwired(model, inside, pieces), BUDGET) if pieces else []
        found += (
            _diagram(model, tree, part.name, whole, _with_parts(tree, whole, part.pieces))
            for part in in_order(model.by_id[whole].name, pieces, BUDGET)
        )
    return found


def whole(model: SystemModel) -> Diagram:
    """The inside of the system, with all that is around it."""
    tree = PartsTree(model)
    frame = min(tree.parts, key=lambda id: _rank(model, tree, id), default=None)
    if frame is None:
        items = [item for piece in _context(model, tree) for item in piece.items]
        return _diagram(model, tree, CONTEXT, None, items)
    pieces = _pieces(model, _wires(model, _lifting(tree, frame)))
    pieces += _unwired(model, tree.parts[frame], pieces)
    return _diagram(model, tree, model.by_id[frame].name, frame, _with_parts(tree, frame, pieces))


def _touches_system(model: SystemModel, piece: Piece[Shown]) -> bool:
    return model.system is None or model.system.id in piece.nodes


def _filled(
    needed: list[Piece[Shown]], others: list[Piece[Shown]], budget: Budget
) -> list[Piece[Shown]]:
    """With as many of the others as leave it one picture, and a few boxes that nothing joins."""
    load = Load[Shown](budget)
    if not all(map(load.take, needed)):
        return needed
    loose = sorted((p for p in others if not p.weight), key=lambda p: -len(p.items[0].evidence))
    for piece in (*(p for p in others if p.weight), *loose[:MOST_LOOSE]):
        load.take(piece)
    return load.pieces


def _rank(model: SystemModel, tree: PartsTree, whole: str) -> tuple[bool, int]:
    """The system first, from the top down."""
    chain = tree.chain(whole)
    return not (model.system and model.system.id in chain), len(chain)


def _context(model: SystemModel, tree: PartsTree) -> list[Piece[Shown]]:
    system = model.system.id if model.system else ""

    def outermost(thing: str) -> str:
        chain = tree.chain(thing)
        return system if system in chain else chain[-1]

    pieces = _pieces(model, _wires(model, outermost))
    if system:
        pieces += _users(model, system, outermost, pieces)
        generals = {kind.target for kind in model.every(Generalization) if not kind.negated}
        around = [actor.id for actor in model.every(Actor) if actor.id not in generals]
        around += (block.id for block in model.every(Block) if block.scope is Scope.EXTERNAL)
        if pieces:
            pieces += _unwired(model, dict.fromkeys(map(outermost, (system, *around))), pieces)
    return sorted(pieces, key=lambda piece: system not in piece.nodes)


def _users(
    model: SystemModel, system: str, outermost: Callable[[str], str], wired: list[Piece[Shown]]
) -> list[Piece[Shown]]:
    """A plain line to whoever takes part in a use case, though no flow is known."""
    joined_already = {piece.nodes for piece in wired}
    lines: dict[frozenset[str], Piece[Shown]] = {}
    for use in model.every(Association):
        case, user = model.by_id[use.target], outermost(use.source)
        ours = isinstance(case, UseCase) and outermost(case.owner or system) == system
        pair = frozenset((user, system))
        if ours and not use.negated and user != system and pair not in joined_already:
            line = replace(use, source=user, target=system)
            lines.setdefault(pair, Piece((line,), pair, hubs=(system,)))
    return list(lines.values())


def _lifting(tree: PartsTree, frame: str) -> Callable[[str], str]:
    """A thing is seen as the part of `frame` that holds it, or else as the largest neighbour."""
    inside, around = tree.parts[frame], tree.chain(frame)

    def lifted(thing: str) -> str:
        chain = tree.chain(thing)
        apart = [id for id in chain if id not in around]
        return next((id for id in chain if id in inside), apart[-1] if apart else thing)

    return lifted


def _wires(model: SystemModel, lifted: Callable[[str], str]) -> Wires:
    wires: Wires = defaultdict(list)
    for path in model.relations:
        if isinstance(path, Connector | ItemFlow):
            ends = (path.source, path.target)
            things = joined(path, model.by_id) if isinstance(path, Connector) else ends
            boxes = [lifted(thing) for thing in things]
            if boxes[0] != boxes[1]:
                # A port is kept where its own block is drawn.
                source, target = (
                    end if box == thing else box
                    for end, thing, box in zip(ends, things, boxes, strict=True)
                )
                wires[frozenset(boxes)].append(replace(path, source=source, target=target))
    return wires


def _pieces(model: SystemModel, wires: Wires) -> list[Piece[Shown]]:
    """Those of the busiest box come first, so that a split keeps them together."""
    busy = Counter(box for pair in wires for box in pair)
    pieces: list[Piece[Shown]] = []
    for pair in sorted(wires, key=lambda pair: min((-busy[box], box) for box in pair)):
        ways = defaultdict[str, set[str]](set)
        for flow in wires[pair]:
            if isinstance(flow, ItemFlow):
                ways[flow.source].update(flow.items)
        lines = 1 + sum(min(len(items), MOST_ITEMS) for items in ways.values())
        boxes = sorted(pair)
        items = (*(model.by_id[box] for box in boxes), *wires[pair])
        pieces.append(Piece(items, pair, weight=lines, hubs=tuple(boxes)))
    return pieces


def _unwired(
    model: SystemModel, things: Iterable[str], pieces: list[Piece[Shown]]
) -> list[Piece[Shown]]:
    wired = {node for piece in pieces for node in piece.nodes}
    return [
        Piece((model.by_id[id],), frozenset({id}), weight=0) for id in things if id not in wired
    ]


def _with_parts(tree: PartsTree, frame: str, pieces: list[Piece[Shown]]) -> Iterator[Shown]:
    for piece in pieces:
        yield from piece.items
        yield from filter(None, (tree.parts[frame].get(node) for node in sorted(piece.nodes)))


def _diagram(
    model: SystemModel, tree: PartsTree, name: str, frame: str | None, items: Iterable[Shown]
) -> Diagram:
    shown = {item.id: item for item in items}
    relations = tuple(item for item in shown.values() if isinstance(item, Relation))
    wanted = {*shown, frame, *(id for relation in relations for id in references(relation))}
    telling = {port.id for port in named_ports(model)}
    elements = tuple(
        replace(e, name="") if isinstance(e, Port) and e.id not in telling else e
        for e in model.elements
        if e.id in wanted
    )
    return Diagram(
        type=DiagramType.IBD,
        name=name,
        elements=elements,
        relations=relations,
        frame=frame,
        inside=frozenset(id for id in tree.parts.get(frame or "", ()) if id in wanted),
    )
