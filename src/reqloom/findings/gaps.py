"""Values that are left out between ranges that are meant to be complete."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from reqloom.findings.solver import probes
from reqloom.findings.subject import Subject, blame, listing, marks_of, shown
from reqloom.findings.variables import Number, Numbers, comparison_in
from reqloom.findings.vocabulary import are_opposite, gist, listed, meaning
from reqloom.model import (
    Assignment,
    Condition,
    Fault,
    Finding,
    Junction,
    Mark,
    Negation,
    Quantity,
    Severity,
    Witness,
)
from reqloom.model.claims import Duty, Force
from reqloom.model.condition import atoms
from reqloom.text.conditions import conjuncts
from reqloom.text.content import Words

_CROSSES = re.compile(r"(?i)\b(?:rises?|risen|falls?|fallen|drops?|dropped|climbs?|sinks?|reach)")
_REST = re.compile(
    r"(?i)\botherwise\b|\b(?:all|any) other\b|\bin between\b|\bbetween (?:these|the two|those)\b"
    r"|\bhysteresis\b|\bdead ?band\b"
)
_SWITCHES = frozenset({"on", "off", "start", "stop", "open", "close", "enable", "disable", "full"})
_STRICTLY_SORTS = frozenset(
    {"classify", "categorise", "categorize", "grade", "rank", "assign", "sort"}
)
_COMPLETE = re.compile(r"(?i)\b(?:always|one of|either|alone|(?:every|each|all) [a-z])")


@dataclass(frozen=True, slots=True)
class _Rule:
    duty: Duty
    ranges: tuple[Condition, ...]
    """The parts of its condition that compare the number."""
    others: frozenset[Words]

    @property
    def words(self) -> Words:
        return meaning(self.duty.verb, self.duty.object, self.duty.partner, self.duty.manner)


def uncovered_cases(subject: Subject) -> Iterator[Finding]:
    numbers = Numbers()
    rules: dict[Number, list[_Rule]] = defaultdict(list)
    for duty in subject.every(Duty):
        for number, rule in _rules(duty, numbers):
            rules[number].append(rule)
    for all_rules in rules.values():
        families: dict[frozenset[Words], list[_Rule]] = defaultdict(list)
        for rule in all_rules:
            families[rule.others].append(rule)
        for others, family in families.items():
            if len(family) > 1 and not _has_a_rest(subject, family):
                covering = [r for r in all_rules if r.others <= others or others <= r.others]
                yield from _gaps(subject, family, covering)


def _rules(duty: Duty, numbers: Numbers) -> Iterator[tuple[Number, _Rule]]:
    parts = conjuncts(duty.condition)
    compared: dict[Number, list[Condition]] = defaultdict(list)
    for part in parts:
        found = [comparison_in(atom) for atom in atoms(part)]
        named = {c and numbers.named(c.subject, c.quantity.unit) for c in found}
        if len(named) == 1 and (number := named.pop()):
            compared[number].append(part)
    for number, ranges in compared.items():
        others = (gist(part.words) for part in parts if part not in ranges)
        yield number, _Rule(duty, tuple(ranges), frozenset(others))


def _holds(condition: Condition, number: Number, value: Fraction) -> bool:
    if isinstance(condition, Negation):
        return not _holds(condition.operand, number, value)
    if isinstance(condition, Junction):
        join = all if condition.operator == "and" else any
        return join(_holds(operand, number, value) for operand in condition.operands)
    comparison = comparison_in(condition)
    return comparison is not None and number.holds(comparison.quantity, value)


def _has_a_rest(subject: Subject, family: Sequence[_Rule]) -> bool:
    """One of them, or the requirement after one, says what is done in the other cases."""
    specification = subject.model.specification
    places = {
        specification.position[rule.duty.requirement] + step for rule in family for step in (0, 1)
    }
    return any(_REST.search(p.text) for at in places for p in specification.passages[at : at + 1])


def _gaps(
    subject: Subject, family: Sequence[_Rule], covering: Sequence[_Rule]
) -> Iterator[Finding]:
    # Its own thresholds, in the unit and words of the rule that comes first.
    first = next(c for a in atoms(family[0].ranges[0]) if (c := comparison_in(a)))
    number = Number(first.quantity.unit, first.subject)

    def applying(rules: Sequence[_Rule], value: Fraction) -> list[_Rule]:
        return [r for r in rules if all(_holds(part, number, value) for part in r.ranges)]

    for rule in covering:
        for quantity in _quantities(rule.ranges):
            number.ends(quantity)
    values = probes(number)
    runs = groupby(enumerate(values), lambda each: bool(applying(covering, each[1])))
    for places in ([at for at, _ in run] for is_covered, run in runs if not is_covered):
        if places[0] == 0 or places[-1] == len(values) - 1:
            continue
        stretch = values[places[0] - 1 : places[-1] + 2]
        is_point = len(places) == 1 and stretch[1] in number.thresholds
        below, above = applying(family, stretch[0]), applying(family, stretch[-1])
        pairs = (
            (b, a)
            for b in below
            for a in above
            if b.duty.requirement != a.duty.requirement or b.ranges != a.ranges
        )
        if pair := next((p for p in pairs if _should_meet(subject, *p, family, is_point)), None):
            yield _finding(subject, number, pair, stretch)


def _should_meet(
    subject: Subject, below: _Rule, above: _Rule, family: Sequence[_Rule], is_point: bool
) -> bool:
    """Hysteresis is no gap, nor is the normal range between two alarms."""
    one, other = below.duty, above.duty
    if one.thing != other.thing and not meaning(one.performer) <= above.words | meaning(
        other.performer
    ):
        return False
    is_crossed = any(_CROSSES.search(str(duty.condition)) for duty in (one, other))
    is_switch = are_opposite(below.words, above.words) or bool(
        (below.words ^ above.words) & _SWITCHES
    )
    if is_point:
        return not (is_crossed and is_switch) and (
            below.words != above.words or one.force != other.force
        )
    alike = {r.ranges for r in family if _are_alike(r, below)}
    is_alert = all(meaning(d.verb, *d.object.split()[-1:]) & listed("alerts") for d in (one, other))
    if is_alert or below.words == above.words or Force.FORBIDDEN in (one.force, other.force):
        return False
    if not _are_alike(below, above):
        return False
    if len(alike) > 2 and any(_is_band(ranges) for ranges in alike):
        return True
    if is_crossed or (is_switch and not one.event):
        return False
    return (
        bool(one.event) or one.verb in _STRICTLY_SORTS or _is_called_complete(subject, below, above)
    )


def _are_alike(one: _Rule, other: _Rule) -> bool:
    same_object = meaning(one.duty.object) == meaning(other.duty.object) and one.duty.object
    return (
        bool(same_object)
        or meaning(one.duty.verb) == meaning(other.duty.verb)
        or are_opposite(one.words, other.words)
    )


def _quantities(ranges: Sequence[Condition]) -> list[Quantity]:
    return [c.quantity for part in ranges for atom in atoms(part) if (c := comparison_in(atom))]


def _is_band(ranges: Sequence[Condition]) -> bool:
    found = _quantities(ranges)
    return any(q.low is not None for q in found) and any(q.high is not None for q in found)


def _is_called_complete(subject: Subject, below: _Rule, above: _Rule) -> bool:
    """ "Shall assign a class to every parcel"."""
    common = below.words & above.words - {"to", "as", "in"}
    return below.duty.verb in listed("sorting") and any(
        duty.condition is None
        and meaning(duty.object, duty.manner) & common
        and _COMPLETE.search(subject.text(duty.requirement))
        for duty in subject.every(Duty)
    )


def _finding(
    subject: Subject, number: Number, pair: tuple[_Rule, _Rule], values: Sequence[Fraction]
) -> Finding:
    """`values` are those left out, with a covered one at either end."""
    duties = [rule.duty for rule in pair]
    inner = values[1:-1]
    low, high = (
        (inside, "≤") if inside in number.thresholds else (outside, "<")
        for inside, outside in ((inner[0], values[0]), (inner[-1], values[-1]))
    )
    name, figures = (
        number.name or "x",
        [f"{float(v):.6g} {number.unit}".strip() for v, _ in (low, high)],
    )
    left_out = f"{figures[0]} {low[1]} {name} {high[1]} {figures[1]}"
    left_out = f"{name} = {figures[0]}" if low[0] == high[0] else left_out
    said = [subject.says(r.duty, " and ".join(part.words for part in r.ranges)) for r in pair]
    example = Assignment(number.name, float(inner[len(inner) // 2]), number.unit)
    return Finding(
        "uncovered_case",
        subject.keys(duties),
        f"Nothing says what happens for {left_out}: {listing(said)}. Make the ranges meet.",
        shown(duties),
        fault=Fault.DOCUMENT if pair[0].duty.verb == pair[1].duty.verb else blame(duties),
        severity=Severity.MAJOR,
        marks=tuple(mark for rule in pair for mark in _marks(subject, rule)),
        witness=Witness(left_out, (example,)),
    )


def _marks(subject: Subject, rule: _Rule) -> tuple[Mark, ...]:
    key = rule.duty.requirement
    amounts = (quantity.words for quantity in _quantities(rule.ranges))
    places = ((subject.text(key).find(words), len(words)) for words in amounts)
    return tuple(Mark(key, at, at + size) for at, size in places if at >= 0) or marks_of(
        [rule.duty]
    )
