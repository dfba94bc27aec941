"""Points, boxes and the lines between them. As on a screen, y grows downwards."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> Self:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def holding(cls, boxes: Iterable["Box"]) -> Self:
        return cls.around(corner for box in boxes for corner in box.corners)

    @classmethod
    def centred(cls, centre: Point, width: float, height: float) -> Self:
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def centre(self) -> Point:
        return self.x, self.y

    @property
    def corners(self) -> tuple[Point, Point]:
        return (self.left, self.top), (self.right, self.bottom)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def edge_near(self, point: Point) -> Point:
        """The nearest point of its outline."""
        x = min(max(point[0], self.left), self.right)
        y = min(max(point[1], self.top), self.bottom)
        edges = ((self.left, y), (self.right, y), (x, self.top), (x, self.bottom))
        return min(edges, key=lambda edge: math.dist(edge, point))

    def distance(self, point: Point) -> float:
        """From its outline, inwards or outwards."""
        return math.dist(self.edge_near(point), point)


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def simplified(line: Sequence[Point], tolerance: float = 9) -> list[Point]:
    """With the fewest bends that keep it within `tolerance` of its course (Douglas and Peucker)."""
    first, last = line[0], line[-1]
    astray = [(_off_segment(point, first, last), n) for n, point in enumerate(line[1:-1], 1)]
    distance, bend = max(astray, default=(0, 0))
    if distance <= tolerance:
        return [first, last]
    return simplified(line[: bend + 1], tolerance)[:-1] + simplified(line[bend:], tolerance)


def joined_midway(before: Sequence[Point], after: Sequence[Point]) -> list[Point]:
    """One line, with as many points before the segment that joins the two as after it."""
    count = max(len(before), len(after))
    return [*_padded(before, count, after[0]), *_padded(after[::-1], count, before[-1])[::-1]]


def _padded(line: Sequence[Point], count: int, onwards: Point) -> list[Point]:
    points = list(line)
    if len(points) == 1 < count:
        points.append(between(points[0], onwards, 0.1))
    while len(points) < count:
        _, n = max((math.dist(*ends), n) for n, ends in enumerate(pairwise(points)))
        points.insert(n + 1, between(points[n], points[n + 1]))
    return points


def _off_segment(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    return math.dist(point, between(start, end, min(max(along, 0), 1)))
