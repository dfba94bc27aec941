"""Runs of the state machines that end in what a requirement forbids."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from reqloom.findings.exploration import Exploration, Move
from reqloom.findings.machines import enabling
from reqloom.findings.solver import Problem
from reqloom.findings.subject import Subject, blame, marks_of
from reqloom.findings.unfinished import attempt
from reqloom.model import (
    Fault,
    Finding,
    Firing,
    Scenario,
    Severity,
    Transition,
    Witness,
    identifier,
)
from reqloom.model.claims import Exclusion, Precedence

BLAMED_STEPS = 4
"""Of a long run, the first steps only lead up to the fault."""

Rule = Exclusion | Precedence | Transition


def unsafe_states(subject: Subject) -> Iterator[Finding]:
    claims: list[Exclusion | Precedence] = [*subject.every(Exclusion), *subject.every(Precedence)]
    stating = {claim.requirement for claim in claims}
    bans = [
        transition
        for transition in subject.model.every(Transition)
        if transition.negated
        and not transition.caption
        and stating.isdisjoint(transition.requirements)
    ]
    rules: list[Rule] = [*claims, *bans]
    for rule in rules:
        if finding := attempt(subject.keys([rule]), partial(_broken, subject, rule)):
            yield finding


def _broken(subject: Subject, rule: Rule) -> Finding | None:
    machines, keys = subject.machines, subject.keys([rule])
    # "Shall not enter Run unless…" is drawn as a transition, but only says when one is allowed.
    own = {t.id for t in machines.transitions if t.requirements == keys}
    if isinstance(rule, Exclusion):
        states = [id for group in (*rule.groups, rule.exempt) for id in group]
        exploration = Exploration(machines, states, own)
        run = _excluded(subject, exploration, rule, own)
    elif isinstance(rule, Precedence):
        exploration = Exploration(machines, [rule.state], own)
        run = _bypassing(exploration, rule)
    else:
        exploration = Exploration(machines, [rule.source], own)
        ends = rule.source, rule.target
        run = exploration.shortest(
            lambda move, _: any((t.source, t.target) == ends for t in move.fired)
        )
    return _finding(subject, rule, exploration, run) if run else None


def _excluded(
    subject: Subject, exploration: Exploration, rule: Exclusion, own: set[str]
) -> list[Move] | None:
    def is_forbidden(active: set[str]) -> bool:
        return active.isdisjoint(rule.exempt) and not any(map(active.isdisjoint, rule.groups))

    def is_entry(move: Move) -> bool:
        return exploration.active(move.before).isdisjoint(rule.groups[0])

    def is_wrong(move: Move, _: bool) -> bool:
        counts = is_entry(move) if rule.on_entry else exploration.is_at_rest(move.after)
        return counts and is_forbidden(exploration.active(move.after))

    if rule.condition:
        entries = (t for t in subject.machines.transitions if t.target in rule.groups[0])
        careless = _unguarded([entry for entry in entries if entry.id not in own], rule)
        return exploration.shortest(lambda move, _: not careless.isdisjoint(move.fired))
    is_wrong_guess = not exploration.start_is_stated and is_forbidden(
        exploration.active(exploration.start)
    )
    return None if is_wrong_guess else exploration.shortest(is_wrong)


def _unguarded(entries: Sequence[Transition], rule: Exclusion) -> set[Transition]:
    """Where no entry has a guard on the matter, the rule is itself the guard of them all."""
    careless, is_guarded = set(), False
    for entry in entries:
        problem = Problem()
        if problem.can_hold(problem.condition(rule.condition), problem.condition(enabling(entry))):
            careless.add(entry)
        is_guarded |= problem.are_related(rule.condition, enabling(entry))
    return careless if is_guarded else set()


def _bypassing(exploration: Exploration, rule: Precedence) -> list[Move] | None:
    def is_wrong(move: Move, has_passed: bool) -> bool:
        before = exploration.active(move.before)
        is_entry = rule.state in exploration.active(move.after) - before
        return is_entry and (before.isdisjoint(rule.through) if rule.directly else not has_passed)

    def has_passed(move: Move, so_far: bool) -> bool:
        active = exploration.active(move.after)
        is_spent = rule.each_time and rule.state in active
        return not active.isdisjoint(rule.through) or (so_far and not is_spent)

    at_first = not exploration.active(exploration.start).isdisjoint(rule.through)
    return exploration.shortest(is_wrong, has_passed, at_first)


def _finding(subject: Subject, rule: Rule, exploration: Exploration, run: list[Move]) -> Finding:
    name = subject.machines.name
    fired = [transition for move in run for transition in move.fired]
    events = tuple(exploration.firings(run))
    steps = "; ".join(_step(name, event, len(exploration.involved) > 1) for event in events)
    rule_key, *_ = subject.keys([rule]) or ("your correction",)
    last, *_ = subject.keys(run[-1].fired[:1]) or ("the last transition",)
    said = (
        f'{rule_key} says "{subject.text(rule_key).rstrip(".")}"'
        if isinstance(rule, Transition)
        else subject.says(rule)
    )
    sources = [rule, *fired[-BLAMED_STEPS:]]
    slug = "sequence-unsafe-" + identifier(Scenario.kind, rule_key, *(t.id for t in fired))[-6:]
    return Finding(
        "unsafe_state",
        subject.keys(sources),
        f"{said}, but this run breaks it: {steps}. Guard or remove the transition of {last}.",
        tuple(dict.fromkeys(transition.id for transition in reversed(fired))),
        fault=blame([rule, *fired]) if exploration.start_is_stated else Fault.READING,
        severity=Severity.CRITICAL,
        marks=marks_of([rule, run[-1].fired[0]]),
        witness=Witness(steps, start=exploration.start, events=events, diagram=slug),
    )


def _step(name: Callable[[str], str], event: Firing, is_joint: bool) -> str:
    cause = f'on "{event.event}", ' if event.event else ""
    machine = f"{name(event.machine)} " if is_joint else ""
    return f"{cause}{machine}{name(event.source)} → {name(event.target)}"
