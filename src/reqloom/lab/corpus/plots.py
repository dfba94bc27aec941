"""The paper's figures of a corpus."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from reqloom.extract.draft import Pair
from reqloom.lab.charts import chart, grouped_bars
from reqloom.lab.corpus.splitting import RELATED, Split
from reqloom.lab.corpus.statistics import UNNAMED, Statistics, lines, words

MOST_DOMAINS = 20


def plot_corpus(split: Split, statistics: Statistics, folder: Path) -> None:
    pairs = split.train + split.test
    graded = {
        name: [pair for pair in pairs if (pair.complexity or UNNAMED) == name]
        for name in statistics.complexities
    }
    with chart(folder / "composition.png", 2, 2, height=4.4) as panels:
        _bars(panels[0], "Pairs by type", statistics.types)
        _bars(panels[1], "Pairs by complexity", statistics.complexities)
        largest = dict(Counter(statistics.domains).most_common(MOST_DOMAINS))
        shown = f" (the largest {MOST_DOMAINS})" if len(statistics.domains) > MOST_DOMAINS else ""
        _bars(panels[2], f"Pairs by domain{shown}", largest)
        _test_part(panels[3], split.test, statistics)
    with chart(folder / "lengths.png", 2, 2) as panels:
        _histogram(panels[0], "Length of descriptions", "Words", list(map(words, pairs)))
        _histogram(panels[1], "Length of diagrams", "Lines", list(map(lines, pairs)))
        panels[2].boxplot([list(map(lines, g)) for g in graded.values()], tick_labels=list(graded))
        panels[2].set(title="Length of diagrams by complexity", ylabel="Lines")
        _scatter(panels[3], graded, statistics)
    with chart(folder / "similarity.png") as (panel,):
        nearest = list(statistics.nearest.values())
        panel.hist(nearest, bins=40, range=(0, 1), edgecolor="white")
        panel.axvline(RELATED, color="#777777", linestyle=":", label="kept on one side from here")
        title = "Each test description's nearest training description"
        panel.set(title=title, xlabel="Jaccard similarity", ylabel="Test pairs")
        panel.locator_params(axis="y", integer=True)
        panel.legend()


def _bars(panel: Any, title: str, counts: Mapping[str, int]) -> None:
    panel.bar_label(panel.barh(range(len(counts)), list(counts.values())), padding=3)
    panel.set_yticks(range(len(counts)), [name[:30] for name in counts])
    panel.set(title=title, xlabel="Pairs")
    panel.margins(x=0.08)
    panel.invert_yaxis()


def _test_part(panel: Any, test: Sequence[Pair], statistics: Statistics) -> None:
    found = Counter((pair.type.value, pair.complexity or UNNAMED) for pair in test)
    series = {
        complexity: [found[type, complexity] for type in statistics.types]
        for complexity in statistics.complexities
    }
    grouped_bars(panel, list(statistics.types), series)
    panel.set(title="The test part", ylabel="Pairs")
    panel.margins(y=0.2)
    panel.legend(ncols=3)


def _histogram(panel: Any, title: str, unit: str, values: Sequence[int]) -> None:
    # Bins of a whole width, or some would hold two lengths and their neighbours one.
    width = 1 + (max(values) - min(values)) // 30
    panel.hist(values, range(min(values), max(values) + width + 1, width), edgecolor="white")
    panel.set(title=title, xlabel=unit, ylabel="Pairs")


def _scatter(panel: Any, graded: Mapping[str, Sequence[Pair]], statistics: Statistics) -> None:
    def captioned(caption: str, group: str) -> str:
        found = statistics.correlations.get(group)
        return f"{caption} (r = {found.r:.2f})" if found else caption

    for name, pairs in graded.items():
        points = list(map(words, pairs)), list(map(lines, pairs))
        panel.scatter(*points, s=14, alpha=0.6, linewidths=0, label=captioned(name, name))
    panel.set(title=captioned("Description against diagram", "all"), xlabel="Words", ylabel="Lines")
    panel.legend()
