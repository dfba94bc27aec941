"""End-to-end times, which add up over steps that follow one another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reqloom.budgets.shares import GUESSED, is_in, share, words_of
from reqloom.model import Part, SystemModel
from reqloom.model.budget import Budget
from reqloom.model.claims import Amount, Aspect, Duty
from reqloom.text.content import Words, bag
from reqloom.text.sentences import sentences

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
_SPAN = re.compile(
    r"(?i)\b(?:from(?! end to end)|between) (?P<first>\D.*?) (?:to|until|and) "
    r"(?P<last>.+?)(?= shall| must| within|[,.;]|$)"
)
_LAGS = bag("latency delay take")
LONGEST_CHAIN = 12
LONGEST_OWNER = 3
"""Words, such as "of the hydraulic press" after "the stop sequence"."""


@dataclass(frozen=True, slots=True, eq=False)
class _Timed:
    amount: Amount
    duty: Duty | None
    text: str
    """Of its requirement."""

    @property
    def name(self) -> Words:
        """In "the stop sequence of the press", the press may go unsaid."""
        amount = self.amount
        names = (bag(words) - _TIMING for words in (amount.measure, amount.subject, amount.manner))
        return next(filter(None, names), frozenset())

    @property
    def is_plain(self) -> bool:
        """It says how long something takes, and nothing else."""
        amount = self.amount
        return (
            len(bag(amount.manner) - bag(amount.subject, amount.measure) - _TIMING - self.name) < 2
        )

    @property
    def title(self) -> str:
        amount, duty = self.amount, self.duty
        if span := _SPAN.search(self.text) if not (duty and duty.object) else None:
            return f"the path {span[0]}"
        if duty and duty.performer and duty.object:
            return f"{duty.performer}: {duty.verb} {duty.object}"
        named = (words for words in (amount.measure, amount.subject) if bag(words) - _TIMING)
        return next(named, amount.measure or amount.manner)

    @property
    def cause(self) -> Words:
        """The words that tell from when it is counted."""
        return bag(self.amount.manner, str(self.amount.condition or ""))


def of_steps(
    model: SystemModel, amounts: Sequence[Amount], duties: Sequence[Duty]
) -> Iterator[Budget]:
    deeds = {duty.requirement: duty for duty in reversed(duties)}
    texts = {passage.key: passage.text for passage in model.specification.passages}
    timed = [
        _Timed(amount, deeds.get(amount.requirement), texts.get(amount.requirement, ""))
        for amount in amounts
        if amount.aspect is not Aspect.PERIOD and is_in(amount, "s")
    ]
    listing = (text for text in texts.values() if timed and _MADE_OF.search(text))
    listings = [each for text in listing for each in sentences(text) if _MADE_OF.search(each)]
    for whole in (each for each in timed if each.amount.quantity.high is not None):
        steps, sureness = _listed(whole, timed, listings), 1.0
        span, is_overall = _SPAN.search(whole.text), _OVERALL.search(whole.text)
        if not steps and (span or is_overall):
            others = [each for each in timed if each.text != whole.text]
            steps = _chained(whole, others) or (_lags(model, whole, others) if is_overall else [])
            sureness = 1.0 if span else GUESSED
        if len(steps) > 1:
            unit = whole.amount.quantity.unit
            terms = tuple(share(step.title, 1, step.amount, unit) for step in steps)
            yield Budget(whole.title, "time", whole.amount, terms, sureness)


def _listed(whole: _Timed, timed: Sequence[_Timed], listings: Sequence[str]) -> list[_Timed]:
    """ "The stop sequence consists of beam detection, relay release and ram braking"."""
    name = whole.name
    for text in (each for each in listings if name and whole.is_plain and name <= bag(each)):
        subject = bag(re.split(r" (?:shall|must) ", _MADE_OF.split(text)[0])[0])
        if (
            name <= subject
            and len(subject - name) <= LONGEST_OWNER
            and not _SIDE_BY_SIDE.search(text)
        ):
            said = bag(text)
            others = (each for each in timed if each.is_plain and each.text != whole.text)
            steps = {t.name: t for t in others if t.name <= said and not t.name <= subject}
            if len(steps) > 1:
                return list(steps.values())
    return []


def _chained(whole: _Timed, timed: Sequence[_Timed]) -> list[_Timed]:
    """Deadlines of which each starts with what the one before hands on."""
    steps = [t for t in timed if t.duty and (t.amount.aspect is Aspect.DELAY or "take" in t.cause)]
    span = _SPAN.search(whole.text)
    first, last = (bag(span[end] if span else whole.text) - _TIMING for end in ("first", "last"))
    starts = (step for step in steps if first & (words_of(step.amount) | step.cause))
    best: list[_Timed] = []
    for chain in (_chain_from(start, steps, last) for start in starts):
        while span and chain and not _share_a_stem(words_of(chain[-1].amount) - _TIMING, last):
            chain.pop()
        best = max(best, chain, key=len)
    return best if len(best) > 1 else []


def _chain_from(start: _Timed, steps: Sequence[_Timed], goal: Words) -> list[_Timed]:
    chain = [start]
    for _ in range(LONGEST_CHAIN):
        following = [step for step in steps if step not in chain and _follows(chain[-1], step)]
        if not following:
            break
        chain.append(max(following, key=lambda step: len(words_of(step.amount) & goal)))
    return chain


def _share_a_stem(one: Words, other: Words) -> bool:
    """ "Vibrate" and "vibration"."""
    return not {word[:5] for word in one}.isdisjoint(word[:5] for word in other)


def _follows(earlier: _Timed, later: _Timed) -> bool:
    giver, taker = earlier.duty, later.duty
    if not (giver and taker and (item := bag(giver.object))):
        return False
    is_its_taker = bool(giver.partner) and bag(giver.partner) == bag(taker.performer)
    return item <= later.cause or (is_its_taker and item == bag(taker.object))


def _lags(model: SystemModel, whole: _Timed, timed: Sequence[_Timed]) -> list[_Timed]:
    """The latencies of the parts of a thing whose own is limited from end to end."""
    parts = {part.target for part in model.every(Part) if part.source == whole.amount.thing}
    lags = [each for each in timed if each.amount.thing in parts and words_of(each.amount) & _LAGS]
    return lags if len({each.amount.thing for each in lags}) == len(lags) else []
