"""What must never be true of the state machines, from the closed class of words that says so."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from reqloom.assemble.claims.statements import Statement
from reqloom.assemble.claims.states import Named, States
from reqloom.model.claims import Exclusion, Precedence
from reqloom.model.frames import Change
from reqloom.text.conditions import read_condition

_NOT = r"\b(?:not|never|no|cannot|neither|impossible|forbidden|prohibited|prevent\w*)\b"
_ENTERS = r"\b(?:enter|reach|go|get|mov|switch|chang|transition|pass|proceed|becom|arriv|return)"
_WHILE = (
    r"\b(?:while|whilst|when(?:ever)?|if|during|as long as|with|and|at the same time as"
    r"|simultaneously with)\b"
)
_BE = r"(?:be|being|is|are|remain|stay|operate|run) (?:both )?(?:in )?"
_A, _B = r"(?:the |its |an? )?\W?A\W?", r"(?:the |its |an? )?\W?B\W?"
"""A sentence's shape is its words in lower case, with A and B for the two states that it names."""
_ANY = r"[^AB]*"
_DONE = rf"(?:{_BE}|{_ENTERS}\w* (?:(?:in)?to |in )?)"
"""The state is held or entered, which "shall not fire in A" does not say."""

_PRECEDENCES = (
    rf"{_NOT}{_ANY}A{_ANY}\b(?:without|unless|until|before|except|other than){_ANY}B",
    rf"\bonly\b{_ANY}A{_ANY}\b(?:after|via|through|from|by way of|once){_ANY}B",
    rf"A{_ANY}\bonly (?:after|via|through|from|by|once|if|when){_ANY}B",
    rf"A{_ANY}\bpreceded by{_ANY}B",
    rf"^\W*(?:before|prior to){_ANY}A{_ANY}\b(?:shall|must){_ANY}(?:through|been|complet){_ANY}B",
)
_PRECEDES = (
    rf"(?:\bthrough|\balways\b{_ANY}) {_A}{_ANY}\b(?:before|prior to|on (?:its|the) way){_ANY}B"
)
_EXCLUSIONS = (
    rf"{_NOT}{_ANY}{_DONE}{_A}{_ANY}(?P<joint>{_WHILE}|\bunless\b){_ANY}B",
    rf"\bonly\b{_ANY}{_DONE}{_A}{_ANY}(?P<joint>{_WHILE}){_ANY}B",
    rf"{_DONE}{_A}{_ANY}\b(?P<joint>only (?:while|when|if|as long as|during)){_ANY}B",
    rf"A{_ANY}B{_ANY}(?P<joint>mutually exclusive|{_NOT}{_ANY}(?:same time|simultaneous|together))",
)
_LED = (
    rf"^\W*(?:{_WHILE}|in\b){_ANY}A{_ANY}\b(?:shall|must)(?P<denial> not| never)? (?:always )?"
    rf"{_DONE}{_B}"
)
LONGEST_TAIL = 4
"""Words after the last state. More than "state at least once" would qualify it."""
_TOGETHER = re.compile(r"(?i)\bboth\b|same time|simultaneous|together|at once|concurrent")
_PROVISO = re.compile(r"(?i)\b(?:(?P<unless>unless|only (?:if|when|while))|while|when|if) .*\w")


def invariants(statement: Statement, states: States) -> Iterator[Exclusion | Precedence]:
    text = statement.reading.text
    if statement.is_commentary or not re.search(rf"(?i){_NOT}|only|shall|must|exclusive", text):
        return
    groups = _grouped(text, states.named_in(text))
    evidence = replace(statement.reading.evidence, confidence=1.0)
    found: Exclusion | Precedence | None = None
    if len(groups) == 1:
        found = _of_one(text, groups[0], Exclusion(evidence=evidence, groups=()))
    elif len(groups) == 2:
        first, second = groups
        parts = text[: first.start], text[first.end : second.start], text[second.end :]
        shape = "{}A{}B{}".format(*map(str.lower, parts))
        if {*first.machines} == {*second.machines}:
            found = _precedence(statement, shape, first, second)
        elif {*first.machines}.isdisjoint(second.machines):
            found = _exclusion(shape, first, second, Exclusion(evidence=evidence, groups=()))
    if found:
        yield found


