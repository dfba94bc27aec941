"""Each amount with all the words that say what it measures, and amounts that are compared."""

import re
from collections.abc import Iterator
from dataclasses import replace

from reqloom.assemble.claims.duties import roles, selector
from reqloom.assemble.claims.statements import OBLIGES, Statement
from reqloom.model import Quantity
from reqloom.model.claims import Amount, Aspect, Ordering
from reqloom.model.frames import Bounds, Deed, HasPart, Modality, Name, Sort
from reqloom.model.limits import quantities_of
from reqloom.text.quantities import WORDS, find_quantities, find_units, read_amount

UNREAD = 0.6
"""The confidence of an amount that has no frame, so that only its words say what it measures."""

_FIGURE = re.compile(r"\d[\d.,]*")
_TAG = re.compile(r"\(([^()\d]{1,20})\)")
"""The "(empty)" of "the mass (empty) shall be"."""
_PERIOD = re.compile(r"(?i)\bevery\b|\bintervals? of|\bper (?:second|minute|hour|day)")
_DELAY = re.compile(r"(?i)\b(?:within|after|(?:later|sooner|earlier) than|in(?! excess))\b")
_ORIGIN = re.compile(r"(?i) (?:of|after|from)\b")
_NEW_STATEMENT = re.compile(r"(?i)[;:]|\b(?:and|but|then)\b")
_ABLE = re.compile(r"(?i)\b(?:able|capab\w+|may|can|allow\w*|permit\w*|support\w*|accept\w*)\b")
_THAN = "|".join(sorted(WORDS["lesser"] | WORDS["greater"]))
_ORDER = re.compile(
    r"(?i)\W*(?P<first>[\w' -]+?) (?:shall|must|is|will)(?P<denial> not| never)?(?: always)?"
    r"(?: (?:be|stay|remain|lie))?(?: (?:set|kept))?(?P<no> no| not)? (?:"
    rf"(?P<than>{_THAN}) than(?P<equal> or equal to)?|(?P<over>exceed|surpass|above)"
    r"|(?P<under>below|under)|at (?:(?P<least>least)|most)(?: equal to| as \w+ as| that of)?"
    r") (?P<second>[\w' -]+?)\W*"
)


def amounts(statement: Statement) -> Iterator[Amount]:
    found = [(at, at + len(q.words), q) for at, q in find_quantities(statement.main)]
    for start, end, quantity in found:
        if amount := _amount(statement, start, end, quantity, [span[:2] for span in found]):
            yield amount
    yield from _counts(statement)
    yield from _units(statement)


def _amount(
    statement: Statement, start: int, end: int, bare: Quantity, others: list[tuple[int, int]]
) -> Amount | None:
    frame = _frame_of(statement, start, end, bare)
    deed = next((d for d in statement.deeds if frame and d.cue == frame.deed), None)
    quantity = (
        frame.quantity if frame and frame.quantity.has_number else _read(statement, start, end)
    )
    is_banned = any(not each.holds for each in ([deed] if deed else statement.deeds))
    is_capped = (quantity.low is None) != (quantity.high is None) and quantity != bare
    is_selector = any(selector(statement, each) == (start, end) for each in statement.deeds)
    if not quantity.has_number or is_selector or (is_banned and not (is_capped and not frame)):
        return None
    is_figure = quantity.low == quantity.high and not OBLIGES.search(statement.main, 0, start)
    if frame is None and (statement.is_commentary or is_figure):
        return None
    subject, named = _names(frame, deed)
    main = statement.main
    at = main.find(quantity.words, max(end - len(quantity.words) - 1, 0))
    words = (at, at + len(quantity.words)) if 0 <= at <= start else (start, end)
    verb = (
        [(at := deed.cue[1] - statement.reading.evidence.start, at + len(deed.verb))]
        if deed
        else []
    )
    spans = [statement.span(name.evidence) for name in (subject, *named) if name]
    alone = len(others) == 1 and len(statement.deeds) < 2
    manner = statement.manner(start, end, [words, *verb, *spans], alone)
    shown = (r for r in statement.record_of(frame) if quantity in quantities_of(r))
    return Amount(
        evidence=statement.evidence(*words, frame.evidence.confidence if frame else UNREAD),
        quantity=quantity,
        subject=subject.text if subject else "",
        thing=statement.thing(subject),
        measure=" ".join([*([deed.verb] if deed else ()), *(name.text for name in named)]),
        manner=" ".join(
            (*_lead(statement), manner, *_TAG.findall(statement.reading.text, 0, start))
        ),
        aspect=_aspect(main[max(words[0] - 14, 0) : end], bare, main[end:]),
        optional=bool(_ABLE.search(main, 0, start)) and quantity.low == quantity.high,
        shown_by=next((record.id for record in shown), ""),
        **statement.case(frame, deed),
    )


