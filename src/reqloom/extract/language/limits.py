"""The quantities of a passage, each with its place."""

from collections.abc import Iterator

from reqloom.model import Limit, Phrase
from reqloom.text.quantities import find_quantities


def find_limits(text: str) -> Iterator[Limit]:
    for start, found in find_quantities(text):
        phrase = Phrase(found.words, start, start + len(found.words))
        yield Limit(phrase, found.unit, found.low, found.high)
