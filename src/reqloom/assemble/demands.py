"""A ban, a denial or an amount that no record shows is kept as a constraint, in its own words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from reqloom.assemble.entities import Entity
from reqloom.assemble.judges import SHOWN, SUGGESTED, status_of
from reqloom.assemble.obligations import Obligations
from reqloom.assemble.work import Work
from reqloom.model import Constraint, ElementKind, ItemFlow, Record, Role, Status
from reqloom.model.frames import Bounds, Deed, Modality, Name, Reading
from reqloom.model.metamodel import stated
from reqloom.text.properties import meaning_of_constraint
from reqloom.text.quantities import find_quantities

BRIEF, BRIEF_AMOUNT = 18, 26
"""Words. What is longer is a requirement said again, and no constraint."""
OWN, OTHERS, LONG = 0.8, 0.5, 0.45
"""The belief in a demand on its subject, in one on something else, and the share left if long."""

_BEFORE_DIGITS = re.compile(r"^\D+(?=\d)")
_NEXT_WORD = re.compile(r"(?: [^\W\d]+)?")
_DENIAL = re.compile(
    r"(?i)(?<!need )(?<! or )\b(?:not|never|cannot|no|neither|without)"
    r" (?!only|limited|required|necessar|applicable)(?:be )?[\w-]+"
)
_MODAL = re.compile(r"\b(?:shall|must|should|will|may|cannot)\b")
_BAN = re.compile(r"(?i)\b(?:shall|must|should|will|may) (?:not|never)\b|^(?:no|neither) |, no ")
_TAG = re.compile(r"(?<=\.) \(\w{1,3}\)$")
_TITLE = re.compile(r"[A-Z][^,.]{2,60}?(?: [-–—] |: | (?=(?:The|If|When) [a-zA-Z]))")
_SUBJECT = re.compile(r"(?i)(?:(?P<case>.+), (?:then )?)?(?:(?:the|an?|each) )?(?P<name>[^,]+) $")
_UNDRAWN = (ElementKind.ITEM, ElementKind.PORT)
"""Diagrams of blocks show their names, but not what they own."""


def add_remaining_demands(work: Work, *, is_short: bool) -> None:
    citing: dict[str, list[Record]] = defaultdict(list)
    for record in work.model.records():
        for key in record.requirements if _is_firm(work, record) else ():
            citing[key].append(record)
    main = max(_blocks(work.entities.all), key=lambda block: len(block.mentions), default=None)
    obligations = Obligations(work)
    for reading in work.readings:
        near = citing[reading.evidence.requirement]
        is_required = work.passage(reading).role is Role.REQUIREMENT
        if main and is_required and _is_unshown(work, reading, near, is_short):
            _add(work, obligations, reading, main, is_short)


def _add(
    work: Work, obligations: Obligations, reading: Reading, main: Entity, is_short: bool
) -> None:
    words = _whole_words(work, reading)
    subject, demand = _divided(work, words)
    first = next(_blocks(work.entities.things(_before_modal(reading))), None)
    owner = obligations.bearer(reading, subject or first) or main
    belief = OWN if subject else OTHERS if _MODAL.search(words) else OTHERS * LONG
    belief *= LONG if len(demand.split()) > BRIEF else 1
    is_amount = _MODAL.search(words) and _has_measure(reading)
    is_kept = is_short or (is_amount and len(demand.split()) <= BRIEF_AMOUNT)
    belief = max(belief, SHOWN) if is_kept else belief
    if belief >= SUGGESTED:
        meaning: dict[str, Any] = meaning_of_constraint(words) | {"limit": ()}
        meaning |= {"belief": round(belief, 3), "status": status_of(belief)}
        work.model.element(Constraint.kind, demand, reading.evidence, owner=owner.id, **meaning)


def _before_modal(reading: Reading) -> Iterator[Name]:
    """The names in its subject, or all if it has no "shall"."""
    modal = _MODAL.search(reading.text)
    end = modal.start() if modal else len(reading.text)
    start = reading.text.rfind(", ", 0, end) if modal else 0
    return (n for n in reading.names if start <= n.evidence.start - reading.evidence.start < end)


def _divided(work: Work, words: str) -> tuple[Entity | None, str]:
    """The block that is the subject of "shall", and what is said of it, with the condition last."""
    modal = _MODAL.search(words)
    opening = modal and _SUBJECT.fullmatch(words[: modal.start()])
    subject = work.entities.named(opening["name"]) if opening else None
    if not (modal and opening and subject and subject.kind is ElementKind.BLOCK):
        return None, words
    case = opening["case"] or ""
    return subject, f"{words[modal.start() :]} {case[:1].lower()}{case[1:]}".strip()


def _blocks(entities: Iterable[Entity]) -> Iterator[Entity]:
    return (entity for entity in entities if entity.kind is ElementKind.BLOCK)


def _is_firm(work: Work, record: Record) -> bool:
    owner = work.model.elements.get(record.owner or "")
    return Status.SUGGESTED not in (record.status, owner and owner.status)


def _is_unshown(work: Work, reading: Reading, near: list[Record], is_short: bool) -> bool:
    """In a long document, a "not" that only tells a case is not worth a constraint."""
    denied = {e for record in near if record.words("negated") for e in record.evidence}
    bans = [f for f in reading.every(Deed) if f.modality is Modality.FORBIDDEN and not f.within]
    if any(not any(map(ban.evidence.overlaps, denied)) for ban in bans):
        return True
    is_ban = _BAN.search(reading.text) and not any(reading.every(Bounds))
    denials = _DENIAL.findall(reading.text) if is_short or (is_ban and not denied) else []
    if not (vital := [*_amounts(reading), *denials]):
        return False
    drawn = (record for record in near if not is_short or _is_drawn(work, record))
    shown = " ".join(str(words) for record in drawn for words in stated(record).values()).lower()
    return any(words.lower() not in shown for words in vital)


def _has_measure(reading: Reading) -> bool:
    return any(found.unit for _, found in find_quantities(reading.text))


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
    return record.kind is not ItemFlow.kind and not (owner and owner.kind in _UNDRAWN)


def _whole_words(work: Work, reading: Reading) -> str:
    """With its lead-in, which may be where the "not" is, and without a title or a tag."""
    lead = work.passage(reading).text[reading.lead.start : reading.lead.end] if reading.lead else ""
    words = _TAG.sub("", f"{lead} {reading.text}".strip()).rstrip(".;,")
    title, modal = _TITLE.match(words), _MODAL.search(words)
    is_titled = title and modal and title.end() < modal.start() and not re.search(r"\d", title[0])
    return words[title.end() :] if title and is_titled else words
