"""Activity diagrams in the older syntax, where arrows are written out: `(*) --> "Fill"`."""

import re

from reqloom.model import ElementKind
from reqloom.plantuml.parse.cursor import Cursor
from reqloom.plantuml.parse.flow import Exit, Flow
from reqloom.plantuml.parse.nesting import Nesting
from reqloom.plantuml.parse.sketch import Sketch
from reqloom.plantuml.parse.source import Line
from reqloom.plantuml.parse.syntax import QUOTED, SHAFT, WORD, plain, unwrapped

_NODE = rf"\(\*\w*+\)|==++[^=]++==++|{QUOTED}(?:\s++as\s++{WORD})?|(?!if\b){WORD}"
_TRIM = r"(?:\s*+(?:<<[^<>]*+>>|#\w++))*+"
_ARROW = rf"(?P<source>{_NODE})?{_TRIM}\s*+{SHAFT}>\s*+(?:\[(?P<guard>[^\]]*+)\])?\s*+"
_LINK = re.compile(rf"{_ARROW}(?P<target>{_NODE}){_TRIM}(?:\s++in\s.*)?", re.I)
_IF = re.compile(
    rf"(?:{_ARROW})?if\s*+(?P<question>{QUOTED}|{WORD})(?:\s++as\s++(?P<code>{WORD}))?.*", re.I
)
LEGACY_SIGN = re.compile(rf"\(\*\w*\)\s*+{SHAFT}>|(?:{QUOTED}|{WORD})?\s*+{SHAFT}>\s*+\(\*\)")


class LegacyActivityReader:
    def __init__(self, cursor: Cursor, sketch: Sketch) -> None:
        self._cursor = cursor
        self._sketch = sketch
        self._flow = Flow(sketch)
        # Each frame holds the flows that its `else` goes on from.
        self._nesting: Nesting[list[Exit]] = Nesting(sketch)
        self._last = [Exit(None)]
        self._bars: dict[str, list[Exit]] = {}

    def read(self) -> None:
        for line in map(self._cursor.with_closed_quotes, self._cursor.statements()):
            text = line.text.lower()
            if match := _IF.fullmatch(line.text):
                self._if(match, line)
            elif match := _LINK.fullmatch(line.text):
                self._leave(match, line)
                self._enter(match["target"], line)
            elif text == "else":
                self._last = self._nesting.current("endif", line) or self._last
            elif re.fullmatch(r"end\s?if", text):
                self._nesting.close("endif", line)
            elif text.startswith("partition"):
                self._nesting.open(line, "partition", "}", [])
            elif re.fullmatch(r"\}|end\s?partition", text):
                self._nesting.close("}", line)
            else:
                self._sketch.skip(line)
        self._nesting.finish()

    def _if(self, match: re.Match[str], line: Line) -> None:
        self._leave(match, line)
        decision = self._flow.step(ElementKind.DECISION, plain(unwrapped(match["question"])), line)
        if match["code"]:
            self._sketch.ids[match["code"]] = decision
        self._last = [Exit(decision)]
        self._nesting.open(line, "if", "endif", self._last)

    def _leave(self, match: re.Match[str], line: Line) -> None:
        source = match["source"]
        if source is None:
            self._flow.exits = self._last
        elif source.startswith("("):
            self._flow.exits = [Exit(None)]
        elif source.startswith("="):
            self._flow.exits = self._bars.setdefault(source.strip("= "), [])
        else:
            self._flow.exits = [Exit(self._action(source, line))]
        self._flow.label(plain(match["guard"] or ""))

    def _enter(self, target: str, line: Line) -> None:
        if target.startswith("("):
            self._flow.step(ElementKind.END, "end", line)
        elif target.startswith("="):
            self._last = self._bars.setdefault(target.strip("= "), [])
            self._last[:] = dict.fromkeys(self._last + self._flow.exits)
        else:
            action = self._action(target, line)
            self._flow.lead_to(action, line)
            self._last = [Exit(action)]

    def _action(self, token: str, line: Line) -> str:
        name = token[1 : token.rindex('"')] if token[0] == '"' else token
        code = name if token[0] != '"' or token.endswith('"') else token.split()[-1]
        if code not in self._sketch.ids:
            self._sketch.ids[code] = self._flow.node(ElementKind.ACTION, plain(name), line)
        return self._sketch.ids[code]
