"""Specifications of any size for the benchmarks, in which no two requirements are the same."""

import csv
import itertools
import re
from pathlib import Path

from reqloom.extract.draft import load_pairs
from reqloom.text.sentences import sentences

SECTION = 40
_SYLLABLES = ("ka", "lo", "mi", "ne", "ru", "sa", "to", "vi", "ze")


def write_specification(path: Path, size: int) -> list[str]:
    """The shipped pairs' sentences over and over, each section about a subsystem of its own."""
    texts = (" ".join(pair.text.split()) for pair in load_pairs())
    stock = itertools.cycle(sentence for text in texts for sentence in sentences(text))
    subsystems = ("".join(parts) + "n" for parts in itertools.product(_SYLLABLES, repeat=4))
    rows: list[tuple[str, str, str]] = []
    while len(rows) < size:
        subsystem = next(subsystems)
        for sentence in itertools.islice(stock, min(SECTION, size - len(rows))):
            text, named = re.subn(r"\b([Tt]he) ", rf"\1 {subsystem} ", sentence, count=2)
            text = text if named else f"{sentence.rstrip('.')} ({subsystem})."
            rows.append((f"REQ-{len(rows) + 1}", subsystem.title(), text))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("ID", "Section", "Requirement"), *rows])
    return [text for *_, text in rows]
