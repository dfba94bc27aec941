"""`reqloom lab extractors`: a fine-tuned fact extractor beside a few-shot one."""

import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from reqloom.errors import InputError
from reqloom.extract.hybrid.asking import ask
from reqloom.extract.hybrid.examples import CONTEXT_MARK, Example
from reqloom.extract.hybrid.lines import write_lines
from reqloom.lab.evaluation.held_out import LineScore, compare_lines
from reqloom.lab.training.lessons import fact_lessons
from reqloom.lab.training.recipe import Recipe
from reqloom.lab.training.record import load_held_out, load_record
from reqloom.lab.training.samples import hold_out
from reqloom.llm.extractor import BASE, extractor_settings
from reqloom.settings import Settings

SHIPPED_HOLD_OUT = 0.05
"""The share of the shipped sentences that the shipped adapter was not trained on."""


@dataclass(frozen=True, slots=True)
class Trial:
    extractor: str
    score: LineScore
    seconds: float


def compare(adapter: Path | None, settings: Settings) -> Iterator[Trial]:
    """Both answer the sentences that the adapter held out, under the grammar, with no cache.

    With no adapter it is the shipped one. The few-shot extractor is the model of `settings`.
    """
    if settings.model.casefold() == BASE and not settings.servers:
        cause = "It always gets the shipped adapter."
        raise InputError(
            f"{settings.model} cannot be the few-shot model", cause, "Try --model compact."
        )
    if adapter is None:
        _, lessons = hold_out(fact_lessons(None), Recipe(hold_out=SHIPPED_HOLD_OUT))
        tuned = extractor_settings(Settings.model_construct())
        base, adapter = tuned.model, tuned.adapter
    elif lessons := load_held_out(adapter):
        base = load_record(adapter).model
    else:
        raise InputError(f"{adapter} held out no samples", hint="Train it with --hold-out 0.05.")
    examples = [_example(lesson.messages[-2].content) for lesson in lessons]
    wanted = [lesson.messages[-1].content for lesson in lessons]
    rivals: dict[str, dict[str, object]] = {
        f"{base}, fine-tuned": {"model": base, "adapter": adapter},
        f"{settings.model}, few-shot": {"model": settings.model, "adapter": None},
    }
    for name, choice in rivals.items():
        with tempfile.TemporaryDirectory() as empty:
            started = time.perf_counter()
            answers = ask(
                examples, settings.model_copy(update={**choice, "text_cache": Path(empty)})
            )
            seconds = time.perf_counter() - started
        yield Trial(name, compare_lines(wanted, [write_lines(a.lines) for a in answers]), seconds)


def _example(question: str) -> Example:
    before, _, text = question.rpartition("\n")
    return Example(text, before.removeprefix(CONTEXT_MARK))
