"""`reqloom lab reader`: train on the labelled sentences, and score on documents held out."""

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from reqloom import toolbox
from reqloom.extract.encoder.calibration import CALIBRATION, Calibration
from reqloom.extract.encoder.reader import SHIPPED, STORED, Reader
from reqloom.extract.encoder.scheme import Example
from reqloom.files import write_atomically
from reqloom.lab.extra import require_lab
from reqloom.lab.frames.agreement import Pair, summary
from reqloom.lab.reader.calibrating import fitted, miscalibration, verdicts
from reqloom.lab.reader.recipe import Recipe
from reqloom.lab.reader.reviewed import reviewed_examples
from reqloom.progress import log, task
from reqloom.settings import Settings

REPEATS = 3
"""How often a reviewed sentence is seen in an epoch, for they are few among our labels."""


def from_reviews(folders: Sequence[Path], settings: Settings) -> list[Example]:
    if not folders:
        return []
    reader = Reader(settings.reader or SHIPPED)
    examples = [each for folder in folders for each in reviewed_examples(folder, reader.read)]
    log.info("The reviews give %d sentences.", len(examples))
    return examples * REPEATS


def train_reader(
    examples: Sequence[Example], folder: Path, recipe: Recipe, settings: Settings
) -> None:
    require_lab("torch", "transformers", "onnx")
    from reqloom.lab.reader.training import train

    chosen = random.Random(recipe.seed).sample(examples, round(recipe.share * len(examples)))
    train(chosen, toolbox.model_folder(recipe.encoder, settings), folder, recipe)


def calibrate_reader(unseen: Sequence[Example], folder: Path) -> None:
    calibration = fitted(verdicts(with_readings(unseen, Reader(folder, Calibration()))))
    write_atomically(folder / CALIBRATION, STORED.dump_json(calibration, indent=2) + b"\n")


def with_readings(examples: Sequence[Example], reader: Reader) -> list[Pair]:
    """Each as it was labelled, and as the reader reads it."""
    pairs = []
    with task("Reading", len(examples)) as advance:
        for example in examples:
            pairs.append((example, replace(example, label=reader.read(example.passage))))
            advance(1)
    return pairs


def score_reader(examples: Sequence[Example], reader: Reader) -> Iterator[str]:
    started = time.perf_counter()
    pairs = with_readings(examples, reader)
    speed = len(examples) / (time.perf_counter() - started)
    yield from summary(pairs)
    found = verdicts(pairs)
    for name, judged in (("spans", found.spans), ("relations", found.arcs)):
        if judged:
            yield f"The confidence of {name} is off by {miscalibration(judged):.2f} on average."
    yield f"{speed:.0f} sentences a second"
