"""End-to-end times, which add up over steps that follow one another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reqloom.budgets.shares import is_in, share, words_of
from reqloom.model import Part, SystemModel
from reqloom.model.budget import Budget
from reqloom.model.claims import Amount, Aspect, Duty
from reqloom.text.content import Words, bag

_TIMING = bag(
    "take last time duration complete finish need require in within than no not more less end to",
    "total overall whole entire from step stage phase latency delay exceed at most least for up",
    "maximum minimum add response processing use",
)
"""These say that something is timed, and not what."""
_OVERALL = re.compile(r"(?i)\bend[- ]to[- ]end\b|\b(?:total|overall|whole|entire|sum of)\b")
_MADE_OF = re.compile(
    r"(?i)\b(?:consists? of|comprises?|includes?|(?:made up|composed|sum) of"
    r"|(?:steps|stages|phases)(?: are|:)|in (?:turn|order|sequence)|followed by|then|one after)"
)
_SIDE_BY_SIDE = re.compile(r"(?i)\b(?:parallel|concurrent|simultaneous|same time|overlap)")
_SPAN = re.compile(r"(?i)\b(?:from|between) (?P<first>.+?) (?:to|until|and) (?P<last>.+)")
_LAGS = bag("latency delay")
LONGEST_CHAIN = 12


@dataclass(frozen=True, slots=True)
class _Timed:
    amount: Amount
    name: Words
    duty: Duty | None


def of_steps(
    model: SystemModel, amounts: Sequence[Amount], duties: Sequence[Duty]
) -> Iterator[Budget]:
    deeds = {duty.requirement: duty for duty in reversed(duties)}
    timed = [
        _Timed(a, (bag(a.subject, a.measure) or words_of(a)) - _TIMING, deeds.get(a.requirement))
        for a in amounts
        if a.aspect is not Aspect.PERIOD and is_in(a, "s")
    ]
    listings = (
        [p.text for p in model.specification.passages if _MADE_OF.search(p.text)] if timed else []
    )
    listed = [(text, named) for text in listings if len(named := _named(text, timed)) > 1]
    for whole in (each for each in timed if each.amount.quantity.high is not None):
        text = (
            model.specification.by_key[whole.amount.requirement].text
            if whole.amount.requirement
            else ""
        )
        steps = _listed(whole, listed)
        if not steps and (_OVERALL.search(text) or _SPAN.search(whole.amount.manner)):
            others = [each for each in timed if each.amount.requirement != whole.amount.requirement]
            steps = _chained(text, others) or _of_parts(model, whole, text, others)
        if len(steps) > 1:
            unit = whole.amount.quantity.unit
            terms = tuple(share(_title(step), 1, step.amount, unit) for step in steps)
            yield Budget(_title(whole), "time", whole.amount, terms, confidence=1.0)


def _title(timed: _Timed) -> str:
    amount = timed.amount
    named = [words for words in (amount.subject, amount.measure) if bag(words) - _TIMING]
    return ": ".join(named) or amount.measure or amount.manner


def _named(text: str, timed: Sequence[_Timed]) -> list[_Timed]:
    words = bag(text)
    return [each for each in timed if each.name and (_own(each) <= words)]


def _own(timed: _Timed) -> Words:
    """In "the stop sequence of the press", the press may go unsaid."""
    return bag(timed.amount.measure) - _TIMING or timed.name


def _listed(whole: _Timed, listed: Sequence[tuple[str, list[_Timed]]]) -> list[_Timed]:
    """ "The stop sequence consists of beam detection, relay release and ram braking"."""
    for text, named in listed:
        joint = _MADE_OF.search(text)
        before = bag(text[: joint.start()]) if joint else frozenset()
        if whole in named and _own(whole) <= before and not _SIDE_BY_SIDE.search(text):
            steps = {_own(each): each for each in named if not _own(each) <= _own(whole)}
            is_sequence = (
                not bag(whole.amount.measure) - _TIMING
                or whole.duty is None
                or _own(whole) <= bag(text.partition(" shall ")[0])
            )
            if len(steps) > 1 and is_sequence:
                return list(steps.values())
    return []


def _chained(text: str, timed: Sequence[_Timed]) -> list[_Timed]:
    """Deadlines of which each starts with what the one before hands on."""
    steps = [
        t
        for t in timed
        if t.duty and (t.amount.aspect is Aspect.DELAY or "take" in words_of(t.amount))
    ]
    span = _SPAN.search(re.sub(r"(?i)from end to end", "", text))
    first, last = (
        (bag(span[end]) - _TIMING for end in ("first", "last"))
        if span
        else (bag(text) - _TIMING,) * 2
    )
    best: list[_Timed] = []
    for start in (step for step in steps if _all_words(step) & first):
        chain = [start]
        while len(chain) < LONGEST_CHAIN and (
            following := [s for s in steps if s not in chain and _follows(chain[-1], s)]
        ):
            chain.append(max(following, key=lambda step: len(_all_words(step) & last)))
        while span and chain and not _shares_a_stem(words_of(chain[-1].amount), last):
            chain.pop()
        best = max(best, chain, key=len)
    return best


def _all_words(timed: _Timed) -> Words:
    return words_of(timed.amount) | bag(str(timed.amount.condition or ""))


def _shares_a_stem(one: Words, other: Words) -> bool:
    """ "Vibrate" and "vibration"."""
    return not {word[:5] for word in one - _TIMING}.isdisjoint(word[:5] for word in other)


def _follows(earlier: _Timed, later: _Timed) -> bool:
    if not (earlier.duty and later.duty and earlier.duty.object):
        return False
    waits_for = bag(later.amount.manner, str(later.amount.condition or ""))
    is_handed_on = bool(earlier.duty.partner) and bag(earlier.duty.partner) == bag(
        later.duty.performer
    )
    return bag(earlier.duty.object) <= waits_for or (
        is_handed_on and bag(earlier.duty.object) == bag(later.duty.object)
    )


def _of_parts(
    model: SystemModel, whole: _Timed, text: str, timed: Sequence[_Timed]
) -> list[_Timed]:
    """The latencies of the parts of a thing whose own is limited from end to end."""
    parts = {part.target for part in model.every(Part) if part.source == whole.amount.thing}
    lags = [t for t in timed if t.amount.thing in parts and words_of(t.amount) & (_LAGS | {"take"})]
    return (
        lags if _OVERALL.search(text) and len({t.amount.thing for t in lags}) == len(lags) else []
    )
