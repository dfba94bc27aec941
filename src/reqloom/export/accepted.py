"""The part of a model that the engineer has reviewed."""

from dataclasses import replace

from reqloom.errors import InputError
from reqloom.model import Packaged, SystemModel
from reqloom.model.metamodel import references, rewired


def accepted_only(model: SystemModel) -> SystemModel:
    """What was accepted or authored, with its owners, ends, items and packages."""
    relations = tuple(r for r in model.relations if r.status.reviewed)
    wanted: list[str | None] = [e.id for e in model.elements if e.status.reviewed]
    wanted += (id for relation in relations for id in references(relation))
    kept = set()
    while wanted:
        if (id := wanted.pop()) and id not in kept:
            kept.add(id)
            element = model.by_id[id]
            wanted += (element.owner, element.package if isinstance(element, Packaged) else None)
    if not kept:
        hint = "Accept elements with `reqloom review`, or leave out --accepted-only."
        raise InputError("nothing in this model has been accepted", hint=hint)
    elements = (
        rewired(element, lambda id: id if id in kept else None)
        for element in model.elements
        if element.id in kept
    )
    return replace(model, elements=tuple(elements), relations=relations)
