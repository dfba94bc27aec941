"""The data dictionary, the properties of all else, and the limits with their numbers."""

from collections import defaultdict

from reqloom.model import Binding, Constraint, Element, Item, ItemFlow, SystemModel, Value
from reqloom.model.limits import Bound, bounds
from reqloom.model.metamodel import owners
from reqloom.model.picture import named_ports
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


def properties(model: SystemModel) -> Table:
    """All values, named ports and constraints but those of items, which the dictionary has."""
    bindings = defaultdict(list)
    for binding in model.every(Binding):
        bindings[binding.source].append(binding)
    rows = []
    features: list[Element] = [*model.every(Value), *named_ports(model), *model.every(Constraint)]
    for feature in features:
        around = list(owners(feature, model.by_id))
        if not any(isinstance(owner, Item) for owner in around):
            owner = Cell(": ".join(e.name for e in reversed(around)), feature.owner or "")
            cells = (owner, feature.kind.value, named(feature), feature.words("value"))
            rows.append(row((feature, *bindings[feature.id]), *cells))
    rows.sort(key=lambda r: str(r.cells[0].value).casefold())
    columns = (Column("Owner", 36), Column("Kind", 12), Column("Name", 60), Column("Value", 30))
    return Table("Properties", columns, (*rows,))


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
