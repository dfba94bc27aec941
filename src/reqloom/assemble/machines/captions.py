"""What is written on a transition: its trigger, its guard and its effect."""

import re
from dataclasses import replace

from reqloom.assemble.machines.moves import Move
from reqloom.assemble.naming import deed_words
from reqloom.assemble.work import Work
from reqloom.model import Condition, Negation, Proposition
from reqloom.model.frames import Bounds, Circumstance, Deed, Timing

_IF = re.compile(r"(?i)if(?! and)|should|in (?:the )?(?:case|event)")
_LOOSE_ENDS = re.compile(r"^and | \([^()]*$")
_OPENING = re.compile(r"(?i)(?:if|when|while|once|unless|provided|on|upon|after|during|in|only)\b")


def trigger_and_guard(work: Work, move: Move, rival: Move | None) -> tuple[str, Condition | None]:
    """`rival` is the move before it, to which an "otherwise" refers."""
    said = [_resolved(c, rival) for c in move.change.circumstances]
    events = [c for c in said if c.timing is Timing.TRIGGER] or [
        c for c in said if _is_event(work, c)
    ][:1]
    guard = replace(move.change, circumstances=tuple(c for c in said if c not in events))
    words = [_uncapitalised(_LOOSE_ENDS.sub("", c.condition.words)) for c in events]
    return " and ".join(words) or _timeout(move), guard.condition()


def effects_of(move: Move) -> list[Deed]:
    deeds = (deed for deed in move.reading.every(Deed) if deed.cue in move.change.effects)
    return [deed for deed in deeds if deed.holds and not deed.within]


def effect_words(move: Move) -> str:
    return ", ".join(map(deed_words, effects_of(move)))


def _resolved(circumstance: Circumstance, rival: Move | None) -> Circumstance:
    if circumstance.timing is not Timing.OTHERWISE:
        return circumstance
    other = rival.change.condition(Timing.GUARD) or rival.change.condition() if rival else None
    condition = Negation(f"not ({other})", other) if other else Proposition("else")
    return replace(circumstance, condition=condition)


def _is_event(work: Work, circumstance: Circumstance) -> bool:
    """With no other trigger, "if a leak is detected" is one, and "provided that" is not."""
    where = circumstance.evidence
    words = work.specification.by_key[where.requirement].text[where.start : where.end]
    return circumstance.timing is Timing.GUARD and bool(_IF.match(words) or _is_bare(words))


def _is_bare(words: str) -> bool:
    """A subject, as in "a door fault forces it into Aborted"."""
    return not (_OPENING.match(words) or re.match(r"(?i)un|ex|with|bef|prior|as |so |given", words))


def _timeout(move: Move) -> str:
    bounds = (b for b in move.reading.every(Bounds) if b.deed == move.change.cue)
    return next(
        (b.quantity.words for b in bounds if b.quantity.words.lower().startswith("after")), ""
    )


def _uncapitalised(words: str) -> str:
    return "after" + words[5:] if words.startswith("After ") else words
