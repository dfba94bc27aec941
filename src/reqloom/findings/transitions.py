"""Transitions that leave one state for two others in the same case."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from reqloom.findings.machines import enabling
from reqloom.findings.solver import Problem
from reqloom.findings.subject import MOST_RIVALS, Subject, blame, marks_of
from reqloom.findings.unfinished import attempt
from reqloom.findings.variables import comparison_in
from reqloom.findings.vocabulary import gist
from reqloom.model import Condition, Finding, Junction, Severity, Transition, Witness
from reqloom.model.condition import atoms
from reqloom.text.conditions import conjuncts, event_in
from reqloom.text.content import Words


def conflicting_transitions(subject: Subject) -> Iterator[Finding]:
    reported: set[tuple[str, ...]] = set()
    for one, other in _disputed(subject):
        keys = subject.keys((one, other))
        if keys not in reported and (
            finding := attempt(keys, partial(_conflict, subject, one, other))
        ):
            reported.update(filter(None, [keys]))
            yield finding


def _disputed(subject: Subject) -> Iterator[tuple[Transition, Transition]]:
    for leaving in subject.machines.leaving.values():
        for one, other in combinations(leaving[:MOST_RIVALS], 2):
            # One sentence with two targets gives each its own case, even where only one was read.
            is_one_text = one.requirements and one.requirements == other.requirements
            if one.target != other.target and not is_one_text and _compete(one, other):
                yield one, other


def _compete(one: Transition, other: Transition) -> bool:
    """They wait for the same event or, waiting for none, watch the same thing."""
    first, second = enabling(one), enabling(other)
    events = _events(first), _events(second)
    if all(events):
        if _further(first, second) and _further(second, first):
            return False
        return any(
            ours in _parts(second) and theirs in _parts(first)
            for ours in events[0]
            for theirs in events[1]
        )
    return not _about(first).isdisjoint(_about(second)) and not any(events)


def _events(condition: Condition) -> set[Words]:
    """Its event, or each of several of which any will do."""
    if event := event_in(condition):
        return {gist(event)}
    either = (part for part in conjuncts(condition) if isinstance(part, Junction))
    return {gist(event) for part in either for each in part.operands if (event := event_in(each))}


def _further(condition: Condition, other: Condition) -> bool:
    """It waits for a second event, which the other does not."""
    events = filter(None, map(event_in, conjuncts(condition)))
    return any(gist(event) not in _parts(other) for event in events)


def _parts(condition: Condition) -> set[Words]:
    return {gist(atom.words) for atom in atoms(condition)}


def _about(condition: Condition) -> set[object]:
    found: set[object] = set()
    for atom in atoms(condition):
        comparison = comparison_in(atom)
        found |= {*gist(comparison.subject)} if comparison else {gist(atom.words)}
    return found


def _conflict(subject: Subject, one: Transition, other: Transition) -> Finding | None:
    problem, name = Problem(), subject.machines.name
    case = problem.case(*(problem.condition(enabling(each)) for each in (one, other)))
    if case is None or not problem.are_related(enabling(one), enabling(other)):
        return None
    is_plain = one.caption == other.caption or (
        len(case.values) == 1 and isinstance(case.values[0].value, bool)
    )
    cause = f'"{one.label or one.caption}"' if is_plain else f"the case ({case.words})"
    return Finding(
        "conflicting_transitions",
        subject.keys((one, other)),
        f"In {name(one.source)}, {cause} leads to both {name(one.target)} and "
        f"{name(other.target)}. Add guards that exclude each other.",
        (one.id, other.id),
        fault=blame((one, other)),
        severity=Severity.CRITICAL,
        marks=marks_of((one, other)),
        witness=Witness(f"in {name(one.source)}, {case.words}", case.values, start=(one.source,)),
    )
