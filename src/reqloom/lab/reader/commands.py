"""`reqloom lab reader`: train on the labelled sentences, and score on documents held out."""

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from reqloom import toolbox
from reqloom.extract.encoder.reader import SHIPPED, Reader
from reqloom.extract.encoder.scheme import Example
from reqloom.lab.extra import require_lab
from reqloom.lab.frames.agreement import summary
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


def predictions(examples: Sequence[Example], reader: Reader) -> list[Example]:
    read = []
    with task("Reading", len(examples)) as advance:
        for example in examples:
            read.append(replace(example, label=reader.read(example.passage)))
            advance(1)
    return read


def score_reader(examples: Sequence[Example], reader: Reader) -> Iterator[str]:
    started = time.perf_counter()
    read = predictions(examples, reader)
    speed = len(examples) / (time.perf_counter() - started)
    yield from summary(list(zip(examples, read, strict=True)))
    yield f"{speed:.0f} sentences a second"
