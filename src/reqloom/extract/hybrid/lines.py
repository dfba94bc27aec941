"""The form in which a language model states a sentence's facts: one line each, words copied.

move | Standby | Infusing | start key is pressed | -
"""

from dataclasses import dataclass

FIELDS = {
    "part": ("whole", "part", "count?"),
    "kind": ("special", "general"),
    "value": ("owner", "property", "quantity?"),
    "link": ("block", "other", "verb?"),
    "use": ("actor", "verb", "object?"),
    "include": ("base", "verb", "object?"),
    "extend": ("base", "verb", "object?"),
    "step": ("performer?", "verb", "object?", "condition?"),
    "message": ("sender", "receiver", "content"),
    "move": ("source?", "target", "trigger?", "guard?"),
    "initial": ("state",),
}
"""Each kind's fields. One that ends in "?" may be absent."""

SEPARATOR, ABSENT, NO_FACTS = " | ", "-", "none"


@dataclass(frozen=True, slots=True)
class Line:
    kind: str
    fields: tuple[str, ...]
    """An absent field is empty."""

    def __str__(self) -> str:
        return SEPARATOR.join((self.kind, *(field or ABSENT for field in self.fields)))


def parse_line(text: str) -> Line | None:
    """The fact on this line, or None if it is not one."""
    kind, *written = (piece.strip() for piece in text.split("|"))
    fields = tuple("" if field == ABSENT else field for field in written)
    names = FIELDS.get(kind)
    if names is None or len(names) != len(fields):
        return None
    complete = all(field or name.endswith("?") for name, field in zip(names, fields, strict=True))
    return Line(kind, fields) if complete else None


def write_lines(lines: tuple[Line, ...]) -> str:
    return "\n".join(map(str, lines)) or NO_FACTS
