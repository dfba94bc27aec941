"""Runs PlantUML, then each family of our own checks."""

import re
from collections.abc import Collection, Iterator

from reqloom.errors import ToolError
from reqloom.model import DiagramType, ElementKind
from reqloom.plantuml.check import graphs, intent, phantoms, prose, stereotypes
from reqloom.plantuml.check.fault import Fault, FaultKind, quoted
from reqloom.plantuml.parse import Block, Reading, blocks, read
from reqloom.plantuml.renderer import RejectedError, Renderer

# The sandbox opens no file or address. PlantUML's own library, <...>, is inside its jar.
_OUTSIDE = re.compile(r"\s*!(?:(?:include\w*|import)\s++(?!<)|theme\s.*\sfrom\s++(?!<))")
_CONTENT = {
    DiagramType.BDD: (ElementKind.BLOCK, "block"),
    DiagramType.USE_CASE: (ElementKind.USE_CASE, "use case"),
    DiagramType.ACTIVITY: (ElementKind.ACTION, "action"),
    DiagramType.SEQUENCE: (ElementKind.SCENARIO, "message"),
    DiagramType.STATE: (ElementKind.STATE, "state"),
}


def check(
    source: str,
    renderer: Renderer,
    type: DiagramType | None = None,
    profile: Collection[str] = (),
) -> list[Fault]:
    """The faults of each diagram in `source`. `profile` names the project's own stereotypes."""
    faults = (f for block in blocks(source) for f in _faults(block, renderer, type, profile))
    return sorted(dict.fromkeys(faults), key=lambda fault: fault.line)


def renders(source: str, renderer: Renderer) -> bool:
    """PlantUML's verdict alone, which is the paper's measure of validity."""
    try:
        picture(source, renderer)
    except RejectedError:
        return False
    return True


def picture(source: str, renderer: Renderer) -> bytes:
    """The SVG. A diagram that crashes PlantUML counts as rejected; a broken PlantUML does not."""
    try:
        return renderer.render(source)
    except RejectedError:
        raise
    except ToolError as error:
        renderer.render("@startuml\nclass A\nA -- B\n@enduml")
        raise RejectedError(1, error.title) from error


def _faults(
    block: Block, renderer: Renderer, type: DiagramType | None, profile: Collection[str]
) -> Iterator[Fault]:
    start = max(block.start, 1)
    if not block.lines and not block.partial:
        yield _empty(start, type)
        return
    if not block.start:
        hint = "Put the diagram between the lines @startuml and @enduml."
        yield Fault(FaultKind.SYNTAX_ERROR, 1, "There is no @startuml.", hint)
        return
    if not block.closed:
        message = "This @startuml has no @enduml."
        yield Fault(FaultKind.UNCLOSED_BLOCK, start, message, "End the diagram with @enduml.")
    try:
        drawn = _drawn_type(block, renderer)
    except RejectedError as error:
        yield from _rejected(block, error, read(block, type))
        return
    reading = read(block, type or intent.DRAWN_TYPES.get(drawn))
    yield from _accepted(block, reading, drawn, profile, stated=type is not None)


def _drawn_type(block: Block, renderer: Renderer) -> str:
    body = ("'" if _OUTSIDE.match(row) else row for row in block.body)
    svg = picture("\n".join(("@startuml", *body, "@enduml")), renderer)
    found = re.search(rb'data-diagram-type="(\w+)"', svg)
    return found[1].decode() if found else "UNKNOWN"


def _rejected(block: Block, error: RejectedError, reading: Reading) -> Iterator[Fault]:
    yield from _unfinished(reading)
    if not (reading.diagram.elements or reading.unread or reading.unclosed or reading.partial):
        yield _empty(block.start, reading.diagram.type)
        return
    row = "".join(block.body[error.line - 2 : error.line - 1]).strip()
    message = f"PlantUML rejects {quoted(row) if row else 'the diagram'}: {error.label}"
    hint = "Correct or remove the line."
    if re.match(r"block\s", row):
        hint = "PlantUML has no block keyword. Write: class Pump <<block>>"
    elif any(map(_OUTSIDE.match, block.body)):
        hint += " Included files are not read, so what they define is unknown."
    yield Fault(FaultKind.SYNTAX_ERROR, block.start + error.line - 1, message, hint)


def _accepted(
    block: Block, reading: Reading, drawn: str, profile: Collection[str], *, stated: bool
) -> Iterator[Fault]:
    diagram = reading.diagram
    if diagram.type not in _CONTENT or not (stated or drawn in intent.DRAWN_TYPES):
        return
    if not diagram.elements and not reading.unread:
        yield from _unfinished(reading)
        if not reading.partial:
            yield _empty(block.start, diagram.type)
        return
    if fault := intent.wrong_type(reading, drawn, min(reading.lines.values(), default=block.start)):
        if stated:
            yield fault
        else:  # a component or deployment diagram, of which we can judge only the braces
            yield from _unfinished(reading)
        return
    yield from _unfinished(reading)
    yield from stereotypes.undefined(reading, profile)
    yield from graphs.inheritance_cycles(reading)
    swallowed = list(prose.swallowed(reading))
    yield from swallowed
    # What is absent can be judged only where every line was understood.
    if reading.partial or reading.unread:
        return
    has_content = diagram.of_kind(_CONTENT[diagram.type][0])
    if not has_content and not (diagram.type is DiagramType.SEQUENCE and reading.attached):
        yield _empty(block.start, diagram.type)
    explained = {fault.line for fault in swallowed}
    yield from phantoms.phantoms(reading)
    yield from graphs.unconnected_actors(reading)
    yield from (f for f in graphs.unentered_states(reading, block.start) if f.line not in explained)


def _unfinished(reading: Reading) -> Iterator[Fault]:
    for note in reading.unclosed:
        message = f"This {note.text} is never closed, so it takes in what follows it."
        yield Fault(FaultKind.UNCLOSED_BLOCK, note.line, message, f"Close it with: {note.detail}")
    for note in reading.unterminated:
        if not prose.is_chatter(note.text):
            lost = f", so it swallows {quoted(note.detail)}" if note.detail else ""
            message = f"The action {quoted(note.text)} has no semicolon{lost}."
            yield Fault(FaultKind.MISSING_SEMICOLON, note.line, message, "End the action with ;")


def _empty(line: int, type: DiagramType | None) -> Fault:
    if type is None or type not in _CONTENT:
        return Fault(FaultKind.EMPTY_BODY, line, "The diagram is empty.", "Add its elements.")
    message = f"The diagram has no {_CONTENT[type][1]}."
    return Fault(FaultKind.EMPTY_BODY, line, message, intent.EXAMPLES[type])
