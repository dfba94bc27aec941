"""Automatic numbers, which a Word file does not store but counts out as it is shown."""

import re
from collections import defaultdict
from typing import Any

from reqloom.readers.blocks import BULLET
from reqloom.readers.formats.word.styles import Styles, W, first, left_indent, number, value

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_LEVEL_INDENT = 360


class Numbering:
    def __init__(self, root: Any, styles: Styles) -> None:
        self._styles = styles
        self._lists = _by(root, "num", "numId")
        self._definitions = _by(root, "abstractNum", "abstractNumId")
        self._levels: dict[str, tuple[str, dict[int, Any]]] = {}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        self._restarted: set[tuple[str, int]] = set()

    def advance(self, layers: list[Any], style_id: str | None) -> tuple[str, int]:
        """Count a paragraph with these properties. Gives its label and the list's indent."""
        settings = [layer.find(W + "numPr") for layer in layers]
        list_id = first(settings, "numId")
        if list_id is None or list_id not in self._lists:
            return "", 0
        definition, levels = self._resolve(list_id)
        linked = (at for at, level in levels.items() if value(level, "pStyle") == (style_id or ""))
        depth = number(first(settings, "ilvl"), next(linked, 0))
        if depth not in levels:
            return "", 0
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
        return _numeral(counts.get(at, _start(level)), name or "decimal")

    return re.sub(r"%([1-9])", shown, value(levels[depth], "lvlText") or "").strip()


def _numeral(count: int, form: str) -> str:
    if form.endswith("Letter") and 0 < count < 1000:
        text = chr(ord("a") + (count - 1) % 26) * ((count - 1) // 26 + 1)
    elif form.endswith("Roman") and 0 < count < 4000:
        text = ""
        for letters, worth in _ROMAN.items():
            times, count = divmod(count, worth)
            text += letters * times
    elif form == "decimalZero" or form.startswith("0"):
        text = str(count).zfill(2 if form == "decimalZero" else len(form.split(",")[0]))
    else:
        text = "" if form == "none" else str(count)
    return text.upper() if form.startswith("upper") else text
