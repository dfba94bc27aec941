"""Compares quantities across units."""

import math
from dataclasses import dataclass

from reqloom.model import Limit
from reqloom.text.units import convert


@dataclass(frozen=True, slots=True)
class Range:
    low: float
    high: float

    def overlaps(self, other: "Range") -> bool:
        return self.low <= other.high and other.low <= self.high

    def cuts_into(self, other: "Range") -> bool:
        """Whether they share more than a boundary: "below 0" and "0 to 5" do not."""
        return self.low < other.high and other.low < self.high

    def within(self, other: "Range") -> bool:
        return other.low <= self.low and self.high <= other.high and self.cuts_into(other)


def comparable(first: Limit, second: Limit) -> tuple[Range, Range] | None:
    """Both as ranges in one unit, or None if they measure different things."""
    currents = {limit.unit[-2:].upper() for limit in (first, second)}
    if _purpose(first) != _purpose(second) or currents == {"AC", "DC"}:
        return None
    ends = _ends(second)
    if first.unit != second.unit:
        converted = [convert(end, second.unit, first.unit) for end in ends]
        if converted[0] is None or converted[1] is None:
            return None
        ends = converted[0], converted[1]
    return Range(*_ends(first)), Range(*ends)


def _purpose(limit: Limit) -> str:
    """A period, a delay and a duration are different things, though all are times."""
    opening = limit.phrase.text.lower().split()[0]
    return opening if opening in ("every", "after") else ""


def _ends(limit: Limit) -> tuple[float, float]:
    return (
        -math.inf if limit.low is None else limit.low,
        math.inf if limit.high is None else limit.high,
    )
