"""Its preposition tells a name's role exactly, whatever the encoder took it for."""

import re
from dataclasses import replace
from itertools import pairwise

from reqloom.extract.encoder.scheme import Span
from reqloom.extract.logic.grammar import ARTICLES, EXCEPT, IN_LIST, of_kinds
from reqloom.extract.logic.marked import EXACT, Marked

_STATES = r"(?:any|all|every|each|whatever)(?: [\w-]+){0,2}? (?:state|mode|phase)s?"
_BUT = rf"{_STATES},? \(?{EXCEPT}(?: (?:when |while )?in)?"
_GOVERNS = re.compile(
    rf"(?i)(?:(?P<except>{_BUT}|(?:except|unless)(?: when| while)?(?: it is| already)? (?:in|from))"
    rf"|(?P<from>\bfrom|\bout of)|(?P<to>\b(?:in)?to|-+>|=>|→)|(?P<in>\b(?:in|while|during)))"
    rf" ?(?<!\w){ARTICLES}$"
)
_EXCEPTED = re.compile(rf"(?i){_BUT} {ARTICLES}")
_CHOICE = re.compile(r"(?i)\b(?:mode|state|status) to\b[^.;]*? either ([\w-]+) or ([\w-]+)")
_IN_MODE = re.compile(
    r"(?i)\bin(?:to)? (?:the |an? )?(?!(?:the|an?|any|all|each|every|either|this|that|its"
    r"|same|other|another|which|one|some)\b)(?P<name>[\w-]+) mode\b"
)
_IS_MODE = re.compile(r"(?i)\W{1,2}(?:mode|state)\b")
_EXCEPTS = re.compile(rf"(?i)\b(?:{EXCEPT}|unless|not|outside|bar|save|other)\b")
_NAME = re.compile(r"[A-Z][\w-]*(?: [A-Z0-9][\w-]*)*|[\w-]+")
_FROM_ANY = re.compile(
    rf"(?i)\b(?:in|from|during|of) {_STATES}|\b(?:whatever|regardless of) \w+ st"
)
_UNIVERSAL = re.compile(
    r"(?i)\b(?:any\w*|all|every\w*|each|wh\w+ever|regardless|irrespective|always|matter|except)\b"
)
_LEAVES = re.compile(r"(?i)le(?:av|ft)|exit|quit")
_ARROW = re.compile(r"\s*(?:-+>|=>|→)\s*")
_OPPOSITE = {"from": "to", "to": "from"}


def mend_roles(marked: Marked) -> None:
    _mark_missed_exceptions(marked)
    _mark_missed_choices(marked)
    for mode in _IN_MODE.finditer(marked.sentence.own.text):
        state = Span("S", *mode.span("name"), confidence=EXACT)
        if not any(span.kind != "C" and span.clashes(state) for span in marked.spans):
            marked.put(state)
    states = _roles(marked, [s for s in of_kinds(marked.spans, "S") if s.where == "sentence"])
    _mark_missed_change(marked, states)
    for state, role in states.items():
        if role != "in":
            _mend_state(marked, state, role)
    for change in of_kinds(marked.spans, "go"):
        _mend_exceptions(marked, change, states)
        _mend_direction(marked, change, states)
        _mend_any(marked, change)
    for transfer in of_kinds(marked.spans, "send"):
        _mend_ends(marked, transfer)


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


def _mark_missed_exceptions(marked: Marked) -> None:
    """Whatever follows "any state except" is a state."""
    text = marked.sentence.own.text
    joint = _EXCEPTED.search(text)
    while joint and (name := _NAME.match(text, joint.end())):
        state = Span("S", *name.span(), confidence=EXACT)
        there = [span for span in marked.spans if span.kind != "C" and span.clashes(state)]
        if not of_kinds(there, "S"):
            marked.put(state)
        joint = IN_LIST.match(text, name.end())
        if joint and not re.match(r"[A-Z]", text[joint.end() :]):
            return


