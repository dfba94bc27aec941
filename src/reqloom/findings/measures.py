"""What an amount measures, as sets of words, and whether two measure the same."""

from dataclasses import dataclass

from reqloom.findings.vocabulary import listed, meaning
from reqloom.model.claims import Amount
from reqloom.text.content import Words

EXTREMES = frozenset({"minimum", "maximum"})
_SETTINGS = frozenset({"default", "nominal", "typical"})


@dataclass(frozen=True, slots=True)
class Measured:
    amount: Amount
    subject: Words
    measure: Words
    manner: Words
    extreme: Words
    """Whether it is said of the maximum or the minimum."""
    is_setting: bool

    @property
    def words(self) -> Words:
        return self.subject | self.measure | self.manner

    @property
    def topics(self) -> set[object]:
        """It shares one of these with any other that measures the same."""
        return {self.words, self.subject | self.measure, (self.amount.thing, self.measure)}

    @property
    def rank(self) -> int:
        """A minimum lies below the plain amount, and that below a maximum."""
        return ("maximum" in self.extreme) - ("minimum" in self.extreme)

    @property
    def is_exact(self) -> bool:
        quantity = self.amount.quantity
        return quantity.low == quantity.high or quantity.tolerance is not None

    def is_same_as(self, other: "Measured") -> bool:
        is_one_thing = self.amount.thing == other.amount.thing
        if self.words == other.words:
            # "The mass" and "the system's mass" are those of whatever their section is about.
            is_named = (self.subject | other.subject) - {
                "system"
            } or not self.measure | other.measure
            return bool(self.words and (is_named or is_one_thing))
        has_its_name = self.subject | self.measure == other.subject | other.measure
        if not (has_its_name or (is_one_thing and self.measure == other.measure)):
            return False
        if self.manner == other.manner:
            return bool(self.amount.thing or self.subject)
        return any(each.is_general for each in (self, other))

    @property
    def is_general(self) -> bool:
        """A bound that nothing narrows holds in every case. A plain figure has exceptions."""
        return bool(self.measure) and not self.manner and not self.is_exact


def measured(amount: Amount) -> Measured:
    subject, measure, manner = map(telling, (amount.subject, amount.measure, amount.manner))
    said = meaning(amount.subject, amount.measure, amount.manner)
    narrowing = manner - subject - measure
    return Measured(amount, subject, measure, narrowing, said & EXTREMES, bool(said & _SETTINGS))


def telling(words: str) -> Words:
    return meaning(words) - listed("measuring") - EXTREMES
