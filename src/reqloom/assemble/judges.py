"""The small learned models that decide from a document's features. `lab assembly` fits them."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

from reqloom.model import Status

Features = dict[str, float]

WEIGHTS = Path(__file__).with_name("weights")
"""Holds a file for each question."""
SHOWN = 0.4
"""What is believed less is only a suggestion. A miss is harder to notice than an error."""
SUGGESTED = 0.2
"""What is believed less than this is left out."""


class Question(StrEnum):
    """In the order in which they are asked. Each rests on the answers to those before."""

    SAME = "same"  # Is the shorter name short for the longer?
    THING = "thing"  # Would an engineer model it as a block or an actor?
    ITEM = "item"  # Or as an item?
    INSIDE = "inside"  # Is the thing a part of the system?
    WHOLE = "whole"  # Is that its nearest whole?
    FLOW = "flow"  # Does something pass from the one to the other?


@dataclass(frozen=True)
class Judges:
    """One logistic regression for each question."""

    weights: Mapping[str, Mapping[str, float]]

    def chance(self, question: Question, features: Features, *about: str) -> float:
        """`about` names the things in question, for whoever records questions to learn from."""
        weights = self.weights.get(question, {})
        odds = weights.get("bias", 0.0) + sum(weights.get(f, 0.0) * x for f, x in features.items())
        return (1 + math.tanh(odds / 2)) / 2


@cache
def shipped() -> Judges:
    files = sorted(WEIGHTS.glob("*.json"))
    return Judges({file.stem: json.loads(file.read_text("utf-8")) for file in files})


def status_of(belief: float) -> Status:
    return Status.PROPOSED if belief >= SHOWN else Status.SUGGESTED
