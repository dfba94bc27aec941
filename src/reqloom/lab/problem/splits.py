"""Divides annotated sentences into parts to train on and parts to test on."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from reqloom.errors import InputError
from reqloom.extract.problem.annotation import Annotation
from reqloom.extract.problem.records import load_annotations

FOLDS = 10
By = Literal["fold", "system"]


@dataclass(frozen=True, slots=True)
class Split:
    name: str
    training: list[Annotation]
    test: list[Annotation]


def without(annotations: Sequence[Annotation], others: Sequence[Annotation]) -> list[Annotation]:
    """By text, because a sentence may occur twice."""
    texts = {other.text for other in others}
    return [annotation for annotation in annotations if annotation.text not in texts]


def load_data(data: Path, leave_out: Path | None = None) -> list[Annotation]:
    """From a file in CPSBench's form, or from CPSBench's folder."""
    annotations = load_annotations(data / "total.json" if data.is_dir() else data)
    return without(annotations, load_annotations(leave_out) if leave_out else ())


def splits_of(data: Path, by: By, names: Sequence[str], leave_out: Path | None) -> list[Split]:
    """The splits with the given names, or all."""
    annotations = load_data(data, leave_out)
    tests = _folds(data, annotations) if by == "fold" else _systems(annotations)
    known = {name.casefold(): name for name, test in tests.items() if test}
    if len(known) < 2:
        hint = 'Annotate more sentences, and give each record its "system" to split by system.'
        raise InputError(f"{data} has too little to split by {by}", hint=hint)
    if unknown := [name for name in names if name.casefold() not in known]:
        raise InputError(
            f"there is no {by} {unknown[0]}", hint=f"Use: {', '.join(known.values())}."
        )
    chosen = [known[name.casefold()] for name in names] or known.values()
    return [Split(name, without(annotations, tests[name]), tests[name]) for name in chosen]


def _folds(data: Path, annotations: Sequence[Annotation]) -> dict[str, list[Annotation]]:
    if data.is_dir():
        kept = set(annotations)
        folds = (load_annotations(data / f"fold_{k}" / "test_data.json") for k in range(FOLDS))
        return {str(k): [a for a in fold if a in kept] for k, fold in enumerate(folds)}
    shuffled = random.Random(0).sample(annotations, len(annotations))
    return {str(k): shuffled[k::FOLDS] for k in range(FOLDS)}


def _systems(annotations: Sequence[Annotation]) -> dict[str, list[Annotation]]:
    systems = sorted({annotation.system for annotation in annotations} - {""})
    return {system: [a for a in annotations if a.system == system] for system in systems}
