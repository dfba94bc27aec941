"""Block definition and use case diagrams: an overview, then one for each section."""

from collections import Counter

from reqloom.model import Diagram, DiagramType, ElementKind, Relation, RelationKind, Traced
from reqloom.views.share import Shares
from reqloom.views.split import Budget, Load, Outline, Piece, by_section

RELATION, LINE = 3, 2
"""The room that an arrow and a line in a compartment take."""
LINE_LENGTH = 48
DETAIL = Budget(nodes=22, weight=30 * RELATION, spokes=14)
OVERVIEW = Budget(nodes=18, weight=20 * RELATION, spokes=8)
LEADING = 5
_HIERARCHY = (RelationKind.COMPOSITION, RelationKind.AGGREGATION, RelationKind.GENERALIZATION)


def diagrams(shares: Shares, outline: Outline, view: DiagramType) -> list[Diagram]:
    title = shares.model.specification.title
    parts = by_section(title, _pieces(shares, outline, view), DETAIL)
    found = [shares.diagram(view, part.name, part.items) for part in parts]
    if len(found) > 1 and (overview := _overview(shares, view)):
        found.insert(0, shares.diagram(view, "Overview", overview))
    return found


def _pieces(shares: Shares, outline: Outline, view: DiagramType) -> list[Piece[Traced]]:
    """Ordered so that all that is said of one block or use case stays together."""
    anchored: list[tuple[str, Piece[Traced]]] = []
    for relation in shares.relations[view]:
        piece = _spoke(relation, outline.section_of([relation]))
        anchored.append((_anchor(shares, relation), piece))
    for feature in shares.features[view]:
        owner, section = feature.owner or "", outline.section_of([feature])
        lines = 1 + len(feature.name + feature.words("value")) // LINE_LENGTH
        piece = Piece((feature,), frozenset({owner}), section, lines * LINE)
        anchored.append((feature.owner or feature.id, piece))
    shown = {node for _, piece in anchored for node in piece.nodes}
    for node in shares.nodes[view]:
        if node.id not in shown:
            piece = Piece((node,), frozenset({node.id}), outline.section_of([node]))
            anchored.append((node.id, piece))
    anchored.sort(key=lambda a: (outline.order.get(a[1].section, 0), shares.position[a[0]]))
    return [piece for _, piece in anchored]


def _spoke(relation: Relation, section: tuple[str, ...] = ()) -> Piece[Traced]:
    ends = (relation.source, relation.target)
    return Piece((relation,), frozenset(ends), section, RELATION, hubs=ends)


def _anchor(shares: Shares, relation: Relation) -> str:
    """The whole, the general block or the base use case."""
    takes_part = shares.model.by_id[relation.target].kind is ElementKind.USE_CASE
    upwards = relation.kind in (RelationKind.GENERALIZATION, RelationKind.EXTEND)
    if upwards or (takes_part and relation.kind is RelationKind.ASSOCIATION):
        return relation.target
    return relation.source


def _overview(shares: Shares, view: DiagramType) -> list[Traced]:
    """The elements that the text says most about, and the relations among them."""
    relations = [relation for relation in shares.relations[view] if not relation.negated]
    weight = Counter(end for relation in relations for end in (relation.source, relation.target))
    for node in shares.nodes[view]:
        weight[node.id] += len(node.requirements)

    def importance(relation: Relation) -> int:
        both = weight[relation.source] * weight[relation.target]
        return both * (4 if relation.kind in _HIERARCHY else 1)

    load = Load[Traced](OVERVIEW)
    if view is DiagramType.BDD:
        for block in sorted(shares.nodes[view], key=lambda node: -weight[node.id])[:LEADING]:
            load.take(Piece((block,), frozenset({block.id}), weight=0))
    for relation in sorted(relations, key=importance, reverse=True):
        load.take(_spoke(relation))
    return [item for piece in load.pieces for item in piece.items]
