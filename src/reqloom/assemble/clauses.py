"""Sums up frames as the plain clauses that the check for contradictions compares."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from reqloom.assemble.work import Work
from reqloom.model import (
    Clause,
    Comparison,
    Evidence,
    Limit,
    Modality,
    Phrase,
    Quantity,
    Role,
    frames,
)
from reqloom.model.condition import atoms
from reqloom.model.frames import (
    Act,
    Bounds,
    Change,
    Deed,
    Goal,
    Name,
    Reading,
    Said,
    Timing,
    Transfer,
)
from reqloom.text.quantities import find_quantities
from reqloom.text.verbs import base_form

_MODALITIES = {
    frames.Modality.REQUIRED: Modality.OBLIGATION,
    frames.Modality.FORBIDDEN: Modality.OBLIGATION,
    frames.Modality.PERMITTED: Modality.ABILITY,
    frames.Modality.DESCRIBED: Modality.STATEMENT,
}
_DEMAND = re.compile(
    r"(?i)(?:(?P<before>.{1,200}), )?(?P<subject>(?!no |neither |none )[^,]{1,60}?)"
    r" (?:shall|must) (?P<denial>not |never )?(?!(?:be|have|not|never|only|\w+ly) )"
    r"(?P<predicate>(?P<verb>\w+) (?P<object>[^,;:]{1,80}?)"
    r"(?: (?:at|to|from|for|in|on|with|within|by|every) [^,;:]{1,80}?)??)"
    r"(?:,? (?P<after>(?:when|whenever|if|while|unless|until|during|after|before|without) .*?))?\.?"
)
"""A demand so plain that its words can be compared, whatever the reader made of them."""
_NARROWING = re.compile(r" (?!(?:and|or|but|nor|\w+ (?:any|all))\b)(\w[^,;.(]*)")
"""What follows the roles of a ban makes it narrower, unless it is "at any time" or the like."""


def clauses(work: Work) -> Iterator[Clause]:
    for reading in work.readings:
        if work.passage(reading).role is Role.REQUIREMENT:
            yield from _of_reading(reading)


def _of_reading(reading: Reading) -> Iterator[Clause]:
    said = [f for f in reading.frames if f.modality in _MODALITIES and not f.within]
    bounds = [frame for frame in said if isinstance(frame, Bounds)]
    deeds = [frame for frame in said if isinstance(frame, Deed)]
    for deed in deeds:
        yield _of_deed(deed, [b for b in bounds if _qualifies(b, deed)], reading)
    yield from (_of_bounds(b) for b in bounds if b.property or (b.owner and said == [b]))
    if not deeds and not reading.lead and (demand := _DEMAND.fullmatch(reading.text)):
        yield _of_words(demand, reading.evidence)


def _of_words(demand: re.Match[str], evidence: Evidence) -> Clause:
    case = " ".join(filter(None, (demand["before"], demand["after"])))
    return Clause(
        evidence.requirement,
        base_form(demand["verb"]),
        _phrase(demand["predicate"], evidence),
        Modality.OBLIGATION,
        negated=bool(demand["denial"]),
        subjects=(_phrase(demand["subject"], evidence),),
        objects=(_phrase(demand["object"], evidence),),
        condition=_phrase(case, evidence) if case else None,
        limits=_limits_in(demand["predicate"], evidence),
        circumstances=_limits_in(case, evidence),
    )


def _limits_in(words: str, evidence: Evidence) -> tuple[Limit, ...]:
    return tuple(_limit(found, evidence) for _, found in find_quantities(words) if found.unit)


def _qualifies(bounds: Bounds, deed: Deed) -> bool:
    places = {name.evidence.start for name in _roles(deed)[1]}
    return bounds.deed == deed.cue or bool(bounds.owner and bounds.owner.evidence.start in places)


def _roles(deed: Deed) -> tuple[tuple[Name, ...], tuple[Name, ...], tuple[Name, ...]]:
    """Its subjects, objects and recipients."""
    match deed:
        case Transfer():
            return deed.sources, deed.items, deed.targets
        case Act():
            return deed.performers, deed.objects, ()
        case Goal():
            return deed.actors, deed.objects, deed.targets
        case Change():
            return deed.owners, deed.targets, deed.sources
    return (), (), ()


def _of_deed(deed: Deed, bounds: list[Bounds], reading: Reading) -> Clause:
    subjects, objects, recipients = (_phrases(names) for names in _roles(deed))
    # The subject of a passive is not also its performer.
    subjects = tuple(subject for subject in subjects if subject not in objects)
    amounts = [b.quantity.words for b in bounds if b.quantity.words not in deed.predicate]
    narrowing = _NARROWING.match(reading.text.partition(deed.predicate)[2])
    if narrowing and not (deed.holds or bounds or deed.circumstances):
        amounts.append(narrowing[1])
    return replace(
        _clause(deed, base_form(deed.verb), " ".join((deed.predicate, *amounts))),
        subjects=subjects,
        objects=objects,
        recipients=recipients,
        limits=tuple(_limit(b.quantity, b.evidence) for b in bounds),
    )


def _of_bounds(bounds: Bounds) -> Clause:
    return replace(
        _clause(bounds, "be", f"be {bounds.quantity}"),
        subjects=_phrases(filter(None, (bounds.owner, bounds.property))),
        limits=(_limit(bounds.quantity, bounds.evidence),),
    )


def _clause(frame: Said, action: str, predicate: str) -> Clause:
    def when(*timings: Timing) -> Phrase | None:
        condition = frame.condition(*timings)
        return _phrase(condition.words, frame.evidence) if condition else None

    parts = [atom for c in frame.circumstances for atom in atoms(c.condition)]
    compared = [_limit(a.quantity, frame.evidence) for a in parts if isinstance(a, Comparison)]
    case = frame.condition()
    return Clause(
        frame.evidence.requirement,
        action,
        _phrase(predicate, frame.evidence),
        _MODALITIES[frame.modality],
        negated=not frame.holds,
        scope=when(Timing.DURING, Timing.UNTIL, Timing.BEFORE, Timing.EACH),
        trigger=when(Timing.TRIGGER),
        condition=when(Timing.GUARD, Timing.OTHERWISE),
        circumstances=tuple(compared) or _limits_in(case.words if case else "", frame.evidence),
    )


def _phrases(names: Iterable[Name]) -> tuple[Phrase, ...]:
    return tuple(_phrase(name.text, name.evidence) for name in names)


def _phrase(text: str, evidence: Evidence) -> Phrase:
    return Phrase(text, evidence.start, evidence.end)


def _limit(quantity: Quantity, evidence: Evidence) -> Limit:
    return Limit(_phrase(quantity.words, evidence), quantity.unit, quantity.low, quantity.high)
