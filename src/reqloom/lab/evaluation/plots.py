"""The paper's figures of an evaluation."""

from collections.abc import Sequence
from pathlib import Path

from reqloom.lab.charts import chart, grouped_bars, legend_below
from reqloom.lab.evaluation.summary import Run

_PANELS = {
    "f1": ("Word-set F1, %", 100),
    "first_valid": ("Valid at the first attempt, %", 100),
    "valid": ("Valid at the last attempt, %", 100),
    "retries": ("Mean retries", 1),
}


def plot_runs(runs: Sequence[Run], most_retries: int, folder: Path) -> None:
    _by_group(runs, "by_type", folder / "by-type.png")
    _by_group(runs, "by_complexity", folder / "by-complexity.png")
    _retries(runs, most_retries, folder / "retries.png")
    _f1(runs, folder / "f1.png")


def _by_group(runs: Sequence[Run], field: str, path: Path) -> None:
    groups = {run.name: getattr(run, field) for run in runs}
    with chart(path, 2, 2, height=3.4) as panels:
        for panel, (measure, (title, scale)) in zip(panels, _PANELS.items(), strict=True):
            series = {
                name: [scale * getattr(summary.means, measure) for summary in summaries.values()]
                for name, summaries in groups.items()
            }
            grouped_bars(panel, list(groups[runs[0].name]), series)
            panel.set(title=title, ylim=(0, 100 if scale == 100 else None))
        legend_below(panels[0])


def _retries(runs: Sequence[Run], most: int, path: Path) -> None:
    possible = range(most + 1)
    series = {
        run.name: [sum(r.measures.retries == count for r in run.results) for count in possible]
        for run in runs
    }
    with chart(path, height=4.2) as (panel,):
        grouped_bars(panel, [str(count) for count in possible], series)
        panel.set(title="Retries needed", xlabel="Retries", ylabel="Pairs")
        panel.locator_params(axis="y", integer=True)
        legend_below(panel)


def _f1(runs: Sequence[Run], path: Path) -> None:
    with chart(path, height=4.4) as (panel,):
        for run in runs:
            scores = sorted(100 * result.measures.f1 for result in run.results)
            panel.plot(range(1, len(scores) + 1), scores, marker=".", label=run.name)
        across = "Pairs, in each run's own rising order"
        panel.set(title="Word-set F1 of each pair, %", xlabel=across, ylim=(0, 101))
        panel.grid(axis="y")
        legend_below(panel)
