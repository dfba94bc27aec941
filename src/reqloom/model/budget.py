"""A limit on a whole, against the sum of what its parts need."""

from dataclasses import dataclass

from reqloom.model.claims import Amount


@dataclass(frozen=True, slots=True)
class Share:
    name: str
    count: int
    each: float
    """The most that one may need or, where no most is stated, the least. In the budget's unit."""
    least: float
    amount: Amount


@dataclass(frozen=True, slots=True)
class Budget:
    whole: str
    measure: str  # mass, power, current or time
    limit: Amount
    terms: tuple[Share, ...]
    confidence: float
    unstated: tuple[str, ...] = ()
    """The parts for which no amount is stated. They take from the margin too."""

    @property
    def unit(self) -> str:
        return self.limit.quantity.unit

    @property
    def total(self) -> float:
        return _rounded(sum(term.count * term.each for term in self.terms))

    @property
    def margin(self) -> float:
        return _rounded((self.limit.quantity.high or 0) - self.total)

    @property
    def is_exceeded(self) -> bool:
        return self.margin < 0 or (self.margin == 0 and self.limit.quantity.excludes_high)

    @property
    def is_forced(self) -> bool:
        """It is exceeded even if each part needs the least that it may."""
        least = _rounded(sum(term.count * term.least for term in self.terms))
        return self.is_exceeded and least >= (self.limit.quantity.high or 0)

    @property
    def sum(self) -> str:
        """As "0.9 kg (Airframe) + 4 × 0.18 kg (Motor) = 1.62 kg"."""
        terms = (f"{self.shown(term)} ({term.name})" for term in self.terms)
        return f"{' + '.join(terms)} = {self.total:.6g} {self.unit}"

    def shown(self, term: Share) -> str:
        return f"{f'{term.count} × ' if term.count > 1 else ''}{term.each:.6g} {self.unit}"


def _rounded(value: float) -> float:
    """So that parts which just fit do not exceed their limit in the sixteenth digit."""
    return float(f"{value:.10g}")
