"""A model's drawings as Gaphor diagrams, whose shapes stand for the model's elements."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import assert_never

from reqloom.export.gaphor.behaviour import Behaviour
from reqloom.export.gaphor.diagrams import blocks, internal, packages, requirements, states
from reqloom.export.gaphor.diagrams.activity import Flowchart
from reqloom.export.gaphor.diagrams.canvas import Canvas
from reqloom.export.gaphor.diagrams.sequence import Sequence as Exchange
from reqloom.export.gaphor.document import ROOT
from reqloom.export.gaphor.requirements import section
from reqloom.export.gaphor.structure import Structure
from reqloom.export.layout import Layout
from reqloom.model import Diagram, DiagramType, Message, State, Step
from reqloom.model.metamodel import home
from reqloom.views.drawing import Drawing

DRAWN = {
    DiagramType.BDD: "BlockDefinitionDiagram",
    DiagramType.IBD: "InternalBlockDiagram",
    DiagramType.USE_CASE: "UseCaseDiagram",
    DiagramType.ACTIVITY: "ActivityDiagram",
    DiagramType.SEQUENCE: "SequenceDiagram",
    DiagramType.STATE: "StateMachineDiagram",
    DiagramType.REQUIREMENT: "RequirementDiagram",
    DiagramType.PACKAGE: "PackageDiagram",
}
"""The types of diagram that Gaphor has."""
_STRETCH = {
    DiagramType.IBD: (1.35, 1.45),
    DiagramType.STATE: (1.55, 1.3),
    DiagramType.USE_CASE: (1.3, 1.5),
}
"""Gaphor's arrowheads, margins and labels take more room than PlantUML's, and here the most."""


def add_diagrams(
    structure: Structure, behaviour: Behaviour, drawings: Sequence[Drawing], marking: str
) -> None:
    drawer = _Drawer(structure, behaviour, marking)
    for drawing in drawings:
        drawer.add(drawing.diagram, drawing.svg)


def _headings(diagram: Diagram) -> tuple[str, ...]:
    """Those that all its requirements stand under."""
    levels = zip(*(r.place.headings for r in diagram.requirements), strict=False)
    return tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))


class _Drawer:
    def __init__(self, structure: Structure, behaviour: Behaviour, marking: str) -> None:
        self.structure, self.behaviour, self.marking = structure, behaviour, marking
        self.document = structure.document
        self._counts: Counter[str] = Counter()

    def add(self, diagram: Diagram, svg: str) -> None:
        document, type = self.document, diagram.type
        layout = Layout(svg, _STRETCH.get(type, (1.3, 1.3)))
        match type:
            case DiagramType.BDD:
                with self._canvas(diagram, document.home("Structure")) as canvas:
                    blocks.definitions(canvas, diagram, layout)
            case DiagramType.USE_CASE:
                with self._canvas(diagram, document.home("Use Cases")) as canvas:
                    blocks.use_cases(canvas, diagram, layout)
            case DiagramType.IBD:
                with self._canvas(diagram, diagram.frame or self.structure.around()) as canvas:
                    internal.Internal(canvas, self.structure, diagram, layout).draw()
            case DiagramType.ACTIVITY:
                for id, canvas in self._each(diagram, [step.owner for step in diagram.every(Step)]):
                    Flowchart(canvas, diagram, self.behaviour.procedures[id], id).draw(layout)
            case DiagramType.SEQUENCE:
                for id, canvas in self._each(diagram, [m.owner for m in diagram.every(Message)]):
                    Exchange(canvas, self.behaviour, diagram, id).draw(layout)
            case DiagramType.STATE:
                owner = home(diagram.every(State)[0], diagram.by_id) or ""
                with self._canvas(diagram, f"{owner}_states") as canvas:
                    states.machine(canvas, diagram, layout, owner)
            case DiagramType.REQUIREMENT:
                with self._canvas(diagram, section(document, _headings(diagram))) as canvas:
                    requirements.outline(canvas, diagram)
            case DiagramType.PACKAGE:
                with self._canvas(diagram, ROOT) as canvas:
                    packages.folders(canvas, diagram, layout)
            case DiagramType.PARAMETRIC | DiagramType.PROBLEM:
                pass
            case _:
                assert_never(type)

    def _each(self, diagram: Diagram, owners: list[str | None]) -> Iterator[tuple[str, Canvas]]:
        """Short activities and scenarios share a picture, but in Gaphor each is a frame."""
        distinct = list(dict.fromkeys(filter(None, owners)))
        for owner in distinct:
            name = diagram.by_id[owner].name
            whole = len(distinct) > 1 or not diagram.name.startswith(name)
            with self._canvas(diagram, owner, name * whole) as canvas:
                yield owner, canvas

    @contextmanager
    def _canvas(self, diagram: Diagram, owner: str, name: str = "") -> Iterator[Canvas]:
        """A diagram is known by its owner and its number there, which a rename leaves alone."""
        self._counts[key := f"{diagram.type}_of_{owner}"] += 1
        id, name = f"{key}_{self._counts[key]}", name or diagram.name
        entry = self.document.add(f"SysML:{DRAWN[diagram.type]}", id, name, element=owner)
        canvas = Canvas(self.document, entry)
        yield canvas
        subject = self.document.by_id[owner].values.get("name", "")
        canvas.finish(f"stm [interaction] {subject} [{name}]", self.marking)
