"""Activity diagrams in the current syntax, where nesting implies the flows."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from reqloom.model import ElementKind
from reqloom.plantuml.parse.cursor import Cursor
from reqloom.plantuml.parse.flow import Exit, Flow
from reqloom.plantuml.parse.nesting import Nesting
from reqloom.plantuml.parse.sketch import Note, Sketch
from reqloom.plantuml.parse.source import Line
from reqloom.plantuml.parse.syntax import plain, unbracketed

MAX_CONDITION_LINES = 8

_COLOUR = re.compile(r"#[\w#/|\\-]++(?:;[^:]*+:\w++)*?\s*+(?=:)(?::(?=(?:if|while|switch)\s*\())?")
_ACTION = re.compile(r"(?:<<\w++>>\s*+)?(?:(repeat|backward)\s*+)?:(.*)", re.I)
_TERMINATED = re.compile(r"(.*);\s*+(?:<<[^<>]*+>>\s*+|\[\[[^\]]*+\]\]\s*+)*+")
_KEYWORD_LINE = re.compile(
    r"(?:start|stop|end|kill|detach|break|else|end\s?(?:if|while|fork|split|switch|merge|group)"
    r"|(?:fork|split)(?: again)?|repeat|\}|\|[^|]++\|)$"
    r"|(?:if|else\s?if|else|while|end\s?while|repeat\s?while|switch|case)\s*+\("
    r"|(?:#\w++|repeat\s*+|backward\s*+)?:|partition\s.*\{$|note (?:left|right)\b|->"
)
_CONDITION = re.compile(r"(?:\(.*\)\s*+)?(?:if|else\s*+if|while|repeat\s?while|switch)\s*+\(", re.I)


@dataclass
class _Branching:
    decision: str | None = None
    entries: list[Exit] = field(default_factory=list)
    """Where the next branch starts."""
    done: list[Exit] = field(default_factory=list)
    """The ends of finished branches, and the flows that break out of a loop."""
    first: int = 0
    """How many nodes there were when it opened."""
    backward: str | None = None


class ActivityReader:
    def __init__(self, cursor: Cursor, sketch: Sketch) -> None:
        self._cursor = cursor
        self._sketch = sketch
        self._flow = Flow(sketch)
        self._nesting: Nesting[_Branching] = Nesting(sketch)
        self._labels: dict[str, int] = {}
        self._jumps: list[tuple[str, list[Exit], Line]] = []
        rules: dict[str, Callable[[Line], object]] = {
            r"start;?$": self._start,
            r"(?:stop|end);?\s*+(?:<<.*)?$": self._stop,
            r"(?:kill|detach);?$": self._detach,
            r"if\s*+[(\"]": self._if,
            r"(?:\(.*\)\s*+)?else\s*+if\s*+\(": self._elseif,
            r"(?:\(.*\)\s*+)?else\b": self._else,
            r"end\s*+if\b": self._endif,
            r"switch\s*+\(": self._switch,
            r"case\s*+\(": self._case,
            r"end\s*+switch\b": lambda line: self._join("endswitch", line),
            r"while\s*+\(": self._while,
            r"(?:end\s*+while|while\s*+end)\b": self._endwhile,
            r"repeat\s*+while\b": self._repeat_while,
            r"repeat\b": self._repeat,
            r"break;?$": self._break,
            r"(?:fork|split);?$": self._fork,
            r"(?:fork|split)\s*+again\b": self._fork_again,
            r"(?:end\s*+(?:fork|merge)|fork\s*+end)\b": lambda line: self._join("end fork", line),
            r"(?:end\s*+split|split\s*+end)\b": lambda line: self._join("end split", line),
            r"(?:partition|package|rectangle|card|group)\b": self._group,
            r"\}$": lambda line: self._nesting.close("}", line),
            r"(?:end\s*+group|group\s*+end)\b": lambda line: self._nesting.close("end group", line),
            r"\|.*\|": self._lane,
            r"-++(?:\[[^\]]*+\]-*+)?>": self._arrow,
            r"(?:label|goto)\s++\w": self._jump,
            r"(?:#\w++:)?\(\S\)$": self._connector,
            r"link\s+#": lambda line: None,
            r"[-*]++\s": lambda line: self._act(line.text.lstrip("-* "), line),
        }
        self._rules = [(re.compile(pattern, re.I), rule) for pattern, rule in rules.items()]

    def read(self) -> None:
        for line in self._cursor.statements():
            if colour := _COLOUR.match(line.text):
                line = Line(line.number, line.text[colour.end() :], line.indent)
            if action := _ACTION.fullmatch(line.text):
                self._action((action[1] or "").lower(), action[2], line)
                continue
            line = self._whole_condition(line)
            rule = next((rule for pattern, rule in self._rules if pattern.match(line.text)), None)
            (rule or self._sketch.skip)(line)
        self._nesting.finish()
        for label, exits, line in self._jumps:
            if (index := self._labels.get(label, len(self._flow.nodes))) < len(self._flow.nodes):
                self._flow.exits = exits
                self._flow.lead_to(self._flow.nodes[index], line)
        self._flow.dissolve_blank_decisions()

    def _whole_condition(self, line: Line) -> Line:
        text = line.text
        for _ in range(MAX_CONDITION_LINES if _CONDITION.match(text) else 0):
            following = self._cursor.peek()
            if ")" in text[text.rfind("(") :] or not following or following.text[0] == ":":
                break
            text += " " + self._cursor.take().text
        return Line(line.number, text, line.indent)

    def _text(self, first: str, line: Line) -> str:
        """All up to the semicolon. Without one, PlantUML would swallow the next statements."""
        parts = [Line(line.number, first)]
        while not (terminated := _TERMINATED.fullmatch(parts[-1].text)):
            following = self._cursor.peek()
            if not following or _KEYWORD_LINE.match(following.text):
                swallowed = following.text if following else ""
                self._sketch.unterminated.append(Note(line.number, first.strip(), swallowed))
                break
            parts.append(self._cursor.take())
        where = "action" if terminated else "open action"
        self._sketch.texts += [Note(part.number, part.text.strip(), where) for part in parts]
        last = terminated[1] if terminated else parts[-1].text
        return " ".join((*(part.text for part in parts[:-1]), last))

    def _action(self, keyword: str, first: str, line: Line) -> None:
        text = self._text(first, line)
        if keyword == "repeat":
            self._repeat(line)
        if keyword != "backward":
            self._act(text, line)
        elif loop := self._loop():
            loop.backward = self._flow.node(ElementKind.ACTION, plain(text), line)

    def _act(self, text: str, line: Line) -> None:
        self._flow.step(ElementKind.ACTION, plain(text), line)

    def _arrow(self, line: Line) -> None:
        if "hidden" in line.text.partition(">")[0]:
            self._flow.exits = []
        text = line.text.partition(">")[2].strip()
        following = self._cursor.peek()
        if text and following and not _KEYWORD_LINE.match(following.text):
            text = self._text(text, line)
        self._flow.label(unbracketed(text.removesuffix(";")))

    def _start(self, _: Line) -> None:
        self._flow.exits = [Exit(None)]

    def _stop(self, line: Line) -> None:
        if any(flow.node for flow in self._flow.exits):
            self._flow.step(ElementKind.END, "end", line)
        self._flow.exits = []

    def _detach(self, _: Line) -> None:
        self._flow.exits = []

    def _decide(self, line: Line, question: str, guard: str) -> str:
        decision = self._flow.step(ElementKind.DECISION, question, line)
        self._flow.label(guard)
        return decision

    def _if(self, line: Line) -> None:
        decision = self._decide(line, *_arguments(line.text)[:2])
        self._nesting.open(line, "if", "endif", _Branching(decision, [Exit(decision)]))

    def _next_branch(self, closer: str, line: Line, guard: str = "") -> _Branching | None:
        if block := self._nesting.current(closer, line):
            block.done += self._flow.exits
            self._flow.exits = list(block.entries)
            self._flow.label(guard)
        return block

    def _elseif(self, line: Line) -> None:
        arguments = _arguments(line.text)
        guard = arguments.pop(0) if line.text.startswith("(") else ""
        if block := self._next_branch("endif", line, guard):
            block.entries = [Exit(self._decide(line, *arguments[:2]))]

    def _else(self, line: Line) -> None:
        if block := self._next_branch("endif", line, _arguments(line.text)[0]):
            block.entries = []

    def _endif(self, line: Line) -> None:
        if block := self._nesting.close("endif", line):
            self._flow.exits = list(dict.fromkeys(block.done + self._flow.exits + block.entries))

    def _switch(self, line: Line) -> None:
        decision = self._decide(line, _arguments(line.text)[0], "")
        self._nesting.open(line, "switch", "endswitch", _Branching(decision, [Exit(decision)]))
        self._flow.exits = []

    def _case(self, line: Line) -> None:
        self._next_branch("endswitch", line, _arguments(line.text)[0])

    def _join(self, closer: str, line: Line) -> None:
        if block := self._nesting.close(closer, line):
            self._flow.exits = list(dict.fromkeys(block.done + self._flow.exits))

    def _while(self, line: Line) -> None:
        decision = self._decide(line, *_arguments(line.text)[:2])
        self._nesting.open(line, "while", "endwhile", _Branching(decision))

    def _go_back(self, loop: _Branching, target: str, line: Line) -> None:
        if loop.backward and loop.backward != target:
            self._flow.lead_to(loop.backward, line)
            self._flow.exits = [Exit(loop.backward)]
        self._flow.lead_to(target, line)

    def _endwhile(self, line: Line) -> None:
        if (loop := self._nesting.close("endwhile", line)) and loop.decision:
            self._go_back(loop, loop.decision, line)
            self._flow.exits = [Exit(loop.decision, _arguments(line.text)[0]), *loop.done]

    def _repeat(self, line: Line) -> None:
        self._nesting.open(line, "repeat", "repeat while", _Branching(first=len(self._flow.nodes)))

    def _repeat_while(self, line: Line) -> None:
        if loop := self._nesting.close("repeat while", line):
            question, again, leave = _arguments(line.text)[:3]
            if not re.search(r"\)\s*is\s*\(", line.text):
                again, leave = "", again
            decision = self._decide(line, question, again)
            self._go_back(loop, self._flow.nodes[loop.first], line)
            self._flow.exits = [Exit(decision, leave), *loop.done]

    def _loop(self) -> _Branching | None:
        loops = [frame.state for frame in self._nesting.frames if "while" in frame.closer]
        return loops[-1] if loops else None

    def _break(self, _: Line) -> None:
        if loop := self._loop():
            loop.done += self._flow.exits
        self._flow.exits = []

    def _fork(self, line: Line) -> None:
        word = line.text.lower().rstrip(";")
        self._nesting.open(line, word, f"end {word}", _Branching(entries=list(self._flow.exits)))

    def _fork_again(self, line: Line) -> None:
        self._next_branch("end fork" if line.text[0] in "fF" else "end split", line)

    def _group(self, line: Line) -> None:
        closer = "}" if line.text.endswith("{") else "end group"
        self._nesting.open(line, line.text.split()[0], closer, _Branching())

    def _lane(self, line: Line) -> None:
        *cells, title = line.text[1:].split("|")
        code = cells[-1].strip()
        name = plain(title or code)
        self._flow.lane = (
            self._sketch.declare(code, ElementKind.BLOCK, name, line) if name else None
        )

    def _connector(self, line: Line) -> None:
        """A circled letter before `detach` leads to the same letter elsewhere."""
        following = self._cursor.peek()
        keyword = "goto" if following and following.text == "detach" else "label"
        self._jump(Line(line.number, f"{keyword} {line.text[-3:]}"))

    def _jump(self, line: Line) -> None:
        keyword, label = line.text.rstrip(";").split()[:2]
        if keyword.lower() == "label":
            self._labels[label] = len(self._flow.nodes)
        else:
            self._jumps.append((label, self._flow.exits, line))
            self._flow.exits = []


def _arguments(text: str) -> list[str]:
    """What stands in each outermost pair of brackets, then enough blanks to unpack."""
    found, depth, start = [], 0, 0
    for index, character in enumerate(text):
        if character == "(":
            depth, start = depth + 1, start if depth else index + 1
        elif character == ")" and depth:
            depth -= 1
            if not depth:
                found.append(unbracketed(text[start:index]))
    return [*found, "", "", ""]
