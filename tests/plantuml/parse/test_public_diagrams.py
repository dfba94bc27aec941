"""Only counts are asserted, so that a failure never shows a held-out record."""

import json
from statistics import fmean

from reqloom.export.graph import graph_of
from reqloom.lab.metrics.elements import element_f1
from reqloom.model import DiagramType
from reqloom.plantuml.parse import blocks, read


def verdicts(folder):
    for path in sorted(folder.glob("*.jsonl")):
        for record in map(json.loads, path.read_text(encoding="utf-8").strip().split("\n")):
            if record["plantuml"]:
                reading = read(blocks(record["plantuml"])[0], DiagramType(record["diagram_type"]))
                whole = bool(reading.diagram.elements) and not reading.unread + reading.unclosed
                score = element_f1(record["gold"], graph_of(reading.diagram))
                yield whole, score.node, score.edge


def test_98_percent_of_the_public_diagrams_are_read_to_the_last_line(shared):
    whole, node_f1, edge_f1 = map(fmean, zip(*verdicts(shared / "data" / "pairs"), strict=True))
    print(f"read whole {whole:.4f}, node F1 {node_f1:.3f}, edge F1 {edge_f1:.3f}")
    assert whole >= 0.98
    assert min(node_f1, edge_f1) >= 0.98
