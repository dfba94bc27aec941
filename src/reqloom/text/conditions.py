"""Reads the words of a condition as an expression tree. What is not plain stays a proposition."""

import re
from typing import Literal

from reqloom.model import Comparison, Condition, InState, Junction, Negation, Proposition
from reqloom.text.quantities import find_quantities, read_comparison

DEEPEST = 12

_OPENING = re.compile(r"(?i)(?:only |but )?(?:if|when|whenever|while|once|as long as|either)\s+")
_DENYING = re.compile(
    r"(?i)(?:unless|without|(?:except|other than)(?: when| if| while| where| on| during)?)\s+"
)
_NEITHER = re.compile(r"(?i)neither\s+")
_NOT = re.compile(
    r"(?i)\b(?:(?:do|does|did) )?(?:not|no longer|never|no)\s+(?!only\b|\w+ than\b)"
    r"|(?<=\bcan)not\b|\b(?:do|does|did)n['’]t\s+|(?<!\bca)(?<!\bwo)n['’]t\b"
)
_FURTHER = (
    r"(?:(?:but )?(?=unless\b|except (?:when|if|while)\b)|but\s+|provided that\s+"
    r"|(?<!\band )(?<!\bor )(?<!except )(?<!only )(?=while\b|whilst\b|as long as\b))"
)
_ALL_BUT = re.compile(
    r"(?i)in (?:all|any|every) (?:\w+ )?(?:mode|state)s?,? (?:except|other than|but|apart from)"
    r"(?: for| in)? (?:the )?"
)
_ONLY_COMPARES = re.compile(
    r"(?i)(?:(?:is|falls|drops|rises) )?(?:not |no |does not )?"
    r"(?:above|below|over|under|beyond|\w+ than|at (?:most|least|or)|up to|exceed(?:s|ing)?)\b"
    r"|[<>≤≥]"
)
_OUTSIDE = re.compile(r"(?i)\b(?:outside(?: of)?|out of)(?: the)?(?: (?:range|band)(?: of)?)? ")
_HAS_VERB = re.compile(r"(?i)(?:is|falls|drops|rises|does|exceeds) ")
_LASTS = re.compile(
    r"(?i)^(?:in|while|during|between|above|below|at)\b|\b(?:is|are|remains?|stays?) (?:\w+ly )?(?:"
    r"(?!(?:\w+(?:ed|en)|sent|lost|made|met|hit|found|read|done)\b)\w+|open|green|red|(?:un|dis)?(?:clos|lock|block|"
    r"(?:en)?abl|connect|engag|occupi|arm|latch|fitt|install|park|inhibit|seal|load|charg|power)ed"
    r")\b"
)
_IN_STATE = re.compile(
    r"(?:(?i:.*\b(?:is|are) )?[Ii]n (?:the )?)"
    r"(?:(?:state |mode )?(?P<named>[A-Z][\w-]*(?: [A-Z][\w-]*)*)|(?P<called>[\w -]+?)(?= [sSmM]))"
    r"(?i: state| mode)?"
)
_COPULA = re.compile(
    r"(?i)(?:^|\s+)(?:is|are|was|were|do|does|(?:has|have) been|becomes?|gets?|goes|stays?|remains?"
    r"|lies|climbs?|sinks?|(?:is|lies) (?:with)?in the range(?: of)?"
    r"|(?:has |have )?(?:falls?|fallen|drops?|dropped|rises?|risen)(?: to)?|==?)$"
)
_COMPARES = re.compile(
    r"(?i)[<>≤≥]|(?:not |never )?(?:exceed|surpass|reach|above|below|over|under|beyond|\w+ than)"
    r"|at (?:most|least|or) |between |(?:go|rise|climb)\w* past|[-\d].* (?:or|and) [a-z]+$"
)


def read_condition(words: str) -> Condition | None:
    words = words.strip()
    return _condition(words, DEEPEST) if words else None


def conjuncts(condition: Condition | None) -> list[Condition]:
    if isinstance(condition, Junction) and condition.operator == "and":
        return [part for operand in condition.operands for part in conjuncts(operand)]
    return [condition] if condition else []


def event_in(condition: Condition | None) -> str:
    """The words of the part that happens at an instant: "the key is pressed", not "it is full"."""
    parts = (part for part in conjuncts(condition) if isinstance(part, Proposition))
    return next((part.words for part in parts if not _LASTS.search(part.words)), "")


