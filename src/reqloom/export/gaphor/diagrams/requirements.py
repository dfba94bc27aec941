"""Requirement diagrams: an outline of the requirements, with what satisfies them beside it.

The layout does not serve here. It shortens long texts, and it lists the blocks that satisfy a
requirement in a compartment that Gaphor does not have.
"""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

from reqloom.export.gaphor.diagrams.blocks import thing
from reqloom.export.gaphor.diagrams.canvas import LINE, Canvas, height_of
from reqloom.export.gaphor.requirements import LINKS, link_id, wholes
from reqloom.export.geometry import Box, joined_midway
from reqloom.export.wording import requirement_id
from reqloom.model import Diagram, Requirement
from reqloom.model.picture import Tie, TieKind, drawn_things, ties

_WIDTH, _INDENT, _GAP = 620, 44, 22
_HEAD = 62
"""The height of a box without its text."""
_THING = (190, 84)


def outline(canvas: Canvas, diagram: Diagram) -> None:
    tied = ties(diagram.requirements)
    nested, y = wholes(tied), 0.0
    for requirement, depth in _in_outline(diagram, nested):
        left = min(depth, 8) * _INDENT
        height = (
            _HEAD + LINE * bool(depth) + height_of(f"Text: {requirement.text}", _WIDTH - left - 8)
        )
        box, y = Box(left, y, _WIDTH, y + height), y + height + _GAP
        canvas.shape("SysML:RequirementItem", requirement_id(requirement.key), box)
    links = [
        t for t in tied if t.kind is not TieKind.CONTAINMENT or nested.get(t.target) != t.source
    ]
    for part, whole in nested.items():
        _contain(canvas, requirement_id(whole), requirement_id(part))
    for number, tie in enumerate(links):
        _tie(canvas, tie, number)
    _satisfiers(canvas, diagram)


def _in_outline(diagram: Diagram, nested: dict[str, str]) -> Iterator[tuple[Requirement, int]]:
    parts = defaultdict(list)
    for requirement in diagram.requirements:
        parts[nested.get(requirement.key)].append(requirement)
    waiting = [(requirement, 0) for requirement in reversed(parts[None])]
    while waiting:
        requirement, depth = waiting.pop()
        yield requirement, depth
        waiting += ((part, depth + 1) for part in reversed(parts[requirement.key]))


def _contain(canvas: Canvas, whole: str, part: str) -> None:
    outer, inner = canvas.shapes[whole], canvas.shapes[part]
    x, y = outer.box.left + _INDENT / 2, inner.box.top + 24
    points = [(x, outer.box.bottom), (x, y), (inner.box.left, y)]
    canvas.line("UML:ContainmentItem", None, (outer, inner), points, f"{whole}_{part}")


def _tie(canvas: Canvas, tie: Tie, number: int) -> None:
    """Down the left margin, in a track of its own."""
    type = LINKS.get(tie.kind, "Trace")
    client, supplier = requirement_id(tie.source), requirement_id(tie.target)
    if (id := link_id(type, client, supplier)) in canvas.document.by_id:
        head, tail = canvas.shapes[supplier], canvas.shapes[client]
        x, into, out = -90 - 12 * number, head.box.top + 16, tail.box.top + 44
        points = joined_midway([(head.box.left, into), (x, into), (x, out)], [(tail.box.left, out)])
        canvas.line(f"SysML:{type}Item", id, (head, tail), points)


def _satisfiers(canvas: Canvas, diagram: Diagram) -> None:
    """Each stands level with the middle of what it satisfies, as far as the others leave room."""
    satisfied = {
        each.id: [canvas.shapes[requirement_id(key)] for key in each.satisfies]
        for each in drawn_things(diagram)
    }
    levels = {id: fmean(s.box.y for s in shapes) for id, shapes in satisfied.items() if shapes}
    free = float("-inf")
    for id in sorted(levels, key=levels.__getitem__):
        y = max(levels[id], free)
        free = y + _THING[1] + _GAP
        shape = thing(canvas, id, Box.centred((_WIDTH + 330, y), *_THING))
        for requirement in satisfied[id]:
            box, (supplier,) = requirement.box, requirement.entry.references["subject"]
            level = min(max(y, box.top + 16), box.top + _HEAD - 10)
            points = joined_midway(
                [(box.right, level)], [(box.right + 90, level), (shape.box.left, shape.box.y)]
            )
            canvas.line(
                "SysML:SatisfyItem", link_id("Satisfy", id, supplier), (requirement, shape), points
            )
