"""Two limits on one amount that no value can meet."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from reqloom.findings.measures import Measured, measured
from reqloom.findings.overlap import meeting
from reqloom.findings.subject import MOST_RIVALS, Subject, blame, marks_of, shown
from reqloom.findings.unfinished import attempt
from reqloom.findings.variables import Number, measure_alike
from reqloom.model import Fault, Finding, Severity
from reqloom.model.claims import Amount


def conflicting_limits(subject: Subject) -> Iterator[Finding]:
    limits = [measured(amount) for amount in subject.every(Amount) if amount.quantity.has_number]
    about: dict[object, list[int]] = defaultdict(list)
    for place, limit in enumerate(limits):
        earlier = sorted({at for topic in limit.topics for at in about[topic][-MOST_RIVALS:]})
        for rival in (limits[at] for at in earlier if _exclude(limits[at], limit)):
            keys = subject.keys((rival.amount, limit.amount))
            if finding := attempt(keys, partial(_clash, subject, rival, limit)):
                yield finding
                break
        for topic in limit.topics:
            about[topic].append(place)


def _exclude(one: Measured, other: Measured) -> bool:
    """Whether no value meets both, wherever both apply."""
    first, second = one.amount, other.amount
    # Two amounts of one sentence are for two cases, unless one is the other's default.
    is_one_text = first.requirement == second.requirement and first.evidence != second.evidence
    are_options = one.is_exact and other.is_exact and (first.optional or second.optional)
    return (
        first.aspect is second.aspect
        and not (are_options or (is_one_text and one.is_setting == other.is_setting))
        and one.is_same_as(other)
        and measure_alike(first.quantity.unit, second.quantity.unit)
        and (_lies_below(one, other) or _lies_below(other, one))
    )


def _lies_below(lower: Measured, upper: Measured) -> bool:
    """A minimum may well lie below a maximum."""
    low, high = lower.amount.quantity, upper.amount.quantity
    number = Number(low.unit)
    top, bottom = number.ends(low)[1], number.ends(high)[0]
    if top is None or bottom is None or lower.rank < upper.rank:
        return False
    return top < bottom or (top == bottom and (low.excludes_high or high.excludes_low))


def _clash(subject: Subject, one: Measured, other: Measured) -> Finding | None:
    amounts = first, second = one.amount, other.amount
    general = [limit for limit in (one, other) if limit.amount.condition is None]
    is_exception = len(general) == 1 and general[0].is_exact
    met = None if is_exception else meeting(first, second)
    if met is None or not (general or met.is_related):
        return None
    said = [subject.says(amount, amount.quantity.words) for amount in amounts]
    if first.requirement == second.requirement:
        said[1] = f'also "{second.quantity.words}"'
    return Finding(
        "contradiction",
        subject.keys(amounts),
        f"{_topic(first)}{said[0]}, but {said[1]}{_converted(first, second)}. "
        f"No value meets both{met.when}. Change one, or state when each applies.",
        shown(amounts),
        fault=Fault.DOCUMENT if one.words == other.words else blame(amounts),
        severity=Severity.CRITICAL,
        marks=marks_of(amounts),
        witness=met.witness,
    )


def _topic(amount: Amount) -> str:
    named = ": ".join(filter(None, (amount.subject, amount.measure)))
    return f'For "{named}", ' if named else ""


def _converted(first: Amount, second: Amount) -> str:
    unit, quantity = first.quantity.unit, second.quantity
    ends = (end for end in Number(unit).ends(quantity) if end is not None)
    figures = " to ".join(dict.fromkeys(f"{float(end):.6g}" for end in ends))
    return "" if unit == quantity.unit else f" ({figures} {unit})"
