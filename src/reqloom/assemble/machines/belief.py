"""How likely it is that an engineer would draw a state, from all that is said of it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from math import prod

from reqloom.assemble.machines.statements import Statement
from reqloom.assemble.machines.vocabulary import KINDS, Mention
from reqloom.assemble.work import Work
from reqloom.model.frames import Change, HasPart, HasState

SHORT = 120
"""Sentences. In a text no longer than this, whatever is said once is meant."""
_CALLED = re.compile(rf"(?i)\W{{0,2}}(?:\(\w+\) )?{KINDS}")
_LISTS = re.compile(rf"(?i)\b{KINDS}(?:e?s)\b|^{KINDS}:")
_JOINED, _NAMED, _ENTERED, _PASSING = 0.7, 0.55, 0.3, 0.08
"""The chance that one sentence gives: by a transition between two states, by calling it a state,
by entering or leaving it, and by any other mention."""


def beliefs(work: Work, statements: Sequence[Statement]) -> dict[str, float]:
    """By key, in the order of first mention."""
    chances: dict[str, dict[str, float]] = defaultdict(dict)
    for statement in statements:
        for mention in statement.mentions:
            by_passage, passage = chances[mention.key], statement.reading.evidence.requirement
            chance = _chance(work, statement, mention)
            by_passage[passage] = max(chance, by_passage.get(passage, 0.0))
    doubt = 0.45 if len(work.readings) <= SHORT else 1.0
    return {
        key: round(min(0.98, 1 - doubt * prod(1 - chance for chance in each.values())), 2)
        for key, each in chances.items()
    }


def _chance(work: Work, statement: Statement, mention: Mention) -> float:
    evidence, frame = mention.name.evidence, statement.frame
    text = work.specification.by_key[evidence.requirement].text
    sureness = (1 + evidence.confidence) / 2
    if frame is None:
        return _NAMED
    if isinstance(frame, Change) and frame.sources and frame.targets:
        return _JOINED * sureness
    is_called = _CALLED.match(text, evidence.end) or re.search(rf"(?i){KINDS}$", mention.name.text)
    is_listed = isinstance(frame, HasState) and _LISTS.search(text, 0, evidence.start)
    if is_called or is_listed or isinstance(frame, HasPart):
        return _NAMED * sureness
    is_marked = isinstance(frame, Change) or frame.initial or frame.final
    return (_ENTERED if is_marked else _PASSING) * sureness
