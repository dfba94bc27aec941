"""What the language model is shown. One that was fine-tuned needs only the sentence."""

import re
from dataclasses import astuple
from functools import cache
from pathlib import Path

from reqloom.extract.encoder.scheme import Label, Passage
from reqloom.extract.encoder.tokens import as_seen
from reqloom.extract.notation import parse_written, write
from reqloom.files import read_text
from reqloom.llm import Message

_HERE = Path(__file__).parent
_TUNED = (Message("system", "Label the sentence."),)


def as_shown(passage: Passage) -> Passage:
    """Each part on one line, and only the context that it needs: an edit changes few requests."""
    return Passage(*(re.sub(r"\s", " ", text) for text in astuple(as_seen(passage))))


def question(passage: Passage, few_shot: bool) -> tuple[Message, ...]:
    return (*(_primer() if few_shot else _TUNED), _asked(passage))


def conversation(passage: Passage, label: Label) -> tuple[Message, ...]:
    """A training sample: the question, and last the reply to learn."""
    return (*_TUNED, *_exchange(passage, label))


def shots() -> list[tuple[Passage, Label]]:
    lines = read_text(_HERE / "shots.txt").splitlines()
    return [parse_written(line) for line in lines if line and not line.startswith("#")]


def _asked(passage: Passage) -> Message:
    parts = {"H": passage.heading, "L": passage.lead, "B": passage.before, "S": passage.sentence}
    return Message("user", "\n".join(f"{tag}: {text}" for tag, text in parts.items() if text))


def _exchange(passage: Passage, label: Label) -> tuple[Message, Message]:
    return _asked(passage), Message("assistant", write(label, passage))


@cache
def _primer() -> tuple[Message, ...]:
    """The same for every request, so that the runtime evaluates it once."""
    instruction = Message("system", read_text(_HERE / "instruction.txt").strip())
    return (instruction, *(message for shot in shots() for message in _exchange(*shot)))
