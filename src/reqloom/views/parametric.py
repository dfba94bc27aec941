"""Parametric diagrams: each subject's limits, bound to the values that they limit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from reqloom.budgets import budgets
from reqloom.model import Binding, Diagram, DiagramType, Package, Record, Relation, SystemModel
from reqloom.model.limits import bounds
from reqloom.model.metamodel import references
from reqloom.views.split import Budget, Piece, by_section

BUDGET = Budget(nodes=6, weight=14)
"""Subjects, and constraint boxes."""


def diagrams(model: SystemModel) -> list[Diagram]:
    parts = by_section(model.specification.title, _pieces(model), BUDGET)
    return [_diagram(model, part.name, part.items) for part in parts]


def of_budgets(model: SystemModel) -> Iterator[Diagram]:
    found = budgets(model)
    records = {record.id: record for record in (*model.elements, *model.relations) if found}
    for budget in found:
        ids = (amount.shown_by for amount in (budget.limit, *(t.amount for t in budget.terms)))
        name = f"{budget.measure.capitalize()} budget of {budget.whole}"
        yield replace(_diagram(model, name, (records[id] for id in ids if id)), budget=budget)


def whole(model: SystemModel) -> Diagram:
    records = (record for piece in _pieces(model) for record in piece.items)
    return _diagram(model, model.specification.title, records)


def _pieces(model: SystemModel) -> list[Piece[Record]]:
    """A subject stands where a section would, so small ones share a picture."""
    bindings = defaultdict(list)
    for binding in model.every(Binding):
        bindings[binding.source].append(binding)
    stated = {bound.stated_by.id: (bound.stated_by, bound.subject) for bound in bounds(model)}
    for id, (first, *_) in bindings.items():
        subject = model.by_id[model.by_id[first.target].owner or first.target]
        stated.setdefault(id, (model.by_id[id], subject))
    return [
        Piece((record, subject, *bindings.get(id, ())), frozenset({subject.id}), (subject.name,))
        for id, (record, subject) in stated.items()
    ]


def _diagram(model: SystemModel, name: str, records: Iterable[Record]) -> Diagram:
    shown = {record.id: record for record in records}
    waiting = list(shown.values())
    while waiting:
        for id in references(waiting.pop()):
            if id not in shown and not isinstance(model.by_id[id], Package):
                shown[id] = model.by_id[id]
                waiting.append(shown[id])
    return Diagram(
        type=DiagramType.PARAMETRIC,
        name=name,
        elements=tuple(element for element in model.elements if element.id in shown),
        relations=tuple(record for record in shown.values() if isinstance(record, Relation)),
    )
