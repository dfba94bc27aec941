"""What a thing must or must not do, where nothing else in the model shows it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.naming import deed_name
from reqloom.assemble.work import Work
from reqloom.model import (
    Constraint,
    ElementKind,
    Evidence,
    ItemFlow,
    Operation,
    Record,
    Role,
    Status,
)
from reqloom.model.frames import Act, Bounds, Deed, Modality, Reading, Transfer
from reqloom.model.metamodel import stated
from reqloom.text.properties import meaning_of_constraint
from reqloom.text.quantities import find_quantities

_BEFORE_DIGITS = re.compile(r"^\D+(?=\d)")
_NEXT_WORD = re.compile(r"(?: [^\W\d]+)?")
_DENIAL = re.compile(
    r"(?i)(?<!need )(?<! or )\b(?:not|never|cannot|no|neither|without)"
    r" (?!only|limited|required|necessar|applicable)(?:be )?[\w-]+"
)
_UNDRAWN = (ElementKind.OPERATION, ElementKind.ITEM, ElementKind.PORT)
"""Diagrams show their names, but not what they own."""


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
    """A ban, a denial or an amount that no record shows is kept as a constraint, word for word."""
    citing: dict[str, list[Record]] = defaultdict(list)
    for record in work.model.records():
        for key in record.requirements:
            citing[key].append(record)
    main = max(_blocks(work.entities.all), key=lambda block: len(block.mentions), default=None)
    for reading in work.readings:
        if work.passage(reading).role is not Role.REQUIREMENT:
            continue
        near = citing[reading.evidence.requirement]
        named = _blocks(work.entities.things(reading.names))
        owner = next(named, work.entities.subject(reading)) or main
        if owner and (_has_unshown_ban(reading, near) or _has_unshown_words(work, reading, near)):
            words = _whole_words(work, reading)
            meaning: dict[str, Any] = meaning_of_constraint(words) | {"limit": ()}
            work.model.element(Constraint.kind, words, reading.evidence, owner=owner.id, **meaning)


def _blocks(entities: Iterable[Entity]) -> Iterator[Entity]:
    return (entity for entity in entities if entity.kind is ElementKind.BLOCK)


def _has_unshown_ban(reading: Reading, near: list[Record]) -> bool:
    denied = {e for record in near if record.words("negated") for e in record.evidence}
    bans = [f for f in reading.every(Deed) if f.modality is Modality.FORBIDDEN and not f.within]
    return any(not any(_overlap(ban.evidence, e) for e in denied) for ban in bans)


def _overlap(one: Evidence, other: Evidence) -> bool:
    return one.start < other.end and other.start < one.end


def _has_unshown_words(work: Work, reading: Reading, near: list[Record]) -> bool:
    if not (vital := [*_amounts(reading), *_DENIAL.findall(reading.text)]):
        return False
    drawn = (record for record in near if _is_drawn(work, record))
    shown = " ".join(str(words) for record in drawn for words in stated(record).values()).lower()
    return any(words.lower() not in shown for words in vital)


def _amounts(reading: Reading) -> Iterator[str]:
    """A bare number goes with the word after it: "3 attempts"."""
    for _, found in find_quantities(reading.text):
        if found.unit:
            yield _BEFORE_DIGITS.sub("", found.words)
    for bounds in reading.every(Bounds):
        words = _BEFORE_DIGITS.sub("", bounds.quantity.words)
        _, is_there, rest = reading.text.partition(words)
        if is_there and words[:1].isdigit():
            is_bare = not (bounds.quantity.unit or bounds.owner or bounds.property)
            yield words + "".join(_NEXT_WORD.findall(rest)[:1]) if is_bare else words


def _is_drawn(work: Work, record: Record) -> bool:
    """With all its words, on a diagram of blocks or of behaviour."""
    owner = work.model.elements.get(record.owner or "")
    is_hidden = record.status is Status.SUGGESTED or (owner and owner.kind in _UNDRAWN)
    return record.kind is not ItemFlow.kind and not is_hidden


def _whole_words(work: Work, reading: Reading) -> str:
    """With its lead-in, which may be where the "not" is."""
    lead = work.passage(reading).text[reading.lead.start : reading.lead.end] if reading.lead else ""
    return f"{lead} {reading.text}".strip().rstrip(".;,")
