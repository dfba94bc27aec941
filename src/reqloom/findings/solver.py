"""Conditions and amounts as formulas, and the few questions that the checks ask of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise
from typing import Any, assert_never

import z3

from reqloom.findings.variables import Fact, Number, Numbers, comparison_in, fact_of
from reqloom.findings.vocabulary import are_opposite, meaning, nested
from reqloom.model import (
    Assignment,
    Comparison,
    Condition,
    InState,
    Junction,
    Negation,
    Proposition,
    Quantity,
)
from reqloom.model.condition import Atom, atoms
from reqloom.text.conditions import event_in
from reqloom.text.content import Words

TIME_LIMIT = 2000
"""Milliseconds for one call."""

Formula = Any
Known = Callable[[Atom], bool | None]


class OutOfTimeError(Exception):
    """The question is still open."""


@dataclass(frozen=True, slots=True)
class Case:
    values: tuple[Assignment, ...]
    words: str
    """As "speed is 42 km/h, in Manual"."""


@dataclass
class _Truth:
    fact: Fact
    atom: Atom
    term: Formula
    conditions: set[int]
    """The numbers of those that it occurs in."""
    is_denied: bool = False


class Problem:
    """The formulas of a few requirements, over shared variables."""

    def __init__(self) -> None:
        self._numbers = Numbers()
        self._terms: dict[Number, Formula] = {}
        self._truths: dict[Words, _Truth] = {}
        self._conditions = 0

    def condition(self, condition: Condition | None, known: Known = lambda _: None) -> Formula:
        """`known` gives the truth of atoms that are not free, such as another machine's state."""
        self._conditions += 1
        return self._formula(condition, known, False) if condition else z3.BoolVal(True)

    def are_related(self, one: Condition | None, other: Condition | None) -> bool:
        """They share a variable, as "the door is open" and "the door is shut" do."""
        ours, theirs = (self._about(each) if each else set() for each in (one, other))
        return not ours.isdisjoint(theirs)

    def term(self, number: Number) -> Formula:
        return self._terms.setdefault(number, z3.Real(f"number {len(self._terms)}"))

    def within(self, number: Number, quantity: Quantity) -> Formula:
        term, (low, high), sides = self.term(number), number.ends(quantity), []
        if low is not None:
            sides.append(term > _real(low) if quantity.excludes_low else term >= _real(low))
        if high is not None:
            sides.append(term < _real(high) if quantity.excludes_high else term <= _real(high))
        return z3.And(sides)

    def can_hold(self, *formulas: Formula) -> bool:
        return _holds(self._solver(formulas))

    def implies(self, premise: Formula, conclusion: Formula) -> bool:
        return not self.can_hold(premise, z3.Not(conclusion))

    def case(self, *formulas: Formula) -> Case | None:
        """Values for which they all hold: round numbers, and no more true facts than it takes."""
        solver = self._solver(formulas)
        if not _holds(solver):
            return None
        values, words = [], []
        for truth in self._truths.values():
            holds = _settle(solver, [(False, z3.Not(truth.term)), (True, truth.term)])
            name = truth.atom.state if isinstance(truth.atom, InState) else truth.atom.words
            values.append(Assignment(name, bool(holds)))
            if holds or truth.is_denied:
                said = truth.atom.words[0].lower() + truth.atom.words[1:]
                said = said if said.startswith("in ") else truth.atom.words
                words.append(said if holds else f"not ({said})")
        for number, term in self._terms.items():
            value = _settle(
                solver, [(v, term == _real(v)) for v in probes(number, inner_first=True)]
            )
            values.append(Assignment(number.name, float(value or 0), number.unit))
            amount = f"{float(value or 0):.6g} {number.unit}".strip()
            words.append(f"{number.name} = {amount}" if number.name else f"at {amount}")
        return Case(tuple(values), ", ".join(words))

    def smallest_clash(self, formulas: Sequence[Formula]) -> list[int]:
        """The places of some that cannot all hold, though any fewer can. Empty if all can."""
        if self.can_hold(*formulas):
            return []
        kept = list(range(len(formulas)))
        for place in reversed(range(len(formulas))):
            if not self.can_hold(*(formulas[at] for at in kept if at != place)):
                kept.remove(place)
        return kept

    def _formula(self, condition: Condition, known: Known, is_denied: bool) -> Formula:
        match condition:
            case Negation():
                return z3.Not(self._formula(condition.operand, known, not is_denied))
            case Junction():
                join = z3.And if condition.operator == "and" else z3.Or
                return join([self._formula(each, known, is_denied) for each in condition.operands])
            case Proposition() | InState() | Comparison():
                truth = known(condition)
                return self._atom(condition, is_denied) if truth is None else z3.BoolVal(truth)
            case _:
                assert_never(condition)

    def _atom(self, atom: Atom, is_denied: bool) -> Formula:
        if comparison := comparison_in(atom):
            return self.within(self._number(comparison), comparison.quantity)
        truth = self._truth(atom)
        truth.conditions.add(self._conditions)
        truth.is_denied |= is_denied
        return truth.term

    def _number(self, comparison: Comparison) -> Number:
        return self._numbers.named(comparison.subject, comparison.quantity.unit)

    def _truth(self, atom: Atom) -> _Truth:
        fact = fact_of(atom)
        known = next((each for each in self._truths.values() if _is_same(each.fact, fact)), None)
        truth = known or _Truth(fact, atom, z3.Bool(f"fact {len(self._truths)}"), set())
        return self._truths.setdefault(truth.fact.words, truth)

    def _about(self, condition: Condition) -> set[object]:
        found: set[object] = set()
        for atom in atoms(condition):
            if comparison := comparison_in(atom):
                found.add(self._number(comparison))
            else:
                fact = self._truth(atom).fact
                found |= {fact.words, fact.subject or fact.words}
        return found

    def _solver(self, formulas: Sequence[Formula]) -> Any:
        solver = z3.SimpleSolver()
        solver.set(timeout=TIME_LIMIT, ctrl_c=False)
        solver.add(*formulas, *self._common_sense())
        return solver

    def _common_sense(self) -> Iterator[Formula]:
        """A thing is in one state at a time, unless one condition names both."""
        yield from (z3.IsInt(term) for number, term in self._terms.items() if number.is_count)
        for one, other in combinations(self._truths.values(), 2):
            if are_opposite(one.fact.words, other.fact.words):
                yield z3.Xor(one.term, other.term)
            elif one.conditions.isdisjoint(other.conditions) and _are_rivals(one, other):
                yield z3.Not(z3.And(one.term, other.term))


