"""Brings a stored model up to today's format. No other code knows the older ones."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from reqloom.model import Association, Element, ElementKind, Relation, RelationKind
from reqloom.model.metamodel import cycle_fault, make
from reqloom.store.records import adapter, to_json
from reqloom.text.properties import from_words, in_label, meaning_of_constraint

Document = dict[str, Any]


def _to_format_2(document: Document) -> Document:
    """Format 1 had one record for all elements and one for all relations, with text for amounts."""
    elements = [_typed_element(stored) for stored in document.get("elements", ())]
    leaving: dict[str, list[Relation]] = {}
    relations = []
    for stored in document.get("relations", ()):
        relation = _typed_relation(stored)
        if cycle_fault(relation, lambda source: leaving.get(source, ())):
            said = "is a" if relation.kind is RelationKind.GENERALIZATION else "has"
            label = f"{said} {relation.label}".strip()
            relation = _typed_relation(stored | {"kind": Association.kind, "label": label})
        leaving.setdefault(relation.source, []).append(relation)
        relations.append(relation)
    return document | {
        "elements": [_stored(element) for element in elements],
        "relations": [_stored(relation) for relation in relations],
    }


def _stored(record: Any) -> Any:
    """Its evidence and its lists are still JSON, and the serialiser would warn of each."""
    values = {field.name: getattr(record, field.name) for field in fields(record)}
    return to_json(adapter(record.__class__).validate_python(values))


def _typed_element(stored: Document) -> Element:
    values = from_words(stored)
    kind = ElementKind(values.pop("kind"))
    if kind is ElementKind.CONSTRAINT:
        values |= meaning_of_constraint(stored["name"])
    return make(kind, **values)


def _typed_relation(stored: Document) -> Relation:
    """Any kind could have an effect or a multiplicity. Where it now cannot, the label keeps it."""
    values = dict(stored)
    kind = RelationKind(values.pop("kind"))
    return make(kind, **from_words(in_label(kind, values)))


MIGRATIONS: dict[int, Callable[[Document], Document]] = {1: _to_format_2}
"""From each format to the next."""
