"""Requirement diagrams: each section's requirements, with what contains and satisfies them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from reqloom.model import Actor, Block, Diagram, DiagramType, Element, Requirement, SystemModel
from reqloom.model.picture import TieKind, ties
from reqloom.views.split import Budget, Outline, Part, Piece, by_section

BUDGET = Budget(nodes=20, weight=12)
MOST_NEIGHBOURS = 8

Shown = Requirement | Element


def diagrams(model: SystemModel, outline: Outline) -> list[Diagram]:
    specification = model.specification
    satisfiers = _satisfiers(model)
    above: dict[str, list[Shown]] = defaultdict(list)
    for tie in ties(specification.requirements):
        upwards = tie.kind is not TieKind.CONTAINMENT
        lower, upper = (tie.source, tie.target) if upwards else (tie.target, tie.source)
        above[lower].append(specification.by_key[upper])
    pieces: list[Piece[Shown]] = []
    for requirement in specification.requirements:
        others = [*satisfiers[requirement.key], *above[requirement.key]]
        for start in range(0, len(others) or 1, MOST_NEIGHBOURS):
            items = (requirement, *others[start : start + MOST_NEIGHBOURS])
            pieces.append(Piece(items, frozenset(map(_key, items)), outline.section(requirement)))
    parts = _in_company(by_section(specification.title, pieces, BUDGET))
    return [_diagram(model, part.name, part.items, satisfiers) for part in parts]


def _in_company(parts: list[Part[Shown]]) -> list[Part[Shown]]:
    """A box that would be alone in its picture joins the one before it, or else the one after."""
    joined: list[Part[Shown]] = []
    for part in parts:
        if joined and 1 in (len(part.items), len(joined[-1].items)):
            name = part.name if len(joined[-1].items) == 1 else joined[-1].name
            joined[-1] = Part(name, [*joined[-1].pieces, *part.pieces])
        else:
            joined.append(part)
    return joined


def whole(model: SystemModel) -> Diagram:
    things = (thing for thing in _things(model) if thing.satisfies)
    items: list[Shown] = [*model.specification.requirements, *things]
    return _diagram(model, model.specification.title, items, _satisfiers(model))


def _things(model: SystemModel) -> list[Block | Actor]:
    return [element for element in model.elements if isinstance(element, Block | Actor)]


def _satisfiers(model: SystemModel) -> dict[str, list[Block | Actor]]:
    satisfiers = defaultdict(list)
    for thing in _things(model):
        for key in thing.satisfies:
            satisfiers[key].append(thing)
    return satisfiers


def _diagram(
    model: SystemModel,
    name: str,
    items: Iterable[Shown],
    satisfiers: dict[str, list[Block | Actor]],
) -> Diagram:
    shown = {_key(item): item for item in items}.values()
    requirements = [item for item in shown if isinstance(item, Requirement)]
    requirements.sort(key=lambda requirement: model.specification.position[requirement.key])
    # One block may satisfy thousands, so its list is cut down to those that are drawn.
    satisfied = defaultdict(list)
    for requirement in requirements:
        for thing in satisfiers.get(requirement.key, ()):
            satisfied[thing.id].append(requirement.key)
    things = (
        replace(thing, package=None, satisfies=tuple(satisfied[thing.id]))
        for thing in shown
        if isinstance(thing, Block | Actor)
    )
    return Diagram(
        type=DiagramType.REQUIREMENT,
        name=name,
        elements=tuple(things),
        requirements=tuple(requirements),
    )


def _key(item: Shown) -> str:
    return item.id if isinstance(item, Element) else f"requirement {item.key}"
