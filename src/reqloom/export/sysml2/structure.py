"""Parts, attributes and use cases."""

from reqloom.export.behaviour import happening
from reqloom.export.sysml2.text import Scope, quote
from reqloom.export.wording import bounds
from reqloom.model import (
    THINGS,
    Association,
    Directed,
    ElementKind,
    Generalization,
    Include,
    Part,
    RelationKind,
    SystemModel,
    Value,
)

Declared = dict[str, Scope]
"""The declaration of each element and relation, by its ID."""


def add_parts(model: SystemModel, package: Scope, declared: Declared) -> None:
    for thing in model.of_kind(*THINGS):
        declared[thing.id] = package.declare("part def", thing.name)
    for value in model.every(Value):
        given = f" : String = {quote(value.words('value'), chr(34))}" if value.value else ""
        owner = declared.get(value.owner or "", package)
        declared[value.id] = owner.declare("attribute", value.name, given)
    for operation in model.of_kind(ElementKind.OPERATION):
        owner = declared.get(operation.owner or "", package)
        declared[operation.id] = owner.declare("perform action", operation.name)
    for relation in happening(model, Part):
        keyword = "part" if relation.kind is RelationKind.COMPOSITION else "ref part"
        declared[relation.id] = _usage(
            model, declared, relation, declared[relation.source], keyword
        )
    for link in happening(model, Association):
        source, target = model.by_id[link.source], model.by_id[link.target]
        if {source.kind, target.kind} <= THINGS:
            name = f"{source.name} {link.label or 'to'} {target.name}"
            connection = declared[link.id] = package.declare("connection def", name)
            for end in (source, target):
                connection.declare("end", end.name.lower(), f" : {declared[end.id].qualified}")
            connection.note(f"Multiplicity: {link.multiplicity}" if link.multiplicity else "")


def add_use_cases(model: SystemModel, package: Scope, declared: Declared) -> None:
    for use_case in model.of_kind(ElementKind.USE_CASE):
        definition = declared[use_case.id] = package.declare("use case def", use_case.name)
        subject = declared.get(use_case.owner or "")
        definition.declare("subject", "system", f" : {subject.qualified}" if subject else "")
    for relation in happening(model, Association):
        ends = (model.by_id[relation.source], model.by_id[relation.target])
        actor, use_case = sorted(ends, key=lambda end: end.kind is ElementKind.USE_CASE)
        if actor.kind in THINGS and use_case.kind is ElementKind.USE_CASE:
            type = f" : {declared[actor.id].qualified}"
            declared[relation.id] = declared[use_case.id].declare("actor", actor.name.lower(), type)
    for include in happening(model, Include):
        base = declared[include.source]
        declared[include.id] = _usage(model, declared, include, base, "include use case")


def add_generalizations(model: SystemModel, declared: Declared) -> None:
    for relation in happening(model, Generalization):
        special = declared[relation.id] = declared[relation.source]
        joint = " :>" if special.head.endswith(f"def {special.name}") else ","
        special.head += f"{joint} {declared[relation.target].qualified}"


def _usage(
    model: SystemModel, declared: Declared, relation: Directed, owner: Scope, keyword: str
) -> Scope:
    words = relation.words("multiplicity")
    count = bounds(words)
    rest = f" : {declared[relation.target].qualified}"
    rest += f"[{words}]" if count else ""
    usage = owner.declare(keyword, model.by_id[relation.target].name.lower(), rest)
    usage.note("" if count else words)
    return usage
