"""Constraints on a reply, so that each field can only be a run of the source's own words."""

import json
import re
from collections.abc import Sequence

from reqloom.extract.hybrid.lines import ABSENT, FIELDS, NO_FACTS, SEPARATOR

MOST_FACTS = 10
_WORD = re.compile(r"\w+(?:[-/.'’]\w+)*|[^\w\s|]")


def grammar_for(sources: Sequence[str]) -> str:
    """A GBNF grammar. Each word has a rule that may go on to the next word, and only to that."""
    rules, starts = [], []
    for number, source in enumerate(sources):
        words = list(_WORD.finditer(source))
        for index, word in enumerate(words):
            name, rest = f"w{number}x{index}", ""
            if index + 1 < len(words) and "|" not in (
                gap := source[word.end() : words[index + 1].start()]
            ):
                rest = f" ({_literal(gap)} w{number}x{index + 1})?"
            rules.append(f"{name} ::= {_literal(word[0])}{rest}")
            starts.append(name)
    facts = (
        f" {_literal(SEPARATOR)} ".join(
            [_literal(kind), *("maybe" if f.endswith("?") else "run" for f in fields)]
        )
        for kind, fields in FIELDS.items()
    )
    return "\n".join(
        (
            f'root ::= {_literal(NO_FACTS)} | fact ("\\n" fact){{0,{MOST_FACTS - 1}}}',
            "fact ::= " + " | ".join(facts),
            f"maybe ::= {_literal(ABSENT)} | run",
            "run ::= " + " | ".join(starts or [_literal(ABSENT)]),
            *rules,
        )
    )


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def schema() -> str:
    """For a server that takes no grammar: lines, whose words are checked afterwards."""
    facts = {"type": "array", "items": {"type": "string"}, "maxItems": MOST_FACTS}
    shape = {"properties": {"facts": facts}, "required": ["facts"], "additionalProperties": False}
    return json.dumps({"type": "object", **shape})
