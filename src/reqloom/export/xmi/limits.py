"""Value types, value properties, constraint blocks, and guards as OCL expressions."""

from collections.abc import Sequence

from reqloom.export.formulas import Notation, Parameter
from reqloom.export.wording import derived_id
from reqloom.export.xmi.document import ID, Document, Node
from reqloom.model import Condition, Constraint, Value
from reqloom.text.units import Measure

NOTATION = Notation("=", lambda number, _: number)
"""A number is in the unit of the variable that it is compared with."""


def add_value(document: Document, value: Value) -> None:
    owner, measure = document.by_id[value.owner or ""], document.limits.measure(value)
    slot = _property(document, owner, value.id, value.name, measure)
    parameters = document.limits.parameters(value)
    if exact := document.limits.exact(value):
        document.add(slot, "defaultValue", "LiteralReal", f"{value.id}_default", value=exact)
    elif any(quantity.has_number for p in parameters for quantity in p.ranges):
        add_limit(document, slot, value.words("value"), parameters)


def add_constraint(document: Document, constraint: Constraint) -> None:
    owner = document.by_id.get(constraint.owner or "", document.model)
    parameters = document.limits.parameters(constraint)
    if parameters:
        add_limit(document, owner, constraint.name, parameters, constraint.guard, constraint.id)
    else:
        document.constrain(owner, constraint.id, constraint.name)


def add_limit(
    document: Document,
    limited: Node,
    words: str,
    parameters: Sequence[Parameter],
    guard: Condition | None = None,
    id: str = "",
) -> None:
    """A constraint block, which the block that has the values uses and binds to them."""
    id = id or f"{limited.get(ID)}_limit"
    name = document.free_name(document.package("Constraints"), words)
    block = document.member("Constraints", "Class", f"{id}_block", name)
    document.stereotype("ConstraintBlock", block)
    variables = Variables(document, block)
    slots = [
        _property(document, block, f"{id}_parameter{n}", parameter.name, parameter.measure)
        for n, parameter in enumerate(parameters)
    ]
    names = (_name(slot) for slot in slots)
    formula = NOTATION.limit(zip(names, parameters, strict=True), guard, variables.declare)
    rule = document.add(block, "ownedRule", "Constraint", id)
    rule.set("constrainedElement", limited.get(ID))
    document.expression(rule, "specification", words, formula)
    around = (limited, *limited.iterancestors())
    if (user := next((n for n in around if document.type_of(n) == "Class"), None)) is None:
        owners = [p.value.owner for p in parameters if p.value and p.value.owner]
        user = document.by_id[owners[0]] if owners else None
    if user is not None:
        usage = document.attribute(user, f"{id}_usage", words, f"{id}_block", "composite")
        for parameter, slot in zip(parameters, slots, strict=True):
            _bind(document, usage, slot, parameter)


def _bind(document: Document, usage: Node, slot: Node, parameter: Parameter) -> None:
    if not parameter.value:
        return
    user, owner = usage.getparent(), parameter.value.owner or ""
    path = [] if owner == user.get(ID) else [_holding(document, user, owner)]
    id = parameter.binding.id if parameter.binding else f"{slot.get(ID)}_binding"
    ends = ([usage.get(ID), slot.get(ID)], [*path, parameter.value.id])
    document.stereotype("BindingConnector", document.connect(user, id, "", ends))


def _holding(document: Document, user: Node, thing: str) -> str:
    """The part or, failing that, a new reference through which `user` reaches `thing`."""
    for attribute in user.iterchildren("ownedAttribute"):
        if attribute.get("type") == thing:
            return str(attribute.get(ID))
    id, name = f"{user.get(ID)}_{thing}", document.by_id[thing].get("name", "").lower()
    document.attribute(user, id, name, thing)
    return id


class Variables:
    """The properties that guards speak of, each declared once in `scope`.

    A machine's guards may also speak of the values of its `owner`.
    """

    def __init__(self, document: Document, scope: Node, owner: str | None = None) -> None:
        self._document, self._scope, self._owner = document, scope, owner

    def declare(self, name: str, measure: Measure | None) -> str:
        document = self._document
        if value := document.limits.named(self._owner, name, measure):
            return _name(document.by_id[value.id])
        id = derived_id("variable", name, self._scope.get(ID), repr(measure))
        if id not in document.by_id:
            slot = _property(document, self._scope, id, name, measure)
            if not measure:
                document.primitive(slot, "Boolean")
        return _name(document.by_id[id])

    def formula(self, condition: Condition) -> str:
        return NOTATION.condition(condition, self.declare)


def _property(document: Document, owner: Node, id: str, name: str, measure: Measure | None) -> Node:
    type = _value_type(document, measure) if measure else ""
    return document.attribute(owner, id, name, type, "composite")


def _value_type(document: Document, measure: Measure) -> str:
    """Named as in SysML's own ISO 80000 library: "Force[N]"."""
    name = (measure.kind or "Real") + (measure.unit and f"[{measure.unit}]")
    id = derived_id("type", name)
    if id not in document.by_id:
        type = document.member("Value Types", "DataType", id, name)
        tags = {"unit": measure.unit, "quantityKind": measure.kind}
        given = {tag: _instance(document, tag, text) for tag, text in tags.items() if text}
        document.stereotype("ValueType", type, **given)
    return id


def _instance(document: Document, role: str, name: str) -> str:
    id = derived_id(role, name)
    if id not in document.by_id:
        document.member("Value Types", "InstanceSpecification", id, name)
    return id


def _name(slot: Node) -> str:
    """In OCL's quoted form, since a plain word might be a keyword."""
    return "_'" + str(slot.get("name", "")).replace("\\", "\\\\").replace("'", "\\'") + "'"
