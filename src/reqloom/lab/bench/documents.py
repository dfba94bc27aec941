"""Specifications of any size for the benchmarks, in which no two requirements are the same."""

import csv
import itertools
import re
from pathlib import Path

from reqloom.extract.hybrid.examples import load_examples

SECTION = 40
_SYLLABLES = ("ka", "lo", "mi", "ne", "ru", "sa", "to", "vi", "ze")


def write_specification(path: Path, size: int) -> list[str]:
    """The shipped sentences over and over, each section being about a subsystem of its own."""
    sentences = itertools.cycle(example.text for example in load_examples())
    subsystems = ("".join(parts) + "n" for parts in itertools.product(_SYLLABLES, repeat=4))
    rows: list[tuple[str, str, str]] = []
    while len(rows) < size:
        subsystem = next(subsystems)
        for sentence in itertools.islice(sentences, min(SECTION, size - len(rows))):
            text, named = re.subn(r"\b([Tt]he) ", rf"\1 {subsystem} ", sentence, count=2)
            text = text if named else f"{sentence.rstrip('.')} ({subsystem})."
            rows.append((f"REQ-{len(rows) + 1}", subsystem.title(), text))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("ID", "Section", "Requirement"), *rows])
    return [text for *_, text in rows]
