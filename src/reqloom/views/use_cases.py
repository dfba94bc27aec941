"""Use case diagrams: one, or else one for each actor and, if it has very many, for each section."""

from collections import Counter, defaultdict

from reqloom.model import Association, Diagram, DiagramType, ElementKind, Relation, Traced
from reqloom.views.share import Shares
from reqloom.views.split import Budget, Outline, Piece, by_section

BUDGET = Budget(nodes=26, weight=30, spokes=20)
"""The weight is in lines between shapes, and in notes."""

_VIEW = DiagramType.USE_CASE


def diagrams(shares: Shares, outline: Outline) -> list[Diagram]:
    parts = by_section(shares.title, _pieces(shares, outline), BUDGET)
    return [shares.diagram(_VIEW, part.name, part.items) for part in parts]


def _pieces(shares: Shares, outline: Outline) -> list[Piece[Traced]]:
    """Each use case or actor with what leads to it. The busiest actor's come first."""
    model = shares.model
    arriving: dict[str, list[Relation]] = defaultdict(list)
    for relation in shares.relations[_VIEW]:
        arriving[relation.target].append(relation)
    busy = Counter(relation.source for relation in shares.relations[_VIEW])
    ranked = []
    for node in shares.nodes[_VIEW]:
        lines, notes = arriving[node.id], model.owned_by(node.id, ElementKind.CONSTRAINT)
        if node.id in busy and node.kind is not ElementKind.USE_CASE and not (lines or notes):
            continue
        users = [line.source for line in lines if isinstance(line, Association)]
        actor = model.by_id[users[0]] if users else None
        is_long = actor and busy[actor.id] > 2 * BUDGET.spokes
        section = (actor.name, *(outline.section_of([node]) if is_long else ())) if actor else ()
        sources = tuple(line.source for line in lines)
        weight = max(1, len(lines)) + len(notes)
        items: tuple[Traced, ...] = (node, *lines, *notes)
        piece = Piece(items, frozenset((node.id, *sources)), section, weight, sources)
        ranked.append((-busy[actor.id] if actor else 0, piece))
    return [piece for _, piece in sorted(ranked, key=lambda pair: pair[0])]
