"""Formatting as Word resolves it: set directly, or by a style and the styles it is based on."""

from collections.abc import Iterator
from typing import Any

from reqloom.readers.formats.typeset.numerals import number
from reqloom.readers.formats.typeset.paragraph import Look

_OFF = ("0", "false", "off")
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def value(element: Any, name: str) -> str | None:
    """The w:val of a child, which is "true" if the child has none."""
    child = None if element is None else element.find(W + name)
    return None if child is None else str(child.get(W + "val", "true"))


def is_on(element: Any, name: str) -> bool:
    return value(element, name) not in (None, *_OFF)


def left_indent(element: Any) -> int | None:
    """Where the first line begins, from a w:ind."""
    left = None if element is None else element.get(W + "left") or element.get(W + "start")
    return None if left is None else number(left) - number(element.get(W + "hanging"))


class Styles:
    def __init__(self, root: Any) -> None:
        styles = () if root is None else root.iter(W + "style")
        self._by_id = {style.get(W + "styleId"): style for style in styles}

    def lineage(self, style_id: str | None) -> Iterator[Any]:
        seen = set()
        while style_id in self._by_id and style_id not in seen:
            seen.add(style_id)
            yield self._by_id[style_id]
            style_id = value(self._by_id[style_id], "basedOn")

    def name(self, style_id: str | None) -> str:
        return value(self._by_id.get(style_id), "name") or style_id or ""

    def of_paragraph(self, paragraph: Any) -> list[Any]:
        """Its sets of properties, the one that prevails first."""
        own = paragraph.find(W + "pPr")
        inherited = (style.find(W + "pPr") for style in self.lineage(value(own, "pStyle")))
        return [layer for layer in (own, *inherited) if layer is not None]

    def of_run(self, run: Any, paragraph_style: str | None) -> Look:
        own = run.find(W + "rPr")
        styles = (*self.lineage(value(own, "rStyle")), *self.lineage(paragraph_style))
        layers = [own, *(style.find(W + "rPr") for style in styles)]
        found = {
            setting.tag.removeprefix(W): setting
            for layer in reversed(layers)
            if layer is not None
            for setting in layer
        }
        on = {k: v.get(W + "val") for k, v in found.items() if v.get(W + "val") not in _OFF}
        fonts = found["rFonts"].attrib if "rFonts" in found else {}
        lift = on.get("position") or ""
        return Look(
            bold="b" in on,
            struck="strike" in on or "dstrike" in on,
            hidden="vanish" in on,
            font=fonts.get(W + "ascii") or fonts.get(W + "hAnsi") or "",
            position=on.get("vertAlign") or "",
            lift=number(lift[:-2].partition(".")[0]) if lift.endswith("pt") else number(lift) / 2,
        )


def first(layers: list[Any], name: str) -> str | None:
    return next((found for layer in layers if (found := value(layer, name)) is not None), None)
