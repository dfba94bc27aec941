"""Asks the language model for each sentence's label, as a line of the labelling notation."""

import json
import re
from collections.abc import Sequence

from reqloom.errors import ToolError
from reqloom.extract.encoder.scheme import Passage
from reqloom.extract.hybrid.grammar import FIELD, SCHEMA, grammar_for
from reqloom.extract.hybrid.prompt import question
from reqloom.llm import LanguageModel, Reply, Request, Sampling
from reqloom.settings import Settings

_LABEL = re.compile(r"[-?]$|[A-Za-z]+\d+ +\S")


def ask(passages: Sequence[Passage], settings: Settings) -> list[str | ToolError]:
    """A model with an adapter is taken to have learnt the notation, and is shown no examples."""
    requests = [
        Request(
            question(passage, few_shot=settings.adapter is None),
            Sampling(max_tokens=100 + 2 * len(passage.sentence)),
            grammar_for(passage),
            SCHEMA,
            _is_readable,
        )
        for passage in passages
    ]
    with LanguageModel(settings) as model:
        replies = model.complete_all(requests, "Asking the language model")
    return [reply if isinstance(reply, ToolError) else _whole_line(reply) for reply in replies]


def _is_readable(reply: Reply) -> bool:
    return bool(_LABEL.match(_line(reply)))


def _whole_line(reply: Reply) -> str:
    """What was cut off may have been a condition, so the rest is worth nothing."""
    return "" if reply.cut_short else _line(reply)


def _line(reply: Reply) -> str:
    if reply.constraint != "schema":
        return reply.text.strip()
    try:
        return str(json.loads(reply.text)[FIELD]).strip()
    except (ValueError, TypeError, KeyError):
        return ""
