"""Amounts and counts as numbers. Each keeps the words that it came from."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Quantity:
    """The range that some words allow. A placeholder such as "TBD ms" has no number."""

    words: str
    low: float | None = None
    high: float | None = None
    """Both are in `unit`, and are equal for an exact amount. "5 ± 1" is from 4 to 6."""
    unit: str = ""
    """As written."""
    tolerance: float | None = None
    """How far the amount may lie from the middle of the range, where the words say so."""
    excludes_low: bool = False
    excludes_high: bool = False
    placeholder: bool = False
    """The words say that the amount is still to be settled."""

    @property
    def has_number(self) -> bool:
        return self.low is not None or self.high is not None

    def formula(self, variable: str) -> str:
        """As "2 °C ≤ t ≤ 6 °C", or the words themselves where they give no number."""
        low, high = self._amount(self.low), self._amount(self.high)
        if not self.has_number:
            return f"{variable} = {self.words}"
        if self.low is not None and self.high is not None and self.tolerance is not None:
            middle = self._amount((self.low + self.high) / 2)
            return f"{variable} = {middle} ± {self._amount(self.tolerance)}"
        if self.low == self.high:
            return f"{variable} = {low}"
        below = f"{variable} {'<' if self.excludes_high else '≤'} {high}"
        if self.low is None:
            return below
        if self.high is None:
            return f"{variable} {'>' if self.excludes_low else '≥'} {low}"
        return f"{low} {'<' if self.excludes_low else '≤'} {below}"

    def _amount(self, number: float | None) -> str:
        return "" if number is None else f"{number:.12g} {self.unit}".rstrip()

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True, slots=True)
class Multiplicity:
    """How many there are at one end of a relation. `low` is None if the words give no count."""

    words: str
    low: int | None = None
    high: int | None = None

    def __str__(self) -> str:
        return self.words