def _grouped(text: str, named: list[Named]) -> list[Named]:
    """ "Open or Ajar" is one group."""
    starts = [0] + [
        at
        for at, (last, each) in enumerate(pairwise(named), 1)
        if last.machines != each.machines
        or not re.fullmatch(
            r"(?: state| mode)?,?(?: n?or)? (?:in )?(?:the )?", text[last.end : each.start]
        )
    ]
    numbered = groupby(enumerate(named), lambda each: sum(start <= each[0] for start in starts))
    runs = ([each for _, each in run] for _, run in numbered)
    return [replace(r[0], end=r[-1].end, states=sum((n.states for n in r), ())) for r in runs]


def _of_one(text: str, named: Named, blank: Exclusion) -> Exclusion | None:
    """Two things in the same state, or a state that is not entered in some case."""
    before = text[: named.start].lower()
    is_denied = re.search(_NOT, before)
    if len({*named.machines}) > 1:
        groups = tuple((id,) for id in named.states)
        return replace(blank, groups=groups) if is_denied and _TOGETHER.search(text) else None
    proviso = _PROVISO.search(text, named.end)
    if not (proviso and re.search(rf"{_ENTERS}\w* (?:(?:in)?to )?(?:the )?$", before)):
        return None
    is_only = proviso[0].lower().startswith("only")
    if bool(is_denied) == is_only or len(re.findall(r"(?i)\b(?:if|when|while)\b", text)) > 1:
        return None
    words = re.sub(r"(?i)^only \w+", "unless", proviso[0])
    return replace(blank, groups=(named.states,), on_entry=True, condition=read_condition(words))


def _precedence(statement: Statement, shape: str, first: Named, second: Named) -> Precedence | None:
    is_move = any(isinstance(d, Change) and d.sources and d.holds for d in statement.deeds)
    if len(shape.rpartition("B")[2].split()) > LONGEST_TAIL:
        return None
    if re.search(_PRECEDES, shape):
        first, second = second, first
    elif not any(re.search(pattern, shape) for pattern in _PRECEDENCES):
        return None
    elif re.search(r"\b(?:from|in|leave|exit) (?:the )?A", shape) and not re.search(
        r"be in", shape
    ):
        return None  # it is about leaving the first
    elif is_move and re.search(r"^\W*(?:when|if|upon|on)\b", shape):
        return None
    return Precedence(
        evidence=replace(statement.reading.evidence, confidence=1.0),
        state=first.states[0],
        through=second.states,
        each_time=bool(re.search(r"\b(?:each|every|always|again)\b", shape)),
        directly=bool(
            re.search(r"(?:only|except|other than)\b.* ?from|(?:direct|immediate)ly", shape)
        )
        and "without" not in shape,
    )


def _exclusion(shape: str, first: Named, second: Named, blank: Exclusion) -> Exclusion | None:
    if led := re.search(_LED, shape):
        first, second = second, first
        own, other = shape[shape.rindex("A") :], shape[: shape.index("A")]
        if not led["denial"]:
            # "While A, it shall be in B" forbids A without B. "When A, it shall go to B" is a move.
            is_held = not re.search(_ENTERS, own[: own.index("B")]) and not re.search(_NOT, other)
            return replace(blank, groups=(second.states,), exempt=first.states) if is_held else None
        is_needed = bool(re.search(_NOT, other))
    else:
        said = next(filter(None, (re.search(pattern, shape) for pattern in _EXCLUSIONS)), None)
        if said is None or re.search(r"^\W*(?:when|if|upon|on)\b", shape):
            return None
        own, other = shape[: shape.index("A")], shape[said.end("joint") : shape.index("B")]
        is_only = said["joint"] == "unless" or bool(re.search(r"\bonly\b", shape))
        is_needed = is_only != bool(re.search(_NOT, other))
    if re.search(
        rf"{_NOT}|\b(?:and|or|unless|except)\b", shape[shape.rindex("B") :]
    ) and not _TOGETHER.search(shape):
        return None  # there is more to the case than a state
    on_entry = bool(re.search(_ENTERS, own))
    if is_needed:
        return replace(blank, groups=(first.states,), exempt=second.states, on_entry=on_entry)
    return replace(blank, groups=(first.states, second.states), on_entry=on_entry)
