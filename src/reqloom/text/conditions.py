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
_FURTHER = r"(?:(?:but )?(?=unless\b|except (?:when|if|while)\b)|but\s+|provided that\s+)"
_ONLY_COMPARES = re.compile(
    r"(?i)(?:(?:is|falls|drops|rises) )?(?:above|below|over|under|\w+ than)\b"
)
_IN_STATE = re.compile(
    r"(?:(?i:.*\b(?:is|are) )?[Ii]n (?:the )?)"
    r"(?:(?:state |mode )?(?P<named>[A-Z][\w-]*(?: [A-Z][\w-]*)*)|(?P<called>[\w -]+?)(?= [sSmM]))"
    r"(?i: state| mode)?"
)
_COPULA = re.compile(
    r"(?i)(?:^|\s+)(?:is|are|was|were|do|does|(?:has|have) been|becomes?|gets?|goes|stays?|remains?"
    r"|(?:has |have )?(?:falls?|fallen|drops?|dropped|rises?|risen)(?: to)?|==?)$"
)
_COMPARES = re.compile(
    r"(?i)[<>≤≥]|(?:not |never )?(?:exceed|reach|above|below|over|under|\w+ than)"
)


def read_condition(words: str) -> Condition | None:
    words = words.strip()
    return _condition(words, DEEPEST) if words else None


def _condition(words: str, depth: int) -> Condition:
    body = _unwrapped(words[found.end() :] if (found := _OPENING.match(words)) else words)
    if not depth or not body:
        return Proposition(words)
    if found := _DENYING.match(body):
        return Negation(words, _condition(body[found.end() :], depth - 1))
    if found := _NEITHER.match(body):
        others = tuple(_condition(p, depth - 1) for p in _split(body[found.end() :], r"nor\s+"))
        return Negation(words, Junction(body[found.end() :], "or", others))
    if len(parts := _split(body, _FURTHER)) > 1 and all(map(_stands_alone, parts)):
        return Junction(words, "and", tuple(_condition(p, depth - 1) for p in parts))
    operator: Literal["and", "or"]
    for operator in ("or", "and"):
        # "the door and the lid are closed" joins two names, not two conditions.
        if len(parts := _split(body, rf"{operator}\s+")) > 1 and all(map(_stands_alone, parts)):
            parts = [*_listed(parts[0]), *(_with_subject(part, parts[0]) for part in parts[1:])]
            return Junction(words, operator, tuple(_condition(p, depth - 1) for p in parts))
    return _atom(words, body, depth)


def _atom(words: str, body: str, depth: int) -> Condition:
    if body.lower().startswith("not ("):
        return Negation(words, _condition(body[4:], depth - 1))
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
    subject = _COPULA.sub("", read_comparison(first)[0])
    if not subject or not _ONLY_COMPARES.match(part):
        return part
    return f"{subject} {part}" if _COPULA.search(part.split()[0]) else f"{subject} is {part}"


def _stands_alone(part: str) -> bool:
    return len(re.findall(r"[<>=≤≥]|[^\s<>=≤≥]+", re.sub(r"(?i)^(?:the|an?) ", "", part))) > 1


def _split(words: str, operator: str) -> list[str]:
    """At each `operator` that is neither in brackets nor in a quantity: "between 2 and 6 °C"."""
    amounts = [range(start, start + len(q.words)) for start, q in find_quantities(words)]
    parts, start = [], 0
    for joint in re.finditer(rf"(?i),?\s+{operator}", words):
        at = joint.start()
        bracketed = words.count("(", 0, at) != words.count(")", 0, at)
        if not bracketed and not any(at in amount for amount in amounts):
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
