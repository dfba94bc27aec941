"""Colouring the shapes of a picture that stand for a change."""

from collections.abc import Mapping

from lxml import etree

from reqloom.report.diff.changes import Change, Shape

_COLOURS = {"added": "#1b7047", "removed": "#b3261e", "changed": "#b85c00", "renumbered": "#b85c00"}


def marked(svg: str, shapes: Mapping[Shape, Change]) -> str:
    root = etree.fromstring(svg, etree.XMLParser(resolve_entities=False))
    _mark(root, shapes, None, "")
    return str(etree.tostring(root, encoding="unicode"))


def _mark(
    node: etree._Element, shapes: Mapping[Shape, Change], change: Change | None, requirement: str
) -> None:
    """What is written in a box, such as a value, has a change of its own or none."""
    if "data-id" in node.attrib or "data-requirement" in node.attrib:
        requirement = node.get("data-requirement", requirement)
        change = shapes.get(Shape(node.get("data-tie") or node.get("data-id", ""), requirement))
        if change:
            node.set("data-change", change)
    if change and etree.QName(node).localname != "g":
        colour = _COLOURS[change]
        is_text = etree.QName(node).localname in ("text", "tspan")
        look = f"fill:{colour};font-weight:700" if is_text else f"stroke:{colour};stroke-width:2.5"
        node.set("style", f"{node.get('style', '').rstrip(';')};{look}".lstrip(";"))
    for child in node:
        _mark(child, shapes, change, requirement)
