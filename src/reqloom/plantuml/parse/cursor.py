"""Walks a diagram's statements, passing over notes, titles and styling."""

import re
from collections.abc import Iterator, Sequence

from reqloom.plantuml.parse.sketch import Sketch
from reqloom.plantuml.parse.source import Line
from reqloom.plantuml.parse.syntax import STEREOTYPE, plain

# A keyword before an arrow or a colon is a name: `Header *-- Field`, `Scale : entry / tare`.
_NOT_A_NAME = r"(?!\s*+(?::|(?:\"[^\"]*+\"\s*+)?(?:<\|?|[*o])?(?:[-.]{2}|[-.]>|-\w++-|-\[|-\s)))"
_ONE_LINE = re.compile(
    r"(?:left to right|top to bottom) direction$|allow_?mixing$|newpage$|autonumber$|(?:"
    r"(?:(?:left|right|center)\s+)?(?:header|footer)|hide|show|remove|restore|scale|caption|skin"
    r"|set|newpage|autonumber|autoactivate|url|page|legend|sprite|footbox|minwidth"
    rf"|skinparam|skinparamlocked)\s{_NOT_A_NAME}",
    re.I,
)
_TITLE = re.compile(rf"(?:title|mainframe)(?:\s*+:|\s{_NOT_A_NAME})\s*+(.+)", re.I)
_FRAME_KIND = re.compile(r"^<b>\w+</b>")
_TEXT_BLOCK = re.compile(
    r"(?:(?:left|right|center)\s+)?(title|header|footer)$"
    r"|(legend)(?:\s+(?:top|bottom|left|right|center))*+$",
    re.I,
)
_NOTE = re.compile(
    r"(?:[/&]\s*+)?(?:floating\s+)?[hr]?note\s++(?:<<[^>]*+>>\s*+)?(?:#\S++\s++)?"
    r"(?:(?:left|right|top|bottom|over|across|on link|of link|as)\b|\")",
    re.I,
)
_NOTE_NAME = re.compile(r"\bas\s+([\w.]+)[^\"]*+$", re.I)
_END_NOTE = re.compile(r"end\s?[hr]?note$", re.I)
_BRACED = re.compile(r"(?:skinparam|sprite)\b.*\{$", re.I)


class Cursor:
    def __init__(self, lines: Sequence[Line], sketch: Sketch) -> None:
        self._lines = lines
        self._sketch = sketch
        self._at = 0

    def peek(self) -> Line | None:
        return self._lines[self._at] if self._at < len(self._lines) else None

    def take(self) -> Line:
        self._at += 1
        return self._lines[self._at - 1]

    def statements(self) -> Iterator[Line]:
        """The lines that draw something. The caller may `take` the rest of a long statement."""
        while self.peek():
            line = self.take()
            if not (self._skip_note(line) or self._skip_styling(line) or self._skip_text(line)):
                yield line

    def until(self, closer: re.Pattern[str], opener: Line, what: str, wanted: str) -> list[Line]:
        """Take the lines up to `closer`. Without one, take them all and record the open block."""
        taken: list[Line] = []
        while self.peek():
            line = self.take()
            if closer.search(line.text):
                return [*taken, line]
            taken.append(line)
        self._sketch.unclosed(opener, what, wanted)
        self._sketch.partial = True
        return taken

    def with_closed_quotes(self, line: Line) -> Line:
        """A quoted name may run over several lines."""
        if line.text.count('"') % 2 == 0 or re.match(r'[^"]*\w\s*:', line.text):
            return line
        rest = self.until(re.compile('"'), line, "quoted name", '"')
        return Line(line.number, "\\n".join(part.text for part in (line, *rest)), line.indent)

    def _skip_note(self, line: Line) -> bool:
        if not _NOTE.match(line.text):
            return False
        bare = re.sub(r'"[^"]*"|::\S+|#\S*[^\s:]', "", line.text)
        if ":" not in bare and (name := _NOTE_NAME.search(line.text)):
            self._sketch.ignored.add(name[1])
        if line.text.endswith("{") and ":" not in bare:
            self.until(re.compile(r"^\}$"), line, "note", "}")
        elif ":" not in bare and not re.match(r'\w+\s+"', line.text):
            body = self.until(re.compile("^" + _END_NOTE.pattern, re.I), line, "note", "end note")
            if any(re.fullmatch(r"note (left|right|over)\b[\w ,]{0,40}", b.text) for b in body):
                self._sketch.unclosed(line, "note", "end note")
        return True

    def _skip_styling(self, line: Line) -> bool:
        styling = [line]
        if line.text.lower().startswith("<style>"):
            if not line.text.lower().endswith("</style>"):
                styling += self.until(re.compile("</style>", re.I), line, "style", "</style>")
        elif _BRACED.match(line.text):
            styling += self._braced(line)
        elif (
            _TEXT_BLOCK.match(line.text)
            or _TITLE.match(line.text)
            or not _ONE_LINE.match(line.text)
        ):
            return False
        for part in styling:
            names = STEREOTYPE.findall(part.text) + re.findall(r"\.(\w+)", part.text)
            self._sketch.styled.update(name.strip() for name in names)
        return True

    def _braced(self, opener: Line) -> list[Line]:
        depth, taken = 1, []
        while depth > 0 and self.peek():
            taken.append(self.take())
            depth += taken[-1].text.count("{") - taken[-1].text.count("}")
        if depth > 0:
            self._sketch.unclosed(opener, opener.text.split()[0], "}")
            self._sketch.partial = True
        return taken

    def _skip_text(self, line: Line) -> bool:
        if match := _TITLE.match(line.text):
            self._sketch.title = plain(_FRAME_KIND.sub("", match[1]))
        elif match := _TEXT_BLOCK.match(line.text):
            word = (match[1] or match[2]).lower()
            self.until(re.compile(rf"^end\s?{word}$", re.I), line, word, f"end {word}")
        return bool(match)
