"""The line for a relation between two shapes, along the route that the layout gave it."""

import math
from collections.abc import Sequence

from reqloom.export.gaphor.diagrams.canvas import Canvas, Shape, beside, past
from reqloom.export.geometry import Box, Point
from reqloom.export.layout import Layout, Route
from reqloom.model import Counted, Relation, RelationKind, Transition

_ITEMS = {
    RelationKind.GENERALIZATION: "UML:GeneralizationItem",
    RelationKind.INCLUDE: "UML:IncludeItem",
    RelationKind.EXTEND: "UML:ExtendItem",
    RelationKind.FLOW: "UML:ControlFlowItem",
    RelationKind.MESSAGE: "UML:MessageItem",
    RelationKind.TRANSITION: "UML:TransitionItem",
}
_HEAD_AT_TARGET = {"UML:DependencyItem", "UML:IncludeItem", "UML:ExtendItem"}


def relate(
    canvas: Canvas, relation: Relation, ends: tuple[Shape, Shape], points: Sequence[Point]
) -> None:
    """`ends` and `points` lead from its source to its target."""
    type = _ITEMS.get(relation.kind, "UML:AssociationItem")
    type = "UML:DependencyItem" if relation.negated else type
    if type in _HEAD_AT_TARGET:
        ends, points = (ends[1], ends[0]), points[::-1]
    item = canvas.line(type, relation.id, ends, points)
    if isinstance(relation, Counted) and not relation.negated:
        item.refer(head_subject=f"{relation.id}_source", tail_subject=f"{relation.id}_target")


def follow(canvas: Canvas, layout: Layout, relation: Relation) -> None:
    source, target = canvas.shapes[relation.source], canvas.shapes[relation.target]
    route = course(layout.routes.get(relation.id), source.box, target.box)
    words = relation.negated or relation.caption or relation.kind is RelationKind.INCLUDE
    points = beside(route if words else Route(route.points), _is_upright(route))
    if isinstance(relation, Transition) and (own := layout.boxes.get(relation.id)):
        # It shares its arrow with others, and leaves them only to pass its own words.
        left, right = (route.label or own).left, (route.label or own).right
        upright = _is_upright(route)
        room = Box(left, own.top, right, own.bottom if upright else own.top)
        points = past(route.points, room, upright)
    canvas.keep_clear(route.label and route.label.grown(8))
    points[0], points[-1] = _touching(source, points[0]), _touching(target, points[-1])
    relate(canvas, relation, (source, target), points)


def course(route: Route | None, source: Box, target: Box) -> Route:
    """Straight, where the layout has none."""
    if route:
        return route.leading(source, target)
    return Route((source.edge_near(target.centre), target.edge_near(source.centre)))


def _is_upright(route: Route) -> bool:
    """Whether its label stands to its side, and not over it."""
    if not (label := route.label):
        return True
    span = Box.around(route.points)
    passes_under = span.left < label.left and label.right < span.right
    return not (passes_under and span.width > span.height)


def _touching(shape: Shape, point: Point) -> Point:
    """Gaphor joins a line to a shape's box, which a round shape touches only four times."""
    box = shape.box
    if shape.entry.type not in ("UML:UseCaseItem", "UML:FinalStateItem", "UML:PseudostateItem"):
        return box.edge_near(point)
    sides = ((box.left, box.y), (box.right, box.y), (box.x, box.top), (box.x, box.bottom))
    if box.width > box.height and abs(point[0] - box.x) > box.width / 10:
        return sides[point[0] > box.x]
    return min(sides, key=lambda side: math.dist(side, point))
