"""The diagrams of a model, each small enough to read."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from reqloom.model import Diagram, DiagramType, ElementKind, Finding, SystemModel
from reqloom.views import (
    behaviour,
    blocks,
    internal,
    packages,
    parametric,
    problem,
    requirements,
    use_cases,
    witnesses,
)
from reqloom.views.choice import worth_drawing
from reqloom.views.share import Shares
from reqloom.views.slugs import named, with_slugs
from reqloom.views.split import Outline

__all__ = ["diagrams", "of_type", "whole", "why_absent"]

_LEADING = {DiagramType.BDD: 1, DiagramType.IBD: 2, DiagramType.STATE: 1, DiagramType.USE_CASE: 1}
"""A review opens with the parts, the context, the system's inside, its modes and its uses."""
_ORDER = (
    *(*_LEADING, DiagramType.SEQUENCE, DiagramType.ACTIVITY, DiagramType.PARAMETRIC),
    *(DiagramType.PROBLEM, DiagramType.PACKAGE, DiagramType.REQUIREMENT),
)
_MISSING = {
    DiagramType.BDD: "names no parts, kinds, connections or values of anything",
    DiagramType.IBD: "names no parts of anything, and nothing that passes between two things",
    DiagramType.PARAMETRIC: "sets no limit with a number",
    DiagramType.PACKAGE: "gives nothing to file in a package",
    DiagramType.USE_CASE: "does not say what any user or other system can do with this one",
    DiagramType.ACTIVITY: "describes no procedure with steps in an order",
    DiagramType.SEQUENCE: "describes nothing that one party sends to another",
    DiagramType.STATE: "names no states or modes",
    DiagramType.PROBLEM: "names no machine with devices or surroundings that it deals with",
    DiagramType.REQUIREMENT: "has no requirements",
}


def diagrams(model: SystemModel, findings: Sequence[Finding] = ()) -> list[Diagram]:
    """Those worth drawing. Every element and relation is in one of them, or in a table."""
    shares, outline = Shares(model), Outline(model.specification)
    every = [d for type in _ORDER for d in with_slugs(_of_type(shares, outline, type))]
    checks = [*named(list(parametric.of_budgets(model))), *witnesses.diagrams(model, findings)]
    kept = worth_drawing(every, checks, len(model.specification.requirements))
    leading = {
        diagram.slug
        for type, count in _LEADING.items()
        for diagram in [d for d in kept if d.type is type][:count]
    }
    return sorted(kept, key=lambda d: (d.slug not in leading, _ORDER.index(d.type)))


def of_type(model: SystemModel, type: DiagramType) -> list[Diagram]:
    """Also those not worth drawing, but none of a check. It is much quicker than `diagrams`."""
    return with_slugs(_of_type(Shares(model), Outline(model.specification), type))


def _of_type(shares: Shares, outline: Outline, type: DiagramType) -> list[Diagram]:
    model = shares.model
    match type:
        case DiagramType.BDD:
            return blocks.diagrams(shares)
        case DiagramType.USE_CASE:
            return use_cases.diagrams(shares, outline)
        case DiagramType.IBD:
            return internal.diagrams(model)
        case DiagramType.PARAMETRIC:
            return parametric.diagrams(model)
        case DiagramType.ACTIVITY:
            return behaviour.activities(shares, outline)
        case DiagramType.SEQUENCE:
            return behaviour.sequences(shares, outline)
        case DiagramType.STATE:
            return behaviour.state_machines(shares)
        case DiagramType.PROBLEM:
            return problem.diagrams(model)
        case DiagramType.REQUIREMENT:
            return requirements.diagrams(model, outline)
        case DiagramType.PACKAGE:
            return [*filter(None, [packages.whole(model, outline)])]
        case _:
            assert_never(type)


def whole(model: SystemModel, type: DiagramType) -> Diagram | None:
    """All of one view in one picture, however large. None if the text supports no such diagram."""
    diagram = _whole(model, type)
    if diagram is None or not (diagram.elements or diagram.requirements):
        return None
    return replace(diagram, slug=type.value)


def _whole(model: SystemModel, type: DiagramType) -> Diagram | None:
    match type:
        case DiagramType.IBD:
            return internal.whole(model)
        case DiagramType.PARAMETRIC:
            return parametric.whole(model)
        case DiagramType.PROBLEM:
            return problem.whole(model)
        case DiagramType.REQUIREMENT:
            return requirements.whole(model)
        case DiagramType.PACKAGE:
            return packages.whole(model, Outline(model.specification))
        case _:
            shares = Shares(model)
            diagram = shares.diagram(type, model.specification.title, shares.items(type))
            return replace(diagram, name=_subject(diagram))


def why_absent(model: SystemModel, type: DiagramType) -> str:
    if whole(model, type):
        return "The text gives too little for a diagram. What it gives is in the tables."
    return f"The text {_MISSING[type]}."


def _subject(diagram: Diagram) -> str:
    """The one activity, scenario or stateful block that it shows, or else its own name."""
    subjects = diagram.of_kind(ElementKind.ACTIVITY, ElementKind.SCENARIO)
    if diagram.type is DiagramType.STATE:
        subjects = diagram.of_kind(ElementKind.BLOCK, ElementKind.ACTOR)
    return subjects[0].name if len(subjects) == 1 else diagram.name
