"""Giving a record the properties that a correction names."""

from dataclasses import replace
from typing import Any

from reqloom.corrections.anchors import find_element
from reqloom.corrections.entries import Anchor, Properties
from reqloom.corrections.workbench import InapplicableError, Workbench
from reqloom.model import Directed, Kind, Record, metamodel
from reqloom.model.metamodel import RECORDS, RecordT, choices, referable, referents
from reqloom.text.properties import from_words, in_label


def kinds_with(properties: Properties) -> frozenset[Kind]:
    names = {name for name, value in properties if value}
    return frozenset(kind for kind in RECORDS if names <= metamodel.properties(kind))


def having(item: RecordT, properties: Properties, bench: Workbench) -> RecordT:
    given = {name: value for name, value in properties if value is not None}
    if isinstance(item, Directed):
        given = in_label(item.kind, {"label": item.label} | given)
    own = metamodel.properties(item.kind)
    # To clear what a kind never has changes nothing.
    for name in (name for name, value in given.items() if value and name not in own):
        raise InapplicableError(f"No {item.kind} has a property `{name}`.")
    changes = {name: _held(item, name, given[name], bench) for name in given if name in own}
    return replace(item, **from_words(changes))


def _held(item: Record, name: str, value: Any, bench: Workbench) -> object:
    among = referable(item.kind, name)
    if isinstance(value, tuple):
        named = (anchor for anchor in value if anchor != Anchor())
        return tuple(dict.fromkeys(find_element(anchor, bench, among).id for anchor in named))
    if isinstance(value, Anchor):
        nobody = value == Anchor() and (name == "owner" or name in referents(item.kind))
        return None if nobody else find_element(value, bench, among).id
    return None if value == "" and choices(item.kind, name) else value
