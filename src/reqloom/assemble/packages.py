"""Files the elements in the packages in which a systems engineer looks for them."""

from collections.abc import Sequence
from dataclasses import replace

from reqloom.model import (
    Activity,
    Actor,
    Block,
    Element,
    Item,
    Package,
    Scenario,
    Scope,
    UseCase,
    identifier,
)


def packaged(elements: Sequence[Element]) -> list[Element]:
    """A package has the evidence of its first member."""
    packages: dict[str, Package] = {}
    filed: list[Element] = []
    for element in elements:
        if isinstance(element, Block | Actor | Item | UseCase | Activity | Scenario):
            name = _package_for(element)
            if name not in packages or not packages[name].evidence:
                id = identifier(Package.kind, name)
                packages[name] = Package(id=id, name=name, evidence=element.evidence[:1])
            element = replace(element, package=packages[name].id)
        filed.append(element)
    return [*filed, *packages.values()]


def _package_for(element: Element) -> str:
    match element:
        case Actor() | Block(scope=Scope.EXTERNAL):
            return "Context"
        case Block():
            return "Structure"
        case Item():
            return "Items"
        case UseCase():
            return "Use Cases"
        case _:
            return "Behaviour"
