"""State machine diagrams."""

import re
from dataclasses import dataclass

from reqloom.model import ElementKind, RelationKind
from reqloom.plantuml.parse.cursor import Cursor
from reqloom.plantuml.parse.nesting import Nesting
from reqloom.plantuml.parse.sketch import Note, Sketch
from reqloom.plantuml.parse.source import Line
from reqloom.plantuml.parse.syntax import (
    QUOTED,
    SHAFT,
    WORD,
    caption,
    declaration,
    plain,
    unwrapped,
)

_END = rf"\[\*\]|\[H\*?\]|(?:{QUOTED}|{WORD})(?:\[H\*?\])?|==++\w++==++"
_TRIM = r"(?:\s*+(?:<<[^<>]*+>>|#\w++))*+"
_TRANSITION = re.compile(
    rf"(?P<left>{_END}){_TRIM}\s*+x?(?P<back><)?(?P<shaft>{SHAFT})(?(back)|>(?:o\s)?)\s*+"
    rf"(?P<right>{_END}){_TRIM}\s*+(?::\s*+(?P<label>.*))?"
)
_DECLARATION = re.compile(rf'(state|frame)\s++((?:{QUOTED}|#[^\s{{]++|[^":])++)(?::(.*))?', re.I)
_DESCRIPTION = re.compile(rf"({QUOTED}|{WORD})\s*+:(.*)")
_KINDS = {"end": ElementKind.END, "machine": ElementKind.BLOCK}


@dataclass
class _Scope:
    owner: str | None
    region: int = 0


class StateReader:
    def __init__(self, cursor: Cursor, sketch: Sketch) -> None:
        self._cursor = cursor
        self._sketch = sketch
        self._nesting: Nesting[_Scope] = Nesting(sketch)
        self._top = _Scope(None)
        self._starts: set[str] = set()

    @property
    def _scope(self) -> _Scope:
        return self._nesting.frames[-1].state if self._nesting.frames else self._top

    def read(self) -> None:
        for line in self._cursor.statements():
            if match := _TRANSITION.fullmatch(line.text):
                self._transition(match, line)
            elif match := _DECLARATION.fullmatch(line.text):
                self._declaration(match, line)
            elif re.fullmatch(r"\}|end\s?state", line.text, re.I):
                self._nesting.close("}", line)
            elif re.fullmatch(r"--+|\|\|+", line.text):
                self._next_region()
            elif match := _DESCRIPTION.fullmatch(line.text):
                self._describe(self._state(match[1], line), match[2].strip(), line)
            elif not self._ignored_link(line):
                self._sketch.skip(line)
        self._nesting.finish()

    def _ignored_link(self, line: Line) -> bool:
        return not self._sketch.ignored.isdisjoint(re.findall(r"\w+", line.text))

    def _placement(self) -> dict[str, str | None]:
        scope = self._scope
        return {"owner": scope.owner, "region": str(scope.region or "")}

    def _next_region(self) -> None:
        scope = self._scope
        if not scope.region:
            for element in list(self._sketch.elements.values()):
                if element.owner == scope.owner:
                    self._sketch.change(element.id, region="1")
        scope.region = (scope.region or 1) + 1

    def _declaration(self, match: re.Match[str], line: Line) -> None:
        declared = declaration(match[2])
        opens = declared.opens or line.text.endswith(" begin")
        if match[1].lower() == "frame":
            self._nesting.open(line, "frame", "}", self._scope)
            return
        self._sketch.mark(declared.stereotypes, "state", line)
        stereotype = declared.stereotypes[0] if declared.stereotypes else ""
        if stereotype == "start":
            self._starts.add(declared.code)
            return
        kind = _KINDS.get(stereotype, ElementKind.STATE)
        stereotype = "" if stereotype in _KINDS else stereotype
        state = self._sketch.refer(declared.code, kind, declared.name, line, **self._placement())
        around = {frame.state.owner for frame in self._nesting.frames}
        moves = self._scope.owner and self._sketch.elements[state].owner is None
        placement = self._placement() if moves and not self._holds(state, around) else {}
        self._sketch.declare(
            declared.code, kind, declared.name, line, stereotype=stereotype, **placement
        )
        if match[3]:
            self._describe(state, match[3].strip(), line)
        if opens:
            self._nesting.open(line, "state", "}", _Scope(state))

    def _describe(self, state: str, text: str, line: Line) -> None:
        self._sketch.texts.append(Note(line.number, text, "description"))
        if text.startswith("{") and text.endswith("}"):
            self._sketch.add(ElementKind.CONSTRAINT, plain(text[1:-1]), line, owner=state)

    def _holds(self, state: str, others: set[str | None]) -> bool:
        """Whether `state` is one of `others`, or contains one."""
        for other in others:
            while other and other != state:
                other = self._sketch.elements[other].owner
            if other:
                return True
        return False

    def _state(self, token: str, line: Line) -> str:
        code = unwrapped(token).strip("=")
        placement = self._placement()
        if code not in self._sketch.ids and token[0] != '"' and "." in code:
            parent, _, code = code.rpartition(".")
            placement["owner"] = self._sketch.ids.get(parent.rpartition(".")[2])
        return self._sketch.refer(code, ElementKind.STATE, plain(code), line, **placement)

    def _vertex(self, token: str, line: Line) -> str | None:
        """A history marker stands for the composite state that it is in."""
        if token == "[*]":
            code = f"[*] {self._scope.owner} {self._scope.region or 1}"
            return self._sketch.refer(code, ElementKind.END, "end", line, **self._placement())
        name = re.sub(r"\[H\*?\]$", "", token)
        return self._state(name, line) if name else self._scope.owner

    def _transition(self, match: re.Match[str], line: Line) -> None:
        first, second = match["left"], match["right"]
        if match["back"]:
            first, second = second, first
        if "hidden" in match["shaft"] or {first, second} & self._sketch.ignored:
            return
        if first == "[*]" or first in self._starts or first.startswith("[H"):
            if second != "[*]" and (state := self._vertex(second, line)):
                self._sketch.change(state, initial=True)
                if self._sketch.entries.get(state, "") is not None:
                    self._sketch.entries[state] = self._scope.owner
            return
        source, target = self._vertex(first, line), self._vertex(second, line)
        if source and target:
            parts = caption(match["label"] or "")
            self._sketch.relate(RelationKind.TRANSITION, source, target, line, **parts)
