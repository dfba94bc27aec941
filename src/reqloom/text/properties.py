"""A record's properties from words and back: "at most 2 kg" is typed, and held as a quantity."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from reqloom.model import Condition, Quantity, RelationKind, metamodel
from reqloom.text.conditions import read_condition
from reqloom.text.quantities import (
    find_quantities,
    read_multiplicity,
    read_quantities,
    read_quantity,
)

_READERS: dict[str, Callable[[str], object]] = {
    "value": read_quantities,
    "limit": read_quantities,
    "guard": read_condition,
    "multiplicity": read_multiplicity,
}
_CONDITION = re.compile(
    r"(?i)^(?:if|when|whenever|while|unless|in|on|upon|between|above|below|at)\b[^,]*(?=,)"
    r"|(?<=\s)(?:only )?(?:if|when|whenever|while|unless)\b.*"
)


def from_words(properties: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are text, where the record holds something typed, are read."""
    return {
        name: _READERS[name](value) if name in _READERS and isinstance(value, str) else value
        for name, value in properties.items()
    }


def in_label(kind: RelationKind, properties: Mapping[str, Any]) -> dict[str, Any]:
    """Where this kind has no effect or no multiplicity, its label keeps one in UML's notation."""
    kept = dict(properties)
    for name, notation in (("effect", "/ {}"), ("multiplicity", "[{}]")):
        if name not in metamodel.properties(kind) and (words := kept.pop(name, None)):
            note = notation.format(words)
            kept["label"] = f"{kept.get('label', '').removesuffix(note).strip()} {note}".strip()
    return kept


def meaning_of_constraint(words: str) -> dict[str, tuple[Quantity, ...] | Condition | None]:
    """Its `guard`, and its `limit` where it bounds just one amount."""
    condition = _CONDITION.search(words)
    demand = _CONDITION.sub("", words, 1).strip(" ,")
    amounts = [found for _, found in find_quantities(demand) if found.unit]
    limit = read_quantity(demand)
    is_plain = limit.placeholder or (len(amounts) == 1 and limit.has_number)
    return {
        "limit": (limit,) if is_plain else (),
        "guard": read_condition(condition[0]) if condition else None,
    }
