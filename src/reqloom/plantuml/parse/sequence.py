"""Sequence diagrams."""

import re
from dataclasses import dataclass, replace

from reqloom.model import ElementKind, Fragment, RelationKind
from reqloom.plantuml.parse.cursor import Cursor
from reqloom.plantuml.parse.nesting import Nesting
from reqloom.plantuml.parse.sketch import Sketch
from reqloom.plantuml.parse.source import Line
from reqloom.plantuml.parse.syntax import (
    QUOTED,
    WORD,
    declaration,
    plain,
    unbracketed,
    unwrapped,
    whole_caption,
)

_KEYWORDS = "participant|actor|boundary|control|entity|database|collections|queue"
_DECLARATION = re.compile(rf"(?:create\s++)?({_KEYWORDS})\s++(.+)|create\s++(.+)", re.I)
_NAME = rf"(?:{QUOTED}|{WORD})(?:\s++as\s++(?:{QUOTED}|{WORD}))?"
_MESSAGE = re.compile(
    rf"(?:&\s*+)?(?:\{{\w++\}}\s*+)?(?:(?P<left>{_NAME})|[\[?])?\s*+"
    r"(?P<tail>[ox]?(?:<<?|\\\\?|//?)?)(?P<shaft>-++(?:\[[^\]]*+\])?-*+)"
    r"(?P<head>(?:>>?|\\\\?|//?)?(?:[ox](?=[\s\]?]))?)(?:\(\d++\))?"
    rf"\s*+(?:(?P<right>{_NAME})|[\]?])?\s*+(?P<life>[-+*!]{{2,4}})?\s*+(?:#\w++)?"
    r"\s*+(?:<<[^<>]*+>>)?\s*+(?::\s*+(?P<label>.*))?"
)
_FRAGMENT = re.compile(
    r"(?:&\s*+)?(alt|opt|loop|par2?|break|critical|group)(?:#\w++)?(?:\s++#\w++)?(?:\b\s*+(.*))",
    re.I,
)
_ELSE = re.compile(r"(?:else|also)\b(?:\s*+#\w++)?\s*+(.*)", re.I)
_LIFELINE = re.compile(rf"(activate|deactivate|destroy)\s++({QUOTED}|{WORD}).*", re.I)
_SPACING = re.compile(r"==.*==|\.\.\..*|….*|\|\|\d*\|+|deactivate|\{\w+\}\s*<->.*|ignore newpage")


@dataclass
class _Group:
    fragment: Fragment | None


class SequenceReader:
    def __init__(self, cursor: Cursor, sketch: Sketch) -> None:
        self._cursor = cursor
        self._sketch = sketch
        self._nesting: Nesting[_Group] = Nesting(sketch)
        self._scenario: str | None = None
        self._last: tuple[str, str] | None = None
        self._calls: list[tuple[str, str]] = []

    def read(self) -> None:
        for line in self._cursor.statements():
            message = _MESSAGE.fullmatch(line.text)
            if message and (message["tail"] or message["head"]):
                self._message(message, line)
            elif not (self._participant(line) or self._grouping(line) or self._other(line)):
                self._sketch.skip(line)
        self._nesting.finish()

    def _participant(self, line: Line) -> bool:
        if not (match := _DECLARATION.fullmatch(line.text)):
            return False
        if line.text.endswith("["):
            self._cursor.until(re.compile(r"^\]$"), line, "participant", "]")
        declared = declaration(match[2] or match[3])
        kind = ElementKind.ACTOR if (match[1] or "").lower() == "actor" else ElementKind.BLOCK
        self._sketch.declare(declared.code, kind, declared.name, line)
        self._sketch.mark(declared.stereotypes, "lifeline", line)
        return True

    def _grouping(self, line: Line) -> bool:
        text = line.text.lower()
        if match := _FRAGMENT.fullmatch(line.text):
            operator = match[1].lower().removesuffix("2")
            fragment = Fragment(operator, unbracketed(match[2]), f"line {line.number}")
            self._sketch.lines[fragment.group] = line.number
            self._nesting.open(line, operator, "end", _Group(fragment))
        elif match := _ELSE.fullmatch(line.text):
            if (group := self._nesting.current("end", line)) and group.fragment:
                group.fragment = replace(group.fragment, guard=unbracketed(match[1]))
        elif re.match(r"box\b", text):
            self._nesting.open(line, "box", "end box", _Group(None))
        elif re.fullmatch(r"end\s?box", text):
            self._nesting.close("end box", line)
        elif re.match(r"end\b", text):
            self._nesting.close("end", line)
        else:
            return False
        return True

    def _other(self, line: Line) -> bool:
        if match := _LIFELINE.fullmatch(line.text):
            lifeline = self._lifeline(match[2], line)
            if match[1].lower() != "activate":
                self._deactivate(lifeline)
            elif self._last and self._last[1] == lifeline:
                self._calls.append(self._last)
        elif match := re.fullmatch(r"(?:&\s*)?return\b\s*+(.*)", line.text, re.I):
            if call := self._calls.pop() if self._calls else self._last:
                self._send(call[1], call[0], match[1], line, reply=True)
        elif re.match(r"ref\s*+(?:#\w++\s*+)?over\b", line.text, re.I):
            if ":" not in re.sub(QUOTED, "", line.text):
                self._cursor.until(re.compile(r"^end(\s?ref)?$", re.I), line, "ref", "end ref")
        else:
            return bool(_SPACING.fullmatch(line.text))
        return True

    def _deactivate(self, lifeline: str) -> None:
        if self._calls and self._calls[-1][1] == lifeline:
            self._calls.pop()

    def _lifeline(self, text: str, line: Line) -> str:
        if re.fullmatch(rf"{QUOTED}|{WORD}", text):
            code = unwrapped(text)
            return self._sketch.refer(code, ElementKind.BLOCK, plain(code), line)
        declared = declaration(text)
        return self._sketch.declare(declared.code, ElementKind.BLOCK, declared.name, line)

    def _message(self, match: re.Match[str], line: Line) -> None:
        ends = [self._lifeline(match[side], line) for side in ("left", "right") if match[side]]
        if len(ends) < 2:
            self._sketch.attached.update(ends)
            return
        if match["tail"].strip("ox") and not match["head"].strip("ox"):
            ends.reverse()
        source, target = ends
        dashed = re.sub(r"\[.*\]", "", match["shaft"]) != "-"
        self._send(source, target, match["label"] or "", line, reply=dashed)
        self._last = (source, target)
        if "--" in (match["life"] or ""):
            self._deactivate(source)
        if "++" in (match["life"] or ""):
            self._calls.append(self._last)

    def _send(self, source: str, target: str, label: str, line: Line, *, reply: bool) -> None:
        if self._scenario is None:
            name = self._sketch.title or "Scenario"
            self._scenario = self._sketch.add(ElementKind.SCENARIO, name, line)
        around = (frame.state.fragment for frame in self._nesting.frames)
        self._sketch.relate(
            RelationKind.MESSAGE,
            source,
            target,
            line,
            **whole_caption(label),
            reply=reply,
            owner=self._scenario,
            fragments=tuple(f for f in around if f and f.operator != "group"),
        )
