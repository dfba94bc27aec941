"""How likely it is that an engineer would draw a state, from all that is said of it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from math import prod

from reqloom.assemble.machines.statements import Statement
from reqloom.assemble.machines.vocabulary import KINDS, Mention
from reqloom.assemble.work import Work
from reqloom.model.frames import Change, HasPart

_CALLED = re.compile(rf"(?i)\W{{0,2}}(?:\(\w+\) )?{KINDS}")
_ENDS_SO = re.compile(rf"(?i)\b{KINDS}$")
_INTRODUCES = re.compile(rf"(?i)\b(?:(?:{KINDS}e?s|transitions?)\b|{KINDS}(?:\W+\w+){{0,4}}\W+$)")
_JOINED, _NAMED, _PAIRED, _ENTERED, _PASSING = 0.7, 0.55, 0.5, 0.3, 0.15
"""The chance that one sentence gives: by heading a section or listing it as a state, by calling it
one, by a change between it and another, by entering or leaving it, and by any other mention."""


def beliefs(work: Work, statements: Sequence[Statement], is_meant: bool) -> dict[str, float]:
    """By key, in the order of first mention. Passing mentions never add up to a state.

    Where `is_meant`, as in a short description, what is said once is enough.
    """
    chances: dict[str, dict[str, float]] = defaultdict(dict)
    for statement in statements:
        for mention in statement.mentions:
            chance = _chance(work, statement, mention)
            # What is said again in the same words is no new evidence.
            place = statement.reading.text if chance > _PASSING else ""
            chances[mention.key][place] = max(chance, chances[mention.key].get(place, 0.0))
    doubt = 0.45 if is_meant else 1.0
    found = {key: 1 - doubt * prod(1 - c for c in each.values()) for key, each in chances.items()}
    # A document that spells a machine out would have said more of one of its states.
    is_spelt_out = not is_meant and sum(belief >= 0.9 for belief in found.values()) >= 4
    return {
        key: round(min(0.98, belief * (0.75 if is_spelt_out and belief < 0.66 else 1)), 2)
        for key, belief in found.items()
    }


def _is_own(statement: Statement, mention: Mention) -> bool:
    own, where = statement.reading.evidence, mention.name.evidence
    return (
        where.requirement == own.requirement
        and where.start >= (statement.reading.lead or own).start
    )


def _chance(work: Work, statement: Statement, mention: Mention) -> float:
    evidence, frame = mention.name.evidence, statement.frame
    text = work.specification.by_key[evidence.requirement].text
    if not _is_own(statement, mention):
        return 0.0
    if frame is None:
        return _JOINED
    if _CALLED.match(text, evidence.end) or _ENDS_SO.search(mention.name.text):
        return _NAMED
    start = (statement.reading.lead or statement.reading.evidence).start
    is_introduced = _INTRODUCES.search(text, start, evidence.start)
    sureness = (1 + evidence.confidence) / 2
    if isinstance(frame, Change):
        is_pair = sum(_is_own(statement, other) for other in statement.mentions) > 1
        chance = _JOINED if is_pair and is_introduced else _PAIRED if is_pair else _ENTERED
        return chance * sureness
    if is_introduced:
        return _JOINED * sureness
    is_marked = isinstance(frame, HasPart) or frame.initial or frame.final
    return (_ENTERED if is_marked else _PASSING) * sureness
