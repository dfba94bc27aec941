"""Brings a stored model up to today's format. No other code knows the older ones."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from typing import Any

from reqloom.model import Association, Element, ElementKind, Evidence, Relation, RelationKind
from reqloom.model.claims import Amount, Duty, Force
from reqloom.model.metamodel import cycle_fault, make
from reqloom.store.records import adapter, to_json
from reqloom.text.conditions import event_in, read_condition
from reqloom.text.properties import from_words, in_label, meaning_of_constraint
from reqloom.text.quantities import read_quantity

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
    claims = [claim for stored in document.get("clauses", ()) for claim in _claims(stored)]
    return {name: value for name, value in document.items() if name != "clauses"} | {
        "claims": [to_json(claim) for claim in claims],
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


def _claims(clause: Document) -> Iterator[Amount | Duty]:
    """Format 1 summed up each verb as a clause, whose limits ignored its denial."""

    def words(*fields: str) -> str:
        found = (clause.get(field, []) for field in fields)
        return " and ".join(
            p["text"] for each in found for p in (each if isinstance(each, list) else [each])
        )

    predicate, is_denied = clause["predicate"], clause.get("negated", False)
    said = predicate["text"]
    evidence = Evidence(clause["requirement"], predicate["start"], predicate["end"], "fast", 1.0)
    condition = read_condition(words("scope", "trigger", "condition"))
    event = event_in(read_condition(words("trigger")))
    limits = [limit["phrase"]["text"] for limit in clause.get("limits", ())]
    if len(limits) == 1 and (quantity := read_quantity("not " * is_denied + said)).has_number:
        named = said.replace(limits[0], "") + " " + words("objects").replace(limits[0], "")
        yield Amount(
            evidence=evidence,
            condition=condition,
            event=event,
            quantity=replace(quantity, words=limits[0]),
            subject=words("subjects"),
            measure=named.strip(),
            optional=clause["modality"] in ("ability", "option"),
        )
    if not (limits and is_denied) and (is_denied or clause["modality"] != "statement"):
        force = (
            Force.REQUIRED if clause["modality"] in ("obligation", "statement") else Force.ALLOWED
        )
        yield Duty(
            evidence=evidence,
            condition=condition,
            event=event,
            verb=clause["action"],
            force=Force.FORBIDDEN if is_denied else force,
            performer=words("subjects"),
            object=words("objects"),
            manner=said.replace(words("scope", "trigger", "condition") or "\0", ""),
        )


MIGRATIONS: dict[int, Callable[[Document], Document]] = {1: _to_format_2}
"""From each format to the next."""
