"""A model as SysML v2 text."""

from reqloom.export import wording
from reqloom.export.sysml2 import structure
from reqloom.export.sysml2.behaviour import Behaviour
from reqloom.export.sysml2.structure import Declared
from reqloom.export.sysml2.text import Scope
from reqloom.model import ElementKind, SystemModel, Thing
from reqloom.model.picture import ties

__all__ = ["sysml2"]


def sysml2(model: SystemModel, marking: str = "") -> str:
    root = Scope(Scope("").declare("package", model.specification.title).head)
    root.note(marking)
    root.members.append("private import ScalarValues::*;")
    declared: Declared = {}
    structure.add_parts(model, root.package("Structure"), declared)
    structure.add_use_cases(model, root.package("UseCases"), declared)
    structure.add_generalizations(model, declared)
    behaviour = Behaviour(model, root.package("Signals"), declared)
    behaviour.add_activities(root.package("Activities"))
    behaviour.add_scenarios(root.package("Scenarios"))
    behaviour.add_machines(root.package("States"))
    requirements = _add_requirements(model, root.package("Requirements"))
    _add_satisfaction(model, root.package("Satisfaction"), declared, requirements)
    trace = root.package("Trace")
    _add_the_rest(model, trace, declared)
    _add_traces(model, trace, declared, requirements)
    return "".join(f"{line}\n" for line in root.lines())


def _add_requirements(model: SystemModel, package: Scope) -> Declared:
    requirements = {}
    for requirement in model.specification.requirements:
        requirements[requirement.key] = package.declare("requirement", requirement.key)
        requirements[requirement.key].note(requirement.text)
    for tie in ties(model.specification.requirements):
        ends = f" from {requirements[tie.source].name} to {requirements[tie.target].name}"
        package.declare("dependency", f"{tie.kind} {tie.source}, {tie.target}", ends)
    return requirements


def _add_satisfaction(
    model: SystemModel, package: Scope, declared: Declared, requirements: Declared
) -> None:
    for thing in model.every(Thing):
        satisfied = [requirements[key] for key in thing.satisfies if key in requirements]
        if satisfied and thing.id in declared:
            part = package.declare("part", thing.name.lower(), f" : {declared[thing.id].qualified}")
            package.members += (f"satisfy {r.qualified} by {part.name};" for r in satisfied)


def _add_the_rest(model: SystemModel, package: Scope, declared: Declared) -> None:
    """Constraints, prohibitions, and relations such as «extend» that SysML v2 has no word for."""
    for constraint in model.of_kind(ElementKind.CONSTRAINT):
        owner = declared.get(constraint.owner or "", package)
        declared[constraint.id] = _constraint(owner, package, "limit", constraint.name)
    for relation in model.relations:
        source, target = declared.get(relation.source), declared.get(relation.target)
        if relation.negated:
            words = wording.prohibition(model, relation)
            declared[relation.id] = _constraint(source or package, package, "prohibition", words)
        elif relation.id not in declared and source and target:
            ends = f" from {source.qualified} to {target.qualified}"
            declared[relation.id] = package.declare("dependency", relation.kind.value, ends)
            declared[relation.id].note(wording.describe(model, relation))


def _constraint(owner: Scope, package: Scope, name: str, words: str) -> Scope:
    if owner.head.startswith("decide"):  # a control node can hold nothing
        owner, words = package, f"{owner.name}: {words}"
    constraint = owner.declare("constraint", name)
    constraint.note(words)
    return constraint


def _add_traces(
    model: SystemModel, package: Scope, declared: Declared, requirements: Declared
) -> None:
    lines: dict[str, None] = {}
    for item in wording.items(model):
        sources = [requirements[key].qualified for key in item.requirements if key in requirements]
        if sources and item.id in declared:
            lines[f"dependency from {declared[item.id].qualified} to {', '.join(sources)};"] = None
        elif item.unsupported and item.id in declared:
            declared[item.id].note("No words in the text support this.")
    package.members += lines
