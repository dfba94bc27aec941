"""End-to-end times, which add up over steps that follow one another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reqloom.budgets.shares import GUESSED, is_in, share, words_of
from reqloom.model import Part, SystemModel
from reqloom.model.budget import Budget
from reqloom.model.claims import Amount, Aspect, Duty
from reqloom.text.content import Words, bag
from reqloom.text.sentences import sentence_ranges, sentences

_TIMING = bag(
    "take last time duration complete finish need require in within than no not more less end to",
    "total overall whole entire from step stage phase latency delay exceed at most least for up",
    "maximum minimum add response processing use",
)
"""These say that something is timed, and not what."""
_TIME = r"(?:time|latency|delay|duration|lag|interval)"
_OVERALL = re.compile(
    r"(?i)\bend[- ]to[- ]end\b"
    r"|\b(?:total|overall|sum of the) (?:\w+ )?(?:latenc|delay|response|reaction)"
)
_MADE_OF = re.compile(
    r"(?i)\b(?:consists? of|comprises?|includes?|(?:made up|composed|sum) of"
    r"|(?:steps|stages|phases)(?: are|:)|in (?:turn|order|sequence)|followed by|then|one after)"
)
_NO_SEQUENCE = re.compile(
    r"(?i)\b(?:parallel|concurrent|simultaneous|same time|overlap|either\b|if\b.*\bthen\b)"
)
_SPAN = re.compile(
    rf"(?i)(?:\b{_TIME}\b(?: [\w-]+){{0,4}}?|\bmeasured|end[- ]to[- ]end"
    r"|\d ?(?:[mµ]?s|\w*seconds?|min(?:utes?)?|h(?:ours?)?)),? "
    r"(?P<path>(?:from(?! end to end)|between) (?P<first>\D.*?) (?:to|until|and) "
    r"(?P<last>.+?)(?= shall| must| within|[,.;]|$))"
)
"""A time between two events. Data that goes "from" one part "to" another is no such thing."""
_LINKS = bag("after before on upon of by via through with when if and or it its be receive receipt")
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
    def sentence(self) -> str:
        at = self.amount.evidence.start
        return next((self.text[a:b] for a, b in sentence_ranges(self.text) if at < b), "")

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
        if span := _SPAN.search(self.sentence) if not (duty and duty.object) else None:
            return f"the path {span['path']}"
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
        if not steps:
            steps, sureness = _inferred(model, whole, [t for t in timed if t.text != whole.text])
        if len(steps) > 1:
            unit = whole.amount.quantity.unit
            terms = tuple(share(step.title, 1, step.amount, unit) for step in steps)
            yield Budget(whole.title, "time", whole.amount, terms, sureness)


def _inferred(
    model: SystemModel, whole: _Timed, others: Sequence[_Timed]
) -> tuple[list[_Timed], float]:
    """The steps of a time that the text calls end to end without listing them, and how surely."""
    if span := _SPAN.search(whole.sentence):
        return _chained(span["first"], span["last"], others), 1.0
    if _OVERALL.search(whole.sentence):
        steps = _chained(whole.sentence, whole.sentence, others) or _lags(model, whole, others)
        return steps, GUESSED
    return [], 0.0


def _listed(whole: _Timed, timed: Sequence[_Timed], listings: Sequence[str]) -> list[_Timed]:
    """ "The stop sequence consists of beam detection, relay release and ram braking"."""
    name = whole.name
    for text in (each for each in listings if name and whole.is_plain and name <= bag(each)):
        subject = bag(re.split(r" (?:shall|must) ", _MADE_OF.split(text)[0])[0])
        if (
            name <= subject
            and len(subject - name) <= LONGEST_OWNER
            and not _NO_SEQUENCE.search(text)
        ):
            said = bag(text)
            others = (each for each in timed if each.is_plain and each.text != whole.text)
            steps = {t.name: t for t in others if t.name <= said and not t.name <= subject}
            if len(steps) > 1:
                return list(steps.values())
    return []


def _chained(start: str, end: str, timed: Sequence[_Timed]) -> list[_Timed]:
    """Deadlines from `start` to `end`, of which each starts with what the one before hands on."""
    steps = [t for t in timed if t.duty and (t.amount.aspect is Aspect.DELAY or "take" in t.cause)]
    first, last = (bag(words) - _TIMING - _LINKS for words in (start, end))
    starts = (step for step in steps if first & (words_of(step.amount) | step.cause))
    best: list[_Timed] = []
    for chain in (_chain_from(step, steps, last) for step in starts):
        while chain and not _share_a_stem(words_of(chain[-1].amount) - _TIMING, last):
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
    if giver.partner and taker.performer:
        partner, performer = bag(giver.partner), bag(taker.performer)
        is_its_taker = partner <= performer or performer <= partner
        return is_its_taker and (item <= later.cause or item == bag(taker.object))
    # That both speak of one thing is no link: the later must wait for the earlier's deed.
    awaited = bag(giver.verb, "receive receipt")
    return item <= later.cause and _share_a_stem(awaited, later.cause)


def _lags(model: SystemModel, whole: _Timed, timed: Sequence[_Timed]) -> list[_Timed]:
    """The latencies of the parts of a thing whose own is limited from end to end."""
    parts = {part.target for part in model.every(Part) if part.source == whole.amount.thing}
    lags = [each for each in timed if each.amount.thing in parts and words_of(each.amount) & _LAGS]
    return lags if len({each.amount.thing for each in lags}) == len(lags) else []
