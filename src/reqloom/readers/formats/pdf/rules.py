"""The lines drawn on a page, and the cells of the tables that they enclose."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from pdfplumber import table

from reqloom.readers.formats.pdf.letters import Box

THIN = 3
"""A shape up to so many points wide is a line, and lines so close together are one."""
_MOST_CROSSINGS = 40_000
"""More than any table has: the page holds a drawing."""

_Edge = dict[str, Any]


def ruling(lines: Sequence[Box]) -> tuple[list[Box], list[list[Box]]]:
    """The horizontal rules, and the cells of each table that has upright ones too."""
    edges = list(map(_edge, lines))
    level = _merged([edge for edge in edges if edge["orientation"] == "h"])
    grids = []
    for band in _bands([edge for edge in edges if edge["orientation"] == "v"]):
        upright = [edge for edge in _merged(band) if edge["height"] > 2 * THIN]
        top, bottom = band[0]["top"] - THIN, max(edge["bottom"] for edge in band) + THIN
        grids += _grids([edge for edge in level if top <= edge["top"] <= bottom], upright)
    return [(edge["x0"], edge["top"], edge["x1"], edge["top"]) for edge in level], grids


def _bands(upright: Sequence[_Edge]) -> list[list[_Edge]]:
    """The uprights of each table apart, or those of the next would pull them out of place."""
    bands: list[list[_Edge]] = []
    bottom = -math.inf
    for edge in sorted(upright, key=lambda edge: edge["top"]):
        if edge["top"] > bottom + THIN:
            bands.append([])
        bands[-1].append(edge)
        bottom = max(bottom, edge["bottom"])
    return bands


def _grids(level: list[_Edge], upright: list[_Edge]) -> list[list[Box]]:
    if not upright or len(level) * len(upright) > _MOST_CROSSINGS:
        return []
    edges = _merged([*level, *upright, *_open_ends(upright), *_open_sides(level, upright)])
    crossings = table.edges_to_intersections(edges, THIN, THIN)
    return table.cells_to_tables(table.intersections_to_cells(crossings))


def _merged(edges: list[_Edge]) -> list[_Edge]:
    return table.merge_edges(edges, THIN, THIN, THIN, THIN)


def _edge(line: Box) -> _Edge:
    left, top, right, bottom = line
    if level := right - left > bottom - top:
        top = bottom = (top + bottom) / 2
    else:
        left = right = (left + right) / 2
    return {
        "x0": left,
        "x1": right,
        "top": top,
        "bottom": bottom,
        "doctop": top,
        "width": right - left,
        "height": bottom - top,
        "orientation": "h" if level else "v",
    }


def _open_ends(upright: Sequence[_Edge]) -> Iterator[_Edge]:
    """A row that the page break cuts has no rule on that side."""
    ends = defaultdict(list)
    for edge in upright:
        for side in ("top", "bottom"):
            ends[side, round(edge[side] / THIN)].append((edge["x0"], edge[side]))
    for points in ends.values():
        if len(points) > 2:
            yield _edge((min(points)[0], points[0][1], max(points)[0], points[0][1]))


def _open_sides(level: Sequence[_Edge], upright: Sequence[_Edge]) -> Iterator[_Edge]:
    """A table may have rules between its columns, and none at its sides."""
    for edge in upright:
        crossed = [
            rule
            for rule in level
            if edge["top"] - THIN <= rule["top"] <= edge["bottom"] + THIN
            and rule["x0"] + THIN < edge["x0"] < rule["x1"] - THIN
        ]
        for side in ("x0", "x1"):
            ends = [rule[side] for rule in crossed]
            if len(ends) > 1 and max(ends) - min(ends) < THIN:
                yield _edge((ends[0], edge["top"], ends[0], edge["bottom"]))


def bounds(cells: Sequence[Box]) -> Box:
    left, top, right, bottom = zip(*cells, strict=True)
    return min(left), min(top), max(right), max(bottom)


def encloses(outer: Box, inner: Box) -> bool:
    return all(outer[at] < inner[at] and inner[at + 2] < outer[at + 2] for at in (0, 1))
