"""What the file says. What Gaphor itself makes of it is in judges/verdicts.py."""

import ast
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from reqloom import views
from reqloom.export.behaviour import procedures
from reqloom.export.gaphor import DRAWN, gaphor
from reqloom.export.geometry import Box, joined_midway
from reqloom.export.layout import Layout
from reqloom.model import DiagramType, ItemFlow, State
from reqloom.views.drawing import Drawing, draw_all
from tests.export.counts import on_gaphor_s_diagrams
from tests.export.models import BUILT
from tests.views.models import Builder, flow_graph, large, winch, wired

NOTHING_PLACED = '<svg xmlns="http://www.w3.org/2000/svg"/>'


class Project:
    def __init__(self, model, drawings):
        root = etree.fromstring(gaphor(model, drawings, "Secret"))
        self.by_id = {node.get("id"): node for node in root.find("{*}model")}
        assert set(root.xpath("//@refid")) <= self.by_id.keys()

    def value(self, id, name):
        return self.by_id[id].findtext(f"{{*}}{name}/{{*}}val")

    def one(self, id, name):
        return next(
            (ref.get("refid") for ref in self.by_id[id].iterfind(f"{{*}}{name}//{{*}}ref")), None
        )

    def every(self, type):
        return [id for id, node in self.by_id.items() if etree.QName(node).localname == type]

    def shown(self):
        return {self.one(id, "subject") for id in self.by_id if self.one(id, "diagram")}

    def corner(self, item):
        *_, x, y = ast.literal_eval(self.value(item, "matrix"))
        left, top = self.corner(parent) if (parent := self.one(item, "parent")) else (0, 0)
        return x + left, y + top

    def box(self, item):
        x, y = self.corner(item)
        return Box(
            x, y, x + float(self.value(item, "width")), y + float(self.value(item, "height"))
        )

    def points(self, line):
        left, top = self.corner(line)
        return [(x + left, y + top) for x, y in ast.literal_eval(self.value(line, "points"))]


def laid_out(model, renderer):
    return Project(model, draw_all(model, renderer, types=DRAWN))


@pytest.mark.parametrize("build", [*BUILT.values(), lambda: large(sections=1)])
def test_everything_gets_a_shape_even_where_the_layout_has_none(build):
    model = build()
    project = Project(model, [Drawing(d, "", NOTHING_PLACED) for d in views.diagrams(model)])
    assert on_gaphor_s_diagrams(model) <= project.shown()


def test_blocks_stand_as_they_do_in_the_report(renderer):
    (drawing,) = draw_all(winch(), renderer, types=[DiagramType.BDD])
    project, theirs = Project(winch(), [drawing]), Layout(drawing.svg, (1, 1)).boxes
    ours = {project.one(item, "subject"): project.box(item) for item in project.every("BlockItem")}
    assert len(ours) == 6
    for side in ("x", "y"):
        order = sorted(ours, key=lambda id: getattr(theirs[id], side))
        assert all(getattr(ours[a], side) <= getattr(ours[z], side) + 1 for a, z in pairwise(order))


def test_each_flow_s_arrow_points_from_its_source_to_its_target(renderer):
    """Gaphor draws it from head to tail, if the first end of its connector is its source."""
    model = wired()
    project, checked = laid_out(model, renderer), set()
    flows = {project.one(flow, "realizingConnector"): flow for flow in project.every("ItemFlow")}
    assert len(flows) == len(project.every("ItemFlow"))
    for line in project.every("ConnectorItem"):
        flow = flows[connector := project.one(line, "subject")]
        assert project.one(f"{connector}_end0", "role") == project.one(flow, "informationSource")
        head = project.one(project.one(line, "head-connection"), "subject")
        thing = project.one(head, "encapsulatedClassifier") or project.one(head, "type")
        for stated in (each for each in model.every(ItemFlow) if each.id == flow):
            assert model.by_id[stated.source].name in (
                model.by_id[thing].name,
                "Motor",
                "Car Panel",
            )
            assert thing != stated.target
            checked.add(flow)
    assert len(checked) >= 17


def test_what_is_forbidden_is_drawn_as_a_dependency_and_never_happens(renderer):
    project = laid_out(winch(), renderer)
    forbidden = {relation.id for relation in winch().relations if relation.negated}
    assert forbidden == set(project.every("Dependency"))
    assert {project.one(id, "subject") for id in project.every("DependencyItem")} == {
        id for id in forbidden if not id.startswith("flow")
    }
    assert any("Forbidden flow" in project.value(id, "body") for id in project.every("Comment"))


def test_every_diagram_carries_the_marking(renderer):
    project = laid_out(winch(), renderer)
    bodies = [project.value(id, "body") for id in project.every("Comment")]
    assert bodies.count("Secret") == len(project.every("DiagramFrameItem")) > 1


def test_the_first_state_of_a_region_is_not_taken_for_the_region(renderer):
    b = Builder()
    pump = b.element("block", "Pump")
    for region, names in {"drive": ("Held", "Winding"), "lamp": ("Dark", "Lit")}.items():
        b.relate("transition", *(b.element("state", name, pump, region=region) for name in names))
    (drawing,) = draw_all(b.model(), renderer, types=[DiagramType.STATE])
    boxes = Layout(drawing.svg, (1, 1)).boxes
    assert {round(boxes[state.id].height) for state in b.model().every(State)} == {40}


@pytest.mark.parametrize("seed", range(8))
def test_every_flow_of_an_activity_is_drawn_and_crosses_no_action(renderer, seed):
    model = flow_graph(seed, lanes=bool(seed % 2))
    project = Project(model, draw_all(model, renderer, types=[DiagramType.ACTIVITY]))
    (procedure,) = procedures(model).values()
    assert procedure.edges.keys() <= project.shown()
    actions = [project.box(item).grown(-2) for item in project.every("ActionItem")]
    lines = (project.points(line) for line in project.every("ControlFlowItem"))
    segments = [Box.around(ends) for points in lines for ends in pairwise(points)]
    assert not any(segment.overlaps(action) for segment in segments for action in actions)


lines = st.lists(st.tuples(st.integers(0, 500), st.integers(0, 500)), min_size=2, max_size=6)


@given(lines, lines)
def test_the_segment_that_joins_two_lines_is_the_one_that_gaphor_labels(before, after):
    points = joined_midway(before, after)
    middle = len(points) // 2
    assert (points[0], points[-1]) == (before[0], after[-1])
    assert points[middle - 1 : middle + 1] == [before[-1], after[0]]
