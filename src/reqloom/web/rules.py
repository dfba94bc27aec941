"""What the page's editors offer: each property that a kind has and that a correction can set."""

from dataclasses import fields

from reqloom.corrections.entries import Properties
from reqloom.model import ElementKind, Kind
from reqloom.model.metamodel import (
    ENDS,
    RECORDS,
    choices,
    owning_kinds,
    properties,
    referable,
    referents,
)


def _form(kind: Kind) -> dict[str, dict[str, object]]:
    offered = properties(kind) - ({"owner"} - referents(kind).keys())
    return {name: _field(kind, name) for name in Properties.model_fields if name in offered}


def _field(kind: Kind, name: str) -> dict[str, object]:
    default = next(field.default for field in fields(RECORDS[kind]) if field.name == name)
    if kinds := referable(kind, name):
        referent = referents(kind).get(name)
        required = referent is None or referent.required
        return {"kinds": sorted(kinds), "required": required, "many": default == ()}
    if options := choices(kind, name):
        return {"options": options, "usual": default or ""}
    return {"flag": isinstance(default, bool)}


RULES = {
    "owners": {kind: sorted(o or "" for o in owning_kinds(kind)) for kind in ElementKind},
    "ends": {kind: sorted(ends) for kind, ends in ENDS.items()},
    "properties": list(Properties.model_fields),
    "forms": {kind: _form(kind) for kind in RECORDS},
}
