"""`reqloom lab review`: F1 against the number of decisions, as a table and a plot."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from reqloom import progress
from reqloom.errors import InputError
from reqloom.lab.charts import chart, legend_below
from reqloom.lab.metrics.keys import read_key
from reqloom.lab.outputs import table
from reqloom.lab.reviewing.knowledge import MEASURES
from reqloom.lab.reviewing.reviewer import Point, Reviewer
from reqloom.model import SystemModel
from reqloom.pipeline import build_model
from reqloom.readers import read_specification
from reqloom.settings import Settings
from reqloom.store.model_file import read_model
from reqloom.store.output import EXTRACTED_FILE

Curves = Mapping[str, Sequence[Point]]

TARGET = 0.9
BUDGET = 100
_TABULATED = (0, 25, 50, 75, BUDGET, 150)


def measure(keys: Path, documents: Path, settings: Settings) -> Curves:
    """A key NAME.json is for the document NAME.* in `documents`, or the output folder NAME."""
    if not (found := sorted(keys.glob("*.json"))):
        raise InputError(f"{keys} holds no key", hint="A key is a .json file.")
    curves = {}
    for key in found:
        model = _model(key.stem, documents, settings)
        with progress.task(f"Reviewing {key.stem}", 1) as advance:
            curves[key.stem] = Reviewer(model, read_key(key)).review()
            advance(1)
    return curves


def _model(name: str, documents: Path, settings: Settings) -> SystemModel:
    if (stored := documents / name / EXTRACTED_FILE).is_file():
        return read_model(stored)
    if found := [path for path in sorted(documents.glob("*")) if path.stem == name]:
        return build_model(read_specification(found[:1]), settings)
    raise InputError(f"{documents} has no document for the key {name}.json")


def after(curve: Sequence[Point], decisions: int) -> Point:
    return [point for point in curve if point.decisions <= decisions][-1]


def mean_after(curves: Curves, decisions: int) -> list[float]:
    scores = (after(curve, decisions).scores for curve in curves.values())
    return [fmean(column) for column in zip(*scores, strict=True)]


def summary(curves: Curves) -> str:
    def shown(scores: Sequence[float]) -> str:
        return " / ".join(f"{score:.2f}" for score in scores)

    rows = [
        (
            name,
            *(shown(p.scores) for p in (c[0], after(c, BUDGET), c[-1])),
            c[-1].decisions,
            c[-1].read,
        )
        for name, c in curves.items()
    ]
    columns = ("Document", "Unreviewed", f"After {BUDGET}", "At the end", "Decisions", "Questions")
    means = [(n, *(f"{f1:.3f}" for f1 in mean_after(curves, n))) for n in _TABULATED]
    longest = max(curve[-1].decisions for curve in curves.values())
    reached = next((n for n in range(longest + 1) if min(mean_after(curves, n)) >= TARGET), None)
    when = "never all reach {}" if reached is None else f"all reach {{}} at {reached} decisions"
    return "\n\n".join(
        (
            table(columns, rows),
            table(("Decisions", *map(str.title, MEASURES)), means),
            f"The means {when.format(TARGET)}. If each question that is only read counted too, "
            f"they would be {shown(mean_after(_with_reading(curves), BUDGET))} after {BUDGET}.",
        )
    )


def _with_reading(curves: Curves) -> Curves:
    """A deed answers one question, or the last of a sheet, so this counts none too few."""
    return {
        name: [replace(point, decisions=point.decisions + point.read) for point in curve]
        for name, curve in curves.items()
    }


def plot(curves: Curves, path: Path) -> None:
    decisions = range(max(BUDGET, *(curve[-1].decisions for curve in curves.values())) + 1)
    with chart(path, columns=len(MEASURES)) as panels:
        for at, (panel, title) in enumerate(zip(panels, MEASURES, strict=True)):
            for name, curve in curves.items():
                f1 = [after(curve, n).scores[at] for n in decisions]
                panel.step(decisions, f1, where="post", linewidth=1, alpha=0.8, label=name)
            means = [mean_after(curves, n)[at] for n in decisions]
            panel.plot(decisions, means, color="black", linewidth=2.5, label="mean")
            panel.plot(
                [0, BUDGET, BUDGET], [TARGET, TARGET, 0], ":", color="#777777", label="target"
            )
            panel.set(title=f"{title.title()}, F1", xlabel="Decisions", ylim=(0.2, 1.01))
            panel.grid(axis="y")
        legend_below(panels[0])
