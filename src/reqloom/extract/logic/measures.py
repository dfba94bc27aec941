"""Numbers and units are a closed class, so the parser overrules the encoder on where they are."""

from dataclasses import replace

from reqloom.extract.encoder.scheme import CUES, Arc, Label, Span
from reqloom.text.quantities import find_quantities

GUESSED = 0.5
"""The confidence of an amount that the encoder passed over, given to the name before it."""


def with_whole_amounts(text: str, label: Label) -> Label:
    """A range that was marked as two amounts is one, and a bound that was missed is added."""
    for start, found in find_quantities(text):
        end = start + len(found.words)
        inside = [
            at
            for at, span in enumerate(label.spans)
            if span.where == "sentence" and span.start < end and start < span.end
        ]
        amounts = [at for at in inside if label.spans[at].kind == "Q"]
        if len(amounts) > 1:
            label = _fused(label, amounts)
        elif not inside and found.unit and found.low != found.high:
            label = _added(label, Span("Q", start, end, confidence=GUESSED))
    return label


def _fused(label: Label, parts: list[int]) -> Label:
    spans = [label.spans[at] for at in parts]
    whole = replace(spans[0], start=min(s.start for s in spans), end=max(s.end for s in spans))
    kept = [at for at in range(len(label.spans)) if at not in parts[1:]]
    new = {at: kept.index(parts[0] if at in parts else at) for at in range(len(label.spans))}
    arcs = dict.fromkeys(replace(a, head=new[a.head], tail=new[a.tail]) for a in label.arcs)
    return Label(tuple(whole if at == parts[0] else label.spans[at] for at in kept), tuple(arcs))


def _added(label: Label, amount: Span) -> Label:
    before = [
        at
        for at, span in enumerate(label.spans)
        if span.kind in ("T", "I", "P", *CUES) and span.place < amount.place
    ]
    if not before:
        return label
    nearest = max(before, key=lambda at: label.spans[at].place)
    role = "prop" if label.spans[nearest].kind == "P" else "of"
    return Label((*label.spans, amount), (*label.arcs, Arc(len(label.spans), role, nearest)))
