import pytest

from reqloom.export.graph import graphs
from tests.views.models import Builder, winch


@pytest.fixture(scope="module")
def graph():
    return graphs(winch())


def nodes(view):
    return {node["name"]: node for node in view["nodes"]}


def edges(view):
    return [(e["kind"], e["source"], e["target"], e["label"]) for e in view["edges"]]


def test_a_value_is_an_attribute_and_a_count_is_a_label(graph):
    value = nodes(graph["bdd"])["Brake.holding force"]
    assert (value["kind"], value["value"]) == ("attribute", "at least 30 kN")
    assert value["constraints"] == ["even when wet"]
    assert ("composition", "Rescue Winch", "Brake", "2") in edges(graph["bdd"])


def test_frames_lanes_and_ends_are_no_nodes(graph):
    kinds = {view: {node["kind"] for node in graph[view]["nodes"]} for view in graph}
    assert kinds["activity"] == {"action", "decision"}
    assert kinds["sequence"] == {"participant"}
    assert kinds["state"] == {"state"}
    assert "Rescue Winch" not in nodes(graph["usecase"])


def test_what_is_forbidden_is_kept_but_is_no_edge(graph):
    assert "release" not in [label for *_, label in edges(graph["sequence"])]
    assert nodes(graph["sequence"])["Rescue Winch"]["forbidden"][0]["label"] == "release"


def test_a_name_is_qualified_only_where_it_repeats(graph):
    caption = "power on [self test passed] / beep"
    assert ("transition", "Rescue Winch::Idle", "Powered", caption) in edges(graph["state"])
    assert nodes(graph["state"])["Brake::Idle"]["initial"]


def test_every_node_and_edge_is_traced(graph):
    items = [item for view in graph.values() for item in (*view["nodes"], *view["edges"])]
    assert all(item["requirements"] or item["unsupported"] for item in items)
    assert {item["confidence"] for item in items} == {0.0, 0.8, 1.0}
    assert ("satisfy", "Brake", "W-2", "") in edges(graph["requirement"])


def test_a_state_names_its_thing_through_composite_states(graph):
    assert nodes(graph["state"])["Winding"]["owner"] == "Rescue Winch"


@pytest.fixture(scope="module")
def wired():
    b = Builder()
    unit, panel = b.element("block", "Unit No. 2"), b.element("block", "Panel")
    report, alarm = b.element("item", "Report"), b.element("item", "Alarm")
    b.element("item", "Log")
    b.element("value", "length", report, value="at most 64 bytes")
    b.element("value", "max. speed", unit, value="between 2 and 6 m/s")
    b.relate("item_flow", unit, panel, items=(report, alarm), guard="on request")
    b.relate("item_flow", panel, unit, items=(alarm,), negated=True)
    return graphs(b.model())


def test_a_flow_is_labelled_with_its_items_unless_it_is_forbidden(wired):
    assert edges(wired["ibd"]) == [("item_flow", "Unit No. 2", "Panel", "Report, Alarm")]
    assert wired["ibd"]["edges"][0]["guard"] == "on request"


def test_every_item_is_a_node_with_its_fields_and_is_no_block(wired):
    items = {n["name"]: n["fields"] for n in wired["ibd"]["nodes"] if n["kind"] == "item"}
    assert items == {"Report": ["length"], "Alarm": [], "Log": []}
    assert not [name for name in nodes(wired["bdd"]) if "Report" in name]


def test_a_limit_has_numbers_and_one_full_stop(wired):
    limits = {n["name"]: (n["low"], n["high"], n["unit"]) for n in wired["parametric"]["nodes"]}
    assert limits == {"Report.length": (None, 64, "bytes"), "Unit No 2.max speed": (2, 6, "m/s")}
