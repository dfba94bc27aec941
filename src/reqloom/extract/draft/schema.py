"""A diagram as JSON, for servers that take a schema but no grammar."""

import json
from typing import Any

from reqloom.extract.draft.grammar import size
from reqloom.model import Diagram, DiagramType, ElementKind, RelationKind
from reqloom.plantuml.parse import Line, Reading, Sketch
from reqloom.plantuml.parse.syntax import caption

LONGEST_NAME = 80

_E, _R = ElementKind, RelationKind
_KINDS = {
    DiagramType.BDD: (
        (_E.BLOCK, _E.VALUE),
        (_R.COMPOSITION, _R.AGGREGATION, _R.GENERALIZATION, _R.ASSOCIATION),
    ),
    DiagramType.USE_CASE: (
        (_E.ACTOR, _E.USE_CASE),
        (_R.ASSOCIATION, _R.INCLUDE, _R.EXTEND, _R.GENERALIZATION),
    ),
    DiagramType.ACTIVITY: ((_E.ACTION, _E.DECISION), (_R.FLOW,)),
    DiagramType.SEQUENCE: ((_E.BLOCK, _E.ACTOR), (_R.MESSAGE,)),
    DiagramType.STATE: ((_E.STATE,), (_R.TRANSITION,)),
}
_CONTAINERS = {DiagramType.ACTIVITY: _E.ACTIVITY, DiagramType.SEQUENCE: _E.SCENARIO}


def schema(text: str, type: DiagramType) -> str:
    words = {"type": "string", "maxLength": LONGEST_NAME}
    element_kinds, relation_kinds = ({"enum": list(kinds)} for kinds in _KINDS[type])
    items = {
        "elements": _object(kind=element_kinds, name=words),
        "relations": _object(kind=relation_kinds, source=words, target=words, label=words),
    }
    lists = {k: {"type": "array", "items": v, "maxItems": size(text)} for k, v in items.items()}
    return json.dumps(_object(**lists))


def _object(**properties: object) -> dict[str, object]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def to_json(diagram: Diagram) -> str:
    """An example's diagram in the form of the schema. A value follows its block."""
    shown = {e.id: e for e in diagram.of_kind(*_KINDS[diagram.type][0])}
    elements = [
        {"kind": e.kind, "name": " = ".join(filter(None, (e.name, e.words("value"))))}
        for e in shown.values()
    ]
    relations = [
        {
            "kind": r.kind,
            "source": shown[r.source].name,
            "target": shown[r.target].name,
            "label": r.words("guard")
            if r.kind is _R.FLOW
            else r.words("multiplicity") or r.caption,
        }
        for r in diagram.relations
        if r.source in shown and r.target in shown
    ]
    return json.dumps({"elements": elements, "relations": relations}, ensure_ascii=False)


def from_json(reply: str, type: DiagramType) -> Reading:
    """Raises ValueError where the reply does not follow the schema."""
    try:
        return _read(json.loads(reply), type)
    except (AttributeError, KeyError, TypeError) as error:
        raise ValueError("it does not follow the schema") from error


def _read(reply: Any, type: DiagramType) -> Reading:
    sketch, line = Sketch(type), Line(1, "")
    element_kinds, relation_kinds = _KINDS[type]
    kind = _CONTAINERS.get(type)
    container = sketch.add(kind, kind.value.title(), line) if kind else None
    owner = container if type is DiagramType.ACTIVITY else None
    block = None
    for element in reply["elements"]:
        kind, name = ElementKind(element["kind"]), element["name"].strip()
        if kind is _E.VALUE and block:
            name, _, value = name.partition("=")
            sketch.add(kind, name.strip(), line, owner=block, value=value.strip())
        elif name and kind in element_kinds and kind is not _E.VALUE:
            block = sketch.declare(name, kind, name, line, owner=owner)
    for relation in reply["relations"]:
        names = relation["source"].strip(), relation["target"].strip()
        if all(names) and (link := RelationKind(relation["kind"])) in relation_kinds:
            source, target = (
                sketch.refer(n, element_kinds[0], n, line, owner=owner) for n in names
            )
            fields = _wording(link, relation["label"].strip())
            scenario = container if link is _R.MESSAGE else None
            sketch.relate(link, source, target, line, owner=scenario, **fields)
    if type in (DiagramType.ACTIVITY, DiagramType.STATE) and sketch.ids:
        sketch.change(next(iter(sketch.ids.values())), initial=True)
    return sketch.finish()


def _wording(kind: RelationKind, label: str) -> dict[str, Any]:
    if kind is _R.TRANSITION:
        return dict(caption(label))
    if kind is _R.FLOW:
        return {"guard": label}
    if label[:1].isdigit() and kind is not _R.MESSAGE:
        return {"multiplicity": label}
    return {"label": label} if kind in (_R.MESSAGE, _R.ASSOCIATION) else {}
