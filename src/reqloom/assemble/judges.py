"""The small learned models that decide from a document's features. `lab assembly` fits them."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import TypeAlias

from reqloom.model import Status

Features = dict[str, float]
Tree: TypeAlias = "float | tuple[str, float, Tree, Tree]"
"""A leaf, or a feature, a threshold, and the trees for at most that and for more."""

WEIGHTS = Path(__file__).with_name("weights")
"""Holds a file for each question."""
SHOWN = 0.4
"""What is believed less is only a suggestion. A miss is harder to notice than an error."""
SUGGESTED = 0.2
"""What is believed less than this is left out."""


class Question(StrEnum):
    """In the order in which they are asked. Each rests on the answers to those before."""

    SYSTEM = "system"  # Is it a name of what the document specifies?
    SAME = "same"  # Are the two names of one thing?
    THING = "thing"  # Would an engineer model it as a block or an actor?
    ITEM = "item"  # Or as an item?
    INSIDE = "inside"  # Is the thing a part of the system?
    WHOLE = "whole"  # Is that its nearest whole?
    FLOW = "flow"  # Does something pass from the one to the other?
    STATE = "state"  # Would an engineer draw it as a state?
    LIMIT = "limit"  # Is the amount a limit of the system?


@dataclass(frozen=True)
class Judge:
    """A logistic regression, to whose log odds decision trees may add."""

    weights: Mapping[str, float]
    trees: tuple[Tree, ...] = ()

    def chance(self, features: Features) -> float:
        odds = sum(self.weights.get(name, 0.0) * x for name, x in features.items())
        odds += self.weights.get("bias", 0.0) + sum(_leaf(tree, features) for tree in self.trees)
        return (1 + math.tanh(odds / 2)) / 2


@dataclass(frozen=True)
class Judges:
    by_question: Mapping[str, Judge]

    def chance(self, question: Question, features: Features, *about: str) -> float:
        """`about` names the things in question, for whoever records questions to learn from."""
        return self.by_question.get(question, Judge({})).chance(features)


@cache
def shipped() -> Judges:
    stored = {file.stem: json.loads(file.read_text("utf-8")) for file in WEIGHTS.glob("*.json")}
    return Judges({q: Judge(own["weights"], tuple(own["trees"])) for q, own in stored.items()})


def _leaf(tree: Tree, features: Features) -> float:
    while not isinstance(tree, float):
        name, threshold, low, high = tree
        tree = low if features.get(name, 0.0) <= threshold else high
    return tree


def status_of(belief: float) -> Status:
    return Status.PROPOSED if belief >= SHOWN else Status.SUGGESTED
