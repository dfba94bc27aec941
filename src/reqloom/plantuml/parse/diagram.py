"""Chooses the reader for a diagram, by its type or by the look of its text."""

import re
from collections.abc import Sequence

from reqloom.model import Diagram, DiagramType
from reqloom.plantuml.parse.activity import ActivityReader
from reqloom.plantuml.parse.cursor import Cursor
from reqloom.plantuml.parse.legacy_activity import LEGACY_SIGN, LegacyActivityReader
from reqloom.plantuml.parse.sequence import SequenceReader
from reqloom.plantuml.parse.sketch import Reading, Sketch
from reqloom.plantuml.parse.source import Block, Line, blocks
from reqloom.plantuml.parse.state import StateReader
from reqloom.plantuml.parse.structure import StructureReader

# What only one type has, the surest signs first. Bare arrows are messages, as in PlantUML.
_SIGNS = (
    (DiagramType.STATE, r"\[\*\]|state\s+[\w\"]|\w+\s*-\S*>\s*\[\*\]"),
    (DiagramType.BDD, r"(?:abstract|class|enum)\s+[\w\"]"),
    (DiagramType.ACTIVITY, r"start$|stop$|\(\*\w*\)|:[^:]*;$|(?:if|while)\s*\(|\|[^|]+\|$"),
    (DiagramType.SEQUENCE, r"(?:participant|activate|alt|loop|opt)\s"),
    (DiagramType.USE_CASE, r"usecase\b|\([^(),]+\)|:[^:]+:|[^:]*[-.>]\s*\([^(),]+\)"),
    (DiagramType.BDD, r"(?:interface|object|package|component|rectangle)\s"),
    (DiagramType.BDD, r"[^:]*(?:<\|[-.]|[-.]\|>|[*o]--|--[*o]\s|\s--\s|\.\.>)"),
)


def parse(source: str, type: DiagramType | None = None) -> Diagram:
    """The first diagram in `source`. Lines that make no sense for its type are passed over."""
    return read(blocks(source)[0], type).diagram


def read(block: Block, type: DiagramType | None = None) -> Reading:
    sketch = Sketch(type or _apparent_type(block.lines), block.partial)
    cursor = Cursor(block.lines, sketch)
    if sketch.type is DiagramType.ACTIVITY:
        legacy = any(LEGACY_SIGN.match(line.text) for line in block.lines)
        (LegacyActivityReader if legacy else ActivityReader)(cursor, sketch).read()
    elif sketch.type is DiagramType.SEQUENCE:
        SequenceReader(cursor, sketch).read()
    elif sketch.type is DiagramType.STATE:
        StateReader(cursor, sketch).read()
    else:
        StructureReader(cursor, sketch).read()
    return sketch.finish()


def _apparent_type(lines: Sequence[Line]) -> DiagramType:
    statements = [line.text for line in Cursor(lines, Sketch(DiagramType.BDD)).statements()]
    for type, sign in _SIGNS:
        if any(re.match(sign, statement) for statement in statements):
            return type
    return DiagramType.SEQUENCE
