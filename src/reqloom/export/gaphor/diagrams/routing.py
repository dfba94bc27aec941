"""Level and upright lines between the nodes of a flow that runs downwards."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from reqloom.export.behaviour import Control
from reqloom.export.geometry import Box, Point

_CLEAR = 16
_DIAMONDS = (Control.DECISION, Control.MERGE)
_BARS = (Control.FORK, Control.JOIN)


class Router:
    def __init__(self, boxes: Mapping[str, Box], controls: Mapping[str, Control]) -> None:
        self._boxes, self._controls = boxes, controls
        self._taken: list[tuple[Box, str, str]] = []

    def route(self, source: str, target: str) -> list[Point]:
        """The simplest that crosses no node, and runs along no other flow."""
        ways = [*self._direct(source, target), *self._roundabout(source, target)]
        best = min(ways, key=lambda way: self._cost(way, source, target))
        self._taken += ((Box.around(ends).grown(2), source, target) for ends in pairwise(best))
        return best

    def _direct(self, source: str, target: str) -> Iterator[list[Point]]:
        a, z = self._boxes[source], self._boxes[target]
        if z.top <= a.bottom:
            return
        out = min(max(z.x, a.left + 8), a.right - 8) if self._controls[source] in _BARS else a.x
        into = min(max(out, z.left + 8), z.right - 8) if self._controls[target] in _BARS else z.x
        start, end = (out, a.bottom), (into, z.top)
        if abs(out - into) < 1:
            yield [start, end]
            return
        if self._controls[source] in _DIAMONDS and abs(out - into) > a.width:
            yield [(a.right if into > out else a.left, a.y), (into, a.y), end]
        if self._controls[target] in _DIAMONDS and abs(out - into) > z.width:
            yield [start, (out, z.y), (z.left if into > out else z.right, z.y)]
        for y in (a.bottom + _CLEAR, z.top - _CLEAR - 6):
            yield [start, (out, y), (into, y), end]

    def _roundabout(self, source: str, target: str) -> Iterator[list[Point]]:
        a, z = self._boxes[source], self._boxes[target]
        top, bottom = min(a.top, z.top), max(a.bottom, z.bottom)
        passed = Box.holding(b for b in self._boxes.values() if b.top < bottom and b.bottom > top)
        for distance in range(2 * _CLEAR, 8 * _CLEAR, _CLEAR):
            for x in (passed.left - distance, passed.right + distance):
                below, above = a.bottom + _CLEAR, z.top - _CLEAR - 6
                out, into = (b.left if x < b.x else b.right for b in (a, z))
                shift = 8 * (source == target)
                starts = (
                    [(out, a.y + shift), (x, a.y + shift)],
                    [(a.x, a.bottom), (a.x, below), (x, below)],
                )
                ends = (
                    [(x, z.y - shift), (into, z.y - shift)],
                    [(x, above), (z.x, above), (z.x, z.top)],
                )
                yield from (start + end for start in starts for end in ends)

    def _cost(self, way: list[Point], source: str, target: str) -> tuple[int, int]:
        segments = [Box.around(ends) for ends in pairwise(way)]
        crossed = sum(s.overlaps(box.grown(-1)) for s in segments for box in self._boxes.values())
        shared = sum(
            _runs_along(segment, taken)
            for segment in segments
            for taken, start, end in self._taken
            # Flows may meet before one node or leave a bar together, but each branch has its exit.
            if end != target or start == source
        )
        return crossed, shared


def _runs_along(segment: Box, other: Box) -> bool:
    across = min(segment.right, other.right) - max(segment.left, other.left)
    down = min(segment.bottom, other.bottom) - max(segment.top, other.top)
    return min(across, down) >= 0 and max(across, down) > 6
