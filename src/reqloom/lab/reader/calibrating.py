"""Fits a reader's confidences to how often it is right in documents that it did not learn from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import optimize

from reqloom.extract.encoder.calibration import Calibration, Scale, log_odds
from reqloom.extract.encoder.scheme import Label
from reqloom.lab.frames.agreement import Pair

Verdict = tuple[float, bool]
"""A confidence, and whether its claim was right."""


@dataclass(frozen=True)
class Verdicts:
    spans: Sequence[Verdict]
    arcs: Sequence[Verdict]


def verdicts(pairs: Sequence[Pair]) -> Verdicts:
    """Each pair is a labelled sentence, and the same as it was read."""
    labels = [(wanted.label, read.label) for wanted, read in pairs]
    return Verdicts(
        [verdict for pair in labels for verdict in _of_spans(*pair)],
        [verdict for pair in labels for verdict in _of_arcs(*pair)],
    )


def fitted(found: Verdicts) -> Calibration:
    return Calibration(_scale(found.spans), _scale(found.arcs))


def miscalibration(found: Sequence[Verdict]) -> float:
    """The mean gap between confidence and the share that is right, over ten equal groups."""
    groups = np.array_split(np.array(sorted(found, key=lambda v: v[0])), min(10, len(found)))
    return float(np.mean([abs(np.subtract(*group.mean(axis=0))) for group in groups]))


def _of_spans(wanted: Label, read: Label) -> Iterator[Verdict]:
    right = {(span.kind, span.place) for span in wanted.spans}
    return ((span.confidence, (span.kind, span.place) in right) for span in read.spans)


def _of_arcs(wanted: Label, read: Label) -> Iterator[Verdict]:
    places = {span.place for span in wanted.spans}
    right = {(head.place, role, tail.place) for head, role, tail in wanted.relations()}
    for arc in read.arcs:
        head, tail = read.spans[arc.head].place, read.spans[arc.tail].place
        if {head, tail} <= places:
            yield arc.confidence, (head, arc.role, tail) in right


def _scale(found: Sequence[Verdict]) -> Scale:
    """Platt's scaling, drawn a little towards no change, which matters where verdicts are few."""
    odds = np.array([log_odds(confidence) for confidence, _ in found])
    signs = np.array([1 if right else -1 for _, right in found])

    def misfit(line: Sequence[float]) -> float:
        slope, offset = line
        wrongness = np.logaddexp(0, -signs * (slope * odds + offset)).sum()
        return float(wrongness + (slope - 1) ** 2 + offset**2)

    slope, offset = optimize.minimize(misfit, [1.0, 0.0]).x
    return Scale(round(float(slope), 3), round(float(offset), 3))
