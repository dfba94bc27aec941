import json
import random
import subprocess
import sys

from reqloom.lab.metrics.architecture import Comparison, Count, area_under_curve
from reqloom.lab.metrics.keys import key_of

KEY = {
    "things": [
        {"name": "Winch", "aliases": ["hoist"]},
        {"name": "Brake"},
        {"name": "Pad"},
        {"name": "Operator"},
        {"name": "Lamp", "optional": True},
    ],
    "parts": [{"whole": "Winch", "part": "Brake"}, {"whole": "Brake", "part": "Pad"}],
    "items": [{"name": "Stop Command"}],
    "flows": [{"source": "Operator", "target": "Winch"}],
    "states": [{"owner": "Winch", "name": "Idle"}, {"owner": "Winch", "name": "Lifting"}],
    "transitions": [{"source": "Idle", "target": "Lifting"}],
    "limits": [{"of": "Brake", "low": None, "high": 200}],
}
NAMES = ["Hoist", "Brake", "Pad", "Operator", "Lamp", "Rope"]


def node(kind, name, **more):
    return {"kind": kind, "name": name, "confidence": 0.5, **more}


def edge(kind, source, target):
    return {"kind": kind, "source": source, "target": target}


def test_optional_entries_and_skipped_levels_count_neither_way():
    nodes = [node("block", name) for name in NAMES]
    edges = [edge("composition", "Hoist", part) for part in ("Brake", "Pad", "Rope")]
    edges.append(edge("item_flow", "Operator", "Brake"))
    counts = Comparison(key_of(KEY), {"bdd": {"nodes": nodes, "edges": edges}}).counts
    assert counts["things"] == Count(right=4, wrong=1)
    assert counts["parts"] == Count(right=1, missed=1, wrong=1)
    assert (counts["flows"], counts["items"]) == (Count(right=1), Count(missed=1))


def test_confidence_is_judged_by_its_order():
    assert area_under_curve([(0.9, True), (0.5, True), (0.5, False)]) == 0.75


def test_the_counts_are_those_of_the_reference_scorer(shared, tmp_path):
    chance = random.Random(3)
    nodes = [node("block", name) for name in NAMES] + [node("item", "stop command")]
    nodes += [node("state", s, owner=chance.choice(NAMES[:2])) for s in ("Idle", "Lifting", "Off")]
    nodes += [node("limit", f"{name}.time", low=None, high=200) for name in ("Pad", "Operator")]
    edges = [edge("transition", "Idle", target) for target in ("Lifting", "Off")]
    edges += [edge(k, *chance.sample(NAMES, 2)) for k in ("composition", "item_flow") * 12]
    graphs = {"bdd": {"nodes": nodes, "edges": edges}}
    for name, content in (("key", KEY), ("graphs", graphs)):
        (tmp_path / name).write_text(json.dumps(content))
    command = [sys.executable, shared / "tools/architecture.py", "key", "graphs"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    theirs = {row[0]: Count(*map(int, row[4::2])) for row in map(str.split, said.splitlines()[:7])}
    assert Comparison(key_of(KEY), graphs).counts == theirs
