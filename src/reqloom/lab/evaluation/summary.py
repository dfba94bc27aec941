"""Means and intervals of a run's results, overall and by group."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from statistics import fmean
from typing import Any

from reqloom.extract.draft import DIAGRAM_NAMES
from reqloom.lab.corpus.shape import COMPLEXITIES
from reqloom.lab.corpus.statistics import UNNAMED, counts
from reqloom.lab.evaluation.scoring import Measures, Result
from reqloom.lab.metrics.bootstrap import interval

Interval = tuple[float, float]


@dataclass(frozen=True)
class Summary:
    count: int
    means: Measures
    intervals: Mapping[str, Interval]
    """At 95%, by the name of the measure."""


@dataclass(frozen=True)
class Run:
    name: str
    overall: Summary
    by_type: Mapping[str, Summary]
    by_complexity: Mapping[str, Summary]
    results: Sequence[Result]


@dataclass(frozen=True)
class Gain:
    """Of one run over another, pair by pair, which is a sharper test than two intervals."""

    run: str
    over: str
    f1: float
    interval: Interval


def summarise(name: str, results: Sequence[Result]) -> Run:
    def by(field: str, order: Sequence[str]) -> dict[str, Summary]:
        return {
            group: _summary([r for r in results if (getattr(r, field) or UNNAMED) == group])
            for group in counts((getattr(result, field) for result in results), order)
        }

    by_type, by_complexity = by("type", list(DIAGRAM_NAMES)), by("complexity", COMPLEXITIES)
    return Run(name, _summary(results), by_type, by_complexity, results)


def gain(run: Run, other: Run) -> Gain:
    paired = zip(run.results, other.results, strict=True)
    differences = [ours.measures.f1 - theirs.measures.f1 for ours, theirs in paired]
    return Gain(run.name, other.name, fmean(differences), interval(differences))


def _summary(results: Sequence[Result]) -> Summary:
    columns: dict[str, list[Any]] = {
        field.name: [v for r in results if (v := getattr(r.measures, field.name)) is not None]
        for field in fields(Measures)
    }
    known = {name: values for name, values in columns.items() if values}
    means = Measures(**{name: fmean(values) for name, values in known.items()})
    return Summary(len(results), means, {name: interval(values) for name, values in known.items()})
