"""Every limit of a model in one form, whichever kind of record states it."""

from collections.abc import Iterator
from dataclasses import dataclass

from reqloom.model.condition import Condition
from reqloom.model.elements import Constraint, Element, Item, Step, Thing, Value
from reqloom.model.metamodel import Record, owners
from reqloom.model.quantity import Quantity
from reqloom.model.relations import Binding, ItemFlow, Relation
from reqloom.model.system import Graph


@dataclass(frozen=True, slots=True)
class Bound:
    subject: Element
    """The thing or item that is limited."""
    property: str
    quantity: Quantity
    guard: Condition | None
    stated_by: Record
    value: Value | None = None
    """The value that it limits, where the model has one."""


def bounds(model: Graph) -> list[Bound]:
    """Those with a number, and those whose number is still to be settled."""
    found = [*_of_values(model), *_of_constraints(model), *_of_relations(model)]
    return [bound for bound in found if bound.quantity.has_number or bound.quantity.placeholder]


def quantities_of(record: Record) -> tuple[Quantity, ...]:
    if isinstance(record, Value):
        return record.value
    return record.limit if isinstance(record, Constraint | Relation) else ()


def _of_values(model: Graph) -> Iterator[Bound]:
    for value in model.every(Value):
        if subject := _subject(value, model):
            yield from (Bound(subject, value.name, q, None, value, value) for q in value.value)


def _of_constraints(model: Graph) -> Iterator[Bound]:
    bound_to: dict[str, list[Element]] = {}
    for binding in (each for each in model.every(Binding) if not each.negated):
        bound_to.setdefault(binding.source, []).append(model.by_id[binding.target])
    for constraint in model.every(Constraint):
        for limited in bound_to.get(constraint.id) or [*owners(constraint, model.by_id)][:1]:
            if subject := _subject(limited, model):
                name = constraint.name if limited is subject else limited.name
                value = limited if isinstance(limited, Value) else None
                for quantity in constraint.limit:
                    yield Bound(subject, name, quantity, constraint.guard, constraint, value)


def _of_relations(model: Graph) -> Iterator[Bound]:
    """A flow repeats the limits of its messages, which say what they are about."""
    limited = [r for r in model.relations if r.limit and not r.negated]
    said = {
        (r.source, r.target, q) for r in limited if not isinstance(r, ItemFlow) for q in r.limit
    }
    for relation in limited:
        if subject := _subject(model.by_id[relation.source], model):
            for quantity in relation.limit:
                repeats = (relation.source, relation.target, quantity) in said
                if not (isinstance(relation, ItemFlow) and repeats):
                    yield Bound(
                        subject, _about(relation, model), quantity, relation.guard, relation
                    )


def _about(relation: Relation, model: Graph) -> str:
    items = relation.items if isinstance(relation, ItemFlow) else ()
    named = ", ".join(model.by_id[item].name for item in items)
    return named or relation.label or f"{relation.kind} to {model.by_id[relation.target].name}"


def _subject(element: Element, model: Graph) -> Element | None:
    """An action that nobody is said to perform is the system's."""
    if isinstance(element, Step) and element.performer:
        return model.by_id[element.performer]
    around = (element, *owners(element, model.by_id))
    return next((e for e in around if isinstance(e, Thing | Item)), model.system)
