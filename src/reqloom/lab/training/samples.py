"""Conversations as tokens, and the order in which they are learnt."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from reqloom.errors import InputError
from reqloom.lab.training.recipe import Recipe
from reqloom.llm import Message


@dataclass(frozen=True, slots=True)
class Lesson:
    """A conversation whose last message is the reply to learn."""

    id: str
    """The lessons made from one record share its ID, and are held out together."""
    messages: tuple[Message, ...]


@dataclass(frozen=True, slots=True)
class Sample:
    prompt: tuple[int, ...]
    reply: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.prompt) + len(self.reply)


def tokenise(lesson: Lesson, tokenizer: Any) -> Sample:
    """The prompt is tokenised apart from the reply, because that is how inference meets it."""
    if not tokenizer.chat_template:
        raise InputError("the model has no chat template", hint="Name an instruction-tuned model.")
    messages = [asdict(message) for message in lesson.messages]
    prompt = tokenizer.apply_chat_template(
        messages[:-1], tokenize=False, add_generation_prompt=True
    )
    reply = lesson.messages[-1].content + tokenizer.eos_token
    return Sample(*map(tuple, tokenizer([prompt, reply], add_special_tokens=False).input_ids))


def hold_out(lessons: Sequence[Lesson], recipe: Recipe) -> tuple[list[Lesson], list[Lesson]]:
    """The lessons to learn, and those to measure with."""
    records = list(dict.fromkeys(lesson.id for lesson in lessons))
    held = set(random.Random(recipe.seed).sample(records, round(recipe.hold_out * len(records))))
    return [x for x in lessons if x.id not in held], [x for x in lessons if x.id in held]


def plan_steps(samples: Sequence[Sample], recipe: Recipe, processes: int) -> list[list[Sample]]:
    """The samples of each update. Every epoch has each sample once, in a new order."""
    size = recipe.batch_size * recipe.accumulation * processes
    generator = random.Random(recipe.seed)
    steps = []
    for _ in range(recipe.epochs):
        order = generator.sample(samples, len(samples))
        steps += in_batches(order, size)
    return steps[: recipe.max_steps]


def share_out(samples: Sequence[Sample], processes: int) -> list[list[Sample]]:
    """About as many tokens for each process, because all wait for the slowest."""
    shares: list[list[Sample]] = [[] for _ in range(processes)]
    for sample in sorted(samples, key=len, reverse=True):
        min(shares, key=lambda share: sum(map(len, share))).append(sample)
    return shares


def in_batches(samples: Sequence[Sample], size: int) -> list[list[Sample]]:
    return [list(samples[start : start + size]) for start in range(0, len(samples), size)]
