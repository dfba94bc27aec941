"""What the atoms of conditions are about, so that two wordings of one thing are one variable."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from reqloom.findings.vocabulary import gist, listed, meaning, nested
from reqloom.model import Comparison, InState, Proposition, Quantity
from reqloom.model.condition import Atom
from reqloom.text.content import Words
from reqloom.text.quantities import read_comparison
from reqloom.text.units import convert

_COPULA = re.compile(r"(?i) (?:is|are|was|were|has been|have been|remains?|becomes?) ")
_BARE = re.compile(r"(?i)(?:at )?(?:between|above|below|over|under|\w+ than|from)\b")


@dataclass(eq=False)
class Number:
    unit: str
    name: str = ""
    words: Words = frozenset()
    thresholds: set[Fraction] = field(default_factory=set)

    @property
    def is_count(self) -> bool:
        return (
            bool(self.name)
            and not self.unit
            and all(each.denominator == 1 for each in self.thresholds)
        )

    def ends(self, quantity: Quantity) -> tuple[Fraction | None, Fraction | None]:
        """In its own unit, and exact, so that 18 km/h and 5 m/s meet."""
        low, high = (
            None if end is None else Fraction(str(convert(end, quantity.unit, self.unit)))
            for end in (quantity.low, quantity.high)
        )
        self.thresholds.update(end for end in (low, high) if end is not None)
        return low, high

    def holds(self, quantity: Quantity, value: Fraction) -> bool:
        low, high = self.ends(quantity)
        above = low is None or value > low or (value == low and not quantity.excludes_low)
        return above and (
            high is None or value < high or (value == high and not quantity.excludes_high)
        )


@dataclass(frozen=True, slots=True)
class Fact:
    """ "The door is open". A state, and a phrase such as "during the night", has no subject."""

    subject: Words
    value: Words

    @property
    def words(self) -> Words:
        return self.subject | self.value


class Numbers:
    """Among a few requirements, "the speed" is "the vehicle speed"."""

    def __init__(self) -> None:
        self.all: list[Number] = []

    def named(self, name: str, unit: str) -> Number:
        words = meaning(name) - listed("openers")
        alike = [n for n in self.all if nested(n.words, words) and measure_alike(unit, n.unit)]
        same = [number for number in alike if number.words == words] or alike
        if len(same) != 1:
            self.all.append(Number(unit, name, words))
            return self.all[-1]
        if words > same[0].words:
            same[0].name, same[0].words = name, words
        return same[0]


def measure_alike(unit: str, other: str) -> bool:
    """Pint would take a bare number for a percentage, and direct for alternating current."""
    currents = {each[-2:].upper() for each in (unit, other)}
    if unit == other or not (unit and other) or currents == {"AC", "DC"}:
        return unit == other
    return convert(1, unit, other) is not None


def comparison_in(atom: Atom) -> Comparison | None:
    """Also of "above 30 km/h", which leaves unsaid what is compared."""
    if isinstance(atom, Comparison):
        return atom if atom.quantity.has_number else None
    if isinstance(atom, Proposition) and _BARE.match(atom.words):
        before, quantity = read_comparison(atom.words)
        if quantity.has_number and quantity.unit and before.lower() in ("", "at"):
            return Comparison(atom.words, "", quantity)
    return None


def fact_of(atom: Atom) -> Fact:
    *before, after = _COPULA.split(atom.words, 1)
    value = meaning(atom.state if isinstance(atom, InState) else after)
    if value <= listed("arrivals") or not (before or isinstance(atom, InState)):
        return Fact(frozenset(), gist(atom.words))
    return Fact(meaning(*before) - listed("openers"), value - listed("openers") or value)
