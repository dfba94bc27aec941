"""Elements and relations in words, for formats that have no notation for them."""

import hashlib
import re
from typing import assert_never

from reqloom.model import (
    Aggregation,
    Association,
    Binding,
    Composition,
    Connector,
    Constrains,
    Directed,
    End,
    Extend,
    Flow,
    Generalization,
    Graph,
    Include,
    Interface,
    ItemFlow,
    Message,
    Named,
    Port,
    Record,
    Reference,
    Relation,
    Traced,
    Transition,
    UseCase,
)

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LABELLED = (Association, Binding, Connector, Message, Transition)
"""Their label is their name or trigger in every modelling language."""


def legible(text: str) -> str:
    """Without the control characters that XML cannot hold."""
    return _NOT_IN_XML.sub(" ", text)


def items(model: Graph) -> list[Record]:
    return [*model.elements, *model.relations]


def kind(item: Record) -> str:
    match item:
        case UseCase():
            return "use case"
        case End():
            return "final node"
        case Named():
            return item.kind.value
        case Directed():
            return "forbidden " * item.negated + item.kind.value.replace("_", " ")
        case _:
            assert_never(item)


def describe(model: Graph, item: Record) -> str:
    """As "capacity = 48 Wh", or "Panel → Controller: dose {within 2 s}"."""
    match item:
        case Named():
            return " = ".join(filter(None, (item.name, item.words("value"))))
        case Directed():
            ends = " → ".join(_end(model, end) for end in (item.source, item.target))
            details = " ".join(filter(None, (_subject(model, item), _details(item))))
            return f"{ends}: {details}" if details else ends
        case _:
            assert_never(item)


def _end(model: Graph, id: str) -> str:
    """A port is named after its peer, so its name alone would mislead."""
    end = model.by_id[id]
    is_port = isinstance(end, Port) and end.owner
    return f"{model.by_id[end.owner or id].name}.{end.name}" if is_port else end.name


def _subject(model: Graph, relation: Relation) -> str:
    """What it says besides its ends, and the words that any relation may have."""
    match relation:
        case ItemFlow():
            names = (model.by_id[item].name for item in relation.items)
            return ", ".join(name for name in names if name != relation.label)
        case Composition() | Aggregation():
            return relation.role
        case Generalization() | Association() | Connector() | Binding() | Include() | Extend():
            return ""
        case Flow() | Message() | Transition() | Interface() | Reference() | Constrains():
            return ""
        case _:
            assert_never(relation)


def _details(relation: Directed) -> str:
    count, limit = relation.words("multiplicity"), relation.words("limit")
    parts = (relation.caption, count and f"[{count}]", limit and f"{{{limit}}}")
    return " ".join(filter(None, parts))


def prohibition(model: Graph, relation: Relation) -> str:
    """A negated relation is exported as a constraint with these words, never as a relation."""
    return f"{kind(relation).capitalize()}: {describe(model, relation)}"


def forbidden(model: Graph, relation: Relation) -> str:
    """What a negated relation forbids, for a line that shows its ends."""
    words = " ".join(filter(None, (_subject(model, relation), _details(relation))))
    return words or relation.kind.value.replace("_", " ")


def standing(item: Traced) -> str:
    return "unsupported" if item.unsupported else item.status.value


def remarks(item: Record) -> list[str]:
    """The words of a record that its name and its place in a modelling language do not show."""
    match item:
        case Named():
            aliases = ", ".join(item.aliases)
            found = [aliases and f"Also called: {aliases}", item.words("value")]
            found += [item.stereotype and f"«{item.stereotype}»"]
            amounts = (item.words("limit"), item.words("guard"))
            found += (words for words in amounts if words not in item.name)
        case Directed():
            shown = item.negated or (isinstance(item, _LABELLED) and _details(item) == item.label)
            found = [] if shown else [_details(item)]
        case _:
            assert_never(item)
    found.append("No words in the text support this." * item.unsupported)
    return [words for words in found if words]


def requirement_id(key: str) -> str:
    """An XML ID that depends on nothing but the key."""
    return derived_id("requirement", key)


def derived_id(family: str, name: str, *context: str) -> str:
    """An XML ID for something that has none in the model."""
    plain = re.sub(r"[^A-Za-z0-9]+", "_", name)[:40]
    digest = hashlib.sha256(legible("\n".join((name, *context))).encode()).hexdigest()
    return f"{family}_{plain}_{digest[:10]}"