def _mark_missed_choices(marked: Marked) -> None:
    """A mode that is set to "either Long or Short" has those states."""
    for change in marked.main_cues("go"):
        if choice := _CHOICE.search(marked.text(change), change.end):
            for group in (1, 2):
                state = Span("S", *choice.span(group), change.where, confidence=EXACT)
                there = (s for s in marked.spans if s.kind != "C" and s.clashes(state))
                known = next(iter(of_kinds(there, "S")), state)
                vague = (s for s in marked.spans if choice.start() < s.start < choice.start(1))
                marked.put(known, known, *of_kinds(vague, "S"))  # "the given mode, either …"
                marked.join(change, "to", known)


def _mark_missed_change(marked: Marked, states: dict[Span, str]) -> None:
    """ "From Idle to Run" and "… to Run mode" are changes, whatever their verb."""
    ends = {role: state for state, role in states.items() if not marked.holder(state)}
    if "to" not in ends or of_kinds(marked.spans, "go"):
        return
    if "from" in ends:
        first, second = sorted((ends["from"], ends["to"]), key=lambda span: span.start)
        marked.put(Span("go", first.end, second.start, confidence=EXACT * first.confidence))
    elif _IS_MODE.match(marked.text(ends["to"]), ends["to"].end):
        for cue in marked.main_cues("do"):
            if re.fullmatch(rf"(?i) (?:in)?to {ARTICLES}", marked.between(cue, ends["to"])):
                marked.put(replace(cue, kind="go"), cue)


def _mend_state(marked: Marked, state: Span, role: str) -> None:
    """Of two changes that share it, the preposition speaks for the nearer."""
    changes = of_kinds(marked.heads(state, "from", "to", "except"), "go")
    if not changes and (role == "except" or not marked.holder(state)):
        changes = marked.main_cues("go")
    for change in [cue for cue in changes if cue.place < state.place][-1:] or changes[:1]:
        for wrong in {"from", "to", "except"} - {role}:
            marked.part(change, wrong, state)
        marked.join(change, role, state)


def _mend_exceptions(marked: Marked, change: Span, told: dict[Span, str]) -> None:
    """No state is excepted unless a word before it says so."""
    for state in marked.tails(change, "except"):
        if not _EXCEPTS.search(marked.text(state), 0, state.start):
            marked.part(change, "except", state)
            if told.get(state) == "in":
                marked.join(change, "from", state)


def _mend_direction(marked: Marked, change: Span, told: dict[Span, str]) -> None:
    """Where its ends conflict: "in X" is left, and a state after the verb is mostly entered."""
    sources, targets = marked.tails(change, "from"), marked.tails(change, "to")
    if len(sources) > 1 and sources == targets:
        return
    is_placed = any(told.get(source) in ("from", "in") for source in sources)
    for state in sources:
        if told.get(state) == "in" and state.place < change.place and targets[1:]:
            marked.part(change, "to", state)
        elif state not in told and state.place > change.place and (is_placed or state in targets):
            role = "from" if _LEAVES.match(marked.words(change)) else "to"
            marked.part(change, _OPPOSITE[role], state)
            if re.fullmatch(rf"(?i) {ARTICLES}", marked.between(change, state)):
                marked.join(change, role, state)


def _mend_any(marked: Marked, change: Span) -> None:
    text = marked.text(change)
    is_said = marked.tails(change, "except") or _FROM_ANY.search(text)
    is_any = is_said or ("any" in change.marks and _UNIVERSAL.search(text))
    if is_said:
        for source in marked.tails(change, "from"):
            if source.where == "before":
                marked.part(change, "from", source)
    marks = [mark for mark in change.marks if mark != "any"]
    marks += ["any"] if is_any and not marked.tails(change, "from") else []
    marked.put(replace(change, marks=tuple(marks)), change)


def _mend_ends(marked: Marked, transfer: Span) -> None:
    """Only where its ends make no sense as they are: "requests X from Y" sends to Y."""
    ends = {role: marked.tails(transfer, role) for role in _OPPOSITE}
    told = _roles(marked, marked.tails(transfer, *_OPPOSITE))
    for role, other in _OPPOSITE.items():
        strays = [end for end in ends[role] if told.get(end) == other]
        rest = [end for end in ends[role] if end not in strays]
        is_crowded = strays and rest and set(ends["from"]) != set(ends["to"])
        if is_crowded and set(ends[other]) <= set(ends[role]):
            for end in strays:
                marked.part(transfer, role, end)
                marked.join(transfer, other, end)
            for end in rest:
                marked.part(transfer, other, end)
            return