def _condition(words: str, depth: int) -> Condition:
    body = _unwrapped(words[found.end() :] if (found := _OPENING.match(words)) else words)
    if not depth or not body:
        return Proposition(words)
    if found := _DENYING.match(body):
        return Negation(words, _condition(body[found.end() :], depth - 1))
    if found := _ALL_BUT.match(body):
        names = re.split(
            r",? (?:and|or) |, ", re.sub(r"(?i) (?:mode|state)s?\b", "", body[found.end() :])
        )
        states = tuple(InState(f"in {name}", name) for name in names)
        return Negation(words, Junction(body[found.end() :], "or", states))
    if found := _NEITHER.match(body):
        others = tuple(_condition(p, depth - 1) for p in _split(body[found.end() :], r"nor\s+"))
        return Negation(words, Junction(body[found.end() :], "or", others))
    if len(parts := _split(body, _FURTHER)) > 1 and all(map(_stands_alone, parts)):
        parts[1:] = (_with_subject(part, parts[0]) for part in parts[1:])
        return Junction(words, "and", tuple(_condition(p, depth - 1) for p in parts))
    operator: Literal["and", "or"]
    for operator in ("or", "and"):
        # "the door and the lid are closed" joins two names, not two conditions.
        if len(parts := _split(body, rf"{operator}\s+")) > 1 and all(map(_stands_alone, parts)):
            for at in range(1, len(parts)):
                parts[at] = _with_subject(parts[at], parts[at - 1])
            parts[:1] = _listed(parts[0])
            return Junction(words, operator, tuple(_condition(p, depth - 1) for p in parts))
    return _atom(words, body, depth)


def _atom(words: str, body: str, depth: int) -> Condition:
    if body.lower().startswith("not ("):
        return Negation(words, _condition(body[4:], depth - 1))
    if (inside := _OUTSIDE.sub("", body, 1)) != body and isinstance(
        within := _atom(inside, inside, depth), Comparison
    ):
        return Negation(words, within)
    before, quantity = read_comparison(body)
    subject = _COPULA.sub("", before)
    compares = subject != before or _COMPARES.match(quantity.words)
    if subject and compares and (quantity.has_number or quantity.placeholder):
        return Comparison(words, re.sub(r"(?i)^the ", "", subject), quantity)
    if len(denials := list(_NOT.finditer(body))) == 1 and len(_split(body, r"(?:and|or)\s+")) == 1:
        affirmed = body[: denials[0].start()] + body[denials[0].end() :]
        return Negation(words, _condition(affirmed, depth - 1))
    if state := _IN_STATE.fullmatch(body):
        return InState(words, state["named"] or state["called"])
    return Proposition(words)


def _listed(words: str) -> list[str]:
    """The first members of "A is on, B is on and C is on"."""
    parts = re.split(r", ", words)
    is_list = "(" not in words and all(re.search(r" (?:is|are|has|have) ", part) for part in parts)
    return parts if is_list else [words]


def _with_subject(part: str, first: str) -> str:
    """In "the level is above 5 m or below 1 m", both compare the level."""
    subject = _COPULA.sub("", read_comparison(_split(first, r"and\s+")[-1])[0])
    if not subject or not _ONLY_COMPARES.match(part):
        return part
    return f"{subject} {part}" if _HAS_VERB.match(part) else f"{subject} is {part}"


def _stands_alone(part: str) -> bool:
    return len(re.findall(r"[<>=≤≥]|[^\s<>=≤≥]+", re.sub(r"(?i)^(?:the|an?) ", "", part))) > 1


def _split(words: str, operator: str) -> list[str]:
    """At each `operator` that is neither in brackets nor in a quantity: "between 2 and 6 °C"."""
    amounts = [range(start, start + len(q.words)) for start, q in find_quantities(words)]
    parts, start = [], 0
    for joint in re.finditer(rf"(?i),?\s+{operator}", words):
        at = joint.start()
        bracketed = words.count("(", 0, at) != words.count(")", 0, at)
        is_comparator = words.endswith(("reaches", "equals", "meets"), 0, at)
        if not (bracketed or is_comparator or any(at in amount for amount in amounts)):
            parts.append(words[start:at])
            start = joint.end()
    return [*parts, words[start:]]


def _unwrapped(words: str) -> str:
    """Without a pair of brackets round the whole."""
    inner = words[1:-1]
    closes_early = any(
        inner.count(")", 0, n + 1) > inner.count("(", 0, n) for n in range(len(inner))
    )
    return inner.strip() if words[:1] + words[-1:] == "()" and not closes_early else words
