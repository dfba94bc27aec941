"""A quantity's span with the words around it that bound it, as a range or a count."""

import re

from reqloom.extract.encoder.scheme import Span
from reqloom.extract.logic.marked import Marked
from reqloom.model import Multiplicity, Quantity
from reqloom.text.quantities import read_amount, read_multiplicity

_MANY = re.compile(r"(?i)several|many|multiple|various|numerous|any number|a number|some")


def quantity_of(marked: Marked, span: Span) -> Quantity:
    text, holder = marked.text(span), marked.holder(span)
    ends = (
        other.end
        for other in marked.spans
        if other.where == span.where and other.kind in ("Q", "C") and other.end <= span.start
    )
    start = max((*ends, holder.start if holder else 0))
    return read_amount(text[start : span.start], marked.words(span), text[span.end :])


def count_of(marked: Marked, counted: Span) -> Multiplicity | None:
    """In UML's notation."""
    span = next(iter(marked.tails(counted, "count")), None)
    if span is None:
        return None
    count = read_multiplicity(quantity_of(marked, span).words)
    if count is None or count.low is None:
        return read_multiplicity("*") if _MANY.search(marked.words(span)) else count
    high = "*" if count.high is None else count.high
    return read_multiplicity(f"{count.low}" if count.low == high else f"{count.low}..{high}")
