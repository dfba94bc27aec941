"""Asks the language model about sentences, and keeps only what their words bear out."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reqloom.errors import ToolError
from reqloom.extract.hybrid.examples import Example
from reqloom.extract.hybrid.grammar import grammar_for, schema
from reqloom.extract.hybrid.lines import NO_FACTS, SEPARATOR, Line, parse_line
from reqloom.extract.hybrid.prompt import question
from reqloom.llm import LanguageModel, Reply, Request, Sampling
from reqloom.llm.extractor import extractor_settings
from reqloom.settings import Settings

MOST_TOKENS = 200


@dataclass(frozen=True, slots=True)
class Answer:
    lines: tuple[Line, ...] = ()
    error: ToolError | None = None


def ask(examples: Sequence[Example], settings: Settings) -> list[Answer]:
    """A model with an adapter is taken to be a fine-tuned extractor, and is shown no examples."""
    settings = extractor_settings(settings)
    requests = [
        Request(
            question(example, few_shot=settings.adapter is None),
            Sampling(min(MOST_TOKENS, 24 + len(example.text))),
            grammar_for((example.text, example.before)),
            schema(),
            _is_readable,
        )
        for example in examples
    ]
    with LanguageModel(settings) as model:
        replies = model.complete_all(requests, "Asking the language model")
    return [
        Answer(error=reply) if isinstance(reply, ToolError) else Answer(_lines(reply, example))
        for example, reply in zip(examples, replies, strict=True)
    ]


def _is_readable(reply: Reply) -> bool:
    if reply.constraint == "schema":
        return "[" in reply.text
    return SEPARATOR.strip() in reply.text or reply.text.strip() == NO_FACTS


def _lines(reply: Reply, example: Example) -> tuple[Line, ...]:
    rows = list(_json_rows(reply.text)) if reply.constraint == "schema" else reply.text.splitlines()
    whole = rows[:-1] if reply.cut_short else rows
    source = f"{example.text}\n{example.before}"
    lines = filter(None, map(parse_line, dict.fromkeys(whole)))
    return tuple(line for line in lines if all(field in source for field in line.fields))


def _json_rows(text: str) -> Iterator[str]:
    """The strings of a JSON list, even of one that was cut short."""
    listed = text.partition("[")[2]
    for string in re.findall(r'"(?:[^"\\\x00-\x1f]|\\["\\/nt]|\\u[0-9a-fA-F]{4})*"', listed):
        yield json.loads(string)
