"""Activity diagrams.

Actions keep the order and the columns that the layout gave them. The rows are counted afresh,
because UML spells out control nodes that the layout does not have.
"""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

import networkx

from reqloom.export import wording
from reqloom.export.behaviour import Control, Edge, Procedure
from reqloom.export.gaphor.behaviour import lane_id
from reqloom.export.gaphor.diagrams.canvas import Canvas, Shape, height_of
from reqloom.export.gaphor.diagrams.routing import Router
from reqloom.export.geometry import Box, joined_midway
from reqloom.export.layout import Layout
from reqloom.model import Diagram, Step

_SHAPES: dict[Control, tuple[str, float, float]] = {
    Control.START: ("UML:InitialNodeItem", 20, 20),
    Control.END: ("UML:ActivityFinalNodeItem", 30, 30),
    Control.ACTION: ("UML:ActionItem", 140, 44),
    Control.DECISION: ("UML:DecisionNodeItem", 20, 30),
    Control.MERGE: ("UML:DecisionNodeItem", 20, 30),
    Control.FORK: ("", 80, 6),
    Control.JOIN: ("", 80, 6),
}
_GAP = 44
_WORDS = 160
"""The width at which the style sheet wraps guards and questions."""
_LEAST_LANE = 180


class Flowchart:
    def __init__(self, canvas: Canvas, diagram: Diagram, procedure: Procedure, activity: str):
        self.canvas, self.diagram, self.activity = canvas, diagram, activity
        self.steps = {step.id: step for step in diagram.owned(activity, Step)}
        self.edges = _shown(procedure, {*self.steps, *(flow.id for flow in diagram.relations)})
        ends = (end for edge in self.edges for end in (edge.source, edge.target))
        self.controls = {id: procedure.nodes[id].control for id in (*self.steps, *ends)}
        self.actions = [id for id in self.steps if self.controls[id] is Control.ACTION]
        self.lanes: list[str | None] = []
        self.lane_width = 0.0

    def draw(self, layout: Layout) -> None:
        placed = {id: layout.boxes.get(id) or self.canvas.spare() for id in self.steps}
        graph = self._forwards(placed)
        boxes = self._rows(graph, placed, self._columns(graph, placed))
        lanes = self._swimlanes(Box.holding(boxes.values()))
        for id, box in boxes.items():
            if type := _SHAPES[self.controls[id]][0]:
                self.canvas.shape(type, id, box, lanes)
            else:
                self.canvas.bar(id, box, lanes)
        self._flows(boxes)
        self._legend()

    def _forwards(self, placed: dict[str, Box]) -> networkx.DiGraph:
        """The flows without those that close a loop."""
        graph = networkx.DiGraph((edge.source, edge.target) for edge in self.edges)
        graph.add_nodes_from(self.controls)
        starts = [id for id, control in self.controls.items() if control is Control.START]
        graph.add_edges_from(
            ("", id) for id in (*starts, *sorted(placed, key=lambda id: placed[id].y))
        )
        done = {id: n for n, id in enumerate(networkx.dfs_postorder_nodes(graph, ""))}
        graph.remove_node("")
        graph.remove_edges_from(
            [(a, z) for a, z in graph.edges if done.get(a, 0) <= done.get(z, 0)]
        )
        return graph

    def _columns(self, graph: networkx.DiGraph, placed: dict[str, Box]) -> dict[str, float]:
        """A control node stands in line with the actions before or after it."""
        xs = self._in_lanes(placed)

        def nearest(id: str, way: networkx.DiGraph) -> list[float]:
            layers = networkx.bfs_layers(way, id)
            return next((near for ids in layers if (near := [xs[i] for i in ids if i in xs])), [])

        backwards, found = graph.reverse(), dict(xs)
        for id in (id for id in self.controls if id not in xs):
            before, after = nearest(id, backwards), nearest(id, graph)
            follows = list(graph.predecessors(id))
            parting = self.controls[id] in (Control.DECISION, Control.FORK)
            if parting and len(follows) == 1 and follows[0] in xs:
                after = []
            found[id] = fmean(after or before or [self.lane_width / 2])
        return found

    def _in_lanes(self, placed: dict[str, Box]) -> dict[str, float]:
        """Gaphor's lanes are equally wide."""
        lanes = defaultdict(list)
        for id in self.actions:
            lanes[self.steps[id].performer].append(id)
        if not any(lanes):
            return {id: placed[id].x for id in self.actions}
        rooms = {lane: Box.holding(placed[id] for id in ids) for lane, ids in lanes.items()}
        self.lanes = sorted(lanes, key=lambda lane: rooms[lane].x)
        widest = max(room.width for room in rooms.values())
        decides = Control.DECISION in self.controls.values()
        self.lane_width = max(widest + 90, _LEAST_LANE, (2 * _WORDS + 30) * decides)
        return {
            id: (n + 0.5) * self.lane_width + placed[id].x - rooms[lane].x
            for n, lane in enumerate(self.lanes)
            for id in lanes[lane]
        }

    def _rows(
        self, graph: networkx.DiGraph, placed: dict[str, Box], xs: dict[str, float]
    ) -> dict[str, Box]:
        """Each goes under all that leads to it, and further down while it is in another's way."""
        words = defaultdict[str, float](float)
        for edge in self.edges:
            if edge.flow and edge.flow.guard:
                words[edge.target] = max(
                    words[edge.target], height_of(f"[{edge.flow.guard}]", _WORDS)
                )
        boxes: dict[str, Box] = {}
        order = networkx.lexicographical_topological_sort(
            graph, lambda id: (placed[id].y, placed[id].x) if id in placed else (0, 0)
        )
        for id in order:
            control, x = self.controls[id], xs[id]
            _, width, height = _SHAPES[control]
            if control is Control.ACTION:
                width, height = placed[id].width, placed[id].height
            elif control in (Control.FORK, Control.JOIN):
                spread = [xs[other] for other in networkx.all_neighbors(graph, id)] or [x]
                x, width = (min(spread) + max(spread)) / 2, max(spread) - min(spread) + width
            elif id in self.steps:
                words[id] += height_of(self.steps[id].name, _WORDS) - 14
            above = max((boxes[before].bottom for before in graph.predecessors(id)), default=0)
            box = Box.centred((x, above + _GAP + words[id] + height / 2), width, height)
            while blocking := [b for b in boxes.values() if b.grown(14).overlaps(box)]:
                lowest = max(b.bottom for b in blocking)
                box = Box.centred((x, lowest + _GAP + words[id] + height / 2), width, height)
            boxes[id] = box
        return boxes

    def _swimlanes(self, room: Box) -> Shape | None:
        if not self.lanes:
            return None
        first, *others = (lane_id(self.activity, performer) for performer in self.lanes)
        box = Box(0, room.top - 56, len(self.lanes) * self.lane_width, room.bottom + 24)
        shape = self.canvas.shape("UML:PartitionItem", first, box)
        shape.entry.refer(partition=(first, *others))
        return shape

    def _flows(self, boxes: dict[str, Box]) -> None:
        canvas, router = self.canvas, Router(boxes, self.controls)
        for id, box in boxes.items():
            if id in self.steps and self.controls[id] is Control.DECISION:
                canvas.keep_clear(Box(box.x, box.top, box.right + _WORDS, box.bottom))
        # Short flows get the straight ways.
        for edge in sorted(self.edges, key=lambda e: abs(boxes[e.source].y - boxes[e.target].y)):
            points = router.route(edge.source, edge.target)
            if edge.flow and edge.flow.guard:
                upright = [n for n in range(1, len(points)) if points[n - 1][0] == points[n][0]]
                n = max(upright, key=lambda n: abs(points[n][1] - points[n - 1][1]), default=1)
                x, y = points[n]
                canvas.keep_clear(Box(x, y, x + min(_WORDS, 7 * len(str(edge.flow.guard))), y))
                points = joined_midway(points[:n], points[n:])
            ends = (canvas.shapes[edge.source], canvas.shapes[edge.target])
            canvas.line("UML:ControlFlowItem", edge.id, ends, points)

    def _legend(self) -> None:
        canvas, model = self.canvas, self.canvas.document.model
        canvas.list_constraints(model.by_id[id] for id in (self.activity, *self.steps))
        for flow in self.diagram.relations:
            if flow.negated and flow.source in self.steps:
                canvas.legend.append(wording.prohibition(model, flow))
        for step in (step for id, step in self.steps.items() if id in self.diagram.continued):
            canvas.legend.append(f"“{step.name}” has more flows in another diagram")


def _shown(procedure: Procedure, ids: set[str]) -> list[Edge]:
    """The flows with these IDs, and those that tie them and the start to the steps with these."""
    edges = {id: edge for id, edge in procedure.edges.items() if id in ids}

    def control_nodes(ends: Iterable[str]) -> set[str]:
        return {end for end in ends if not procedure.nodes[end].element}

    start = {id for id, node in procedure.nodes.items() if node.control is Control.START}
    added = [edge for edge in procedure.edges.values() if not edge.flow]
    spelt = networkx.DiGraph((edge.source, edge.target) for edge in added)
    begun = any(ids & networkx.descendants(spelt, id) for id in start if id in spelt)
    reached = start if begun else set()
    while True:
        reached |= control_nodes(end for e in edges.values() for end in (e.source, e.target))
        more = {
            edge.id: edge
            for edge in added
            if edge.id not in edges
            and (edge.source in reached or (edge.target in reached and edge.source in ids))
            and (edge.target in ids or control_nodes([edge.target]))
        }
        if not more:
            return [edge for id, edge in procedure.edges.items() if id in edges]
        edges |= more
