"""Formatting as OpenDocument resolves it: by a style and its parents."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reqloom.readers.formats.containers import local_name
from reqloom.readers.formats.typeset.numerals import number
from reqloom.readers.formats.typeset.paragraph import Look
from reqloom.readers.formats.webpage.css import points

_TYPE_SIZE = 12


def attributes(element: Any) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


class Styles:
    def __init__(self, *groups: Any) -> None:
        """Each group is a set of named styles, of automatic styles, or of fonts."""
        self._styles: dict[tuple[str, str], Any] = {}
        self._resolved: dict[tuple[str, str], dict[str, str]] = {}
        for style in (style for group in groups for style in group):
            own, kind = attributes(style), local_name(style)
            name = "" if kind == "outline-style" else own.get("name", "")
            self._styles[own.get("family", "") if kind == "style" else kind, name] = style

    def listing(self, name: str | None) -> Any:
        """A list style, or for None the one that numbers headings."""
        outline = self._styles.get(("outline-style", ""))
        if name is None or (outline is not None and attributes(outline).get("name") == name):
            return outline
        return self._styles.get(("list-style", name))

    def _lineage(self, family: str, name: str) -> Iterator[Any]:
        seen = set()
        while (family, name) in self._styles and name not in seen:
            seen.add(name)
            yield self._styles[family, name]
            name = attributes(self._styles[family, name]).get("parent-style-name", "")

    def of(self, family: str, name: str) -> dict[str, str]:
        """The settings in force. "shown-as" is the name that the user sees."""
        if (family, name) not in self._resolved:
            found = {"shown-as": name}
            for style in reversed(list(self._lineage(family, name))):
                own = attributes(style)
                if local_name(style.getparent()) == "styles":
                    found["shown-as"] = own.get("display-name") or own.get("name", "")
                for part in (style, *style):
                    found |= attributes(part)
            self._resolved[family, name] = found
        return self._resolved[family, name]

    def look(self, family: str, name: str, outer: Look) -> Look:
        own = self.of(family, name)
        if weight := own.get("font-weight"):
            outer = replace(outer, bold=weight == "bold" or number(weight) >= 600)
        if line := own.get("text-line-through-style"):
            outer = replace(outer, struck=line != "none")
        if "display" in own:
            outer = replace(outer, hidden=own["display"] == "none")
        if font := own.get("font-name"):
            face = self._styles.get(("font-face", font))
            font = font if face is None else attributes(face).get("font-family", font)
            outer = replace(outer, font=font.partition(",")[0].strip("'\""))
        return _placed(own["text-position"], outer) if "text-position" in own else outer

    def indent(self, name: str, otherwise: float) -> float:
        own = self.of("paragraph", name)
        return first_line(own) if "margin-left" in own else otherwise


def first_line(settings: dict[str, str]) -> float:
    """Where it begins, in points."""
    return round(points(settings.get("margin-left")) + min(points(settings.get("text-indent")), 0))


def _placed(position: str, look: Look) -> Look:
    """Such as "super 58%" or "33% 100%": the height, and then the size."""
    height, _, size = position.partition(" ")
    lift = {"super": 33, "sub": -33}.get(height, number(height.rstrip("%").partition(".")[0]))
    if lift and (size != "100%" or height in ("super", "sub")):
        return replace(look, position="superscript" if lift > 0 else "subscript", lift=0)
    return replace(look, position="", lift=lift * _TYPE_SIZE / 100)
