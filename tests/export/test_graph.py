import pytest

from reqloom.export.graph import graphs
from tests.views.models import winch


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
    assert ("satisfy", "Brake", "W-2", "") in edges(graph["requirement"])
