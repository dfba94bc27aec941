"""What an amount adds to a sum."""

from reqloom.model.budget import Share
from reqloom.model.claims import Amount
from reqloom.text.content import Words, bag
from reqloom.text.units import convert

GUESSED = 0.5
"""The confidence in a sum of which no words say that it is one."""


def share(name: str, count: int, amount: Amount, unit: str) -> Share:
    quantity = amount.quantity
    low, high = (
        convert(end or 0, quantity.unit, unit) or 0.0 for end in (quantity.low, quantity.high)
    )
    return Share(name, count, low if quantity.high is None else high, low, amount)


def words_of(amount: Amount) -> Words:
    return bag(amount.subject, amount.measure, amount.manner)


def is_in(amount: Amount, unit: str) -> bool:
    return bool(amount.quantity.unit) and convert(1, amount.quantity.unit, unit) is not None
