"""What each task teaches: the very prompt that its engine sends, and the reply wanted."""

from collections.abc import Iterable
from pathlib import Path

from reqloom.extract.draft import Pair, Template
from reqloom.extract.hybrid.prompt import as_shown, conversation
from reqloom.extract.problem.prompts import conversations
from reqloom.extract.problem.records import load_annotations, shipped_examples
from reqloom.lab.frames.sheets import load_written
from reqloom.lab.frames.store import LABELS
from reqloom.lab.training.samples import Lesson
from reqloom.llm import Message


def diagram_lessons(pairs: Iterable[Pair], template: Template) -> list[Lesson]:
    return [
        Lesson(p.id, (*template.messages(p.text, p.type), Message("assistant", p.plantuml)))
        for p in pairs
    ]


def fact_lessons(data: Path | None) -> list[Lesson]:
    """A label that needs context which the model is not shown cannot be learnt."""
    return [
        Lesson(f"sentence {number}", conversation(shown, label))
        for number, (passage, label) in enumerate(load_written(data or LABELS), 1)
        if (shown := as_shown(passage)) and all(span.words(shown) for span in label.spans)
    ]


def problem_lessons(data: Path | None) -> list[Lesson]:
    annotations = load_annotations(data) if data else shipped_examples()
    return [
        Lesson(f"sentence {number}", tuple(messages))
        for number, annotation in enumerate(annotations, 1)
        if annotation.text.strip()
        for messages in conversations(annotation)
    ]
