"""From the network's own confidence, which is far too high, to the chance of being right."""

import math
from dataclasses import dataclass, replace

from reqloom.extract.encoder.scheme import Label

CALIBRATION = "calibration.json"


def log_odds(chance: float) -> float:
    return math.log((chance + 1e-7) / (1 - chance + 1e-7))


@dataclass(frozen=True)
class Scale:
    slope: float = 1.0
    offset: float = 0.0

    def chance(self, confidence: float) -> float:
        return (1 + math.tanh((self.slope * log_odds(confidence) + self.offset) / 2)) / 2


@dataclass(frozen=True)
class Calibration:
    spans: Scale = Scale()
    arcs: Scale = Scale()
    """Given that both ends are right, so that a span's chance and its arc's can be multiplied."""

    def of(self, label: Label) -> Label:
        spans = (replace(s, confidence=self.spans.chance(s.confidence)) for s in label.spans)
        arcs = (replace(a, confidence=self.arcs.chance(a.confidence)) for a in label.arcs)
        return Label(tuple(spans), tuple(arcs))
