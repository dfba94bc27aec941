import re
from dataclasses import replace

import pytest
from lxml import etree

from reqloom.model.limits import bounds
from reqloom.settings import Settings
from reqloom.views.drawing import draw_all
from tests.views.models import Builder, winch
from tests.views.pictures import shown


@pytest.fixture(scope="module")
def drawings(renderer):
    return draw_all(winch(), renderer)


def test_every_shape_says_what_it_stands_for(drawings):
    for drawing in drawings:
        diagram, root = drawing.diagram, etree.fromstring(drawing.svg)
        if diagram.type in ("ibd", "parametric"):
            continue  # they hold more than they draw, and have tests of their own
        wanted = {item.id for item in (*diagram.elements, *diagram.relations)}
        if diagram.type == "activity":
            wanted -= {end.id for end in diagram.of_kind("end")}
        assert set(root.xpath("//@data-id")) == wanted
        assert set(root.xpath("//@data-requirement")) == {r.key for r in diagram.requirements}


def test_each_limit_has_a_box_that_says_what_states_it(drawings):
    (drawing,) = (d for d in drawings if d.diagram.type == "parametric")
    root, limits = etree.fromstring(drawing.svg), bounds(winch())
    assert len(limits) == 3
    for limit in limits:
        boxes = root.xpath(f"//*[@data-id='{limit.stated_by.id}'][*[local-name()='rect']]")
        assert any("«constraint»" in shown(etree.tostring(box)) for box in boxes)


def test_a_node_is_tagged_with_its_outline_and_its_own_words(drawings):
    for drawing in drawings:
        nodes = drawing.diagram.of_kind("usecase", "action", "decision", "state")
        for node in nodes if drawing.diagram.type != "parametric" else ():
            (shape,) = etree.fromstring(drawing.svg).xpath(f"//*[@data-id='{node.id}']")
            assert shown(etree.tostring(shape)).startswith(node.name)
            assert {etree.QName(child).localname for child in shape} & {
                "rect",
                "polygon",
                "ellipse",
            }


def test_tagging_changes_neither_the_layout_nor_the_colours(drawings, renderer):
    for drawing in drawings:
        plain = renderer.render(drawing.plantuml).decode()
        for pattern in (r'viewBox="[^"]*"', r"#[0-9A-F]{6}"):
            assert set(re.findall(pattern, drawing.svg)) == set(re.findall(pattern, plain))
        assert not re.search(r"href|<script|<\?| id=", drawing.svg)


def test_only_a_changed_diagram_is_rendered_again(renderer, monkeypatch, tmp_path):
    monkeypatch.setattr(renderer, "_settings", Settings(text_cache=tmp_path))
    model, sources, render = winch(), [], renderer.render
    draw_all(model, renderer)
    monkeypatch.setattr(renderer, "render", lambda text: sources.append(text) or render(text))
    renamed = (replace(e, name="Reel") if e.name == "Drum" else e for e in model.elements)
    draw_all(replace(model, elements=tuple(renamed)), renderer)
    assert ["Reel" in source for source in sources] == [True]


def test_a_state_with_a_name_of_two_lines_does_not_claim_its_region(renderer):
    b = Builder()
    winch = b.element("block", "Winch")
    for region in ("Slack Rope Detection", "Overload Warning Lamp"):
        names = (f"{region} Enabled", f"{region} Disabled")
        on, off = (b.element("state", name, winch, region=region) for name in names)
        b.relate("transition", on, off, "reset")

    (drawing,) = draw_all(b.model(), renderer, types=["state"])

    assert etree.fromstring(drawing.svg).xpath("//*[@data-id]//*[@data-id]") == []
