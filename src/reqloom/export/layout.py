"""Where a drawing has each shape and line, read from its SVG."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from lxml import etree

from reqloom.export.geometry import Box, Point, between

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:[eE]-?\d+)?")
_SAMPLES = 6
"""For each curve."""


@dataclass(frozen=True, slots=True)
class Route:
    points: tuple[Point, ...]
    label: Box | None = None

    def misses(self, source: Box, target: Box) -> float:
        return source.distance(self.points[0]) + target.distance(self.points[-1])

    def leading(self, source: Box, target: Box) -> "Route":
        """A line may have been drawn from either end."""
        ways = (self, Route(self.points[::-1], self.label))
        return min(ways, key=lambda way: way.misses(source, target))


class Layout:
    def __init__(self, svg: str, stretch: Point) -> None:
        """`stretch` scales it, across and down, for a tool whose shapes need more room."""
        self._stretch = stretch
        self.boxes: dict[str, Box] = {}
        """By ID: an element's outline or, if it has none, the extent of its words."""
        self.enclosures: dict[str, Box] = {}
        """By ID: the outline that is drawn for an element around others."""
        self.routes: dict[str, Route] = {}
        """By the ID of each relation that a line stands for or names."""
        self.plain_boxes: list[Box] = []
        self.plain_routes: list[Route] = []
        """Those that stand for nothing in the model, such as the arrow to an initial state."""
        outlines: dict[str, Box] = {}
        for group in etree.fromstring(svg).iter("{*}g"):
            kind, id = group.get("class", ""), group.get("data-id")
            shapes = self._extent(group.iterchildren("{*}rect", "{*}ellipse", "{*}polygon"))
            if kind == "link":
                self._add_route(group)
            elif id and shapes:
                whole = self._extent(group.iterchildren()) if _is_figure(group) else shapes
                (self.enclosures if kind == "cluster" else outlines).setdefault(id, whole or shapes)
            elif id and (words := self._extent(group.iterchildren("{*}text"))):
                self.boxes[id] = Box.holding([words, self.boxes.get(id, words)])
            elif kind in ("entity", "cluster") and shapes:
                self.plain_boxes.append(shapes)
        self.boxes |= self.enclosures | outlines

    def _add_route(self, link: etree._Element) -> None:
        path = link.find("{*}path")
        if path is None:
            return
        route = Route(tuple(self._curve(path)), self._extent(link.iter("{*}text")))
        ids = link.xpath(".//@data-id")
        # Where several share it, the first one's words come before the others' and an "or".
        first = link.xpath("*[@data-id][1]/preceding-sibling::*[local-name() = 'text']")[:-1]
        if (id := link.get("data-id")) and (words := self._extent(first)):
            self.boxes[id] = words
        self.routes |= dict.fromkeys(map(str, ids), route)
        self.plain_routes += [] if ids else [route]

    def _curve(self, path: etree._Element) -> Iterator[Point]:
        points = self._points(path.get("d"))
        yield points[0]
        for n in range(1, len(points) - 2, 3):
            for step in range(1, _SAMPLES + 1):
                yield _on_curve(points[n - 1 : n + 3], step / _SAMPLES)
        if len(points) < 4:
            yield points[-1]

    def _extent(self, shapes: Iterable[etree._Element]) -> Box | None:
        points = [point for shape in shapes for point in self._corners(shape)]
        return Box.around(points) if points else None

    def _corners(self, shape: etree._Element) -> list[Point]:
        def size(name: str) -> float:
            return float(shape.get(name, 0))

        x, y = size("x"), size("y")
        match etree.QName(shape).localname:
            case "rect":
                box = Box(x, y, x + size("width"), y + size("height"))
            case "ellipse":
                box = Box.centred((size("cx"), size("cy")), 2 * size("rx"), 2 * size("ry"))
            case "text":
                box = Box(x, y - size("font-size"), x + size("textLength"), y + 3)
            case _:
                return self._points(shape.get("points", ""))
        return [self._stretched(corner) for corner in box.corners]

    def _points(self, text: str) -> list[Point]:
        numbers = [float(number) for number in _NUMBER.findall(text)]
        return [self._stretched(p) for p in zip(numbers[::2], numbers[1::2], strict=False)]

    def _stretched(self, point: Point) -> Point:
        return point[0] * self._stretch[0], point[1] * self._stretch[1]


def _is_figure(group: etree._Element) -> bool:
    """A stick figure, which has its name under it."""
    return group.find("{*}ellipse") is not None and group.find("{*}path") is not None


def _on_curve(controls: list[Point], share: float) -> Point:
    while len(controls) > 1:
        controls = [between(a, b, share) for a, b in pairwise(controls)]
    return controls[0]
