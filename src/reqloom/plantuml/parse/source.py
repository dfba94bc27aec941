"""A file's diagrams as numbered lines, without comments and with simple macros expanded."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from reqloom.errors import InputError

MAX_CHARACTERS = 2_000_000
MAX_LINE = 10_000
MAX_EXPANDED_LINES = 20_000

_START = re.compile(r"\s*@startuml\b", re.I)
_END = re.compile(r"\s*@enduml\b", re.I)
_COLOUR = re.compile(r"</?color\b[^<>]{0,40}>")
_DEFINE = re.compile(r"!define\s+(\w++)(?:\(([^)]*+)\))?\s*+(.*)")
_VARIABLE = re.compile(r"!\s*+(?:global\s+|local\s+)?(\$?\w++)\s*+\??=\s*+(.*)")
_PROCEDURE = re.compile(r"!(?:unquoted\s+)?(procedure|definelong|function)\s+(\$?\w++)(.*)")
_END_PROCEDURE = re.compile(r"!end\s*(procedure|definelong|function)")
_HARMLESS = re.compile(r"!(theme|pragma|log|assert|startsub|endsub|option|undef)\b")
_USE = re.compile(r"(\$?\w++)(?:\(([^()]*+)\))?")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    indent: int = 0


@dataclass(frozen=True, slots=True)
class Block:
    """One diagram of a file."""

    start: int
    """The line of `@startuml`, or 0 where there is none."""
    closed: bool
    body: tuple[str, ...]
    """What stands between the delimiters, as written."""
    lines: tuple[Line, ...]
    partial: bool
    """It uses includes, conditions or functions, so `lines` may not be all that is drawn."""


@dataclass(frozen=True, slots=True)
class _Macro:
    parameters: tuple[str, ...] | None
    body: str


def blocks(source: str) -> list[Block]:
    """Each `@startuml` to `@enduml`. A text without delimiters is one block."""
    rows = re.split(r"\r\n|\r|\n", source.removeprefix("\ufeff"))
    if len(source) > MAX_CHARACTERS or max(map(len, rows)) > MAX_LINE:
        limits = f"The limits are {MAX_CHARACTERS:,} characters, and {MAX_LINE:,} in a line."
        raise InputError("the diagram is too large to read", limits, "Split it into several.")
    starts = [index + 1 for index, row in enumerate(rows) if _START.match(row)] or [0]
    stops = [*(start - 1 for start in starts[1:]), len(rows)]
    return [_block(start, rows[start:stop]) for start, stop in zip(starts, stops, strict=True)]


def _block(start: int, rows: Sequence[str]) -> Block:
    end = next((index for index, row in enumerate(rows) if _END.match(row)), None)
    preprocessor = _Preprocessor()
    lines = tuple(preprocessor.run(_without_comments(rows[:end], start + 1)))
    return Block(start, end is not None, tuple(rows[:end]), lines, preprocessor.partial)


def _without_comments(rows: Sequence[str], first: int) -> Iterator[Line]:
    in_comment = False
    for number, row in enumerate(rows, first):
        text = _COLOUR.sub("", row).strip()
        if in_comment or text.startswith("/'"):
            _, closer, text = text[0 if in_comment else 2 :].partition("'/")
            in_comment, text = not closer, text.strip()
        if text.endswith("'/") and "/'" in text:
            text = text[: text.rindex("/'")].rstrip()
        if text and not text.startswith("'"):
            spaced = row.expandtabs(4)
            yield Line(number, text, len(spaced) - len(spaced.lstrip()))


@dataclass
class _Preprocessor:
    macros: dict[str, _Macro] = field(default_factory=dict)
    partial: bool = False
    budget: int = MAX_EXPANDED_LINES
    skipping: list[bool] = field(default_factory=list)

    def run(self, lines: Iterator[Line]) -> Iterator[Line]:
        for line in lines:
            if line.text.startswith("!"):
                self._directive(line.text, lines)
            elif not (self.skipping and self.skipping[-1]):
                for text in self._expand(line.text).split("\n"):
                    if text.strip():
                        yield Line(line.number, text.strip(), line.indent)

    def _directive(self, text: str, following: Iterator[Line]) -> None:
        if match := _PROCEDURE.match(text):
            body = [] if "!return" in text else list(_procedure_body(following))
            if match[1] == "function" or any(row.startswith("!") for row in body):
                self.partial, body = True, []
            self.macros[match[2]] = _Macro(_parameters(match[3].strip("() ")), "\n".join(body))
        elif match := _DEFINE.match(text):
            parameters = None if match[2] is None else _parameters(match[2])
            self.macros[match[1]] = _Macro(parameters, match[3])
        elif match := _VARIABLE.match(text):
            self.macros[match[1]] = _Macro(None, self._expand(match[2].strip("\"'")))
        elif not _HARMLESS.match(text):
            self.partial = True
            self._branch(text)

    def _branch(self, text: str) -> None:
        """Conditions are not evaluated: the first branch stands for them all."""
        if text.startswith("!if"):
            self.skipping.append(bool(self.skipping and self.skipping[-1]))
        elif text.startswith("!else") and self.skipping:
            self.skipping[-1] = True
        elif text.startswith("!endif") and self.skipping:
            self.skipping.pop()

    def _expand(self, text: str) -> str:
        for _ in range(3 if self.macros else 0):
            text = _USE.sub(self._substitute, text)[:MAX_LINE]
        return text

    def _substitute(self, use: re.Match[str]) -> str:
        macro, arguments = self.macros.get(use[1]), use[2]
        if macro is None or macro.parameters is None:
            inner = "" if arguments is None else f"({_USE.sub(self._substitute, arguments)})"
            return (macro.body if macro else use[1]) + inner
        self.budget -= macro.body.count("\n") + 1
        if self.budget < 0:
            self.partial = True
            return ""
        given = (value.strip().strip('"') for value in (arguments or "").split(","))
        values = dict(zip(macro.parameters, given, strict=False))
        body = re.sub(r"\$?\w+", lambda word: values.get(word[0], word[0]), macro.body)
        return body.replace("##", "")[:MAX_LINE]


def _procedure_body(lines: Iterator[Line]) -> Iterator[str]:
    for line in lines:
        if _END_PROCEDURE.match(line.text):
            return
        yield line.text


def _parameters(text: str) -> tuple[str, ...]:
    return tuple(part.partition("=")[0].strip() for part in text.split(","))
