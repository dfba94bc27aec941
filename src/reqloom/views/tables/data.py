"""The data dictionary, and the limits with their numbers."""

from collections import defaultdict

from reqloom.model import Constraint, Item, ItemFlow, SystemModel, Value
from reqloom.model.limits import Bound, bounds
from reqloom.views.tables.table import Cell, Column, Row, Table, lines, named, row


def dictionary(model: SystemModel) -> Table:
    carriers = defaultdict(list)
    for flow in model.every(ItemFlow):
        for id in () if flow.negated else flow.items:
            carriers[id].append(flow)
    items = sorted(model.every(Item), key=lambda item: item.name.casefold())
    columns = (
        *(Column("Item", 32), Column("Fields", 32), Column("Constraints", 30)),
        *(Column("From"), Column("To"), Column("Also called", 20)),
    )
    rows = tuple(_entry(model, item, carriers[item.id]) for item in items)
    return Table("Data dictionary", columns, rows)


def _entry(model: SystemModel, item: Item, flows: list[ItemFlow]) -> Row:
    fields = model.owned(item.id, Value)
    constraints = [c for owner in (item, *fields) for c in model.owned(owner.id, Constraint)]
    return row(
        (item, *fields, *constraints),
        named(item),
        lines(": ".join(filter(None, (field.name, field.words("value")))) for field in fields),
        lines(constraint.name for constraint in constraints),
        lines(model.by_id[flow.source].name for flow in flows),
        lines(model.by_id[flow.target].name for flow in flows),
        lines(item.aliases),
    )


def limits(model: SystemModel) -> Table:
    ordered = sorted(bounds(model), key=lambda bound: bound.subject.name.casefold())
    columns = (
        *(Column("Subject"), Column("Property", 32), Column("Low", 11), Column("High", 11)),
        *(Column("Unit", 10), Column("Limit", 26), Column("As written", 28), Column("Condition")),
    )
    return Table("Limits", columns, tuple(map(_limit, ordered)))


def _limit(bound: Bound) -> Row:
    quantity = bound.quantity
    return row(
        (bound.stated_by,),
        named(bound.subject),
        Cell(bound.property, bound.value.id if bound.value else ""),
        *(quantity.low, quantity.high, quantity.unit),
        *(quantity.formula("x"), quantity.words, str(bound.guard or "")),
    )
