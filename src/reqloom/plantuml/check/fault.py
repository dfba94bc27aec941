"""What the checker reports."""

from dataclasses import dataclass
from enum import StrEnum
from textwrap import shorten


class FaultKind(StrEnum):
    SYNTAX_ERROR = "syntax_error"
    UNCLOSED_BLOCK = "unclosed_block"
    MISSING_SEMICOLON = "missing_semicolon"
    PROSE_SWALLOWED = "prose_swallowed"
    PHANTOM_ELEMENT = "phantom_element"
    EMPTY_BODY = "empty_body"
    WRONG_DIAGRAM_TYPE = "wrong_diagram_type"
    NO_INITIAL_STATE = "no_initial_state"
    UNREACHABLE_STATE = "unreachable_state"
    INHERITANCE_CYCLE = "inheritance_cycle"
    UNCONNECTED_ACTOR = "unconnected_actor"
    UNDEFINED_STEREOTYPE = "undefined_stereotype"
    # Faults of a model's reply, which only drafting reports.
    CUT_SHORT = "cut_short"
    LOOP = "loop"


@dataclass(frozen=True, slots=True)
class Fault:
    kind: FaultKind
    line: int
    """Counted from 1."""
    message: str
    hint: str


def quoted(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    return f'"{shorten(printable, 60, placeholder="...")}"'
