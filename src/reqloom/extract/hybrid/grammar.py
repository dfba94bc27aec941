"""Constraints on a reply, so that a span can only be a run of the source's own words."""

import json
import re
from collections.abc import Iterator

from reqloom.extract.encoder.scheme import MARKS, ROLES, Passage

MOST_SPANS, MOST_ROLES = 40, 8
FIELD = "label"
SCHEMA = json.dumps(
    {
        "type": "object",
        "properties": {FIELD: {"type": "string"}},
        "required": [FIELD],
        "additionalProperties": False,
    }
)
"""For a server that takes no grammar. The words are then checked only afterwards."""

_WORD = re.compile(r"\w+(?:[-/.]\w+)*|[^\w\s|]")


def grammar_for(passage: Passage) -> str:
    """A GBNF grammar, in which each kind of span takes only its own roles and marks."""
    own = dict(_runs("own", passage.sentence))
    context = dict(_runs("context", passage.lead or passage.before))
    starts = [*own, *(f'"^" {name}' for name in context)]
    rules = {
        "root": f'"-" | span ("|" span){{0,{MOST_SPANS - 1}}}' if own else '"-"',
        "span": " | ".join(map(_span, ROLES)),
        "number": "[1-9] [0-9]?",
        "ends": 'number ("," number){0,9}',
        "words": 'run ("#" [1-9])?',
        "run": " | ".join(starts) or '"-"',
    }
    return "\n".join(f"{name} ::= {rule}" for name, rule in (rules | own | context).items())


def _span(kind: str) -> str:
    roles = [f'"{role}" ends' for role in ROLES[kind]]
    roles += [f'"{mark}"' for mark, carriers in MARKS.items() if kind in carriers]
    tail = f' (" ::" (" " ({" | ".join(roles)})){{1,{MOST_ROLES}}})?' if roles else ""
    return f'"{kind}" number " " words{tail}'


def _runs(prefix: str, text: str) -> Iterator[tuple[str, str]]:
    """Each word has a rule that may go on to the next word, and only to that."""
    words = list(_WORD.finditer(text))
    for index, word in enumerate(words):
        gap = text[word.end() : words[index + 1].start()] if index + 1 < len(words) else "|"
        rest = "" if "|" in gap else f" ({_literal(gap)} {prefix}{index + 1})?"
        yield f"{prefix}{index}", _literal(word[0]) + rest


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
