"""Limits and guards as formulas over typed variables, in any modelling language's notation."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import assert_never

from reqloom.export.behaviour import happening
from reqloom.model import (
    Binding,
    Comparison,
    Condition,
    Constraint,
    Directed,
    Graph,
    InState,
    Junction,
    Negation,
    Proposition,
    Quantity,
    Value,
)
from reqloom.model.limits import bounds
from reqloom.text.units import Measure, convert, measure_of

Declare = Callable[[str, Measure | None], str]
"""From a variable's name and measure, or None for a truth value, to how a formula refers to it."""


@dataclass(frozen=True, slots=True)
class Parameter:
    """One variable of a limit, with the ranges that it must lie in."""

    name: str
    measure: Measure | None
    ranges: tuple[Quantity, ...] = ()
    value: Value | None = None
    binding: Binding | None = None


@dataclass(frozen=True, slots=True)
class Notation:
    equals: str
    amount: Callable[[str, Measure], str]
    """From a number in the measure's unit to a literal."""

    def within(self, variable: str, quantity: Quantity, measure: Measure) -> list[str]:
        """The comparisons that must all hold. A placeholder gives none."""
        if is_exact(quantity):
            ends = [(self.equals, quantity.low)]
        else:
            ends = [(">" if quantity.excludes_low else ">=", quantity.low)]
            ends += [("<" if quantity.excludes_high else "<=", quantity.high)]
        return [
            f"{variable} {sign} {self.amount(number(end, quantity, measure), measure)}"
            for sign, end in ends
            if end is not None
        ]

    def limit(
        self, variables: Iterable[tuple[str, Parameter]], guard: Condition | None, declare: Declare
    ) -> str:
        """Nothing where no parameter has a number."""
        demand = " and ".join(
            comparison
            for variable, parameter in variables
            for quantity in parameter.ranges
            for comparison in self.within(variable, quantity, parameter.measure or Measure())
        )
        return f"{self._term(guard, declare)} implies ({demand})" if demand and guard else demand

    def condition(self, condition: Condition, declare: Declare) -> str:
        match condition:
            case Comparison(quantity=quantity) if quantity.has_number:
                measure = measure_in(quantity)
                variable = declare(condition.subject, measure)
                return " and ".join(self.within(variable, quantity, measure))
            case Proposition() | Comparison():
                return declare(condition.words, None)
            case InState():
                return declare(f"in {condition.state}", None)
            case Negation():
                return f"not {self._term(condition.operand, declare)}"
            case Junction():
                terms = (self._term(operand, declare) for operand in condition.operands)
                return f" {condition.operator} ".join(terms)
            case _:
                assert_never(condition)

    def _term(self, condition: Condition, declare: Declare) -> str:
        text = self.condition(condition, declare)
        return text if isinstance(condition, Proposition | InState) else f"({text})"


class Limits:
    """The measure of each value of a model, and the parameters of whatever states a limit."""

    def __init__(self, model: Graph) -> None:
        self._model = model
        self._bindings: dict[str, list[Binding]] = defaultdict(list)
        for binding in happening(model, Binding):
            self._bindings[binding.source].append(binding)
        self._stated: dict[str, dict[Quantity, None]] = defaultdict(dict)
        for bound in bounds(model):
            self._stated[bound.stated_by.id][bound.quantity] = None
        self._given = {value.id: list(value.value) for value in model.every(Value)}
        for constraint in model.every(Constraint):
            for value, _ in self._limited(constraint):
                self._given[value.id] += constraint.limit

    def measure(self, value: Value) -> Measure | None:
        """That of its first amount, or None where the text gives it none."""
        amounts = [q for q in self._given[value.id] if q.has_number or q.unit]
        return measure_in(amounts[0]) if amounts else None

    def exact(self, value: Value) -> str:
        """Its number, where the text gives it just one."""
        only = value.value[0] if len(value.value) == 1 else None
        if only and only.low is not None and is_exact(only):
            return number(only.low, only, measure_in(only))
        return ""

    def named(self, owner: str | None, name: str, measure: Measure | None) -> Value | None:
        """The value of `owner` that a guard means by `name`."""
        values = self._model.owned(owner, Value) if owner and measure else ()
        alike = (value for value in values if value.name.casefold() == name.casefold())
        return next((value for value in alike if self.measure(value) == measure), None)

    def parameters(self, record: Value | Constraint | Directed) -> list[Parameter]:
        """An amount that fits no value of the model gets a variable of its own."""
        stated = [q for q in self._stated[record.id] if q.has_number or q.unit]
        found = []
        for value, binding in self._limited(record):
            measure = self.measure(value)
            ranges = tuple(q for q in stated if measure and _fits(q, measure))
            name = (binding and binding.label) or value.name
            found.append(Parameter(name, measure, ranges, value, binding))
        for quantity in [q for q in stated if not any(q in p.ranges for p in found)]:
            measure = measure_in(quantity)
            name = re.sub(r"\B(?=[A-Z])", " ", measure.kind).lower() or "amount"
            found.append(Parameter(name, measure, (quantity,)))
        return found

    def _limited(
        self, record: Value | Constraint | Directed
    ) -> Sequence[tuple[Value, Binding | None]]:
        by_id = self._model.by_id
        own = record if isinstance(record, Value) else by_id.get(record.owner or "")
        if bindings := self._bindings[record.id]:
            return [(v, b) for b in bindings if isinstance(v := by_id[b.target], Value)]
        return [(own, None)] if isinstance(own, Value) else []


def is_exact(quantity: Quantity) -> bool:
    return quantity.has_number and quantity.low == quantity.high


def measure_in(quantity: Quantity) -> Measure:
    """ "±2 °C" is about no temperature, but a difference of two."""
    measure = measure_of(quantity.unit)
    is_margin = quantity.tolerance is not None and quantity.tolerance == quantity.high
    if is_margin and measure.kind == "ThermodynamicTemperature":
        return Measure("TemperatureDifference", measure.unit)
    return measure


def number(amount: float, quantity: Quantity, measure: Measure) -> str:
    """`amount`, which is in the unit of `quantity`, in that of `measure`."""
    converted = convert(amount, quantity.unit, measure.unit)
    assert converted is not None, "only a quantity that fits a measure is written in it"
    # Whole numbers past 32 bits are no integer literals in SysML v2 tools.
    return f"{converted:.12g}" if abs(converted) < 2**31 else repr(float(converted))


def _fits(quantity: Quantity, measure: Measure) -> bool:
    own = measure_in(quantity)
    converts = own.kind not in ("", "TemperatureDifference")
    return own.kind == measure.kind if converts else own == measure
