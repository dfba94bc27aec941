"""Blocks, actors and use cases."""

from reqloom.export.behaviour import happening
from reqloom.export.wording import bounds
from reqloom.export.xmi.document import Document, Node
from reqloom.model import (
    THINGS,
    Counted,
    ElementKind,
    Extend,
    Generalization,
    Include,
    Part,
    Relation,
    RelationKind,
    SystemModel,
    Value,
)

_AGGREGATION = {RelationKind.COMPOSITION: "composite", RelationKind.AGGREGATION: "shared"}


def add_structure(model: SystemModel, document: Document) -> None:
    _add_things(model, document)
    for use_case in model.of_kind(ElementKind.USE_CASE):
        subject = use_case.owner or ""
        document.member("Use Cases", "UseCase", use_case.id, use_case.name, subject=subject)
    for link in happening(model, Counted):
        _add_association(model, document, link)
    for kind in happening(model, Generalization):
        special = document.by_id[kind.source]
        document.add(special, "generalization", "Generalization", kind.id, general=kind.target)
    for include in happening(model, Include):
        base = document.by_id[include.source]
        document.add(base, "include", "Include", include.id, addition=include.target)
    for extend in happening(model, Extend):
        _add_extend(model, document, extend)


def _add_things(model: SystemModel, document: Document) -> None:
    wholes = {relation.source for relation in happening(model, Part)}
    for thing in model.of_kind(*THINGS):
        values = model.owned(thing.id, Value)
        operations = model.owned_by(thing.id, ElementKind.OPERATION)
        # A UML actor can own no features.
        if thing.kind is ElementKind.ACTOR and not (values or operations or thing.id in wholes):
            document.member("Structure", "Actor", thing.id, thing.name)
            continue
        block = document.member("Structure", "Class", thing.id, thing.name)
        document.stereotype("Block", block)
        for operation in operations:
            document.add(block, "ownedOperation", "Operation", operation.id, operation.name)
        for value in values:
            slot = document.add(block, "ownedAttribute", "Property", value.id, value.name)
            slot.set("aggregation", "composite")
            if value.value:
                default = f"{value.id}_default"
                document.add(
                    slot, "defaultValue", "LiteralString", default, value=value.words("value")
                )


def _add_association(model: SystemModel, document: Document, relation: Counted) -> None:
    id, kinds = relation.id, {model.by_id[end].kind for end in (relation.source, relation.target)}
    package = "Use Cases" if ElementKind.USE_CASE in kinds else "Structure"
    ends = f"{id}_target {id}_source"
    link = document.member(package, "Association", id, relation.label, memberEnd=ends)
    if relation.kind in _AGGREGATION:
        name = model.by_id[relation.target].name.lower()
        whole = document.by_id[relation.source]
        end = document.add(whole, "ownedAttribute", "Property", f"{id}_target", name)
        end.set("aggregation", _AGGREGATION[relation.kind])
    else:
        end = document.add(link, "ownedEnd", "Property", f"{id}_target")
    other = document.add(link, "ownedEnd", "Property", f"{id}_source")
    end.attrib.update({"type": relation.target, "association": id})
    other.attrib.update({"type": relation.source, "association": id})
    _add_multiplicity(document, end, relation)


def _add_multiplicity(document: Document, end: Node, relation: Counted) -> None:
    if found := bounds(relation.words("multiplicity")):
        lower, upper = f"{relation.id}_lower", f"{relation.id}_upper"
        document.add(end, "lowerValue", "LiteralInteger", lower, value=found[0])
        document.add(end, "upperValue", "LiteralUnlimitedNatural", upper, value=found[1])
    elif relation.multiplicity:
        document.constrain(end, f"{relation.id}_count", relation.multiplicity.words)


def _add_extend(model: SystemModel, document: Document, relation: Relation) -> None:
    point, name = f"{relation.id}_point", model.by_id[relation.source].name
    document.add(document.by_id[relation.target], "extensionPoint", "ExtensionPoint", point, name)
    extend = document.add(document.by_id[relation.source], "extend", "Extend", relation.id)
    extend.attrib.update({"extendedCase": relation.target, "extensionLocation": point})
    if words := relation.words("guard") or relation.label:
        condition = document.add(extend, "condition", "Constraint", f"{relation.id}_condition")
        document.text(condition, "specification", "OpaqueExpression", words)
