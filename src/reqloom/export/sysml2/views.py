"""A view for each diagram, which exposes what the diagram shows."""

from collections.abc import Iterator, Mapping, Sequence

from reqloom.export.sysml2.document import Document
from reqloom.export.sysml2.text import Scope
from reqloom.model import Activity, Diagram, DiagramType, Item, Package, Record, Scenario, Thing
from reqloom.model.picture import drawn_things

_TREE, _WIRED = "asTreeDiagram", "asInterconnectionDiagram"
_KINDS = {
    DiagramType.BDD: ("GeneralView", _TREE),
    DiagramType.IBD: ("InterconnectionView", _WIRED),
    DiagramType.PARAMETRIC: ("InterconnectionView", _WIRED),
    DiagramType.USE_CASE: ("GeneralView", _TREE),
    DiagramType.ACTIVITY: ("ActionFlowView", _WIRED),
    DiagramType.SEQUENCE: ("SequenceView", _WIRED),
    DiagramType.STATE: ("StateTransitionView", _WIRED),
    DiagramType.PROBLEM: ("GeneralView", _TREE),
    DiagramType.REQUIREMENT: ("GeneralView", _TREE),
    DiagramType.PACKAGE: ("GeneralView", _TREE),
}
"""The standard library's definition and rendering for each type."""
_OF_USAGES = (DiagramType.IBD, DiagramType.SEQUENCE)
_FRAMING = (Thing, Item, Activity, Scenario, Package)


def add_views(
    document: Document,
    diagrams: Sequence[Diagram],
    requirements: Mapping[str, Scope],
    scopes: Mapping[str, Sequence[Scope]],
) -> None:
    """`scopes` are the declarations for each element and relation, by its ID."""
    for diagram in diagrams:
        definition, rendering = _KINDS[diagram.type]
        view = document.packages["Diagrams"].declare(
            "view", f"{diagram.type} {diagram.name}", f" : StandardViewDefinitions::{definition}"
        )
        shown = [requirements[requirement.key] for requirement in diagram.requirements]
        shown += (scope for record in _shown(diagram) for scope in scopes.get(record.id, ()))
        shown += _usages(document, diagram)
        view.members += (f"expose {name};" for name in dict.fromkeys(s.qualified for s in shown))
        view.members.append(f"render Views::{rendering};")


def _shown(diagram: Diagram) -> Iterator[Record]:
    """Not the owners that it holds only as a frame, a lane or a boundary."""
    if diagram.type is DiagramType.PACKAGE:
        yield from (diagram.by_id[folder.package] for folder in diagram.folders)
        return
    if diagram.type not in (*_OF_USAGES, DiagramType.PARAMETRIC):
        yield from drawn_things(diagram)
    yield from (element for element in diagram.elements if not isinstance(element, _FRAMING))
    yield from diagram.relations


def _usages(document: Document, diagram: Diagram) -> Iterator[Scope]:
    """The parts or lifelines that stand for its things."""
    if diagram.type in _OF_USAGES:
        holders = [document.declared[scenario.id] for scenario in diagram.every(Scenario)]
        for thing in drawn_things(diagram):
            usages = document.usages.get(thing.id, {})
            if holders:
                yield from (usages[holder] for holder in holders if holder in usages)
            elif thing.id != diagram.frame:
                # Those in other packages are only what is allocated to, or what satisfies.
                parts = (u for scope, u in usages.items() if scope.head.startswith("part def"))
                own = usages.get(document.declared.get(diagram.frame or "", document.root))
                yield own or next(parts, document.declared[thing.id])
