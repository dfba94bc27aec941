"""Internal block diagrams."""

from collections import defaultdict
from collections.abc import Sequence

from reqloom.export.gaphor.diagrams.canvas import Canvas, Shape, beside, roomy, through
from reqloom.export.gaphor.diagrams.lines import course, relate
from reqloom.export.gaphor.structure import Structure
from reqloom.export.geometry import Box, Point
from reqloom.export.layout import Layout, Route
from reqloom.model import Association, Connector, Diagram, ItemFlow, Part, Port, Thing
from reqloom.model.picture import MOST_ITEMS
from reqloom.model.wiring import joined

_FEWEST_ITEMS = 3
_ROW = 17
"""The height of a line of the layout's small type, as stretched."""
_RAMP = 110
"""How far before a label such lines may part."""

Path = Association | Connector | ItemFlow


class Internal:
    def __init__(self, canvas: Canvas, structure: Structure, diagram: Diagram, layout: Layout):
        self.canvas, self.structure, self.diagram, self.layout = canvas, structure, diagram, layout

    def draw(self) -> None:
        diagram = self.diagram
        frame = self._property(diagram.frame, None) if diagram.frame else None
        for thing in diagram.every(Thing):
            if thing.id != diagram.frame:
                self._property(thing.id, frame if thing.id in diagram.inside else None)
        wires: dict[tuple[frozenset[str], bool], list[Path]] = defaultdict(list)
        for path in diagram.relations:
            if isinstance(path, Path):
                wires[frozenset(self._ends(path)), path.negated].append(path)
        for paths in wires.values():
            self._wire(paths)

    def _property(self, thing: str, frame: Shape | None) -> Shape:
        parts = (part for part in self.diagram.every(Part) if part.target == thing)
        usage = next((f"{part.id}_target" for part in parts), None) or self.structure.usage(thing)
        box = self._enclosure(thing) if thing == self.diagram.frame else self._box(thing)
        return self.canvas.shape("SysML:PropertyItem", usage, box, frame, thing)

    def _box(self, thing: str) -> Box:
        return roomy(self.layout.boxes.get(thing) or self.canvas.spare())

    def _enclosure(self, frame: str) -> Box:
        """With ports of its own, the layout has it without a name, and without room for one."""
        boxes = [self._box(part).grown(12) for part in self.diagram.inside]
        if named := self.layout.enclosures.get(frame):
            return Box.holding([named, *boxes])
        box = Box.holding([*self.layout.plain_boxes[:1], *boxes] or [self._box(frame)])
        return Box(box.left, box.top - 40, box.right, box.bottom)

    def _ends(self, path: Path) -> tuple[str, str]:
        if isinstance(path, Connector):
            return joined(path, self.diagram.by_id)
        return path.source, path.target

    def _wire(self, paths: list[Path]) -> None:
        """The layout has one line for all of these. Gaphor needs one for each direction."""
        things = self._ends(paths[0])
        boxes = [self.canvas.shapes[thing].box for thing in things]
        route = course(
            next(filter(None, (self.layout.routes.get(p.id) for p in paths)), None), *boxes
        )
        self.canvas.keep_clear(route.label)
        ends = {
            thing: self._end(thing, paths, point)
            for thing, point in zip(things, (route.points[0], route.points[-1]), strict=True)
        }
        ways: dict[tuple[str, str], list[ItemFlow]] = defaultdict(list)
        for flow in paths:
            if isinstance(flow, ItemFlow):
                ways[flow.source, flow.target].append(flow)
        lines: list[Sequence[Path]] = [*ways.values()] or [paths]
        lines = [[path] for path in paths] if paths[0].negated else lines
        # On a crowded diagram, the layout has left room for fewer names.
        wanted = sum(_rows(same, MOST_ITEMS) for same in lines)
        most = _FEWEST_ITEMS if route.label and route.label.height < wanted * _ROW else MOST_ITEMS
        fan = _fanned(route, [_rows(same, most) for same in lines])
        for same, points in zip(lines, fan, strict=True):
            source, target = self._ends(same[0])
            points = points if source == things[0] else points[::-1]
            points[0] = ends[source].box.edge_near(points[0])
            points[-1] = ends[target].box.edge_near(points[-1])
            self._line(same, (ends[source], ends[target]), points, most)

    def _end(self, thing: str, paths: list[Path], at: Point) -> Shape:
        """Its port, unless the line also stands for connectors of its parts."""
        shape, by_id = self.canvas.shapes[thing], self.diagram.by_id
        ends = {end for c in paths if isinstance(c, Connector) for end in (c.source, c.target)}
        ports = [end for end in ends if isinstance(by_id[end], Port) and by_id[end].owner == thing]
        if len(ports) != 1 or thing in ends or paths[0].negated:
            return shape
        return self.canvas.port(ports[0], at, shape, f"{ports[0]}_{paths[0].id}")

    def _line(
        self, paths: Sequence[Path], ends: tuple[Shape, Shape], points: list[Point], most: int
    ) -> None:
        first = paths[0]
        if first.negated:
            relate(self.canvas, first, ends, points)
            return
        if len(paths) > 1 or isinstance(first, Association):
            connector = self._summary(paths, ends)
            flow = f"{connector}_flow"
        else:
            connector, flow = self.structure.carriers.get(first.id, first.id), first.id
        if _rows(paths, MOST_ITEMS) > most:
            self.structure.label(flow, [p for p in paths if isinstance(p, ItemFlow)], most)
        self.canvas.line("UML:ConnectorItem", connector, ends, points, first.id)

    def _summary(self, paths: Sequence[Path], ends: tuple[Shape, Shape]) -> str:
        """A connector between two boxes, for all that passes between what is in them."""
        id, structure = f"{self.canvas.diagram.id}_{paths[0].id}_all", self.structure
        roles = [(end.entry.references["subject"][0], None) for end in ends]
        structure.join(id, "", self.canvas.diagram.references["element"][0], roles)
        if flows := [path for path in paths if isinstance(path, ItemFlow)]:
            structure.convey(f"{id}_flow", id, flows)
        return id


def _rows(paths: Sequence[Path], most: int) -> int:
    """The lines of text that the layout gave them."""
    items = {item for flow in paths if isinstance(flow, ItemFlow) for item in flow.items}
    return min(len(items), most) or 1


def _fanned(route: Route, rows: list[int]) -> list[list[Point]]:
    """A line for each count of rows, along the top of its share of the label's room."""
    middle = route.points[len(route.points) // 2]
    room = route.label or Box.centred(middle, 60, 24 * len(rows))
    if rows == [1]:
        return [beside(route, downwards=False)]
    clear = [p for p in route.points[1:-1] if abs(p[0] - room.x) > room.width / 2 + _RAMP]
    points = (route.points[0], *clear, route.points[-1])
    # The last line takes the label's place, and its words the line's.
    pitch, lines, y = (room.height + 30) / (sum(rows) + len(rows) / 2), [], room.top - 2
    for count in rows:
        lines.append(through(points, (room.left, y), (room.right, y)))
        y += pitch * (count + 0.5)
    return lines
