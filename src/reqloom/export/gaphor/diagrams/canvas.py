"""One diagram being drawn."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reqloom.export.gaphor.document import Document, Entry
from reqloom.export.geometry import Box, Point, between, joined_midway, simplified
from reqloom.export.layout import Route
from reqloom.model import Element, ElementKind

CHARACTER, LINE = 6.6, 14
"""The room that small type takes, at most."""
_MARGIN = 24
_CORNER = 2 * _MARGIN
_LEAST_COMMENT = 50
"""Gaphor makes none lower."""


@dataclass(frozen=True, slots=True)
class Shape:
    entry: Entry
    box: Box


def height_of(text: str, width: float) -> float:
    """Of small type that is wrapped to `width`."""
    lines = (math.ceil(len(line) * CHARACTER / max(width, 1)) for line in text.split("\n"))
    return LINE * sum(max(1, count) for count in lines)


def roomy(box: Box) -> Box:
    """Gaphor makes no block or part smaller than this."""
    return Box.centred(box.centre, max(box.width, 100), max(box.height, 50))


def beside(route: Route, downwards: bool = True) -> list[Point]:
    """A route's bends, such that Gaphor writes its label where the layout left room for it.

    Gaphor writes at the middle segment: to the right of an upright one, and under a level one.
    """
    bends = simplified(route.points)
    if not (label := route.label) or (len(bends) == 2 and (not downwards or _is_small(label))):
        return bends
    return past(route.points, label, downwards)


def past(points: Sequence[Point], label: Box, downwards: bool) -> list[Point]:
    if downwards:
        return through(points, (label.left - 3, label.y - 6), (label.left - 3, label.y + 6))
    return through(points, (label.left, label.bottom), (label.right, label.bottom))


def _is_small(label: Box) -> bool:
    """So that it does no harm on the other side of its line."""
    return label.height < 2 * LINE and label.width < 130


def through(points: Sequence[Point], one: Point, other: Point) -> list[Point]:
    """A line that leaves its course for the segment from `one` to `other`, as its middle one."""

    middle, reach = between(one, other), math.dist(one, other) / 2 + 24

    def is_clear(point: Point) -> bool:
        """A point over or under a level segment would make the line double back."""
        away = abs(point[0] - middle[0]) if one[1] == other[1] else math.dist(point, middle)
        return away > reach

    at = min(range(len(points)), key=lambda n: math.dist(points[n], middle))
    before, after = (
        [point for point in some if is_clear(point)] for some in (points[1:at], points[at + 1 : -1])
    )
    before, after = [points[0], *before], [*after, points[-1]]
    if math.dist(before[-1], one) + math.dist(other, after[0]) > (
        math.dist(before[-1], other) + math.dist(one, after[0])
    ):
        one, other = other, one
    return joined_midway(simplified([*before, one], 14), simplified([other, *after], 14))


class Canvas:
    def __init__(self, document: Document, diagram: Entry) -> None:
        self.document, self.diagram = document, diagram
        self.shapes: dict[str, Shape] = {}
        self.legend: list[str] = []
        self._extent: list[Box] = []
        self._places: list[tuple[Entry, Point, str]] = []
        self._frame = self._item(
            "SysML:DiagramFrameItem", "frame", diagram.references["element"][0]
        )

    def shape(
        self, type: str, subject: str | None, box: Box, parent: Shape | None = None, key: str = ""
    ) -> Shape:
        """`key` is what it is known by, if not by its subject."""
        key = key or subject or ""
        entry = self._place(self._item(type, key, subject), box.corners[0], parent)
        entry.set(top__left=(0, 0), width=round(box.width, 1), height=round(box.height, 1))
        self.shapes[key] = Shape(entry, box)
        self._extent.append(box)
        return self.shapes[key]

    def bar(self, subject: str, box: Box, parent: Shape | None) -> None:
        """A fork or a join. Gaphor's is upright, and is turned about its right end."""
        item = self._item("UML:ForkNodeItem", subject, subject)
        entry = self._place(item, (box.right, box.y), parent, "0, 1, -1, 0")
        self.shapes[subject] = Shape(entry.set(height=round(box.width, 1)), box)
        self._extent.append(box)

    def port(self, subject: str, at: Point, parent: Shape, key: str) -> Shape:
        centre = parent.box.edge_near(at)
        entry = self._place(self._item("SysML:ProxyPortItem", key, subject), centre, parent)
        entry.set(point=(0, 0)).refer(connection=parent.entry.id)
        return Shape(entry, Box.centred(centre, 16, 16))

    def line(
        self,
        type: str,
        subject: str | None,
        ends: tuple[Shape, Shape],
        points: Sequence[Point],
        key: str = "",
    ) -> Entry:
        """From its head to its tail, as Gaphor calls them."""
        entry = self._place(self._item(type, key or subject or "", subject), (0, 0), None)
        entry.set(points=[(round(x, 1), round(y, 1)) for x, y in points])
        self._extent.append(Box.around(points))
        return entry.refer(head__connection=ends[0].entry.id, tail__connection=ends[1].entry.id)

    def comment(
        self, key: str, text: str, box: Box, parent: Shape | None = None, on: Sequence[str] = ()
    ) -> Shape:
        id = f"{self.diagram.id}_{key}_text"
        self.document.add("UML:Comment", id, annotatedElement=on).set(body=text)
        return self.shape("UML:CommentItem", id, box, parent, key)

    def inset(self, shape: Shape, lines: Sequence[str], under: float = math.inf) -> None:
        """Words for which a shape has no compartment: `under` so much of it, or at its foot."""
        if text := "\n".join(lines):
            box, (subject,) = shape.box, shape.entry.references["subject"]
            top = min(box.top + under, box.bottom - height_of(text, box.width - 8) - 6)
            foot = Box(box.left, top, box.right, box.bottom)
            self.comment(f"{subject}_inset", text, foot, shape, [subject])

    def list_constraints(self, owners: Iterable[Element]) -> None:
        """In the legend, for owners whose shapes have no room for them."""
        for owner in owners:
            for constraint in self.document.model.owned_by(owner.id, ElementKind.CONSTRAINT):
                self.legend.append(f"{owner.name}: {{{constraint.name}}}")

    def keep_clear(self, box: Box | None) -> None:
        """The frame goes around this too."""
        self._extent += filter(None, [box])

    def spare(self) -> Box:
        """Room under all else, for a shape that the layout does not have."""
        left, bottom = self.extent.left, self.extent.bottom
        return Box(left, bottom + 40, left + 160, bottom + 100)

    @property
    def extent(self) -> Box:
        return Box.holding(self._extent or [Box(0, 0, 0, 0)])

    def finish(self, heading: str, marking: str) -> None:
        """Add the legend, the frame and the marking, and move it all to the sheet's corner."""
        if text := "\n".join(self.legend):
            box, longest = self.extent, max(map(len, self.legend)) * CHARACTER + 24
            width, top = min(longest, max(box.width, 480)), box.bottom + _MARGIN
            height = max(height_of(text, width - 20) + 10, _LEAST_COMMENT)
            self.comment("legend", text, Box(box.left, top, box.left + width, top + height))
        box = self.extent.grown(_MARGIN)
        right = max(box.right, box.left + 7.8 * len(heading) + _MARGIN)
        frame = Box(box.left, box.top - _MARGIN, right, box.bottom)
        self._place(self._frame, frame.corners[0], None)
        self._frame.set(top__left=(0, 0), width=round(frame.width), height=round(frame.height))
        top = frame.top
        if marking:
            top -= max(height_of(marking, 0.7 * frame.width) + 16, _LEAST_COMMENT)
            self.comment("marking", marking, Box(frame.left, top, frame.right, frame.top))
        for entry, (x, y), turn in self._places:
            if "parent" not in entry.references:
                x, y = x - frame.left + _CORNER, y - top + _CORNER
            entry.set(matrix=f"({turn}, {x:.1f}, {y:.1f})")

    def _item(self, type: str, key: str, subject: str | None) -> Entry:
        id = f"{self.diagram.id}_{key}"
        return self.document.add(type, id, diagram=self.diagram.id, subject=subject)

    def _place(
        self, entry: Entry, at: Point, parent: Shape | None, turn: str = "1, 0, 0, 1"
    ) -> Entry:
        left, top = parent.box.corners[0] if parent else (0, 0)
        self._places.append((entry, (at[0] - left, at[1] - top), turn))
        return entry.refer(parent=parent.entry.id if parent else None)
