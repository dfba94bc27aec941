"""What a page's own style sheets say about each element, and the numbers that they count out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

import cssselect2
import tinycss2

from reqloom.readers.formats.typeset.numerals import number, numeral
from reqloom.readers.formats.typeset.paragraph import Look

Style = dict[str, str]

FORMS = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
FORMS |= {"lower-roman": "i", "upper-roman": "I", "decimal-leading-zero": "01", "decimal": "1"}
_USED = re.compile(
    r"display|visibility|font(?:-family|-weight)?|text-(?:decoration.*|indent)|vertical-align"
    r"|margin-left|list-style.*|counter-.*|content|white-space|top|position"
    r"|mso-(?:list|hide|element|text-raise|outline-level)"
)
_POSITIONS = {"super": "superscript", "sub": "subscript"}
_POINTS = {"pt": 1, "px": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "em": 12, "rem": 12, "pc": 12}


def points(length: str | None) -> float:
    """Of a CSS or OpenDocument length."""
    found = re.match(r"(-?\d{0,6}\.?\d+)([a-z]+)", length or "")
    return round(float(found[1]) * _POINTS.get(found[2], 0), 1) if found else 0


@lru_cache(maxsize=4096)
def _declared(text: str) -> Style:
    found = tinycss2.parse_blocks_contents(text, skip_comments=True, skip_whitespace=True)
    return {
        each.lower_name: tinycss2.serialize(each.value).strip()
        for each in found
        if each.type == "declaration" and _USED.fullmatch(each.lower_name)
    }


class Sheet:
    def __init__(self, root: Any) -> None:
        self._matched: dict[tuple[Any, bool], Style] = defaultdict(dict)
        matcher = cssselect2.Matcher()
        rules = list(_rules(root))
        for selector, style in rules:
            matcher.add_selector(selector, style)
        for wrapped in (
            cssselect2.ElementWrapper.from_html_root(root).iter_subtree() if rules else ()
        ):
            for _, _, pseudo, style in matcher.match(wrapped):
                if pseudo in (None, "before", "marker"):
                    self._matched[wrapped.etree_element, bool(pseudo)].update(style)

    def of(self, element: Any) -> Style:
        return self._matched.get((element, False), {}) | _declared(element.get("style", ""))

    def before(self, element: Any) -> Style:
        return self._matched.get((element, True), {})


def _rules(root: Any) -> Iterator[tuple[Any, Style]]:
    for sheet in root.iter("style"):
        if sheet.get("media") == "print":
            continue
        for rule in tinycss2.parse_stylesheet(sheet.text or "", True, True):
            if rule.type == "qualified-rule" and (
                style := _declared(tinycss2.serialize(rule.content))
            ):
                try:
                    selectors = cssselect2.compile_selector_list(rule.prelude)
                except cssselect2.SelectorError:
                    continue  # as a browser does
                yield from ((selector, style) for selector in selectors)


def look_of(name: str, element: Any, style: Style, outer: Look) -> Look:
    weight = style.get("font-weight", "bold" if name in ("b", "strong") else "").lower()
    family = style.get("font-family") or (element.get("face") if name == "font" else None)
    align = style.get("vertical-align", {"sup": "super", "sub": "sub"}.get(name, "")).lower()
    decoration = style.get("text-decoration", "") + style.get("text-decoration-line", "")
    unseen = {style.get(key, "").lower() for key in ("display", "visibility", "mso-hide")}
    moved = -points(style.get("top")) if style.get("position") == "relative" else 0
    return replace(
        outer,
        bold=(weight.startswith("bold") or number(weight) >= 600) if weight else outer.bold,
        struck=outer.struck or name in ("s", "strike", "del") or "line-through" in decoration,
        hidden=outer.hidden
        or bool(unseen & {"none", "hidden", "all"})
        or "hidden" in element.attrib,
        font=family.partition(",")[0].strip("\"' ") if family else outer.font,
        position=_POSITIONS.get(align) or ("superscript" if name == "sup" else outer.position),
        lift=moved or points(align) or outer.lift,
    )


class Counters:
    """For numbers such as `li::before { content: "REQ-" counter(req) }`."""

    def __init__(self) -> None:
        self._open: dict[str, dict[int, int]] = defaultdict(dict)
        """Each counter's value, by the depth of the element that began it."""

    def count(self, style: Style, depth: int) -> None:
        for name, start in _pairs(style.get("counter-reset", ""), 0):
            self._open[name][depth] = start
        for name, step in _pairs(style.get("counter-increment", ""), 1):
            values = self._open[name]
            innermost = max(values, default=0)
            values[innermost] = values.get(innermost, 0) + step

    def leave(self, depth: int) -> None:
        """A counter lasts to the end of the parent of the element that began it."""
        for values in self._open.values():
            values.pop(depth + 1, None)

    def text(self, content: str, element: Any) -> str:
        return "".join(self._part(p, element) for p in tinycss2.parse_component_value_list(content))

    def _part(self, part: Any, element: Any) -> str:
        if part.type != "function":
            return str(part.value) if part.type == "string" else ""
        name, *others = [a.value for a in part.arguments if a.type in ("ident", "string")] or [""]
        if part.lower_name == "attr":
            return str(element.get(name, ""))
        form = FORMS.get(others[-1] if others else "", "1")
        values = [numeral(value, form) for _, value in sorted(self._open[name].items())]
        if part.lower_name == "counters":
            return str((others or ["."])[0]).join(values)
        return "".join(values[-1:]) if part.lower_name == "counter" else ""


def _pairs(text: str, default: int) -> Iterator[tuple[str, int]]:
    for name, amount in re.findall(r"([A-Za-z_][\w-]*)\s*(-?\d+)?", text):
        yield name, number(amount, default)
