"""State machine diagrams."""

import math

from reqloom.export import behaviour
from reqloom.export.gaphor.diagrams.canvas import Canvas, Shape
from reqloom.export.gaphor.diagrams.lines import follow
from reqloom.export.geometry import Box, between, simplified
from reqloom.export.layout import Layout
from reqloom.model import Constraint, Diagram, End, State

_SIZES = {"initial": (20, 20), "fork": (6, 40), "join": (6, 40)}
"""Gaphor draws every other pseudostate, and a final state, 30 wide and high."""


def machine(canvas: Canvas, diagram: Diagram, layout: Layout, owner: str) -> None:
    _regions(canvas, diagram, layout, owner, None)
    reached = {transition.target for transition in diagram.relations}
    for end in (end for end in diagram.every(End) if end.id in reached):
        box = Box.centred((layout.boxes.get(end.id) or canvas.spare()).centre, 30, 30)
        subject = end.id if end.id in canvas.document.by_id else None
        canvas.shape("UML:FinalStateItem", subject, box, canvas.shapes.get(end.owner or ""), end.id)
    for transition in diagram.relations:
        follow(canvas, layout, transition)


def _regions(
    canvas: Canvas, diagram: Diagram, layout: Layout, owner: str, parent: Shape | None
) -> None:
    regions = behaviour.regions(diagram, owner)
    for name, states in regions.items():
        boxes = [box for state in states for box in _state(canvas, diagram, layout, state, parent)]
        if len(regions) > 1:
            key = behaviour.region_id(owner, name)
            box = Box.holding(boxes).grown(6)
            across = parent.box.grown(-6) if parent else box
            box = Box(across.left, box.top, across.right, box.bottom)
            canvas.shape("general:Box", None, box, parent, key)
    if parent and len(regions) > 1:
        # Gaphor would give them equal heights, whatever is in them.
        parent.entry.set(show_regions=0)


def _state(
    canvas: Canvas, diagram: Diagram, layout: Layout, state: State, parent: Shape | None
) -> list[Box]:
    """Returns its box, and that of its initial pseudostate."""
    box = layout.boxes.get(state.id) or canvas.spare()
    if kind := canvas.document.by_id[state.id].values.get("kind"):
        box = Box.centred(box.centre, *_SIZES.get(kind, (30, 30)))
        shape = canvas.shape("UML:PseudostateItem", state.id, box, parent)
        canvas.list_constraints([state])
    else:
        shape = canvas.shape("UML:StateItem", state.id, box, parent)
        _regions(canvas, diagram, layout, state.id, shape)
        lines = [f"{{{constraint.name}}}" for constraint in diagram.owned(state.id, Constraint)]
        lines += ["(more in another diagram)"] * (state.id in diagram.continued)
        if diagram.owned(state.id, State):
            canvas.legend += (f"{state.name}: {line}" for line in lines)
        else:
            shape.entry.set(show_regions=0)
            canvas.inset(shape, lines)
    return [box, _start(canvas, layout, state.id, parent)] if state.initial else [box]


def _start(canvas: Canvas, layout: Layout, state: str, parent: Shape | None) -> Box:
    shape = canvas.shapes[state]
    routes = sorted(layout.plain_routes, key=lambda route: shape.box.distance(route.points[-1]))
    above = ((shape.box.x, shape.box.top - 30), (shape.box.x, shape.box.top))
    points = simplified(routes[0].points if routes else above)
    box = Box.centred(
        between(points[0], points[1], -10 / (math.dist(*points[:2]) or 1)), *_SIZES["initial"]
    )
    dot = canvas.shape("UML:PseudostateItem", f"{state}_initial", box, parent)
    canvas.line("UML:TransitionItem", f"{state}_start", (dot, shape), points)
    return box
