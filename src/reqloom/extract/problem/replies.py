"""Reads a language model's reply: JSON or Python, in prose or a code fence, whole or cut short."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

from reqloom.extract.problem.annotation import Entity, EntityType, Interaction, InteractionType

T = TypeVar("T", EntityType, InteractionType)

_BRACES = re.compile(r"\{([^}]*)")
# An apostrophe ends a single-quoted string only where punctuation of the list follows it.
_TOKEN = re.compile(
    r"""(?P<string>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.|'(?!\s*(?:[,:\])]|$)))*+')(?P<key>\s*:)?"""
    r"|(?P<close>[\])])"
)


def entities_in(reply: str) -> tuple[Entity, ...]:
    found = (Entity(kind, text) for kind, texts in _lists(reply, EntityType) for text in texts)
    return tuple(dict.fromkeys(found))


def interactions_in(reply: str) -> tuple[Interaction, ...]:
    """A list that is no pair stays, with ends that match nothing, so that scoring counts it."""
    found = (
        Interaction(kind, ends[0], ", ".join(ends[1:]))
        for kind, ends in _lists(reply, InteractionType)
    )
    return tuple({(one.type, one.ends): one for one in found}.values())


def _lists(reply: str, labels: type[T]) -> Iterator[tuple[T, list[str]]]:
    """Each innermost list of strings within the first braces, with the key that it is under."""
    braces = _BRACES.search(reply)
    kind: T | None = None
    texts: list[str] = []
    for token in _TOKEN.finditer(braces[1] if braces else ""):
        if token["string"] and not token["key"]:
            texts += filter(str.strip, [_unquoted(token["string"])])
            continue
        if kind and texts:
            yield kind, texts
        texts = []
        if token["key"]:
            kind = None
            with suppress(ValueError):
                kind = labels(token["string"][1:-1])
    if kind and texts:
        yield kind, texts


def _unquoted(string: str) -> str:
    with suppress(ValueError):
        # Half of a surrogate pair could not be written to a file.
        return str(json.loads(string)).encode(errors="replace").decode()
    return re.sub(r"\\(.)", r"\1", string[1:-1])
