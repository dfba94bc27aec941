"""Which type of diagram the author meant, and whether PlantUML drew that type."""

import re

from reqloom.model import DiagramType, ElementKind
from reqloom.plantuml.check.fault import Fault, FaultKind
from reqloom.plantuml.parse import Reading

_PREFIXES = {
    DiagramType.BDD: "bdd",
    DiagramType.USE_CASE: "use[-_ ]?cases?|uc",
    DiagramType.ACTIVITY: "activity|act",
    DiagramType.SEQUENCE: "sequence|seq|sd",
    DiagramType.STATE: "state(?:s|machine|chart)?|stm",
    DiagramType.IBD: "ibd",
    DiagramType.PARAMETRIC: "parametric",
    DiagramType.PACKAGE: "package",
    DiagramType.PROBLEM: "problem",
    DiagramType.REQUIREMENT: "requirements?",
}
# By the value of `data-diagram-type` in PlantUML's SVG.
DRAWN_TYPES = {
    "CLASS": DiagramType.BDD,
    "DESCRIPTION": DiagramType.USE_CASE,
    "ACTIVITY": DiagramType.ACTIVITY,
    "SEQUENCE": DiagramType.SEQUENCE,
    "STATE": DiagramType.STATE,
}
NAMES = {
    DiagramType.BDD: "block definition",
    DiagramType.USE_CASE: "use case",
    DiagramType.ACTIVITY: "activity",
    DiagramType.SEQUENCE: "sequence",
    DiagramType.STATE: "state machine",
    DiagramType.IBD: "internal block",
    DiagramType.PARAMETRIC: "parametric",
    DiagramType.PACKAGE: "package",
    DiagramType.PROBLEM: "problem",
    DiagramType.REQUIREMENT: "requirement",
}
EXAMPLES = {
    DiagramType.BDD: "Declare each block: class Pump <<block>>",
    DiagramType.USE_CASE: "Put each use case in brackets: Operator --> (Start Batch)",
    DiagramType.ACTIVITY: "Begin with start, and write each action as :Open valve;",
    DiagramType.SEQUENCE: "Write each message as Panel -> Pump : start",
    DiagramType.STATE: "Begin with [*] --> Idle, and declare states as state Idle",
}


def type_from_name(name: str) -> DiagramType | None:
    """The type that a file name such as `state_pump.puml` begins with."""
    for type, prefix in _PREFIXES.items():
        if re.match(rf"(?:{prefix})(?![^\W\d_])", name, re.I):
            return type
    return None


def wrong_type(reading: Reading, drawn: str, first_line: int) -> Fault | None:
    diagram = reading.diagram
    if diagram.type not in EXAMPLES or _is_as_meant(reading, drawn):
        return None
    taken_for = {"DESCRIPTION": "use case or component"}.get(drawn, drawn.lower())
    message = f"This is no {NAMES[diagram.type]} diagram: PlantUML draws it as a {taken_for} one."
    if DRAWN_TYPES.get(drawn) is diagram.type:
        message = "This use case diagram has no use case: PlantUML draws each name as an actor."
    arrows = [reading.lines[relation.id] for relation in diagram.relations]
    line = min([note.line for note in reading.unread] or arrows or [first_line])
    hint = f"{EXAMPLES[diagram.type]} (or give the type that you mean with --type)."
    return Fault(FaultKind.WRONG_DIAGRAM_TYPE, line, message.replace(" a act", " an act"), hint)


def _is_as_meant(reading: Reading, drawn: str) -> bool:
    diagram = reading.diagram
    has_use_cases = bool(diagram.of_kind(ElementKind.USE_CASE))
    if diagram.type is DiagramType.USE_CASE:
        without_any = not diagram.relations or reading.partial
        return (
            drawn in ("DESCRIPTION", "CLASS")
            if has_use_cases
            else (drawn == "DESCRIPTION" and without_any)
        )
    if diagram.type is DiagramType.BDD and drawn == "DESCRIPTION":
        # Some draw their blocks as rectangles or components.
        return not has_use_cases and any(note.text == "block" for note in reading.stereotypes)
    return DRAWN_TYPES.get(drawn) is diagram.type
