"""Its preposition tells a state's role exactly, whatever the encoder took it for."""

import re
from dataclasses import replace
from itertools import pairwise

from reqloom.extract.encoder.scheme import Span
from reqloom.extract.logic.grammar import ARTICLES, EXCEPT, IN_LIST, of_kinds
from reqloom.extract.logic.marked import EXACT, Marked

_STATES = r"(?:any|all|every|each|whatever)(?: [\w-]+){0,2}? (?:state|mode|phase)s?"
_GOVERNS = re.compile(
    rf"(?i)(?:(?P<except>{_STATES},? \(?{EXCEPT}(?: (?:when |while )?in)?"
    rf"|(?:except|unless)(?: when| while)?(?: it is| already)? (?:in|from))"
    rf"|(?P<from>\bfrom|\bout of)|(?P<to>\b(?:in)?to|-+>|=>|→)) ?(?<!\w){ARTICLES}$"
)
_FROM_ANY = re.compile(
    rf"(?i)\b(?:in|from|during|of) {_STATES}|\b(?:whatever|regardless of) \w+ state"
)
_ARROW = re.compile(r"\s*(?:-+>|=>|→)\s*")


def mend_roles(marked: Marked) -> None:
    states = _roles(marked, [s for s in of_kinds(marked.spans, "S") if s.where == "sentence"])
    _mark_missed_change(marked, states)
    for state, role in states.items():
        _mend_state(marked, state, role)
    for change in marked.main_cues("go"):
        is_open = marked.tails(change, "except") or _FROM_ANY.search(marked.text(change))
        if is_open and not marked.tails(change, "from"):
            marked.put(replace(change, marks=(*change.marks, "any")), change)


def _roles(marked: Marked, names: list[Span]) -> dict[Span, str]:
    """The members of a list share the preposition of the first."""
    roles: dict[Span, str] = {}
    for earlier, name in pairwise((None, *names)):
        assert name is not None
        if found := _GOVERNS.search(marked.text(name), max(name.start - 80, 0), name.start):
            roles[name] = found.lastgroup or ""
        elif _ARROW.match(marked.text(name), name.end):
            roles[name] = "from"
        elif earlier and earlier in roles and IN_LIST.fullmatch(marked.between(earlier, name)):
            roles[name] = roles[earlier]
    return roles


def _mark_missed_change(marked: Marked, states: dict[Span, str]) -> None:
    """ "From Idle to Run" is a change, whatever its verb."""
    ends = {role: state for state, role in states.items() if not marked.holder(state)}
    if {"from", "to"} <= ends.keys() and not of_kinds(marked.spans, "go"):
        first, second = sorted((ends["from"], ends["to"]), key=lambda span: span.start)
        marked.put(Span("go", first.end, second.start, confidence=EXACT * first.confidence))


def _mend_state(marked: Marked, state: Span, role: str) -> None:
    """Of two changes that share it, the preposition speaks for the nearer."""
    changes = of_kinds(marked.heads(state, "from", "to", "except"), "go")
    if not changes and (role == "except" or not marked.holder(state)):
        changes = marked.main_cues("go")
    for change in [cue for cue in changes if cue.place < state.place][-1:] or changes[:1]:
        for wrong in {"from", "to", "except"} - {role}:
            if state in marked.tails(change, wrong):
                marked.part(change, wrong, state)
        marked.join(change, role, state)
