"""For each request, a grammar that admits only closed, bounded diagrams in the text's words."""

import json
import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from pathlib import Path

import jinja2

from reqloom.extract.draft.words import FREE, NUMBERS, WORD, forms
from reqloom.model import DiagramType

# A description gives about one statement for this many of its words.
WORDS_PER_STATEMENT = 7
FEWEST_STATEMENTS = 5
MOST_STATEMENTS = 48

_COMPOUND = re.compile(r"°?[^\W_]+(?:[-/'’][^\W_]+)*|%")


def size(text: str) -> int:
    """How many statements of one sort a diagram of `text` may have."""
    return min(FEWEST_STATEMENTS + len(text.split()) // WORDS_PER_STATEMENT, MOST_STATEMENTS)


def grammar(text: str, type: DiagramType) -> str:
    """GBNF, in the dialect of the shipped corpus."""
    written = {*WORD.findall(text)} or {"unnamed"}
    bases = {form for word in written if word[1:].islower() for form in forms(word)}
    if type is DiagramType.STATE:  # "the printer scans" is the state Scanning
        bases |= {base.removesuffix("e") + "ing" for base in bases if len(base) > 3}
    words = written | bases | (FREE - {"s"})
    counts = {NUMBERS.get(word.lower(), word) for word in written} | {"1"}
    return (
        _templates()
        .get_template(f"{type.value}.gbnf")
        .render(
            size=size(text),
            words=_choice(words | {*_COMPOUND.findall(text), "not", "no"}, either_case=True),
            capitalised=_choice(
                word[0].upper() + word[1:] for word in words if word.isalnum() and word[0].isalpha()
            ),
            counts=_choice(count for count in counts if count.isdecimal()),
        )
    )


@cache
def _templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(Path(__file__).with_name("grammars"))
    return jinja2.Environment(loader=loader, undefined=jinja2.StrictUndefined, trim_blocks=True)


def _choice(words: Iterable[str], *, either_case: bool = False) -> str:
    """Grouped by first letter, because the sampler's work grows with the open alternatives."""
    ordered = sorted({w[0].lower()[0] + w[1:] if either_case else w for w in words})
    groups = []
    for first, members in groupby(ordered, key=lambda word: word[0]):
        initials = dict.fromkeys((first, first.upper() if either_case else first))
        rests = [word[1:] for word in members]
        tail = (
            f" ({_any(rest for rest in rests if rest)}){'?' * ('' in rests)}" if any(rests) else ""
        )
        groups.append(f"({_any(initials)}){tail}")
    return " | ".join(groups)


def _any(literals: Iterable[str]) -> str:
    return " | ".join(json.dumps(literal, ensure_ascii=False) for literal in literals)
