"""The architecture description that a design review asks for, as a Word document."""

from collections.abc import Sequence

from lxml import etree

from reqloom import progress, views
from reqloom.export.word import tables
from reqloom.export.word.overview import add_overview, listed
from reqloom.export.word.paper import Paper, Picture
from reqloom.model import Diagram, DiagramType, Finding, Item, SystemModel, Thing
from reqloom.plantuml.renderer import Renderer
from reqloom.views.drawing import Drawing

__all__ = ["word"]

_CHAPTERS = {
    "Structure": (DiagramType.IBD, DiagramType.BDD, DiagramType.PARAMETRIC, DiagramType.PACKAGE),
    "Behaviour": (
        *(DiagramType.USE_CASE, DiagramType.STATE),
        *(DiagramType.ACTIVITY, DiagramType.SEQUENCE),
    ),
}
_APPENDICES = (DiagramType.PROBLEM, DiagramType.REQUIREMENT)
_TITLES = {
    DiagramType.IBD: ("Context and interfaces", "Internal block diagram"),
    DiagramType.BDD: ("Blocks", "Block definition diagram"),
    DiagramType.PARAMETRIC: ("Limits", "Parametric diagram"),
    DiagramType.PACKAGE: ("Packages", "Package diagram"),
    DiagramType.USE_CASE: ("Use cases", "Use case diagram"),
    DiagramType.STATE: ("States and modes", "State machine diagram"),
    DiagramType.ACTIVITY: ("Procedures", "Activity diagram"),
    DiagramType.SEQUENCE: ("Scenarios", "Sequence diagram"),
    DiagramType.PROBLEM: ("Problem diagrams", "Problem diagram"),
    DiagramType.REQUIREMENT: ("Requirement diagrams", "Requirement diagram"),
}
"""The heading over those of each type, and what a caption calls one."""

Figure = tuple[Diagram, Picture]


def word(
    model: SystemModel,
    findings: Sequence[Finding],
    drawings: Sequence[Drawing],
    renderer: Renderer,
    marking: str = "",
) -> bytes:
    pictured = _figures(drawings, renderer)
    runs = [figure for figure in pictured if figure[0].witness]
    figures = {t: [f for f in pictured if f[0].type is t and not f[0].witness] for t in DiagramType}
    paper = Paper(model.specification.title, "Architecture description", marking)
    if files := list(dict.fromkeys(p.place.file for p in model.specification.passages)):
        paper.text(f"From {listed(files)}")
    paper.contents()
    add_overview(paper, model, findings)
    for chapter, types in _CHAPTERS.items():
        _turn_for(paper, figures[types[0]])
        paper.heading(chapter)
        for type in types:
            _add_figures(paper, model, type, figures[type], 2)
    paper.turn(landscape=True)
    tables.add_tables(paper, model)
    tables.add_findings(paper, findings)
    for run, picture in runs:
        paper.figure(picture, run.name, _source(model, run))
    paper.turn(landscape=True)
    tables.add_trace_matrix(paper, model)
    for type in filter(figures.__getitem__, _APPENDICES):
        _add_figures(paper, model, type, figures[type], 1)
    return paper.content()


def _figures(drawings: Sequence[Drawing], renderer: Renderer) -> list[Figure]:
    figures = []
    with progress.task("Making pictures", len(drawings)) as advance:
        for drawing in drawings:
            *_, width, height = map(float, etree.fromstring(drawing.svg).get("viewBox").split())
            picture = Picture(renderer.render(drawing.plantuml, "png"), width, height)
            figures.append((drawing.diagram, picture))
            advance(1)
    return figures


def _turn_for(paper: Paper, figures: Sequence[Figure]) -> None:
    """Before a heading, which would else be left alone on its page."""
    if figures:
        paper.turn(figures[0][1].is_wide)


def _add_figures(
    paper: Paper, model: SystemModel, type: DiagramType, figures: Sequence[Figure], level: int
) -> None:
    heading, kind = _TITLES[type]
    _turn_for(paper, figures)
    paper.heading(heading, level)
    if not figures:
        paper.text(views.why_absent(model, type))
    for diagram, picture in figures:
        paper.figure(picture, f"{kind}: {diagram.name}", _source(model, diagram))


def _source(model: SystemModel, diagram: Diagram) -> str:
    """Not those of its blocks and actors, which are named all over the document."""
    if diagram.type is DiagramType.PACKAGE:
        return ""
    position = model.specification.position
    features = [element for element in diagram.elements if not isinstance(element, Thing | Item)]
    records = [*diagram.relations, *features] or diagram.elements
    keys = {requirement.key for requirement in diagram.requirements}
    keys = keys or {key for record in records for key in record.requirements}
    return f"From {listed(sorted(keys, key=position.__getitem__))}" if keys else ""