def _is_same(one: Fact, other: Fact) -> bool:
    return one.words == other.words or (
        one.value == other.value and nested(one.subject, other.subject)
    )


def _are_rivals(one: _Truth, other: _Truth) -> bool:
    if one.fact.subject and other.fact.subject:
        # "The ventilator is ventilating" and "the ventilation is off" are about one thing.
        return {w[:6] for w in one.fact.subject} == {w[:6] for w in other.fact.subject}
    return all(_is_a_phase(truth) for truth in (one, other))


def _is_a_phase(truth: _Truth) -> bool:
    is_bare = not truth.fact.subject and (
        len(meaning(truth.atom.words)) == 1 or not event_in(truth.atom)
    )
    return isinstance(truth.atom, InState) or is_bare


def probes(number: Number, inner_first: bool = False) -> list[Fraction]:
    """Each threshold, and a round value in each stretch between and beyond them."""
    edges = sorted(number.thresholds) or [Fraction(0)]
    inner = [_round_between(low, high) for low, high in pairwise(edges)]
    inner = [value for value in inner if value.denominator == 1 or not number.is_count]
    lowest = _round_between(0 * edges[0], edges[0]) if edges[0] > 0 else edges[0] - 1
    outer = [_round_between(edges[-1], edges[-1] + max(abs(edges[-1]) / 2, Fraction(2))), lowest]
    outer = [Fraction(int(value)) if number.is_count else value for value in outer]
    return [*inner, *outer, *edges] if inner_first else sorted({*inner, *edges, *outer})


def _round_between(low: Fraction, high: Fraction) -> Fraction:
    middle = (low + high) / 2
    return next(
        (v for digits in range(-6, 15) if low < (v := round(middle, digits)) < high), middle
    )


def _settle(solver: Any, choices: Sequence[tuple[Any, Formula]]) -> Any:
    """Takes the first that is possible."""
    for value, formula in choices:
        if _holds(solver, formula):
            solver.add(formula)
            return value
    return None


def _holds(solver: Any, *assumed: Formula) -> bool:
    verdict = solver.check(*assumed)
    if verdict == z3.unknown:
        raise OutOfTimeError
    return bool(verdict == z3.sat)


def _real(value: Fraction) -> Formula:
    return z3.Q(value.numerator, value.denominator)
