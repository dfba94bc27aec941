"""A condition's words as an expression, and how its opening word bears on the frame."""

import re
from dataclasses import replace

from reqloom.extract.encoder.scheme import Span
from reqloom.extract.logic.marked import Marked
from reqloom.model import Proposition
from reqloom.model.frames import Circumstance, Timing
from reqloom.text.conditions import read_condition

_OPENING = re.compile(
    r"(?i)(?:(?:only|but|immediately|and|or|then) )*(?:"
    r"(?P<otherwise>otherwise$|else$|if not$|failing that|in (?:all |any )?other cases?)"
    r"|(?P<trigger>when(?:ever)?|(?:up)?on(?: (?:the )?(?:receipt|reception) of)?|once|after"
    r"|as soon as|following|(?:each|every) time|in response to|by)"
    r"|(?P<guard>(?:otherwise,? |else )?if(?: and only if)?|provid(?:ed|ing)(?: that)?|should|where"
    r"|on condition that|given(?: that)?|in (?:the )?(?:case|event)(?: of| that| where)?)"
    r"|(?P<during>while|whilst|during|(?:as|so) long as|(?=in\b))|(?P<until>until|till)"
    r"|(?P<before>before|prior to)|(?P<each>for (?:each|every|all)))\b\s*"
)
_ON_CONDITION = re.compile(r"(?i)on (?:the )?condition that ")
_LIFTS = re.compile(
    r"(?i)(?:unless(?: and until)?|(?P<event>until|till|before|prior to)|without"
    r"|(?:except|other than|save)(?: (?:for|if|when|while|where|on|upon|after|by"
    r"|in (?:the )?(?:case|event)(?: of| that)?))?)\s+"
)
_ARTICLE = re.compile(r"(?i)^(?:the|an?) ")
_DELAY = re.compile(r"(?i)after (?:an? |another |a further )?\S*\d")


def circumstance_of(marked: Marked, span: Span) -> Circumstance:
    words = _ON_CONDITION.sub("if ", marked.words(span))
    opening = _OPENING.match(words)
    timing = Timing(opening.lastgroup or "") if opening else Timing.GUARD
    evidence = marked.evidence(span)
    # "Until" and "before" say that it is not yet so, and "after 5 s" is not "5 s".
    if timing in (Timing.UNTIL, Timing.BEFORE, Timing.EACH) or _DELAY.match(words):
        return Circumstance(timing, Proposition(words), evidence)
    body = _ARTICLE.sub("", words[opening.end() :] if opening else words) or words
    return Circumstance(timing, read_condition(body) or Proposition(words), evidence)


def lifting(ban: Circumstance) -> Circumstance | None:
    """What lifts a ban that holds "unless", "until" or "without" something."""
    opening = _LIFTS.match(ban.condition.words)
    body = _ARTICLE.sub("", ban.condition.words[opening.end() :]) if opening else ""
    if not opening or not (condition := read_condition(body)):
        return None
    return replace(ban, timing=Timing.GUARD, condition=condition)
