"""The two prompts of the few-shot method: task, schema, examples, and the sentence."""

import json
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Literal

from reqloom.extract.problem.annotation import Annotation
from reqloom.extract.problem.records import DATA, entity_lists, interaction_lists
from reqloom.files import read_text
from reqloom.llm import Message

Task = Literal["entities", "interactions"]
TASKS: tuple[Task, ...] = ("entities", "interactions")


def messages(task: Task, sentence: Annotation, examples: Sequence[Annotation]) -> list[Message]:
    """`examples` come with the nearest first, and it is put next to the sentence."""
    shown = [m for item in reversed(examples) for m in (_question(task, item), _answer(task, item))]
    return [Message("system", _instructions()[task]), *shown, _question(task, sentence)]


def conversations(annotation: Annotation) -> list[list[Message]]:
    """The prompts without examples, each with its right reply, for fine-tuning."""
    asked = TASKS if len(annotation.entities) > 1 else TASKS[:1]
    return [[*messages(task, annotation, ()), _answer(task, annotation)] for task in asked]


def _question(task: Task, sentence: Annotation) -> Message:
    entities = f"\nEntities: {_json(entity_lists(sentence))}" if task == "interactions" else ""
    return Message("user", f"Sentence: {sentence.text.strip()}{entities}")


def _answer(task: Task, example: Annotation) -> Message:
    lists = entity_lists(example) if task == "entities" else interaction_lists(example)
    return Message("assistant", _json(lists))


def _json(lists: Mapping[str, Sequence[Any]]) -> str:
    return json.dumps({key: items for key, items in lists.items() if items}, ensure_ascii=False)


@cache
def _instructions() -> dict[str, str]:
    return tomllib.loads(read_text(DATA / "prompts.toml"))
