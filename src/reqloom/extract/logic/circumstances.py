"""A condition's words as an expression, and how its opening word bears on the frame."""

import re

from reqloom.extract.encoder.scheme import Span
from reqloom.extract.logic.marked import Marked
from reqloom.model import Proposition
from reqloom.model.frames import Circumstance, Timing
from reqloom.text.conditions import read_condition

_OPENING = re.compile(
    r"(?i)(?:(?:only|but|immediately|and) )?(?:"
    r"(?P<trigger>when(?:ever)?|upon|on|once|after|as soon as|following|each time|in response to)"
    r"|(?P<guard>if|provided(?: that)?|should|where"
    r"|in (?:the )?(?:case|event)(?: of| that| where)?)"
    r"|(?P<during>while|whilst|during|as long as)|(?P<until>until|till)|(?P<before>before|prior to)"
    r"|(?P<each>for (?:each|every|all))|(?P<otherwise>otherwise|else|if not$))\b\s*"
)


def circumstance_of(marked: Marked, span: Span) -> Circumstance:
    words = marked.words(span)
    opening = _OPENING.match(words)
    timing = Timing(opening.lastgroup or "") if opening else Timing.GUARD
    if not opening and words.lower().startswith("in "):
        timing = Timing.DURING
    # "Until" and "before" say that it is not yet so, and may not be lost.
    kept = timing in (Timing.UNTIL, Timing.BEFORE, Timing.EACH)
    body = words if kept or not opening else words[opening.end() :] or words
    condition = None if kept else read_condition(re.sub(r"(?i)^(?:the|an?) ", "", body))
    return Circumstance(timing, condition or Proposition(body), marked.evidence(span))
