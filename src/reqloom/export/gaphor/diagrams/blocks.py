"""Block definition diagrams and use case diagrams."""

import math
from collections import Counter
from collections.abc import Iterator

from reqloom.export import wording
from reqloom.export.behaviour import happening
from reqloom.export.gaphor.diagrams.canvas import LINE, Canvas, Shape, height_of, roomy
from reqloom.export.gaphor.diagrams.lines import course, follow
from reqloom.export.geometry import Box
from reqloom.export.layout import Layout
from reqloom.model import Composition, Constraint, Diagram, Graph, Operation, Port, UseCase, Value
from reqloom.model.picture import drawn_things

_FIGURE = (38, 60)
_NAME = 18
"""The height of the name under a stick figure."""
_HEAD = 54
"""The height of a block's keyword, name and package."""


def thing(canvas: Canvas, id: str, box: Box) -> Shape:
    """A block, or an actor's stick figure, in the room that `box` gives it."""
    if canvas.document.by_id[id].type == "UML:Actor":
        canvas.keep_clear(box)
        figure = Box.centred((box.x, box.y - _NAME / 2), *_FIGURE)
        return canvas.shape("UML:ActorItem", id, figure)
    return canvas.shape("SysML:BlockItem", id, roomy(box))


def definitions(canvas: Canvas, diagram: Diagram, layout: Layout) -> None:
    for element in drawn_things(diagram):
        shape = thing(canvas, element.id, layout.boxes.get(element.id) or canvas.spare())
        if shape.entry.type == "UML:ActorItem":
            canvas.list_constraints([element])
        else:
            _compartments(canvas, diagram, element.id, shape)
    for relation in diagram.relations:
        follow(canvas, layout, relation)


def _compartments(canvas: Canvas, diagram: Diagram, block: str, shape: Shape) -> None:
    """Gaphor shows a whole compartment or none, so a diagram's share of one is only written."""
    everything, here = _features(canvas.document.model, block), _features(diagram, block)
    # Without a role, a part's entry would only repeat the line to it.
    here["show_parts"] = {id: w for id, w in here["show_parts"].items() if not w.startswith(":")}
    native = [switch for switch, some in here.items() if 0 < len(some) == len(everything[switch])]
    lines = list(_written(diagram, block, here, native))
    shown = [
        words for switch in native for words in ("", *(f"+ {w}" for w in here[switch].values()))
    ]
    if (
        lines
        and _HEAD + height_of("\n".join((*shown, *lines)), shape.box.width)
        > shape.box.height + LINE
    ):
        native, lines = [], list(_written(diagram, block, here, []))
    shape.entry.set(**dict.fromkeys(native, 1))
    canvas.inset(shape, lines, math.inf if native else _HEAD)


def _written(
    diagram: Diagram, block: str, features: dict[str, dict[str, str]], native: list[str]
) -> Iterator[str]:
    """The features that no compartment shows, and all constraints."""
    for switch, some in features.items():
        for id, words in some.items():
            limits = _braced(diagram.owned(id, Constraint))
            if switch not in native:
                yield from (words, *(f"    {limit}" for limit in limits))
            elif limits:
                yield " ".join((words.partition(" = ")[0], *limits))
    for port in diagram.owned(block, Port):
        yield from (f"{port.name} {limit}" for limit in _braced(diagram.owned(port.id, Constraint)))
    yield from _braced(diagram.owned(block, Constraint))
    unlisted = Counter(feature.kind for feature in diagram.unlisted if feature.owner == block)
    yield from (f"{kind}s not shown: {count}" for kind, count in unlisted.items())


def _features(graph: Graph, block: str) -> dict[str, dict[str, str]]:
    """The words for each ID, by the switch that shows its compartment."""
    parts = (part for part in happening(graph, Composition) if part.source == block)
    return {
        "show_parts": {part.id: f"{part.role}: {graph.by_id[part.target].name}" for part in parts},
        "show_values": {v.id: wording.describe(graph, v) for v in graph.owned(block, Value)},
        "show_operations": {o.id: f"{o.name}()" for o in graph.owned(block, Operation)},
    }


def _braced(constraints: list[Constraint]) -> list[str]:
    return [f"{{{constraint.name}}}" for constraint in constraints]


def use_cases(canvas: Canvas, diagram: Diagram, layout: Layout) -> None:
    actors, cases = drawn_things(diagram), diagram.every(UseCase)
    for actor in actors:
        box = layout.boxes.get(actor.id) or canvas.spare()
        thing(canvas, actor.id, Box.centred(box.centre, box.width, min(box.height, _HEAD + 24)))
    for case in cases:
        box = layout.boxes.get(case.id) or canvas.spare()
        canvas.shape("UML:UseCaseItem", case.id, box, _boundary(canvas, layout, case.owner))
    for relation in diagram.relations:
        follow(canvas, layout, relation)
    for owner in (*actors, *cases):
        _note(canvas, layout, owner.id, diagram.owned(owner.id, Constraint))


def _boundary(canvas: Canvas, layout: Layout, subject: str | None) -> Shape | None:
    key, box = f"{subject}_boundary", layout.enclosures.get(subject or "")
    if subject and box and key not in canvas.shapes:
        box = Box(box.left, box.top - 16, box.right, box.bottom)
        if canvas.document.by_id[subject].type == "UML:Actor":
            canvas.shape("general:Box", None, box, key=key)
        else:
            canvas.shape("SysML:BlockItem", subject, box, key=key)
    return canvas.shapes.get(key)


def _note(canvas: Canvas, layout: Layout, owner: str, constraints: list[Constraint]) -> None:
    if not constraints:
        return
    text = "\n".join(_braced(constraints))
    room = Box.holding(layout.boxes.get(c.id) or canvas.spare() for c in constraints).grown(6)
    box = Box.centred(room.centre, room.width, height_of(text, room.width - 20) + 10)
    note, shape = canvas.comment(f"{owner}_note", text, box, on=[owner]), canvas.shapes[owner]
    points = course(None, note.box, shape.box).points
    canvas.line("UML:CommentLineItem", None, (note, shape), points, f"{owner}_anchor")
