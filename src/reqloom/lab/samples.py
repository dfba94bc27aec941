"""Texts with known answers: a folder with `splits.json` and `pairs/*.jsonl`."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reqloom.errors import InputError
from reqloom.files import read_text
from reqloom.model import DiagramType


@dataclass(frozen=True, slots=True)
class Sample:
    id: str
    type: DiagramType
    text: str
    gold: dict[str, Any]


def samples_by_set(data: Path, part: str) -> dict[str, list[Sample]]:
    try:
        return {
            name: [
                Sample(r["id"], DiagramType(r["diagram_type"]), r["requirement"], r["gold"])
                for r in _records(data / "pairs" / f"{name}.jsonl")
                if r["id"] in parts[part]
            ]
            for name, parts in json.loads(read_text(data / "splits.json")).items()
        }
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        hint = "See docs/quality.md for the form of splits.json and pairs/*.jsonl."
        raise InputError(f"{data} is not a folder of scored texts", f"{error!r}.", hint) from error


def _records(path: Path) -> list[Any]:
    return [json.loads(line) for line in read_text(path).split("\n") if line.strip()]
