"""Elements and relations in words, for formats that have no notation for them."""

import hashlib
import re

from reqloom.model import Element, ElementKind, Graph, Relation, Traced

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_KINDS = {ElementKind.USE_CASE: "use case", ElementKind.END: "final node"}


def legible(text: str) -> str:
    """Without the control characters that XML cannot hold."""
    return _NOT_IN_XML.sub(" ", text)


def items(model: Graph) -> list[Element | Relation]:
    return [*model.elements, *model.relations]


def kind(item: Element | Relation) -> str:
    if isinstance(item, Element):
        return _KINDS.get(item.kind, item.kind.value)
    return f"forbidden {item.kind}" if item.negated else item.kind.value


def describe(model: Graph, item: Element | Relation) -> str:
    """As "capacity = 48 Wh", or "Panel → Controller: dose {within 2 s}"."""
    if isinstance(item, Element):
        return " = ".join(filter(None, (item.name, item.words("value"))))
    ends = " → ".join(model.by_id[end].name for end in (item.source, item.target))
    count, limit = item.words("multiplicity"), item.words("limit")
    details = " ".join(
        filter(None, (item.caption, count and f"[{count}]", limit and f"{{{limit}}}"))
    )
    return f"{ends}: {details}" if details else ends


def prohibition(model: Graph, relation: Relation) -> str:
    """A negated relation is exported as a constraint with these words, never as a relation."""
    return f"{kind(relation).capitalize()}: {describe(model, relation)}"


def standing(item: Traced) -> str:
    return "unsupported" if item.unsupported else item.status.value


def bounds(multiplicity: str) -> tuple[str, str] | None:
    """The lower and upper bound, where it is written in UML's way."""
    found = re.fullmatch(r"(?:([0-9]+)\.\.)?([0-9]+|\*)", multiplicity)
    if not found:
        return None
    return found[1] or ("0" if found[2] == "*" else found[2]), found[2]


def requirement_id(key: str) -> str:
    """An XML ID that depends on nothing but the key."""
    plain = re.sub(r"[^A-Za-z0-9]+", "_", key)[:40]
    return f"requirement_{plain}_{hashlib.sha256(legible(key).encode()).hexdigest()[:10]}"
