"""The paper's word-set precision, recall and F1."""

import re
from dataclasses import dataclass

from reqloom.extract.draft.corpus import word_set
from reqloom.extract.draft.reply import plantuml_in


@dataclass(frozen=True, slots=True)
class Overlap:
    precision: float
    recall: float
    f1: float


def overlap(shared: int, made: int, wanted: int) -> Overlap:
    if not shared:
        return Overlap(0, 0, 0)
    return Overlap(shared / made, shared / wanted, 2 * shared / (made + wanted))


def word_overlap(reference: str, generated: str) -> Overlap:
    """Of the words between @startuml and @enduml. A reply without @startuml counts whole."""
    wanted, made = _words(reference), _words(generated)
    return overlap(len(wanted & made), len(made), len(wanted))


def _words(text: str) -> frozenset[str]:
    return word_set(re.sub(r"@(?:start|end)uml", " ", plantuml_in(text)))
