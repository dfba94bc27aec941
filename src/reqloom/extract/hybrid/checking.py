"""What a language model's label must pass to replace the encoder's."""

import re
from dataclasses import replace

from reqloom.extract.encoder.scheme import Label, Passage, Span
from reqloom.extract.hybrid.doubts import Doubt
from reqloom.extract.notation import NotationError, parse

CONFIDENCE = 0.85
"""Of each span and arc. A model tells us none, and this one is not calibrated."""
CERTAIN = 0.9

_JOINT = re.compile(r"\w[-‐‑]\w|\d[.,]\d")


def checked(line: str, doubt: Doubt) -> Label | None:
    try:
        label = parse(line, doubt.passage)
    except NotationError:
        return None
    is_cut = any(_cuts_a_word(span, doubt.passage) for span in label.spans)
    if label.broken or is_cut or _loses_the_certain(label, doubt):
        return None
    return Label(
        tuple(replace(span, confidence=CONFIDENCE) for span in label.spans),
        tuple(replace(arc, confidence=CONFIDENCE) for arc in label.arcs),
    )


def _cuts_a_word(span: Span, passage: Passage) -> bool:
    """As "volatile memory" does in "non-volatile memory", and "5 s" in "0.5 s"."""
    text = passage.text(span.where)
    edges = (text[max(span.start - 2, 0) : span.start + 1], text[span.end - 1 : span.end + 2])
    return any(map(_JOINT.fullmatch, edges))


def _loses_the_certain(label: Label, doubt: Doubt) -> bool:
    """A label that misses most of the names that the encoder is certain of is the worse one."""
    at = doubt.sentence.own.start
    own = [span for span in label.spans if span.where == "sentence" and span.kind != "C"]
    certain = [n.evidence for n in doubt.reading.names if n.evidence.confidence >= CERTAIN]
    kept = sum(any(at + s.start < e.end and e.start < at + s.end for s in own) for e in certain)
    return 2 * kept < len(certain)
