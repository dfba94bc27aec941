"""Parametric diagrams: rounded constraint boxes, each bound by a parameter to a value's box."""

from collections import defaultdict
from dataclasses import dataclass

from reqloom.model import Binding, Constraint, Diagram, Element, Record
from reqloom.model.limits import bounds
from reqloom.model.picture import keyword
from reqloom.plantuml.escape import escape
from reqloom.plantuml.write.sheet import NAME_WIDTH, NOTE_WIDTH, Sheet

SETTINGS = ("left to right direction", "skinparam nodesep 14", "skinparam ranksep 36")
LONGEST_VARIABLE = 24
TALLEST = 7
"""The number of constraints above which subjects stand in two columns."""


@dataclass(frozen=True, slots=True)
class _Box:
    stated_by: Record
    formula: str
    guard: str
    property: str
    """Empty where the constraint's words name no value."""
    value: Element | None


def write(sheet: Sheet) -> None:
    sheet.add(*SETTINGS, "")
    subjects = _boxes(sheet.diagram)
    rows = []
    for id, boxes in subjects.items():
        subject = sheet.diagram.by_id[id]
        head = f"rectangle {sheet.named(subject)} <<{escape(keyword(subject))}>> #FFFFFF {{"
        with sheet.nested(head):
            rows.append(_subject(sheet, subject, boxes))
    if (total := sum(map(len, rows))) > TALLEST:
        _in_two_columns(sheet, rows, total)


def _boxes(diagram: Diagram) -> dict[str, list[_Box]]:
    boxes = defaultdict(list)
    for bound in bounds(diagram):
        worded = isinstance(bound.stated_by, Constraint) and bound.property == bound.stated_by.name
        name = "" if worded and not bound.value else bound.property
        # An action or a message is no amount, so its name cannot be the variable.
        telling = bound.value and len(name) <= LONGEST_VARIABLE
        formula = bound.quantity.formula(name if telling else "x")
        guard = str(bound.guard or "")
        boxes[bound.subject.id].append(_Box(bound.stated_by, formula, guard, name, bound.value))
    computed = {box.stated_by.id for some in boxes.values() for box in some}
    for binding in diagram.every(Binding):
        if binding.source not in computed:
            constraint, value = diagram.by_id[binding.source], diagram.by_id[binding.target]
            box = _Box(constraint, constraint.name, constraint.words("guard"), value.name, value)
            boxes[value.owner or value.id].append(box)
    return boxes


def _subject(sheet: Sheet, subject: Element, boxes: list[_Box]) -> list[tuple[str, str]]:
    """Gives the aliases of the first and last shape of each row."""
    bindings = {(b.source, b.target): b for b in sheet.diagram.every(Binding)}
    values: dict[str, str] = {}
    rows = []
    for number, box in enumerate(boxes, 1):
        constraint = sheet.alias(subject, f"limit {number}")
        sheet.add(f'card "{_words(sheet, box)}" as {constraint}')
        if box.property and box.property not in values:
            values[box.property] = sheet.alias(subject, f"value {number}")
            name = sheet.text(box.value or box.stated_by, box.property, NAME_WIDTH)
            sheet.add(f'rectangle "{name or " "}" as {values[box.property]}')
        if box.property:
            binding = bindings.get((box.stated_by.id, box.value.id if box.value else ""))
            stroke = sheet.stroke(binding) if binding else ""
            caption = sheet.caption(binding) if binding else ""
            label = f" : {caption}" if caption else ""
            sheet.add(f"{values[box.property]} -{stroke}-# {constraint}{label}")
        rows.append((values.get(box.property, constraint), constraint))
    return rows


def _words(sheet: Sheet, box: _Box) -> str:
    record = box.stated_by
    lines = [sheet.text(record, "", around="«constraint»")]
    if isinstance(record, Constraint) and record.name != box.formula:
        lines.append(sheet.text(record, record.name, NOTE_WIDTH))
    lines.append(sheet.text(record, box.formula, NOTE_WIDTH + 20, "<b>{{}}"))
    if escape(box.guard) and box.guard not in record.words("name"):
        lines.append(sheet.text(record, box.guard, NOTE_WIDTH, "&#91;{}&#93;"))
    return r"\n".join(lines)


def _in_two_columns(sheet: Sheet, subjects: list[list[tuple[str, str]]], total: int) -> None:
    """Whole subjects go to the second column once the first holds half of the rows."""
    left: list[tuple[str, str]] = []
    right: list[tuple[str, str]] = []
    for rows in subjects:
        (left if 2 * len(left) + len(rows) <= total or not left else right).extend(rows)
    for n, (first, _) in enumerate(right):
        sheet.add(f"{left[n * len(left) // len(right)][1]} -[hidden]- {first}")
