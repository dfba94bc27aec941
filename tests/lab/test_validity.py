import json

from reqloom.lab.validity import choose, measure, summarise, table
from reqloom.settings import Settings

GOLD = {
    "nodes": [{"kind": "block", "name": "Winch"}, {"kind": "block", "name": "Drum"}],
    "edges": [],
}


def folder_of(path, texts):
    (path / "pairs").mkdir()
    records = [
        {"id": id, "diagram_type": id.split("/")[0], "requirement": text, "gold": GOLD}
        for id, text in texts.items()
    ]
    (path / "pairs/set.jsonl").write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    parts = {"dev": list(texts)[:1], "test": list(texts)[1:]}
    (path / "splits.json").write_text(json.dumps({"set": parts}), encoding="utf-8")
    return path


def test_each_type_gives_its_five_shortest_texts_before_any_gives_more(tmp_path):
    texts = {f"bdd/{n}": "word " * n for n in range(1, 10)} | {"state/long": "word " * 99}
    chosen = {sample.id for sample in choose(folder_of(tmp_path, texts), "test", 7)}
    assert chosen == {"state/long", *(f"bdd/{n}" for n in range(2, 8))}


def test_a_run_gives_a_table_of_figures(tmp_path):
    samples = choose(folder_of(tmp_path, {"bdd/1": "A winch has a drum."}), "dev", 1)
    (row,) = measure(samples, "default", Settings(model="tiny"))
    assert row.renders and row.passes_check and row.node_f1 > 0
    assert "| default | all | 1 | 100% |" in table(summarise(samples, [row]))
