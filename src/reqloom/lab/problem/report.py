"""The results of runs as tables, plots and a page for browsing the errors."""

import base64
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean

from jinja2 import Environment, PackageLoader

from reqloom.extract.problem.annotation import Annotation, EntityType, InteractionType
from reqloom.extract.problem.records import write_json
from reqloom.files import write_atomically
from reqloom.lab.charts import chart, grouped_bars, legend_below
from reqloom.lab.outputs import percent, table
from reqloom.lab.problem import mistakes, scoring
from reqloom.lab.problem.evaluation import Run
from reqloom.lab.problem.mistakes import Kind, Mistake
from reqloom.lab.problem.scoring import Score

Rows = list[list[str]]
MOST_PLOTTED = 7


@dataclass(frozen=True, slots=True)
class Measure:
    name: str
    field: str
    items: scoring.Items
    types: Sequence[str] = ()
    kinds: Sequence[Kind] = ()
    mistakes: Callable[[Annotation, Annotation], Iterable[Mistake]] = lambda *_: ()

    def pairs(self, runs: Iterable[Run]) -> list[tuple[Annotation, Annotation]]:
        found = ((run.gold, getattr(run, self.field)) for run in runs)
        return [pair for gold, own in found if own for pair in zip(gold, own, strict=True)]

    def score(self, runs: Iterable[Run], type: str | None = None) -> Score | None:
        pairs = self.pairs(runs)
        return (
            scoring.score([g for g, _ in pairs], [p for _, p in pairs], self.items, type)
            if pairs
            else None
        )

    def counts(self, runs: Iterable[Run]) -> list[int]:
        counts = Counter(m.kind for pair in self.pairs(runs) for m in self.mistakes(*pair))
        return [counts[kind] for kind in self.kinds]


_LINKS = (
    scoring.interactions,
    tuple(InteractionType),
    mistakes.INTERACTION_KINDS,
    mistakes.interaction_mistakes,
)
DETAILED = (
    Measure(
        "Entities",
        "entities",
        scoring.entities,
        tuple(EntityType),
        mistakes.ENTITY_KINDS,
        mistakes.entity_mistakes,
    ),
    Measure("Interactions from gold entities", "from_gold", *_LINKS),
    Measure("Interactions end to end", "end_to_end", *_LINKS),
)
MEASURES = (
    *DETAILED,
    Measure("Entities, articles ignored", "entities", scoring.entities_without_articles),
)


def summary(runs: Sequence[Run]) -> str:
    header, *rows = _summary(runs)
    return table(header, rows)


def _by_method(runs: Sequence[Run]) -> dict[str, list[Run]]:
    return {run.method: [r for r in runs if r.method == run.method] for run in runs}


def _summary(runs: Sequence[Run]) -> Rows:
    """F1 on each part, their mean, and F1 over the sentences of all parts together."""

    def cells(groups: Sequence[Sequence[Run]]) -> Iterator[str]:
        for measure in MEASURES:
            scores = [score.f1 for group in groups if (score := measure.score(group))]
            yield percent(fmean(scores)) if scores else "-"

    rows = [["Method", "Part", *(measure.name for measure in MEASURES)]]
    for method, own in _by_method(runs).items():
        rows += ([method, run.part, *cells([[run]])] for run in own)
        if len(own) > 1:
            rows += [
                [method, "mean", *cells([[run] for run in own])],
                [method, "pooled", *cells([own])],
            ]
    return rows


def _by_type(measure: Measure, methods: dict[str, list[Run]]) -> Rows:
    def cell(score: Score | None) -> str:
        return " / ".join(map(percent, (score.precision, score.recall, score.f1))) if score else "-"

    types = (*measure.types, None)
    rows = [[name, *(cell(measure.score(own, t)) for t in types)] for name, own in methods.items()]
    return [["Precision / recall / F1", *measure.types, "All"], *rows]


def _errors(measure: Measure, methods: dict[str, list[Run]]) -> Rows:
    rows = [[name, *map(str, measure.counts(own))] for name, own in methods.items()]
    return [["Errors", *measure.kinds], *rows]


def _plot(measure: Measure, methods: dict[str, list[Run]], path: Path) -> str:
    """The best methods only, where there are more than colours to tell them apart."""

    def f1(runs: list[Run], type: str | None = None) -> float:
        return 100 * score.f1 if (score := measure.score(runs, type)) else 0

    best = sorted(methods, key=lambda name: -f1(methods[name]))[:MOST_PLOTTED]
    with chart(path, columns=2) as (types, errors):
        scores = {name: [f1(methods[name], type) for type in measure.types] for name in best}
        grouped_bars(types, [type.replace(" ", "\n") for type in measure.types], scores)
        types.set(title=f"{measure.name}: F1", ylim=(0, 100))
        counts = {name: measure.counts(methods[name]) for name in best}
        grouped_bars(errors, [kind.replace(" ", "\n", 1) for kind in measure.kinds], counts)
        errors.set(title="Errors")
        legend_below(types)
    return base64.b64encode(path.read_bytes()).decode()


def write_report(runs: Sequence[Run], folder: Path) -> None:
    methods = _by_method(runs)
    measures = [measure for measure in DETAILED if measure.pairs(runs)]
    sections = [
        {
            "name": measure.name,
            "tables": [_by_type(measure, methods), _errors(measure, methods)],
            "plot": _plot(measure, methods, folder / f"{measure.field}.png"),
        }
        for measure in measures
    ]
    errors = [
        {"method": name, "task": measure.name, "sentence": gold.text, **asdict(mistake)}
        for name, own in methods.items()
        for measure in measures
        for gold, found in measure.pairs(own)
        for mistake in measure.mistakes(gold, found)
    ]
    pages = Environment(loader=PackageLoader(__package__, "data"), autoescape=True)
    page = pages.get_template("report.html").render(
        summary=_summary(runs), sections=sections, errors=errors
    )
    write_atomically(folder / "index.html", page)
    scores = [
        {
            "method": run.method,
            "part": run.part,
            "measure": measure.name,
            "type": type,
            **asdict(score),
        }
        for run in runs
        for measure in MEASURES
        for type in (None, *measure.types)
        if (score := measure.score([run], type))
    ]
    write_json(folder / "scores.json", {"format": 1, "scores": scores})
