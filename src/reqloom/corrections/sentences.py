"""What a correction does, as one sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import assert_never

from reqloom.corrections.entries import (
    Accept,
    Add,
    Anchor,
    Change,
    Close,
    Correction,
    Delete,
    Dismiss,
    Merge,
    Move,
    Properties,
    Relate,
    Rename,
    Retype,
    as_text,
)
from reqloom.model import Kind, RelationKind

_LISTED = 3
_NOUNS = {"usecase": "use case", "flow": "control flow", "constrains": "constraining link"}
_PROPERTIES = {"initial": "initial flag", "negated": "forbidden flag", "reply": "reply flag"}
_CLOSED = {
    "reading": "Confirm that nothing is lost in {}",
    "synonyms": "Keep apart {}",
    "place": "Leave {} out of the parts tree",
    "missed": "Leave {} out of the blocks",
    "exchanges": "Confirm that nothing else passes to or from {}",
}


def sentence(correction: Correction) -> str:
    return f"{_clause(correction).removesuffix('.')}."


def _clause(c: Correction) -> str:
    match c:
        case Accept():
            return f"Accept {_several(c.accept)}"
        case Delete():
            return f"Delete {_several(c.delete)}"
        case Rename():
            return f"Rename {_the(c.rename)} to “{c.to}”"
        case Retype():
            return f"Make {_the(c.retype)} {_a(c.to)}"
        case Merge():
            return f"Merge {_the(c.merge)} into “{c.into.name}”"
        case Move():
            place = f"a part of “{c.under.name}”" if c.under.name else "external to the system"
            return f"Make “{c.move.name}” {place}"
        case Change():
            return f"In {_the(c.change)}, {_listed(list(_settings(c.to)))}"
        case Add():
            owner = f" to “{c.having.owner.name}”" if c.having.owner else ""
            return f"Add the {_noun(c.add)} “{c.name}”{owner}"
        case Relate():
            return f"Add {_a(c.relate)} {_ends(c.relate, c.source.name, c.target.name)}"
        case Dismiss():
            at = f" at {c.at.requirement}" if c.at else ""
            return f"Dismiss the finding “{_noun(c.dismiss)}”{at}: {c.reason}"
        case Close():
            subjects = _listed([f"“{name}”" for name in c.about])
            return _CLOSED.get(c.close, "Close the question on {}").format(subjects)
        case _:
            assert_never(c)


def _noun(kind: str) -> str:
    return _NOUNS.get(kind, kind.replace("_", " "))


def _a(kind: Kind) -> str:
    noun = _noun(kind)
    return f"an {noun}" if noun[0] in "aeio" else f"a {noun}"


def _the(anchor: Anchor) -> str:
    if anchor.is_requirement:
        return f"the wording of {anchor.requirement}"
    name = anchor.name and f"“{anchor.name}”"
    if anchor.is_relation:
        ends = _ends(anchor.kind, anchor.source, anchor.target)
        return " ".join(filter(None, ("the", _noun(anchor.kind or "relation"), name, ends)))
    kind = anchor.kind and f"the {_noun(anchor.kind)}"
    return " ".join(filter(None, (kind, name, anchor.owner and f"of “{anchor.owner}”")))


def _ends(kind: Kind | None, source: str, target: str) -> str:
    match kind:
        case RelationKind.COMPOSITION | RelationKind.AGGREGATION:
            return f"with “{target}” as a part of “{source}”"
        case RelationKind.GENERALIZATION:
            return f"with “{source}” as a kind of “{target}”"
        case RelationKind.CONNECTOR | RelationKind.ASSOCIATION:
            return f"between “{source}” and “{target}”"
        case _:
            return f"from “{source}” to “{target}”"


def _several(anchors: Sequence[Anchor]) -> str:
    if len(anchors) <= _LISTED:
        return _listed([_the(anchor) for anchor in anchors])
    kinds = Counter(
        "requirement" if anchor.is_requirement else _noun(anchor.kind or "element")
        for anchor in anchors
    )
    counts = [f"{n} {_plural(noun) if n > 1 else noun}" for noun, n in kinds.most_common()]
    names = [f"“{anchor.name}”" for anchor in anchors if anchor.name][:_LISTED]
    return _listed(counts) + (f", among them {_listed(names)}" if names else "")


def _plural(noun: str) -> str:
    return {"activity": "activities", "phenomenon": "phenomena"}.get(noun, f"{noun}s")


def _settings(properties: Properties) -> Iterator[str]:
    for name, value in properties:
        if value is not None:
            subject, words = _PROPERTIES.get(name, name), _value(value)
            yield f"set the {subject} to {words}" if words else f"clear the {subject}"


def _value(value: Anchor | tuple[Anchor, ...] | str | bool) -> str:
    if isinstance(value, tuple):
        return _listed([words for words in map(_value, value) if words])
    words = value.name if isinstance(value, Anchor) else as_text(value)
    return words and f"“{words}”"


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))
