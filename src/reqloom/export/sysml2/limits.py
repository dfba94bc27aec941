"""Attributes with ISQ types, and the constraints and guards over them."""

from collections.abc import Mapping, Sequence

from reqloom.export.formulas import Notation, Parameter
from reqloom.export.sysml2.document import Document
from reqloom.export.sysml2.text import Scope, quote
from reqloom.model import Condition, Constraint, Decision, Port, Value
from reqloom.text.units import Measure


def _amount(number: str, measure: Measure) -> str:
    # The library's plain °C is a difference.
    unit = "°C_abs" if measure == Measure("ThermodynamicTemperature", "°C") else measure.unit
    symbol = unit if unit.isascii() and unit.isalpha() else quote(unit)
    return f"{number} [SI::{symbol}]" if measure.kind else number


NOTATION = Notation("==", _amount)


def attribute(
    scope: Scope, name: str, measure: Measure | None, given: str = "", keyword: str = "attribute"
) -> Scope:
    type = "" if not measure else f" : ISQ::{measure.kind}Value" if measure.kind else " : Real"
    declaration = scope.declare(keyword, name, type + (given and f" = {given}"))
    if measure and measure.unit and not measure.kind:
        declaration.note(f"Unit: {measure.unit}")
    return declaration


class Variables:
    """The attributes that guards speak of, each declared once in `scope`."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.declared: dict[tuple[str, Measure | None], Scope] = {}

    def declare(self, name: str, measure: Measure | None) -> Scope:
        if (name, measure) not in self.declared:
            self.declared[name, measure] = (
                attribute(self.scope, name, measure)
                if measure
                else self.scope.declare("attribute", name, " : Boolean")
            )
        return self.declared[name, measure]

    def guard(self, condition: Condition | None, at: Scope) -> str:
        if not condition:
            return ""
        return f" if {NOTATION.condition(condition, lambda *v: at.refer(self.declare(*v)))}"


def add_value(document: Document, value: Value) -> None:
    owner, measure = document.declared[value.owner or ""], document.limits.measure(value)
    exact = document.limits.exact(value)
    given = _amount(exact, measure) if exact and measure else ""
    document.declared[value.id] = attribute(owner, value.name, measure, given)
    parameters = document.limits.parameters(value)
    if not exact and any(q.has_number for p in parameters for q in p.ranges):
        constraint = owner.declare("assert constraint", f"{value.name} limit")
        formulate(document, constraint, parameters)


def add_constraint(document: Document, constraint: Constraint) -> None:
    """Inside its owner or, where that can hold none, beside it."""
    owner = document.model.by_id[constraint.owner or ""]
    beside = isinstance(owner, Value | Port | Decision)
    scope = document.declared[(beside and owner.owner) or owner.id]
    declaration = scope.declare("assert constraint", constraint.name)
    declaration.note(f"On: {owner.name}" * beside)
    document.declared[constraint.id] = declaration
    parameters = document.limits.parameters(constraint)
    parts = document.parts.get(scope, {})
    variables = formulate(document, declaration, parameters, constraint.guard, parts, owner.id)
    for parameter, variable in zip(parameters, variables, strict=True):
        if parameter.binding:
            document.declared[parameter.binding.id] = variable


def formulate(
    document: Document,
    constraint: Scope,
    parameters: Sequence[Parameter],
    guard: Condition | None = None,
    subjects: Mapping[str, Scope] | None = None,
    owner: str | None = None,
) -> list[Scope]:
    """Give `constraint` its expression, and return its parameters, each bound to its value.

    `subjects` are the usages through which it reaches the values of other things. Its guard
    may speak of theirs and its `owner`'s.
    """
    subjects = dict(subjects or {})
    constraint.reserve(*subjects.values())
    given = [_reach(document, constraint, p.value, subjects) if p.value else "" for p in parameters]
    declared = [
        attribute(constraint, parameter.name, parameter.measure, value, "in attribute")
        for parameter, value in zip(parameters, given, strict=True)
    ]
    variables, owners = Variables(constraint), [p.value.owner for p in parameters if p.value]
    owners += (owner, *subjects)

    def declare(name: str, measure: Measure | None) -> str:
        values = (document.limits.named(owner, name, measure) for owner in owners)
        if value := next(filter(None, values), None):
            return _reach(document, constraint, value, subjects)
        return variables.declare(name, measure).name

    names = (variable.name for variable in declared)
    constraint.result = NOTATION.limit(zip(names, parameters, strict=True), guard, declare)
    return declared


def _reach(document: Document, constraint: Scope, value: Value, subjects: dict[str, Scope]) -> str:
    id, member = value.owner or "", document.declared[value.id]
    if constraint.path[: len(member.path) - 1] == member.path[:-1]:
        return member.qualified
    if id not in subjects:
        subjects[id] = document.use(constraint, "ref", id)
    return f"{subjects[id].name}.{member.name}"
