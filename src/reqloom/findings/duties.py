"""A deed that is demanded and forbidden, or demanded with its opposite, in the same case."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain

from reqloom.findings.deeds import Deed, Deeds
from reqloom.findings.overlap import Meeting, meeting
from reqloom.findings.subject import Subject, blame, marks_of, shown
from reqloom.findings.unfinished import attempt
from reqloom.findings.variables import comparison_in
from reqloom.findings.vocabulary import gist, meaning
from reqloom.model import Fault, Finding, Negation, Severity
from reqloom.model.claims import Duty, Force
from reqloom.model.condition import atoms
from reqloom.text.conditions import conjuncts
from reqloom.text.content import Words

_ALWAYS = re.compile(
    r"(?i)\b(?:always|at (?:all|any) times?|regardless|irrespective|continuously"
    r"|(?:all|any|every) (?:operating )?(?:mode|state|case|circumstance|condition)s?)\b"
)
_ASKING = meaning("receive request command message user operator select")

Causes = Mapping[Words, Duty]
"""The duty that makes a fact true, by the fact's words."""


def conflicting_duties(subject: Subject) -> Iterator[Finding]:
    deeds = Deeds(subject)
    causes = {deed.words: deed.duty for deed in deeds.all if deed.duty.force is Force.REQUIRED}
    causes |= {meaning(duty.object): duty for duty in causes.values() if duty.verb == "enter"}
    reported: set[tuple[str, ...]] = set()
    for deed, rivals in chain(deeds.banned(), deeds.reversed()):
        finding = _gravest(subject, deed, rivals, causes)
        if finding and finding.requirements not in reported:
            reported.add(finding.requirements)
            yield finding


def _gravest(subject: Subject, deed: Deed, rivals: list[Deed], causes: Causes) -> Finding | None:
    lesser = None
    for rival in (each for each in rivals if not _is_refinement(deed.duty, each.duty)):
        keys = subject.keys((deed.duty, rival.duty))
        finding = attempt(keys, partial(_clash, subject, deed, rival, causes))
        if finding and finding.severity is Severity.CRITICAL:
            return finding
        lesser = lesser or finding
    return lesser


def _is_refinement(one: Duty, other: Duty) -> bool:
    """A sub-requirement states the exceptions to its parent."""
    child, parent = sorted((one.requirement, other.requirement), key=len, reverse=True)
    return child.startswith(f"{parent}.")


def _clash(subject: Subject, one: Deed, other: Deed, causes: Causes) -> Finding | None:
    first, second = one.duty, other.duty
    if (met := meeting(second, first)) is None:
        return None
    bridge = _bridge(first, second, causes) or _bridge(second, first, causes)
    if first.force is Force.FORBIDDEN:
        is_certain = bool(bridge) or _is_no_exception(subject, first, second, met)
    else:
        is_certain = _have_one_cause(first, second, met)
    if not (is_certain or _is_undecided(subject, one, other)):
        return None
    position = subject.model.specification.position
    duties = sorted(filter(None, (first, second, bridge)), key=lambda d: position[d.requirement])
    *earlier, last = (subject.says(duty, _sentence(subject, duty)) for duty in duties)
    both = f" {'All' if bridge else 'Both'} apply{met.when}." if met.witness else ""
    advice = "Change one, or state when each applies." if is_certain else "Say which prevails."
    return Finding(
        "contradiction",
        subject.keys(duties),
        f"{', '.join(earlier)}, but {last}.{both} {advice}",
        shown(duties),
        fault=Fault.DOCUMENT if one.words == other.words and not bridge else blame(duties),
        severity=Severity.CRITICAL if is_certain else Severity.MAJOR,
        marks=marks_of(duties),
        witness=met.witness,
    )


def _is_no_exception(subject: Subject, ban: Duty, duty: Duty, met: Meeting) -> bool:
    """A ban with a condition of its own may only be an exception, unless the duty allows none."""
    if ban.condition is None or (duty.condition and met.is_related):
        return True
    return duty.force is Force.REQUIRED and bool(_ALWAYS.search(subject.text(duty.requirement)))


def _have_one_cause(one: Duty, other: Duty, met: Meeting) -> bool:
    """Their conditions are the same, or differ in thresholds that overlap."""
    ours, theirs = _given(one), _given(other)
    if ours == theirs:
        # Two things that are done "upon receipt of a command" are done on two commands.
        return not any(words <= _ASKING for words in ours)
    first, second = ([*atoms(duty.condition)] if duty.condition else [] for duty in (one, other))
    ours, theirs = (
        {gist(a.words) for a in each if not comparison_in(a)} for each in (first, second)
    )
    compare = all(any(map(comparison_in, each)) for each in (first, second))
    return met.is_related and compare and (ours <= theirs or theirs <= ours)


def _is_undecided(subject: Subject, ban: Deed, deed: Deed) -> bool:
    """Two requirements of equal rank, with unrelated conditions, do not say which prevails."""
    duties, by_key = (ban.duty, deed.duty), subject.model.specification.by_key
    return (
        (ban.duty.force, deed.duty.force) == (Force.FORBIDDEN, Force.REQUIRED)
        and ban.words == deed.words
        and bool(ban.performer and deed.performer and deed.duty.condition)
        and not isinstance(ban.duty.condition, Negation)  # an interlock prevails
        and not any(duty.requirement.rpartition(".")[0] in by_key for duty in duties)
    )


def _bridge(one: Duty, other: Duty, causes: Causes) -> Duty | None:
    """A third duty that, in `other`'s case, brings about `one`'s."""
    for part in conjuncts(one.condition):
        cause = causes.get(gist(part.words))
        is_third = cause and cause.requirement not in (one.requirement, other.requirement)
        if cause and is_third and cause.condition and _given(cause) <= _given(other):
            return cause
    return None


def _given(duty: Duty) -> set[Words]:
    return {gist(part.words) for part in conjuncts(duty.condition)}


def _sentence(subject: Subject, duty: Duty) -> str:
    """The whole of it, since the "not" and the condition lie outside the deed's own words."""
    text, where = subject.text(duty.requirement), duty.evidence
    start, end = text.rfind(". ", 0, where.start), text.find(". ", where.end)
    return text[start + 2 if start >= 0 else 0 : end if end >= 0 else None]
