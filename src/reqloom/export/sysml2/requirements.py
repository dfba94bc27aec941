"""Requirements, with their subjects and limits, and the links to and between them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from reqloom.export import wording
from reqloom.export.sysml2.document import Document
from reqloom.export.sysml2.limits import formulate
from reqloom.export.sysml2.text import Scope, quote
from reqloom.model import Constraint, Record, Relation, Requirement, Thing, Value
from reqloom.model.picture import ties

Limiting = Value | Constraint | Relation


def add_requirements(document: Document) -> dict[str, Scope]:
    model, package = document.model, document.packages["Requirements"]
    satisfiers, limiting = defaultdict(list), defaultdict(list)
    for thing in model.every(Thing):
        for key in thing.satisfies:
            satisfiers[key].append(thing.id)
    for record in wording.items(model):
        if isinstance(record, Limiting):
            for key in record.requirements:
                limiting[key].append(record)
    declared = {
        r.key: _requirement(document, r, satisfiers[r.key], limiting[r.key])
        for r in model.specification.requirements
    }
    for tie in ties(model.specification.requirements):
        ends = f" from {declared[tie.source].name} to {declared[tie.target].name}"
        package.declare("dependency", f"{tie.kind} {tie.source}, {tie.target}", ends)
    return declared


def _requirement(
    document: Document, requirement: Requirement, satisfiers: list[str], records: list[Limiting]
) -> Scope:
    scope = document.packages["Requirements"].declare("requirement", requirement.key)
    scope.note(requirement.text)
    subjects = {}
    if len(satisfiers) == 1:
        subjects[satisfiers[0]] = document.use(scope, "subject", satisfiers[0])
    for name, text in requirement.attributes:
        scope.declare("attribute", name, f" : String = {quote(text, chr(34))}")
    for record in records:
        _require(document, scope, requirement, record, subjects)
    return scope


def _require(
    document: Document,
    scope: Scope,
    requirement: Requirement,
    record: Limiting,
    subjects: Mapping[str, Scope],
) -> None:
    """A record gathers amounts from all its requirements, and each requires only its own."""
    alone, parameters = len(record.requirements) == 1, []
    for parameter in document.limits.parameters(record):
        own = [q for q in parameter.ranges if alone or q.words in requirement.text]
        if any(quantity.has_number for quantity in own):
            parameters.append(replace(parameter, ranges=tuple(own)))
    if parameters:
        constraint = scope.declare("require constraint", wording.describe(document.model, record))
        guard = None if isinstance(record, Value) else record.guard
        formulate(document, constraint, parameters, guard, subjects)


def add_satisfaction(document: Document, requirements: Mapping[str, Scope]) -> None:
    package = document.packages["Satisfaction"]
    for thing in document.model.every(Thing):
        if satisfied := [requirements[key] for key in thing.satisfies if key in requirements]:
            part = document.use(package, "part", thing.id)
            package.members += (f"satisfy {r.qualified} by {part.name};" for r in satisfied)


def add_traces(
    document: Document,
    requirements: Mapping[str, Scope],
    declarations: Iterable[tuple[Record, Sequence[Scope]]],
) -> None:
    lines: dict[str, None] = {}
    for record, scopes in declarations:
        clients = ", ".join(scope.qualified for scope in scopes)
        keys = (key for key in record.requirements if key in requirements)
        if suppliers := ", ".join(requirements[key].qualified for key in keys):
            lines[f"dependency from {clients} to {suppliers};"] = None
    document.packages["Trace"].members += lines
