"""Block definition diagrams: the parts tree, and then each whole and its parts in detail."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reqloom.model import (
    Diagram,
    DiagramType,
    Element,
    ElementKind,
    Part,
    Relation,
    Traced,
)
from reqloom.model.picture import FEATURES
from reqloom.model.tree import PartsTree
from reqloom.views.share import Shares
from reqloom.views.split import Budget, Load, Piece, by_section, fits

RELATION, LINE = 3, 2
"""The room that an arrow and a line in a compartment take."""
LINE_LENGTH = 48
ONE_PICTURE = Budget(nodes=22, weight=30 * RELATION, spokes=14)
DETAIL = Budget(nodes=14, weight=70 * LINE, spokes=12)
OVERVIEW = Budget(nodes=26, weight=26 * RELATION, spokes=18)
FEWEST_LINES = 3
"""Fewer make no overview, and are drawn with the details."""
SPARSE = 8
"""Boxes in an overview, below which it also shows kinds and associations."""
COMPARTMENT = 8
"""Lines, in a model that is too large for one picture."""
LONGEST_ENTRY = 3
OTHERS = "Other blocks"

_VIEW = DiagramType.BDD


def diagrams(shares: Shares) -> list[Diagram]:
    every = [_spoke(relation) for relation in shares.relations[_VIEW]]
    every += (Piece((node,), frozenset({node.id}), weight=0) for node in shares.nodes[_VIEW])
    every += (_entries(shares, [feature]) for feature in shares.features[_VIEW])
    if fits(every, ONE_PICTURE):
        return [shares.diagram(_VIEW, shares.title, shares.items(_VIEW))]
    tree = PartsTree(shares.model)
    overview = _overview(shares, tree)
    if len(overview) < FEWEST_LINES:
        overview = []
    pieces = _details(shares, tree, {item.id for item in overview})
    details = by_section(shares.title if fits(pieces, DETAIL) else OTHERS, pieces, DETAIL)
    found = [_detail(shares, part.name, part.items) for part in details]
    return [shares.diagram(_VIEW, "Overview", overview), *found] if overview else found


def _spoke(relation: Relation) -> Piece[Traced]:
    ends = (relation.source, relation.target)
    return Piece((relation,), frozenset(ends), weight=RELATION, hubs=ends)


def _overview(shares: Shares, tree: PartsTree) -> list[Traced]:
    """The system's parts level by level, and in each those that the text says most about."""
    model = shares.model
    said = Counter({thing.id: len(thing.requirements) for thing in shares.nodes[_VIEW]})
    relations = [relation for relation in shares.relations[_VIEW] if not relation.negated]
    relations.sort(key=lambda r: -(1 + said[r.source]) * (1 + said[r.target]))
    parts: list[Relation] = [relation for relation in relations if isinstance(relation, Part)]
    load = Load[Traced](OVERVIEW)
    for part in sorted(parts, key=lambda part: len(tree.chain(part.source))):
        is_ours = model.system and part.source == model.system.id
        if is_ours or part.source in load.nodes:
            load.take(_spoke(part))
    if len(load.nodes) < SPARSE:
        load.budget = replace(OVERVIEW, nodes=2 * SPARSE, spokes=SPARSE)
        taken = {item.id for piece in load.pieces for item in piece.items}
        for relation in (relation for relation in relations if relation.id not in taken):
            load.take(_spoke(relation))
    return [item for piece in load.pieces for item in piece.items]


def _details(shares: Shares, tree: PartsTree, drawn: set[str]) -> list[Piece[Traced]]:
    """A block has its compartments once, beside its whole. `drawn` need not be drawn again."""
    features, relations = defaultdict(list), defaultdict(list)
    for feature in shares.features[_VIEW]:
        features[feature.owner].append(feature)
    for relation in shares.relations[_VIEW]:
        lower = relation.target if isinstance(relation, Part) else relation.source
        relations[lower].append(relation)
    pieces = []
    for thing in shares.nodes[_VIEW]:
        chain = [shares.model.by_id[id] for id in tree.chain(thing.id)]
        whole = chain[1] if chain[1:] else thing if thing.id in tree.parts else None
        own = _pieces(shares, thing, features[thing.id], relations[thing.id], drawn)
        place = (whole is None, chain[-1] is not shares.model.system, max(2, len(chain)))
        place_in_whole = (shares.position[whole.id] if whole else 0, len(chain), -len(own))
        section = (whole.name,) if whole else ()
        pieces += [((place, place_in_whole), replace(piece, section=section)) for piece in own]
    return [piece for _, piece in sorted(pieces, key=lambda placed: placed[0])]


def _pieces(
    shares: Shares,
    thing: Element,
    features: Sequence[Element],
    relations: Sequence[Relation],
    drawn: set[str],
) -> list[Piece[Traced]]:
    """Its compartments with the line to its whole, and its other relations."""
    spokes = [_spoke(relation) for relation in relations if relation.id not in drawn]
    if not (listed := list(_listed(shares, features))):
        return spokes
    entries = _entries(shares, listed)
    part = next((r for r in relations if isinstance(r, Part) and not r.negated), None)
    if part:
        nodes, weight = frozenset((part.source, thing.id)), entries.weight + RELATION
        entries = Piece((part, *entries.items), nodes, weight=weight, hubs=(part.source,))
    return [entries, *(spoke for spoke in spokes if spoke.items != (part,))]


def _listed(shares: Shares, features: Sequence[Element]) -> Iterator[Element]:
    """What fits each compartment: first what has a number, then the best attested."""

    def rank(feature: Element) -> tuple[bool, float]:
        words = (e.name + e.words("value") for e in (feature, *_notes(shares, feature)))
        is_amount = any(character.isdigit() for character in "".join(words))
        return not is_amount, -feature.confidence * len(feature.requirements) ** 0.25

    lines = Counter[ElementKind]()
    for feature in sorted(features, key=rank):
        length = _lines(shares, feature)
        if length <= LONGEST_ENTRY and lines[feature.kind] + length <= COMPARTMENT:
            lines[feature.kind] += length
            yield feature


def _notes(shares: Shares, feature: Element) -> list[Element]:
    """Its constraints. Those of an operation only say when it is done, unless one is a limit."""
    notes = shares.model.owned_by(feature.id, ElementKind.CONSTRAINT)
    is_told = feature.kind is not ElementKind.OPERATION or any(n.words("limit") for n in notes)
    return notes if is_told else []


def _lines(shares: Shares, feature: Element) -> int:
    entries = (feature, *_notes(shares, feature))
    return sum(1 + len(entry.name + entry.words("value")) // LINE_LENGTH for entry in entries)


def _entries(shares: Shares, features: Sequence[Element]) -> Piece[Traced]:
    """Of one block, whose head and titles take some lines too."""
    lines = sum(_lines(shares, feature) for feature in features)
    owner = features[0].owner or ""
    return Piece((*features,), frozenset({owner}), weight=LINE * (lines + 3 * (len(features) > 1)))


def _detail(shares: Shares, name: str, items: Sequence[Traced]) -> Diagram:
    diagram = shares.diagram(_VIEW, name, items)
    listed = [item for item in items if isinstance(item, Element) and item.kind in FEATURES]
    shown = {entry.id for feature in listed for entry in (feature, *_notes(shares, feature))}
    owners = dict.fromkeys(feature.owner for feature in listed)
    features = (f for owner in owners for f in shares.model.owned_by(owner, *FEATURES))
    return replace(
        diagram,
        elements=tuple(e for e in diagram.elements if e.kind not in FEATURES or e.id in shown),
        unlisted=tuple(feature for feature in features if feature.id not in shown),
    )
