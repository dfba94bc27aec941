"""An evaluation as Markdown. Shares and F1 are in per cent, with 95% intervals in brackets."""

from collections.abc import Sequence

from reqloom.lab.evaluation.summary import Gain, Interval, Run, Summary
from reqloom.lab.outputs import percent, table

_HEADS = {
    "first_f1": "F1, first",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1, last",
    "first_valid": "Valid, first",
    "valid": "Valid, last",
    "retries": "Retries",
    "passes_check": "Passes check",
    "node_f1": "Node F1",
    "edge_f1": "Edge F1",
    "unsupported": "Unsupported",
}


def overall_table(runs: Sequence[Run]) -> str:
    """A measure on each row, so that it fits a terminal."""
    rows = ((head, *(_cell(run.overall, name) for run in runs)) for name, head in _HEADS.items())
    return table((f"{runs[0].overall.count} pairs", *(run.name for run in runs)), rows)


def gains_table(gains: Sequence[Gain]) -> str:
    rows = ((g.run, g.over, f"{100 * g.f1:+.1f} {_bracketed(g.interval)}") for g in gains)
    return table(("Run", "Against", "Gain in word-set F1"), rows)


def report(runs: Sequence[Run], gains: Sequence[Gain]) -> str:
    sections = ["# Evaluation", overall_table(runs), gains_table(gains)]
    for title, field in (("Type", "by_type"), ("Complexity", "by_complexity")):
        rows = [
            (group, run.name, summary.count, *(_cell(summary, name) for name in _HEADS))
            for group in getattr(runs[0], field)
            for run in runs
            for summary in [getattr(run, field)[group]]
        ]
        sections += [
            f"## By {title.lower()}",
            table((title, "Run", "Pairs", *_HEADS.values()), rows),
        ]
        sections.append(f"![By {title.lower()}](by-{title.lower()}.png)")
    sections += ["## Each pair", "![Word-set F1](f1.png)", "![Retries](retries.png)"]
    return "\n\n".join(sections) + "\n"


def _cell(summary: Summary, measure: str) -> str:
    mean = getattr(summary.means, measure)
    if mean is None:
        return "-"
    if measure == "retries":
        return f"{mean:.2f}"
    with_interval = measure in ("f1", "first_valid", "node_f1", "edge_f1")
    return percent(mean) + (f" {_bracketed(summary.intervals[measure])}" if with_interval else "")


def _bracketed(interval: Interval) -> str:
    return f"[{percent(interval[0])}, {percent(interval[1])}]"
