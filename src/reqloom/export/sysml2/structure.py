"""Parts, attributes and use cases."""

from reqloom.export.behaviour import happening
from reqloom.export.sysml2.text import Scope, quote
from reqloom.export.wording import bounds
from reqloom.model import THINGS, ElementKind, Relation, RelationKind, SystemModel

Declared = dict[str, Scope]
"""The declaration of each element and relation, by its ID."""


def add_parts(model: SystemModel, package: Scope, declared: Declared) -> None:
    for thing in model.of_kind(*THINGS):
        declared[thing.id] = package.declare("part def", thing.name)
    for value in model.of_kind(ElementKind.VALUE):
        given = f" : String = {quote(value.value, chr(34))}" if value.value else ""
        owner = declared.get(value.owner or "", package)
        declared[value.id] = owner.declare("attribute", value.name, given)
    for operation in model.of_kind(ElementKind.OPERATION):
        owner = declared.get(operation.owner or "", package)
        declared[operation.id] = owner.declare("perform action", operation.name)
    for relation in happening(model, RelationKind.COMPOSITION, RelationKind.AGGREGATION):
        keyword = "part" if relation.kind is RelationKind.COMPOSITION else "ref part"
        declared[relation.id] = _usage(
            model, declared, relation, declared[relation.source], keyword
        )
    for relation in happening(model, RelationKind.ASSOCIATION):
        source, target = model.by_id[relation.source], model.by_id[relation.target]
        if {source.kind, target.kind} <= THINGS:
            name = f"{source.name} {relation.label or 'to'} {target.name}"
            connection = declared[relation.id] = package.declare("connection def", name)
            for end in (source, target):
                connection.declare("end", end.name.lower(), f" : {declared[end.id].qualified}")
            connection.note(relation.multiplicity and f"Multiplicity: {relation.multiplicity}")


def add_use_cases(model: SystemModel, package: Scope, declared: Declared) -> None:
    for use_case in model.of_kind(ElementKind.USE_CASE):
        definition = declared[use_case.id] = package.declare("use case def", use_case.name)
        subject = declared.get(use_case.owner or "")
        definition.declare("subject", "system", f" : {subject.qualified}" if subject else "")
    for relation in happening(model, RelationKind.ASSOCIATION):
        ends = (model.by_id[relation.source], model.by_id[relation.target])
        actor, use_case = sorted(ends, key=lambda end: end.kind is ElementKind.USE_CASE)
        if actor.kind in THINGS and use_case.kind is ElementKind.USE_CASE:
            type = f" : {declared[actor.id].qualified}"
            declared[relation.id] = declared[use_case.id].declare("actor", actor.name.lower(), type)
    for relation in happening(model, RelationKind.INCLUDE):
        base = declared[relation.source]
        declared[relation.id] = _usage(model, declared, relation, base, "include use case")


def add_generalizations(model: SystemModel, declared: Declared) -> None:
    for relation in happening(model, RelationKind.GENERALIZATION):
        special = declared[relation.id] = declared[relation.source]
        joint = " :>" if special.head.endswith(f"def {special.name}") else ","
        special.head += f"{joint} {declared[relation.target].qualified}"


def _usage(
    model: SystemModel, declared: Declared, relation: Relation, owner: Scope, keyword: str
) -> Scope:
    count = bounds(relation.multiplicity)
    rest = f" : {declared[relation.target].qualified}"
    rest += f"[{relation.multiplicity}]" if count else ""
    usage = owner.declare(keyword, model.by_id[relation.target].name.lower(), rest)
    usage.note("" if count else relation.multiplicity)
    return usage
