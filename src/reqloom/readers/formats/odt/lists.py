"""Automatic numbers, which an OpenDocument file does not store but counts out as it is shown."""

import re
from dataclasses import dataclass, field
from typing import Any

from reqloom.readers.blocks import BULLET
from reqloom.readers.formats.containers import local_name
from reqloom.readers.formats.odt.styles import attributes, first_line
from reqloom.readers.formats.typeset.numerals import number, numeral

_LEVEL_INDENT = 18


@dataclass
class Counts:
    """Of one list, which may go on after other paragraphs."""

    levels: dict[int, int] = field(default_factory=dict)

    def advance(self, style: Any, depth: int, start: str | None) -> str:
        """Count an item at a depth from 1, and give its label."""
        for above in range(1, depth):
            self.levels.setdefault(above, _start(style, above))
        following = self.levels.get(depth, _start(style, depth) - 1) + 1
        self.levels = {at: count for at, count in self.levels.items() if at < depth}
        self.levels[depth] = number(start, following)
        level = _level(style, depth)
        if level is None or "num-format" not in attributes(level):
            return "" if style is not None and local_name(style) == "outline-style" else BULLET
        return re.sub(r"%(\d+)%", lambda at: self._shown(style, int(at[1])), _form(level, depth))

    def _shown(self, style: Any, depth: int) -> str:
        level = _level(style, depth)
        form = "1" if level is None else attributes(level).get("num-format", "")
        return numeral(self.levels.get(depth, 1), form.partition(",")[0][:9])


def indent(style: Any, depth: int) -> float:
    level = _level(style, depth)
    settings = [] if level is None else [attributes(part) for part in level.iter()]
    own = next((each for each in settings if "margin-left" in each), None)
    return _LEVEL_INDENT * depth if own is None else first_line(own)


def _level(style: Any, depth: int) -> Any:
    levels = () if style is None else style
    return next((level for level in levels if attributes(level).get("level") == str(depth)), None)


def _start(style: Any, depth: int) -> int:
    level = _level(style, depth)
    return 1 if level is None else number(attributes(level).get("start-value"), 1)


def _form(level: Any, depth: int) -> str:
    """Such as "REQ-%1%.%2%", which LibreOffice also stores where the standard cannot say it."""
    own = attributes(level)
    first = max(depth - number(own.get("display-levels"), 1), 0) + 1
    numbers = ".".join(f"%{at}%" for at in range(first, depth + 1)) if own["num-format"] else ""
    standard = own.get("num-prefix", "") + numbers + own.get("num-suffix", "")
    return own.get("num-list-format", standard).strip()
