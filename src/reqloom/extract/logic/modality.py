"""Whether a frame is required, forbidden, permitted, not required, or only described."""

import re

from reqloom.extract.encoder.scheme import CUES, Span
from reqloom.extract.logic.marked import Marked
from reqloom.model.frames import Modality

_MODAL = re.compile(
    r"(?i)\b(?:(?P<required>shall|must|should|will|required to|(?:is|are|has|have|needs?) to)"
    r"|may|can|cannot|could|might|need(?= not))\b"
)
_PERMITS = re.compile(r"(?i)\b(?:able|possible|allow\w*|permit\w*|enable\w*|optionally)\b")
_WAIVES = re.compile(
    r"(?i)\b(?:needs? not|needn['’]t|(?:not|n['’]t) (?:be )?(?:required|obliged|necessary|have to"
    r"|need)|no (?:need|requirement))\b"
)
_DENIES = re.compile(
    r"(?i)\b(?:not(?! only| (?:more|less|later|fewer) than)|never|cannot|neither|nor|no longer"
    r"|at no time|(?:under|in) no \w+|(?:prevent|prohibit|forbid|inhibit|refus|refrain|avoid)\w*)\b"
    r"|n['’]t\b|^no\b(?! (?:more|less|later|fewer) than)"
)
_EXAMPLE = re.compile(r"(?i)\b(?:for (?:example|instance)|e\.g\.)")
_SHARES_DENIAL = re.compile(r"(?i)\bn?or\s*$")


def modality_of(marked: Marked, span: Span) -> Modality:
    """Of the frame whose cue, or whose last role, is `span`."""
    before = _before(marked, span)
    modals = list(_MODAL.finditer(before))
    # "Shall not open, and shall close": a second modal starts afresh.
    clause = before[modals[-1].start() :] if len(modals) > 1 else before
    if _WAIVES.search(clause):
        return Modality.NOT_REQUIRED
    if "not" in span.marks or (span.kind in CUES and _is_denied(marked, span, clause)):
        return Modality.FORBIDDEN
    if _EXAMPLE.search(before):
        return Modality.EXAMPLE
    if _PERMITS.search(clause) or (modals and not modals[-1]["required"]):
        return Modality.PERMITTED
    return Modality.REQUIRED if modals else Modality.DESCRIBED


def _before(marked: Marked, span: Span) -> str:
    """The words of its own clause, and of the lead-in, that come before it."""
    holder = marked.holder(span)
    text = marked.text(span)[: span.start]
    for other in marked.spans:
        if other.where == span.where and other.kind in ("C", "T", "I", "P") and other != holder:
            text = (
                text[: other.start] + " " * len(text[other.start : other.end]) + text[other.end :]
            )
    if holder:
        return text[holder.start :]
    lead = marked.sentence.lead
    return f"{lead.text} {text}" if lead and span.where == "sentence" else text


def _is_denied(marked: Marked, cue: Span, clause: str) -> bool:
    """In "shall not draw more than 2 A", the "not" belongs to the bound."""
    if marked.heads(cue, "of"):
        return False
    earlier = [
        other
        for other in marked.spans
        if other.kind in CUES
        and other.where == cue.where
        and other.end <= cue.start
        and marked.holder(other) == marked.holder(cue)
    ]
    own = clause[-(cue.start - earlier[-1].end) or None :] if earlier else clause
    if earlier and own != clause and _SHARES_DENIAL.search(own):
        return modality_of(marked, earlier[-1]) is Modality.FORBIDDEN
    return bool(_DENIES.search(own))
