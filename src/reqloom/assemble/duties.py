"""What a thing must or must not do, where nothing else in the model shows it."""

import re
from collections import defaultdict
from typing import Any

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.naming import deed_name
from reqloom.assemble.work import Work
from reqloom.model import Constraint, Evidence, Operation, Record, Role
from reqloom.model.frames import Act, Bounds, Deed, Modality, Reading, Transfer
from reqloom.model.metamodel import stated
from reqloom.text.properties import meaning_of_constraint
from reqloom.text.quantities import find_quantities

_BEFORE_DIGITS = re.compile(r"^\D+(?=\d)")
_BAN = re.compile(r"(?i)\b(?:shall|must|may|will|should) (?:not|never)\b|\bcannot\b|^no\b")


def add_operations(work: Work) -> None:
    """A required deed outside any procedure or exchange is an operation of its performer."""
    for reading, deed in work.every(Deed):
        is_duty = deed.modality is Modality.REQUIRED and not (deed.within or deed.either)
        if is_duty and deed.cue not in work.made_of and (owner := _performer(work, reading, deed)):
            name = deed_name(deed)
            made = work.model.element(Operation.kind, name, deed.evidence, owner=owner.id)
            work.made_of[deed.cue] = made
            if guard := deed.condition():
                work.model.element(
                    Constraint.kind, f"[{guard}]", deed.evidence, owner=made, guard=guard
                )


def _performer(work: Work, reading: Reading, deed: Deed) -> Entity | None:
    if not isinstance(deed, Act | Transfer):
        return None
    named = deed.performers if isinstance(deed, Act) else deed.sources or deed.targets
    performer = next(iter(work.entities.things(named)), work.entities.subject(reading))
    return performer if performer and performer.standing is not Standing.ACTOR else None


def add_remaining_demands(work: Work) -> None:
    """A ban or an amount that no record shows is kept as a constraint, word for word."""
    citing: dict[str, list[Record]] = defaultdict(list)
    for record in work.model.records():
        for key in record.requirements:
            citing[key].append(record)
    for reading in work.readings:
        if work.passage(reading).role is not Role.REQUIREMENT:
            continue
        near = citing[reading.evidence.requirement]
        named = work.entities.things(reading.names)
        blocks = (thing for thing in named if thing.standing is not Standing.ACTOR)
        owner = next(blocks, work.entities.subject(reading))
        if owner and (_has_unshown_ban(reading, near) or _has_unshown_amount(reading, near)):
            words = _whole_words(work, reading)
            meaning: dict[str, Any] = meaning_of_constraint(words) | {"limit": ()}
            work.model.element(Constraint.kind, words, reading.evidence, owner=owner.id, **meaning)


def _has_unshown_ban(reading: Reading, near: list[Record]) -> bool:
    denied = {e for record in near if record.words("negated") for e in record.evidence}
    bans = [f for f in reading.every(Deed) if f.modality is Modality.FORBIDDEN and not f.within]
    if bans:
        return any(not any(_overlap(ban.evidence, e) for e in denied) for ban in bans)
    return bool(_BAN.search(reading.text)) and not (denied or any(reading.every(Bounds)))


def _overlap(one: Evidence, other: Evidence) -> bool:
    return one.start < other.end and other.start < one.end


def _has_unshown_amount(reading: Reading, near: list[Record]) -> bool:
    amounts = [found.words for _, found in find_quantities(reading.text) if found.unit]
    shown = " ".join(str(words) for r in near for words in stated(r).values()) if amounts else ""
    return any(_BEFORE_DIGITS.sub("", amount) not in shown for amount in amounts)


def _whole_words(work: Work, reading: Reading) -> str:
    """With its lead-in, which may be where the "not" is."""
    lead = work.passage(reading).text[reading.lead.start : reading.lead.end] if reading.lead else ""
    return f"{lead} {reading.text}".strip().rstrip(".;,")
