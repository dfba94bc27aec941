"""The paper's method: a language model lists a sentence's entities, then their interactions."""

from collections.abc import Sequence
from dataclasses import replace

from reqloom.errors import ToolError
from reqloom.extract.problem.annotation import Annotation
from reqloom.extract.problem.prompts import Task, messages
from reqloom.extract.problem.records import load_annotations, shipped_examples
from reqloom.extract.problem.replies import entities_in, interactions_in
from reqloom.extract.problem.retrieval import choose_examples
from reqloom.llm import LanguageModel, Request, Sampling
from reqloom.settings import Settings

SHOTS = 3


def draft(
    sentences: Sequence[Annotation], settings: Settings, tasks: Sequence[Task]
) -> tuple[list[Annotation], dict[int, str]]:
    """The sentences with what the model said of them, and why it said nothing of some."""
    pool = (
        load_annotations(settings.problem_examples)
        if settings.problem_examples
        else shipped_examples()
    )
    # A fine-tuned model learnt from prompts without examples.
    usual = 0 if settings.adapter else SHOTS
    shots = usual if settings.problem_shots is None else settings.problem_shots
    examples = choose_examples([sentence.text for sentence in sentences], pool, shots, settings)
    found = list(sentences)
    failures: dict[int, str] = {}
    with LanguageModel(settings) as model:
        for task in tasks:
            failures |= _ask(model, task, found, examples)
    return found, failures


def _ask(
    model: LanguageModel,
    task: Task,
    sentences: list[Annotation],
    examples: Sequence[Sequence[Annotation]],
) -> dict[int, str]:
    """Fill in one task's part of `sentences`. Gives the reason for each request that failed."""
    asked = [index for index, sentence in enumerate(sentences) if _worth_asking(task, sentence)]
    requests = [
        Request(messages(task, sentences[i], examples[i]), Sampling(_room(task, sentences[i])))
        for i in asked
    ]
    failures = {}
    for index, reply in zip(asked, model.complete_all(requests, f"Listing {task}"), strict=True):
        if isinstance(reply, ToolError):
            failures[index] = reply.title
        elif task == "entities":
            sentences[index] = replace(sentences[index], entities=entities_in(reply.text))
        else:
            sentences[index] = replace(sentences[index], interactions=interactions_in(reply.text))
    return failures


def _worth_asking(task: Task, sentence: Annotation) -> bool:
    return bool(sentence.text.strip()) if task == "entities" else len(sentence.entities) > 1


def _room(task: Task, sentence: Annotation) -> int:
    """Tokens enough for a right reply. A small model that repeats itself is stopped soon after."""
    if task == "entities":
        return 48 + 2 * len(sentence.text.split())
    return min(16 + 22 * len(sentence.entities), 512)
