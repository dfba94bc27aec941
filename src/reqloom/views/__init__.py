"""The diagrams of a model, each small enough to read."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from reqloom.model import Diagram, DiagramType, ElementKind, Finding, SystemModel
from reqloom.views import (
    behaviour,
    internal,
    packages,
    parametric,
    problem,
    requirements,
    structure,
    witnesses,
)
from reqloom.views.share import Shares
from reqloom.views.split import Outline

__all__ = ["diagrams", "whole", "why_absent"]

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
    """All types. Every element and relation is in a diagram or, like an item's field, a table."""
    shares, outline = Shares(model), Outline(model.specification)
    checks = [*_named(list(parametric.of_budgets(model))), *witnesses.diagrams(model, findings)]
    found = []
    for type in DiagramType:
        found += _with_slugs(_of_type(shares, outline, type))
        found += [diagram for diagram in checks if diagram.type is type]
    return found


def _of_type(shares: Shares, outline: Outline, type: DiagramType) -> list[Diagram]:
    model = shares.model
    match type:
        case DiagramType.BDD | DiagramType.USE_CASE:
            return structure.diagrams(shares, outline, type)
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


def why_absent(type: DiagramType) -> str:
    return f"The text {_MISSING[type]}."


def _subject(diagram: Diagram) -> str:
    """The one activity, scenario or stateful block that it shows, or else its own name."""
    subjects = diagram.of_kind(ElementKind.ACTIVITY, ElementKind.SCENARIO)
    if diagram.type is DiagramType.STATE:
        subjects = diagram.of_kind(ElementKind.BLOCK, ElementKind.ACTOR)
    return subjects[0].name if len(subjects) == 1 else diagram.name


def _with_slugs(of_one_type: Sequence[Diagram]) -> list[Diagram]:
    """File names come from the diagrams' names, so that they last from one run to the next."""
    if len(of_one_type) == 1:
        return [replace(of_one_type[0], slug=of_one_type[0].type.value)]
    return _named(of_one_type)


def _named(of_one_type: Sequence[Diagram]) -> list[Diagram]:
    taken: Counter[str] = Counter()
    found = []
    for diagram in of_one_type:
        plain = unicodedata.normalize("NFKD", diagram.name).encode("ascii", "ignore").decode()
        name, part = re.findall(r"^(.*?)(?: \((\d+) of \d+\).*)?$", " ".join(plain.split()))[0]
        words = re.findall(r"\d+(?:\.\d+){1,7}|[a-z0-9]{1,20}", name.lower())[:6]
        slug = "-".join(filter(None, (diagram.type.value, *words, part))).replace(".", "-")
        taken[slug] += 1
        found.append(replace(diagram, slug=slug if taken[slug] == 1 else f"{slug}_{taken[slug]}"))
    return found