def _frame_of(statement: Statement, start: int, end: int, bare: Quantity) -> Bounds | None:
    """The surest, unless several things share the amount: then only the words can tell how."""
    figures = _FIGURE.findall(bare.words)
    frames = [
        frame
        for frame in statement.frames
        if isinstance(frame, Bounds)
        and (span := statement.span(frame.evidence))[0] < end
        and start < span[1]
        and _FIGURE.findall(frame.quantity.words) == figures
    ]
    if (
        len({frame.owner for frame in frames if frame.owner and frame.evidence.confidence > 0.5})
        > 1
    ):
        return None
    return max(frames, key=lambda frame: frame.evidence.confidence, default=None)


def _read(statement: Statement, start: int, end: int) -> Quantity:
    main = statement.main
    since = max((joint.end() for joint in _NEW_STATEMENT.finditer(main, 0, start)), default=0)
    return read_amount(main[since:start], main[start:end], main[end:])


def _names(frame: Bounds | None, deed: Deed | None) -> tuple[Name | None, list[Name]]:
    """Whose amount it is, and what else names it."""
    if frame is None:
        return None, []
    doers, objects, partners = roles(deed) if deed else ((), (), ())
    named = [*filter(None, [frame.property]), *objects, *partners]
    return frame.owner or next(iter(doers), None), named


def _lead(statement: Statement) -> list[str]:
    """An item of a list means nothing without the words that it completes."""
    lead = statement.reading.lead
    by_key = statement.work.specification.by_key
    return [by_key[lead.requirement].text[lead.start : lead.end]] if lead else []


def _aspect(words: str, bare: Quantity, after: str) -> Aspect:
    if _PERIOD.search(words):
        return Aspect.PERIOD
    is_delay = _DELAY.search(bare.words) or (_ORIGIN.match(after) and " for " not in words)
    return Aspect.DELAY if is_delay else Aspect.SIZE


def _counts(statement: Statement) -> Iterator[Amount]:
    for frame in statement.frames:
        is_counted = isinstance(frame, HasPart) and frame.modality is Modality.REQUIRED
        if is_counted and isinstance(frame, HasPart) and frame.count and frame.count.low:
            start, end = statement.span(frame.part.evidence)
            yield Amount(
                evidence=frame.evidence,
                quantity=Quantity(frame.count.words, frame.count.low, frame.count.high),
                subject=frame.whole.text,
                thing=statement.thing(frame.whole),
                measure=f"number of {frame.part.text}",
                manner=statement.manner(start, end, [(0, end)], alone=False),
                **statement.case(frame),
            )


def _units(statement: Statement) -> Iterator[Amount]:
    """ "Shall report the speed in km/h"."""
    names = [n for n in statement.reading.names if n.sort in (Sort.ITEM, Sort.PROPERTY)]
    for start, unit in find_units(statement.reading.text):
        before = [name for name in names if 0 < statement.span(name.evidence)[1] <= start]
        if len({name.text for name in before}) == 1:
            yield Amount(
                evidence=statement.evidence(
                    start, start + len(unit), before[0].evidence.confidence
                ),
                quantity=Quantity(unit, unit=unit),
                measure=before[0].text,
            )


def orderings(statement: Statement) -> Iterator[Ordering]:
    """ "The set pressure shall be greater than the working pressure"."""
    said = _ORDER.fullmatch(" ".join(statement.main.split()))
    if not said or statement.is_commentary or any(find_quantities(statement.main)):
        return
    first, second = said["first"], OBLIGES.split(said["second"])[0]
    is_greater = bool(said["over"] or said["least"]) or (said["than"] or "") in WORDS["greater"]
    strict = bool(said["over"] or said["under"] or said["than"]) and not said["equal"]
    if bool(said["denial"]) != bool(said["no"]):
        is_greater, strict = not is_greater, not strict
    lesser, greater = (second, first) if is_greater else (first, second)
    yield Ordering(
        evidence=replace(statement.reading.evidence, confidence=1.0),
        lesser=lesser,
        greater=greater,
        strict=strict,
        **statement.case(),
    )
