"""The lines in a block's compartments."""

import re

from reqloom.model import ElementKind
from reqloom.plantuml.parse.sketch import Note, Sketch
from reqloom.plantuml.parse.source import Line
from reqloom.plantuml.parse.syntax import STEREOTYPE, plain

_SEPARATOR = re.compile(r"(?=(--|\.\.|==|__))(.*\1)")
_MODIFIERS = re.compile(r"^[-+#~*]\s*|\{(?:static|abstract|classifier|field|readOnly)\}\s*")
_OPERATION = re.compile(r"\{method\}|[^:=(]*+\(")
_TYPE_FIRST = re.compile(
    r"(?:(?i:string|int|integer|long|float|double|real|bool|boolean|char)|Date\w*|Time|\w+<.+>"
    r"|\w+\[\]|[A-Z]\w*(?= [a-z]+[A-Z]))\s+(\w+)"
)
_WRITTEN = {"values": ElementKind.VALUE, "operations": ElementKind.OPERATION}
_VALUE_COMPARTMENTS = ("", "values", "attributes", "properties", "literals")


class Members:
    def __init__(self, sketch: Sketch) -> None:
        self._sketch = sketch
        self._compartments: dict[str, str] = {}

    def add(self, owner: str, line: Line) -> None:
        if separator := _SEPARATOR.fullmatch(line.text):
            self._compartments[owner] = plain(separator[2].strip("-.=_ /")).lower()
            return
        compartment = self._compartments.get(owner, "")
        if compartment in _WRITTEN and line.text.startswith(("{field}", "{method}")):
            self._written(_WRITTEN[compartment], owner, line)
            return
        text = _MODIFIERS.sub("", line.text).strip().rstrip(",")
        holds_values = compartment in _VALUE_COMPARTMENTS
        where = "member" if holds_values else "compartment"
        self._sketch.texts.append(Note(line.number, text, where))
        if _OPERATION.match(text) and "{field}" not in line.text and not text.startswith("{"):
            name = plain(text.partition("(")[0].removeprefix("void "))
            self._sketch.add(ElementKind.OPERATION, name, line, owner=owner)
        elif text.startswith("{") and text.endswith("}"):
            self._sketch.add(ElementKind.CONSTRAINT, plain(text[1:-1]), line, owner=owner)
        elif compartment == "constraints":
            self._sketch.add(ElementKind.CONSTRAINT, plain(text), line, owner=owner)
        elif holds_values:
            self._value(owner, STEREOTYPE.sub("", text), line)

    def _value(self, owner: str, text: str, line: Line) -> None:
        typed, _, value = re.sub(r";$", "", text).partition("=")
        name, colon, value_type = (part.strip() for part in typed.partition(":"))
        if not colon and (match := _TYPE_FIRST.fullmatch(name)):
            name = match[1]
        if not value and re.search(r"(?<![\w\[.])\d", value_type):
            value = value_type
        if plain(name):
            self._sketch.add(ElementKind.VALUE, plain(name), line, owner=owner, value=plain(value))

    def _written(self, kind: ElementKind, owner: str, line: Line) -> None:
        """As our writer has it: `name = value` or `name()`, with no type, then its constraints."""
        text, *constraints = re.split(r"\\n\s*(?=\{)", line.text.partition("}")[2])
        if kind is ElementKind.OPERATION:
            parts = [text.removesuffix("()")]
        else:
            parts = re.split(r" =(?: |\\n)", text, maxsplit=1)
        name, *value = map(plain, parts)
        added = self._sketch.add(kind, name, line, owner=owner, value="".join(value))
        for constraint in constraints:
            self._sketch.add(ElementKind.CONSTRAINT, plain(constraint[1:-1]), line, owner=added)
