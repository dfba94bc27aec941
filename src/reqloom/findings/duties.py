"""A deed that is demanded and forbidden, or demanded with its opposite, in the same case."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from reqloom.findings.limits import MOST_RIVALS
from reqloom.findings.overlap import Meeting, meeting
from reqloom.findings.subject import Subject, blame, marks_of, shown
from reqloom.findings.unfinished import attempt
from reqloom.findings.variables import comparison_in, fact_of
from reqloom.findings.vocabulary import are_opposite, gist, meaning, nested
from reqloom.model import Fault, Finding, Negation, Severity
from reqloom.model.claims import Duty, Force
from reqloom.model.condition import atoms
from reqloom.text.conditions import conjuncts
from reqloom.text.content import Words

_ALWAYS = re.compile(
    r"(?i)\b(?:always|at (?:all|any) times?|regardless|irrespective|continuously"
    r"|(?:all|any|every) (?:operating )?(?:mode|state|case|circumstance|condition)s?)\b"
)
_SWITCHED = frozenset({"on", "off"})
_ASKING = frozenset({"receive", "request", "command", "message", "user", "operator", "select"})
_EMPTY = frozenset(
    {"it", "there", "to", "at", "time", "always", "ever", "under", "circumstance", "and", "or"}
)


@dataclass(frozen=True, slots=True)
class _Deed:
    duty: Duty
    core: Words
    """Its verb and its object."""
    rest: Words

    @property
    def words(self) -> Words:
        return self.core | self.rest


def conflicting_duties(subject: Subject) -> Iterator[Finding]:
    deeds = [_deed(duty) for duty in subject.every(Duty)]
    with_word: dict[str, list[_Deed]] = defaultdict(list)
    for deed in (each for each in deeds if each.duty.force is not Force.FORBIDDEN):
        for word in deed.words | meaning(deed.duty.performer):
            with_word[word].append(deed)
    causes = {deed.words: deed.duty for deed in deeds if deed.duty.force is Force.REQUIRED}
    causes |= {meaning(d.object): d for d in causes.values() if d.verb == "enter"}
    reported: set[tuple[str, ...]] = set()
    for deed in deeds:
        is_ban = deed.duty.force is Force.FORBIDDEN
        if not (is_ban or (deed.duty.force is Force.REQUIRED and deed.duty.condition)):
            continue
        for rival in _rivals(subject, deed, with_word):
            keys = subject.keys((deed.duty, rival.duty))
            if keys in reported:
                break
            if found := list(attempt(keys, partial(_clash, subject, deed, rival, causes))):
                reported.add(keys)
                yield from found
                break


def _deed(duty: Duty) -> _Deed:
    core = meaning(duty.verb, duty.object)
    return _Deed(duty, core, meaning(duty.partner, duty.manner) - core - _EMPTY)


def _rivals(subject: Subject, deed: _Deed, with_word: dict[str, list[_Deed]]) -> list[_Deed]:
    is_ban = deed.duty.force is Force.FORBIDDEN
    verb = meaning(deed.duty.verb)
    head = meaning(*deed.duty.object.split()[-1:])
    sought = (verb | head) if is_ban else meaning(deed.duty.object)
    near = min((with_word.get(word, []) for word in sought), key=len, default=[])
    near = near if is_ban else near[-MOST_RIVALS:] if len(near) > 8 * MOST_RIVALS else near
    fits = partial(_is_banned, subject) if is_ban else partial(_is_reversed, subject)
    found = (each for each in near if each.duty.requirement != deed.duty.requirement)
    return [each for each in found if fits(deed, each)][:MOST_RIVALS]


def _is_banned(subject: Subject, ban: _Deed, deed: _Deed) -> bool:
    """The ban covers the deed, or one of all the things that the deed is demanded of."""
    performers = [meaning(each.duty.performer) for each in (ban, deed)]
    if ban.words | performers[0] == deed.words | performers[1]:
        return True
    if not _have_one_performer(ban.duty, deed.duty) or not ban.rest <= deed.words | performers[1]:
        return False
    if not (ban.duty.object and deed.duty.object):
        return ban.words == deed.words or (ban.words < deed.words and len(ban.words) > 1)
    of_all = rf"(?i)\b(?:any|all|every|each)(?: of)?(?: the)? {re.escape(deed.duty.object)}"
    is_general = deed.core < ban.core and re.search(of_all, subject.text(deed.duty.requirement))
    heads = {meaning(each.duty.object.split()[-1]) for each in (ban, deed) if each.duty.object}
    return len(heads) < 2 and (ban.core <= deed.core or bool(is_general))


def _is_reversed(subject: Subject, deed: _Deed, other: _Deed) -> bool:
    position = subject.model.specification.position
    return (
        other.duty.force is Force.REQUIRED
        and other.duty.condition is not None
        and position[other.duty.requirement] < position[deed.duty.requirement]
        and other.duty.verb != "enter"
        and meaning(deed.duty.object) - _SWITCHED == meaning(other.duty.object) - _SWITCHED
        and are_opposite(deed.words, other.words)
        and _have_one_performer(deed.duty, other.duty)
    )


def _have_one_performer(one: Duty, other: Duty) -> bool:
    first, second = meaning(one.performer), meaning(other.performer)
    return (
        first == second
        or (one.thing == other.thing != "")
        or (nested(first, second) and not (first and second and one.thing and other.thing))
    )


def _clash(subject: Subject, one: _Deed, other: _Deed, causes: dict[Words, Duty]) -> Finding | None:
    first, second = one.duty, other.duty
    met = meeting(second, first)
    if met is None or _is_refinement(first, second):
        return None
    bridge = _bridge(first, second, causes) or _bridge(second, first, causes)
    is_certain = bool(bridge) or _is_certain(subject, first, second, met)
    if not (is_certain or _is_undecided(subject, one, other)):
        return None
    duties = sorted(
        filter(None, (first, second, bridge)),
        key=lambda duty: subject.model.specification.position[duty.requirement],
    )
    said = [subject.says(duty, _sentence(subject, duty)) for duty in duties]
    advice = "Change one, or state when each applies." if is_certain else "Say which prevails."
    both = f" {'All' if bridge else 'Both'} apply{met.when}." if met.witness else ""
    is_literal = one.words == other.words
    return Finding(
        "contradiction",
        subject.keys(duties),
        f"{', '.join(said[:-1])}, but {said[-1]}.{both} {advice}",
        shown(duties),
        fault=Fault.DOCUMENT if is_literal and not bridge else blame(duties),
        severity=Severity.CRITICAL if is_certain else Severity.MAJOR,
        marks=marks_of(duties),
        witness=met.witness,
    )


def _is_certain(subject: Subject, first: Duty, second: Duty, met: Meeting) -> bool:
    """A ban with a condition of its own may only be an exception, unless the duty allows none."""
    if first.force is not Force.FORBIDDEN:
        compared = (
            any(map(comparison_in, atoms(d.condition))) for d in (first, second) if d.condition
        )
        same = meaning(str(first.condition)) == meaning(str(second.condition))
        # Two things that are done "upon receipt of a command" are done on two commands.
        said = (gist(part.words) for part in conjuncts(first.condition))
        return (same and not any(words <= _ASKING for words in said)) or (
            met.is_related and all(compared) and _are_about_one(first, second)
        )
    if second.force is Force.ALLOWED and first.condition and not met.is_related:
        return False
    is_general = bool(_ALWAYS.search(subject.text(second.requirement)))
    return first.condition is None or is_general or bool(second.condition and met.is_related)


def _is_undecided(subject: Subject, ban: _Deed, deed: _Deed) -> bool:
    """Two requirements of equal rank, with unrelated conditions, do not say which prevails."""
    duties, by_key = (ban.duty, deed.duty), subject.model.specification.by_key
    return (
        (ban.duty.force, deed.duty.force) == (Force.FORBIDDEN, Force.REQUIRED)
        and ban.words == deed.words
        and bool(deed.duty.condition)
        and not isinstance(ban.duty.condition, Negation)  # an interlock prevails
        and all(
            duty.performer and duty.requirement.rpartition(".")[0] not in by_key for duty in duties
        )
    )


def _are_about_one(first: Duty, second: Duty) -> bool:
    """Besides their thresholds, one condition has nothing that the other lacks."""
    one, other = (
        frozenset(fact_of(a).words for a in atoms(d.condition) if not comparison_in(a))
        for d in (first, second)
        if d.condition
    )
    return one <= other or other <= one


def _is_refinement(one: Duty, other: Duty) -> bool:
    """A sub-requirement states the exceptions to its parent."""
    child, parent = sorted((one.requirement, other.requirement), key=len, reverse=True)
    return child.startswith(f"{parent}.")


def _bridge(one: Duty, other: Duty, causes: dict[Words, Duty]) -> Duty | None:
    """A third duty that, in `other`'s case, brings about `one`'s."""
    given = {gist(part.words) for part in conjuncts(other.condition)}
    for part in conjuncts(one.condition):
        cause = causes.get(gist(part.words))
        if (
            cause
            and cause.condition
            and cause.requirement not in (one.requirement, other.requirement)
        ):
            needed = {gist(p.words) for p in conjuncts(cause.condition)}
            if needed <= given:
                return cause
    return None


def _sentence(subject: Subject, duty: Duty) -> str:
    """The whole of it, since the "not" and the condition lie outside the deed's own words."""
    text, where = subject.text(duty.requirement), duty.evidence
    start = text.rfind(". ", 0, where.start)
    end = text.find(". ", where.end)
    return text[start + 2 if start >= 0 else 0 : end if end >= 0 else None]
