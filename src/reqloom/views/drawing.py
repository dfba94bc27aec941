"""A model's diagrams as PlantUML and as SVG in which each shape says what it stands for."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from lxml import etree

from reqloom import progress, views
from reqloom.errors import ToolError
from reqloom.model import (
    Diagram,
    DiagramType,
    Element,
    ElementKind,
    Finding,
    Relation,
    Requirement,
    SystemModel,
)
from reqloom.model.picture import FEATURES
from reqloom.plantuml.renderer import Renderer
from reqloom.plantuml.write import Probe, write, write_probed

_SVG = "{http://www.w3.org/2000/svg}"
_COLOUR = re.compile(r"#[0-9A-F]{6}\b")
_GROUPS = {"entity", "cluster", "link", "message", "participant"}
_OUTLINES = (f"{_SVG}rect", f"{_SVG}polygon")
_INERT = {"svg", "defs", "g", "rect", "ellipse", "circle", "line", "path", "polygon", "polyline"}
_INERT |= {"text", "tspan"}


@dataclass(frozen=True, slots=True)
class Drawing:
    diagram: Diagram
    plantuml: str
    svg: str


def draw_all(
    model: SystemModel,
    renderer: Renderer,
    marking: str = "",
    findings: Sequence[Finding] = (),
    types: Collection[DiagramType] = tuple(DiagramType),
) -> list[Drawing]:
    diagrams = [diagram for diagram in views.diagrams(model, findings) if diagram.type in types]
    drawings = []
    with progress.task("Drawing diagrams", len(diagrams)) as advance:
        for diagram in diagrams:
            drawings.append(draw(diagram, renderer, marking))
            advance(1)
    return drawings


def draw(diagram: Diagram, renderer: Renderer, marking: str = "") -> Drawing:
    source, probes = write_probed(diagram, marking)
    svg = _tagged(_render(renderer, diagram, source), probes, diagram)
    return Drawing(diagram, write(diagram, marking), svg)


def _render(renderer: Renderer, diagram: Diagram, source: str) -> bytes:
    try:
        return renderer.cached(source)
    except ToolError as error:
        if not error.title.startswith("PlantUML"):
            raise
        title = f"{error.title}, in the {diagram.type} diagram “{diagram.name}”"
        raise ToolError(title, error.cause, error.hint) from error


def _tagged(svg: bytes, probes: dict[str, Probe], diagram: Diagram) -> str:
    parser = etree.XMLParser(remove_comments=True, remove_pis=True, resolve_entities=False)
    root = etree.fromstring(svg, parser)
    etree.strip_tags(root, f"{_SVG}a")
    for shape in list(root.iter()):
        if etree.QName(shape).localname not in _INERT:
            shape.getparent().remove(shape)
        elif probe := _restore(shape, probes):
            _tag(shape, probe.item, probe.inline or _is_feature(probe.item, diagram))
    _tag_ends(root, diagram)
    if diagram.type is DiagramType.REQUIREMENT:
        _tag_ties(root)
    for shape in root.iter():
        # Several pictures go into one page, where their IDs would clash.
        for name in ("id", "codeLine", "data-source-line", "data-qualified-name"):
            shape.attrib.pop(name, None)
    root.set("preserveAspectRatio", "xMidYMid meet")
    etree.cleanup_namespaces(root)
    return str(etree.tostring(root, encoding="unicode"))


def _restore(shape: etree._Element, probes: dict[str, Probe]) -> Probe | None:
    """Give a shape its true colours, and return the probe that it had."""
    found = None
    for name in ("fill", "style"):
        for colour in _COLOUR.findall(shape.get(name, "")):
            if colour in probes:
                found = probes[colour]
                shape.set(name, shape.get(name).replace(colour, found.colour))
    return found


def _is_feature(item: Element | Relation | Requirement, diagram: Diagram) -> bool:
    """Only a parametric diagram gives values and constraints a box."""
    boxed = diagram.type is DiagramType.PARAMETRIC
    return isinstance(item, Element) and item.kind in FEATURES and not boxed


def _tag(shape: etree._Element, item: Element | Relation | Requirement, inline: bool) -> None:
    """Tag the whole box or arrow where the item has one, and otherwise its words."""
    name, value = "data-id", item.id
    if isinstance(item, Requirement):
        name, value = "data-requirement", item.key
    group = shape.getparent()
    if group.get(name) == value:
        return
    kinds = set(group.get("class", "").split()) & _GROUPS
    claimed = "data-id" in group.attrib or "data-requirement" in group.attrib
    # A region's group also holds the outlines of its states.
    nested = _has_outline(item) and len(list(shape.itersiblings(_OUTLINES[0], preceding=True))) > 1
    begun = (before := shape.getprevious()) is not None and before.get(name) == value
    if kinds and not (claimed or inline or nested or begun):
        group.set(name, value)
    else:
        _enclose(shape, name, value or "", _has_outline(item))


def _has_outline(item: Element | Relation | Requirement) -> bool:
    outlined = (ElementKind.ACTION, ElementKind.DECISION, ElementKind.STATE)
    return isinstance(item, Element) and item.kind in outlined


def _enclose(shape: etree._Element, name: str, value: str, outlined: bool) -> None:
    """Group a shape with the neighbours that stand for the same item."""
    group = shape.getprevious()
    if group is None or group.get(name) != value:
        outline = _outline(shape) if outlined else None
        group = etree.Element(f"{_SVG}g", {name: value})
        (shape if outline is None else outline).addprevious(group)
        if outline is not None:
            group.append(outline)
    group.append(shape)


def _outline(text: etree._Element) -> etree._Element | None:
    """A decision's guards may be drawn between its outline and its question."""
    for shape in text.itersiblings(preceding=True):
        if shape.tag in _OUTLINES:
            return shape
        if shape.tag != f"{_SVG}text" and not all(c.tag == f"{_SVG}text" for c in shape):
            break
    return None


def _tag_ends(root: etree._Element, diagram: Diagram) -> None:
    """A final state has neither words nor colour, but an arrow names the shape it ends at."""
    targets = {relation.id: diagram.by_id[relation.target] for relation in diagram.relations}
    shapes = {group.get("id"): group for group in root.iter(f"{_SVG}g")}
    for link in root.iterfind(f".//{_SVG}g[@data-entity-2][@data-id]"):
        target, shape = targets.get(link.get("data-id")), shapes.get(link.get("data-entity-2"))
        if target and target.kind is ElementKind.END and shape is not None:
            shape.set("data-id", target.id)


def _tag_ties(root: etree._Element) -> None:
    """An arrow is no record. It gets the requirement that is its evidence, and its other end."""
    shapes = {group.get("id"): group for group in root.iter(f"{_SVG}g")}
    for link in root.iterfind(f".//{_SVG}g[@data-entity-2]"):
        ends = [shapes.get(link.get(name), {}) for name in ("data-entity-1", "data-entity-2")]
        other, own = sorted(ends, key=lambda end: end.get("data-requirement") is not None)
        link.set("data-requirement", own.get("data-requirement", ""))
        link.set("data-tie", other.get("data-requirement") or other.get("data-id") or "section")
