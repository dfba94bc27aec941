"""A quantity's span with the words around it that bound it, as a range or a count."""

import re

from reqloom.extract.encoder.scheme import Span
from reqloom.extract.logic.marked import Marked
from reqloom.extract.logic.modality import modality_of
from reqloom.model import Multiplicity, Quantity
from reqloom.model.frames import Modality
from reqloom.text.quantities import read_amount, read_multiplicity

_DENIAL = re.compile(r"(?i)\b(?:not|never|cannot|no|neither|nor)\b|n['’]t\b")
_COMPARATOR = re.compile(
    r"(?i) (?:(?:\w+er|(?:more|less)(?: \w+)?|worse) than|to exceed|exceeding)"
    r"| (?:exceed|surpass|\w+ (?:\w+ than|above|below|over|under|beyond|beneath|past)) $"
)
_MANY = re.compile(r"(?i)several|many|multiple|various|numerous|any number|a number|some")


def quantity_of(marked: Marked, span: Span) -> Quantity:
    text, holder = marked.text(span), marked.holder(span)
    ends = (
        other.end
        for other in marked.spans
        if other.where == span.where and other.kind in ("Q", "C") and other.end <= span.start
    )
    start = max((*ends, holder.start if holder else 0))
    words = marked.words(span), text[span.end :]
    if marked.heads(span, "count") or modality_of(marked, span) is Modality.FORBIDDEN:
        own = text[start : span.start]
        is_told = marked.heads(span, "count") or _DENIAL.search(own)
        lead = marked.sentence.lead
        denial = "not exceed " if lead and "exceed" in lead.text else f"not {own}"
        return read_amount(own if is_told else denial, *words)
    # A denial in another clause is not its own, unless it is part of its comparator.
    denials = _DENIAL.finditer(text, start, span.start)
    foreign = [d.end() for d in denials if not _COMPARATOR.match(text[: span.start], d.end())]
    return read_amount(text[max([start, *foreign]) : span.start], *words)


def is_capped(marked: Marked, span: Span) -> bool:
    """Of an amount, or of a cue that has one: a comparator there takes up the clause's denial."""
    bounded = [span, *marked.tails(span, "obj", "item", "to")]
    amounts = [
        q for each in bounded for q in (*marked.heads(each, "of"), *marked.tails(each, "count"))
    ]
    own = [q for q in amounts if marked.holder(q) == marked.holder(span)]
    ranges = (quantity_of(marked, q) for q in ([span] if span.kind == "Q" else own))
    return any((q.low is None) != (q.high is None) or q.placeholder for q in ranges)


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
