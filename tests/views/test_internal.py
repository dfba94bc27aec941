from lxml import etree

from reqloom import views
from reqloom.model import DiagramType, ItemFlow, Scope, Thing
from reqloom.plantuml.write import write
from reqloom.views.drawing import draw
from tests.views.models import Builder, wired
from tests.views.pictures import overlaps, shown, text_boxes


def internal(model):
    return {d.name: d for d in views.diagrams(model) if d.type is DiagramType.IBD}


def flows(diagram):
    name = {id: element.name for id, element in diagram.by_id.items()}
    every = diagram.every(ItemFlow)
    return {(name[f.source], name[f.target], name[item]) for f in every for item in f.items}


def test_the_context_lifts_the_flows_of_parts_to_the_system():
    assert flows(internal(wired())["Context"]) == {
        ("Rider", "Lift", "Button press"),
        ("Fire Panel", "Lift", "Recall"),
    }


def test_a_deeper_flow_is_lifted_and_is_also_shown_where_it_starts():
    diagrams = internal(wired())
    assert list(diagrams) == ["Context", "Lift", "Drive"]
    assert ("Drive", "Controller", "Winding temperature") in flows(diagrams["Lift"])
    assert flows(diagrams["Drive"]) == {("Motor", "Controller", "Winding temperature")}
    assert [diagrams["Drive"].by_id[id].name for id in diagrams["Drive"].inside] == ["Motor"]


def test_a_kind_of_part_is_inside_and_a_user_is_joined_to_the_system():
    b = Builder()
    pump, sensor = b.element("block", "Pump", scope=Scope.SYSTEM), b.element("block", "Sensor")
    b.relate("composition", pump, sensor)
    b.relate("generalization", air := b.element("block", "Air Sensor"), sensor)
    b.relate("association", nurse := b.element("actor", "Nurse"), b.element("usecase", "Go", pump))
    b.relate("item_flow", nurse, air, "tap")
    diagrams = internal(b.model())
    assert diagrams["Pump"].inside == {sensor, air}
    assert [(r.source, r.target) for r in diagrams["Context"].relations] == [(nurse, pump)]


def test_eight_parts_and_fifteen_flows_have_no_label_over_another(renderer):
    svg = draw(internal(wired())["Lift"], renderer).svg
    assert len(list(text_boxes(svg))) > 30
    assert overlaps(svg) == []
    assert "main : Brake [2]" in shown(svg)
    assert "«forbidden» override" in shown(svg)


def test_a_long_list_of_items_is_cut(renderer):
    words = shown(draw(internal(wired(extra_items=8))["Lift"], renderer).svg)
    assert "Speed demand Enable Setting 0 Setting 1 and 6 more Drive status" in words


def test_an_items_name_leads_to_its_flow_and_a_box_to_its_block(renderer):
    diagram = internal(wired())["Lift"]
    root = etree.fromstring(draw(diagram, renderer).svg)

    def picked(words):
        *_, text = (t for t in root.iter("{*}text") if t.text.strip() == words)
        return text.xpath("ancestor::*[@data-id][1]/@data-id")[0]

    for flow in diagram.every(ItemFlow):
        assert all(picked(diagram.by_id[item].name) == flow.id for item in flow.items)
    assert all(picked(thing.name) == thing.id for thing in diagram.every(Thing))


def test_a_large_inside_is_split_and_loses_no_flow():
    b = Builder()
    plant, hub = b.element("block", "Plant"), b.element("block", "Hub")
    b.relate("composition", plant, hub)
    for n in range(40):
        b.relate("composition", plant, part := b.element("block", f"Part {n}"))
        b.relate("item_flow", hub, part, items=(b.element("item", f"Order {n}"),))
    diagrams = internal(b.model()).values()
    assert max(len(diagram.inside) for diagram in diagrams) <= 16
    assert sum(len(flows(diagram)) for diagram in diagrams) == 40


def test_a_forbidden_flow_shows_its_condition():
    b = Builder()
    pump, tank = b.element("block", "Pump", scope=Scope.SYSTEM), b.element("block", "Tank")
    water = b.element("item", "Water")
    b.relate("item_flow", pump, tank, items=(water,), negated=True, guard="tank is full")
    assert "tank is full" in write(views.whole(b.model(), DiagramType.IBD))
