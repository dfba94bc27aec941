"""A prepared corpus on disk: `train.jsonl` and `test.jsonl` in one folder."""

import json
from dataclasses import asdict
from pathlib import Path

from reqloom.errors import InputError
from reqloom.extract.draft import Pair, load_pairs
from reqloom.files import write_atomically
from reqloom.lab.corpus.splitting import Split, split_at_random

TRAIN, TEST = "train.jsonl", "test.jsonl"


def save_split(split: Split, folder: Path) -> None:
    for name, pairs in ((TRAIN, split.train), (TEST, split.test)):
        lines = (json.dumps(asdict(pair), ensure_ascii=False) + "\n" for pair in pairs)
        write_atomically(folder / name, "".join(lines))


def load_split(folder: Path | None) -> Split:
    """Without a folder, the shipped corpus, split as `reqloom lab corpus` splits it."""
    if folder is None:
        return split_at_random(load_pairs())
    if not ((folder / TRAIN).is_file() and (folder / TEST).is_file()):
        raise InputError(
            f"{folder} is not a prepared corpus",
            f"It is not a folder with {TRAIN} and {TEST}.",
            "Make one with: reqloom lab corpus SOURCE -o FOLDER",
        )
    return Split(load_pairs(folder / TRAIN), load_pairs(folder / TEST))


def training_pairs(data: Path | None) -> tuple[Pair, ...]:
    """The training part of a prepared corpus, or the whole of one file of pairs."""
    if data and data.is_file() and data.suffix.lower() in (".jsonl", ".toml"):
        return load_pairs(data)
    return load_split(data).train
