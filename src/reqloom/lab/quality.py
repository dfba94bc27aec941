"""`reqloom lab quality`: element F1 on the public sets, and on specifications with answers."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reqloom.errors import InputError
from reqloom.export.graph import graphs
from reqloom.extract.draft import DIAGRAM_NAMES
from reqloom.files import read_text
from reqloom.findings import find
from reqloom.lab.metrics.elements import ElementScore, element_f1, mean_score
from reqloom.lab.predict import Question, answer
from reqloom.lab.samples import Sample, samples_by_set
from reqloom.lab.validity import choose
from reqloom.model import Finding
from reqloom.pipeline import build_model
from reqloom.readers import read_specification
from reqloom.settings import Settings

GOLD = ".gold.json"
# One event that leads to two states is a contradiction too.
_SAME_DEFECT = {"conflicting_transitions": "contradiction"}


@dataclass(frozen=True, slots=True)
class Result:
    subject: str
    texts: int
    score: ElementScore
    kept: tuple[int, int] | None = None
    """How many of the `must_keep` words the model shows exactly, and of how many."""
    found: tuple[int, int] | None = None
    """How many of the planted defects are reported, and of how many."""


def on_public_sets(data: Path, part: str, settings: Settings) -> Iterator[Result]:
    for name, samples in samples_by_set(data, part).items():
        yield Result(name, len(samples), mean_score(_scores(samples, settings)))


def on_shortest(data: Path, part: str, count: int, settings: Settings) -> Iterator[Result]:
    """The texts of `lab validity`, which `draft` can do on a CPU: by type, then all together."""
    samples = choose(data, part, count)
    scores = _scores(samples, settings)
    for type in DIAGRAM_NAMES:
        if own := [score for s, score in zip(samples, scores, strict=True) if s.type == type]:
            yield Result(type, len(own), mean_score(own))
    yield Result("all", len(scores), mean_score(scores))


def _scores(samples: Sequence[Sample], settings: Settings) -> list[ElementScore]:
    answers = answer([Question(s.id, s.type, s.text) for s in samples], settings)
    return [element_f1(s.gold, a["graph"]) for s, a in zip(samples, answers, strict=True)]


def on_specifications(folder: Path, settings: Settings) -> Result:
    """`folder` holds pairs of NAME.md and NAME.gold.json."""
    scores: list[ElementScore] = []
    kept: list[bool] = []
    found: list[bool] = []
    for path in sorted(folder.glob(f"*{GOLD}")):
        gold = json.loads(read_text(path))
        document = path.with_name(path.name.removesuffix(GOLD) + ".md")
        model = build_model(read_specification([document]), settings).without_suggestions()
        made, findings = graphs(model), find(model)
        scores.append(mean_score(element_f1(gold[view], made.get(view)) for view in DIAGRAM_NAMES))
        shown = json.dumps([made.get(view) for view in DIAGRAM_NAMES], ensure_ascii=False).lower()
        kept += [words.lower() in shown for words in gold["must_keep"]]
        found += [any(_reports(f, defect) for f in findings) for defect in gold["planted"]]
    if not scores:
        raise InputError(f"{folder} has no specification with a {GOLD} file")
    counts = [(sum(marks), len(marks)) for marks in (kept, found)]
    return Result("specifications", len(scores), mean_score(scores), *counts)


def _reports(finding: Finding, defect: dict[str, Any]) -> bool:
    """A defect in a document without IDs names no requirements, and is matched by its kind."""
    is_there = not defect["requirements"] or not set(defect["requirements"]).isdisjoint(
        finding.requirements
    )
    return bool(_SAME_DEFECT.get(finding.kind, finding.kind) == defect["kind"]) and is_there
