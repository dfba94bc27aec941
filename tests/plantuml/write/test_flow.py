import pytest

from reqloom import views
from reqloom.export.graph import graph_of
from reqloom.model import DiagramType
from reqloom.plantuml.parse import parse
from reqloom.plantuml.write import write
from tests.views.models import Builder, flow_graph
from tests.views.pictures import texts


def flows(diagram):
    graph = graph_of(diagram)
    lanes = {(node["name"], node.get("performer")) for node in graph["nodes"]}
    return lanes, sorted((edge["source"], edge["target"], edge["label"]) for edge in graph["edges"])


def keywords(arrows):
    """The first word of each line drawn for flows such as "a>b b>Q Q>a". Capitals decide."""
    b = Builder()
    activity, pairs = b.element("activity", "Any"), [arrow.split(">") for arrow in arrows.split()]
    names = dict.fromkeys(name for pair in pairs for name in pair)
    ids = {n: b.element("decision" if n.isupper() else "action", n, activity) for n in names}
    for source, target in pairs:
        b.relate("flow", ids[source], ids[target], guard=target * source.isupper())
    body = write(views.whole(b.model(), DiagramType.ACTIVITY)).split("\nstart\n")[1]
    return " ".join(line.split()[0].strip(":;") for line in body.splitlines()[:-1])


@pytest.mark.parametrize(
    ("arrows", "expected"),
    [
        ("a>Q Q>b Q>c b>d c>d", "a if b else c endif d stop"),
        ("a>Q Q>b Q>c b>c", "a if b else endif c stop"),
        ("a>Q Q>b Q>c Q>d b>e c>e d>e", "a switch case b case c case d endswitch e stop"),
        ("a>Q Q>b b>Q Q>c", "a while b endwhile c stop"),
        ("a>b b>Q Q>a Q>c", "repeat a b repeat c stop"),
        ("a>Q Q>b b>a Q>c", "repeat a backward repeat c stop"),
        ("a>b b>Q Q>b Q>R R>a R>c", "repeat a repeat b repeat repeat c stop"),
        ("a>b a>c b>d c>d", "a fork b fork c end d stop"),
        ("a>b b>a", "(A) a b (A) detach"),
    ],
)
def test_ordinary_flows_get_their_ordinary_form(arrows, expected):
    assert keywords(arrows) == expected


@pytest.mark.parametrize("lanes", [False, True])
def test_no_flow_is_lost_or_invented(lanes):
    for seed in range(160):
        diagram = views.whole(flow_graph(seed, 3 + seed % 12, lanes), DiagramType.ACTIVITY)
        assert flows(parse(write(diagram), DiagramType.ACTIVITY)) == flows(diagram), seed


def test_plantuml_draws_every_node_and_guard_of_any_flow_graph(renderer):
    for seed in range(20):
        diagram = views.whole(flow_graph(seed, 10, lanes=seed % 2), DiagramType.ACTIVITY)
        drawn = texts(renderer.render(write(diagram)))
        wanted = [element.name for element in diagram.of_kind("action", "decision")]
        wanted += [f"[{flow.guard}]" for flow in diagram.relations if flow.guard]
        assert [text for text in wanted if text not in drawn] == [], seed
