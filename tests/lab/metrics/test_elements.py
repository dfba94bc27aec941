import json
import random
import runpy
from dataclasses import astuple

import pytest

from reqloom.lab.metrics.elements import ElementScore, element_f1


def graph(*flows, decisions=()):
    names = dict.fromkeys(name for flow in flows for name in flow)
    return {
        "nodes": [{"kind": "decision" if n in decisions else "action", "name": n} for n in names],
        "edges": [{"kind": "flow", "source": a, "target": b} for a, b in flows],
    }


def test_names_match_whatever_their_inflection_and_flows_pass_through_decisions():
    made = graph(("OpensValve", "Full?"), ("Full?", "stopping the pumps"), decisions=["Full?"])
    assert element_f1(graph(("Open valve", "Stop pump")), made) == ElementScore(1, 1, 1)


def test_opposites_do_not_match():
    wanted = graph(("Open the main inlet valve", "Wait"))
    assert element_f1(wanted, graph(("Close the main inlet valve", "Wait"))).node == 0.5


def test_a_missing_graph_scores_nothing():
    assert element_f1(graph(("A", "B")), None) == ElementScore(0, 0, 0)


def damaged(gold, chance):
    """The same graph with names reworded, and items dropped, turned round and shuffled."""
    words = [word for node in gold["nodes"] for word in node["name"].split()] + ["not", "off", "on"]

    def reworded(name):
        parts = [w + chance.choice(("", "", "s", "ing", "ed")) for w in name.split()]
        return chance.choice((name, name, " ".join(parts), f"{name} {chance.choice(words)}"))

    names = {node["name"]: reworded(node["name"]) for node in gold["nodes"]}
    nodes = [{**node, "name": names[node["name"]]} for node in gold["nodes"]]
    edges = []
    for edge in gold["edges"]:
        ends = [names.get(edge[end], edge[end]) for end in ("source", "target")]
        source, target = ends[:: chance.choice((1, 1, 1, -1))]
        label = chance.choice((edge.get("label", ""), chance.choice(words)))
        edges.append({**edge, "source": source, "target": target, "label": label})
    kept = {"nodes": nodes, "edges": edges}
    return {key: chance.sample(items, len(items) * 9 // 10) for key, items in kept.items()}


def test_it_agrees_with_the_reference_scorer(shared):
    compare = runpy.run_path(str(shared / "tools" / "score.py"))["compare"]
    splits = json.loads((shared / "data" / "splits.json").read_text(encoding="utf-8"))
    golds = [
        record["gold"]
        for name, parts in splits.items()
        for line in (shared / "data/pairs" / f"{name}.jsonl").read_text("utf-8").strip().split("\n")
        if (record := json.loads(line))["id"] in parts["dev"]
    ]
    for path in sorted((shared / "cases" / "specs").glob("*.gold.json")):
        views = json.loads(path.read_text(encoding="utf-8")).values()
        golds += [view for view in views if isinstance(view, dict) and "nodes" in view]
    chance = random.Random(5)
    assert len(golds) > 150
    for gold in golds:
        made = damaged(gold, chance)
        assert astuple(element_f1(gold, made)) == pytest.approx(compare(gold, made))
