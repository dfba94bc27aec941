"""Automatic numbers, which a Word file does not store but counts out as it is shown."""

import re
from collections import defaultdict
from typing import Any

from reqloom.readers.blocks import BULLET
from reqloom.readers.formats.typeset.numerals import number, numeral
from reqloom.readers.formats.word.styles import Styles, W, first, left_indent, value

_FORMS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_FORMS |= {"decimalZero": "01", "none": ""}
_LEVEL_INDENT = 360
_DEEPEST = 8


class Numbering:
    def __init__(self, root: Any, styles: Styles) -> None:
        self._styles = styles
        self._lists = _by(root, "num", "numId")
        self._definitions = _by(root, "abstractNum", "abstractNumId")
        self._levels: dict[str, tuple[str, dict[int, Any]]] = {}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        self._restarted: set[tuple[str, int]] = set()
        self._last = ""

    def advance(self, layers: list[Any], style_id: str | None) -> tuple[str, int]:
        """Count a paragraph with these properties. Gives its label and the list's indent."""
        settings = [layer.find(W + "numPr") for layer in layers]
        list_id = first(settings, "numId")
        if list_id is None or list_id not in self._lists:
            return "", 0
        levels = self._resolve(list_id)[1]
        linked = (at for at, level in levels.items() if value(level, "pStyle") == (style_id or ""))
        return self._count(list_id, number(first(settings, "ilvl"), next(linked, 0)))

    def listed(self, name: str, depth: int, start: int | None) -> str:
        """Count a LISTNUM field, which names its list or goes on with the last one."""
        named = (
            list_id
            for list_id, own in self._lists.items()
            if value(self._definitions.get(value(own, "abstractNumId") or ""), "name") == name
        )
        if not (list_id := next(named, "") if name else self._last):
            return ""
        if start is not None:
            self._counts[self._resolve(list_id)[0]][depth] = start - 1
        return self._count(list_id, depth)[0]

    def _count(self, list_id: str, depth: int) -> tuple[str, int]:
        definition, levels = self._resolve(list_id)
        if depth not in levels or depth > _DEEPEST:
            return "", 0
        if value(levels[depth], "numFmt") != "bullet":
            self._last = list_id
        # Lists that share a definition share its count, unless one says where to start again.
        counts = self._counts[definition]
        for level, override in _by(self._lists[list_id], "lvlOverride", "ilvl").items():
            start = value(override, "startOverride")
            if start and number(level) == depth and (list_id, depth) not in self._restarted:
                self._restarted.add((list_id, depth))
                counts[depth] = number(start) - 1
        for at in range(depth):
            counts.setdefault(at, _start(levels.get(at)))
        counts[depth] = counts.get(depth, _start(levels[depth]) - 1) + 1
        for at in [at for at in counts if at > depth]:
            if depth < number(value(levels.get(at), "lvlRestart"), at):
                del counts[at]
        indent = left_indent(levels[depth].find(f"{W}pPr/{W}ind"))
        return _label(levels, depth, counts), _LEVEL_INDENT * depth if indent is None else indent

    def _resolve(self, list_id: str) -> tuple[str, dict[int, Any]]:
        if list_id not in self._levels:
            own = self._lists[list_id]
            definition = value(own, "abstractNumId") or ""
            link = value(self._definitions.get(definition), "numStyleLink")
            for style in self._styles.lineage(link):
                shared = self._lists.get(value(style.find(f"{W}pPr/{W}numPr"), "numId") or "")
                definition = value(shared, "abstractNumId") or definition
            levels = _by(self._definitions.get(definition), "lvl", "ilvl") | _by(own, "lvl", "ilvl")
            self._levels[list_id] = definition, {number(at): lvl for at, lvl in levels.items()}
        return self._levels[list_id]


def _by(root: Any, tag: str, key: str) -> dict[str, Any]:
    return {} if root is None else {e.get(W + key): e for e in root.iter(W + tag)}


def _start(level: Any) -> int:
    return number(value(level, "start"), 1)


def _label(levels: dict[int, Any], depth: int, counts: dict[int, int]) -> str:
    if value(levels[depth], "numFmt") == "bullet":
        return BULLET
    legal = value(levels[depth], "isLgl") in ("true", "1")

    def shown(placeholder: re.Match[str]) -> str:
        at = int(placeholder[1]) - 1
        level = levels.get(at)
        # Formats newer than Word 2007, such as 001, are wrapped in an mc:AlternateContent.
        form = None if level is None or legal else next(level.iter(W + "numFmt"), None)
        name = "decimal" if form is None else form.get(W + "format") or form.get(W + "val")
        return numeral(counts.get(at, _start(level)), _form(name or "decimal"))

    return re.sub(r"%([1-9])", shown, value(levels[depth], "lvlText") or "").strip()


def _form(name: str) -> str:
    """ "001, 002, 003, ..." is how Word names a custom format."""
    return name.split(",")[0][:9] if name.startswith("0") else _FORMS.get(name, "1")
