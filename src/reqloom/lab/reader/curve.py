"""`reqloom lab reader curve`: how quality grows with the number of labelled sentences."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reqloom.extract.encoder.reader import Reader
from reqloom.extract.encoder.scheme import Example
from reqloom.files import read_text
from reqloom.lab.charts import chart
from reqloom.lab.frames.agreement import relations, scores, spans
from reqloom.lab.reader.commands import with_readings


@dataclass(frozen=True, order=True)
class Point:
    sentences: int
    spans: float
    relations: float


def point_of(folder: Path, unseen: Sequence[Example]) -> Point:
    pairs = with_readings(unseen, Reader(folder))
    learnt_from = json.loads(read_text(folder / "model.json"))["sentences"]
    return Point(learnt_from, *(scores(pairs, of)["all"].f1 or 0.0 for of in (spans, relations)))


def plot(points: Sequence[Point], path: Path) -> None:
    sizes = [point.sentences for point in points]
    with chart(path) as (panel,):
        panel.plot(sizes, [point.spans for point in points], "o-", label="Spans")
        panel.plot(sizes, [point.relations for point in points], "o-", label="Relations")
        panel.set(title="The reader on unseen documents", xscale="log", ylim=(0, 1), ylabel="F1")
        panel.set_xlabel("Labelled sentences that it learnt from")
        panel.set_xticks(sizes, [f"{size:,}" for size in sizes])
        panel.minorticks_off()
        panel.grid(axis="y")
        panel.legend()
