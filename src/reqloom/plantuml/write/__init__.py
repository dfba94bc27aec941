"""A diagram as PlantUML text, in SysML notation."""

import tomllib
from collections.abc import Callable
from importlib import resources
from typing import assert_never

from reqloom.model import Diagram, DiagramType, ElementKind
from reqloom.model.picture import FEATURES
from reqloom.plantuml.escape import escape
from reqloom.plantuml.write import (
    activity,
    bdd,
    budget,
    ibd,
    package,
    parametric,
    problem,
    requirement,
    sequence,
    state,
    usecase,
    witness,
)
from reqloom.plantuml.write.sheet import AMBER, Probe, Sheet

__all__ = ["Probe", "write", "write_probed"]

_STYLES = tomllib.loads((resources.files(__name__) / "styles.toml").read_text("utf-8"))


def write(diagram: Diagram, marking: str = "") -> str:
    return _text(Sheet(diagram), marking)


def write_probed(diagram: Diagram, marking: str = "") -> tuple[str, dict[str, Probe]]:
    """The same picture with each item in a colour of its own, and what each colour stands for."""
    sheet = Sheet(diagram, probed=True)
    return _text(sheet, marking), sheet.probes


def _writer(type: DiagramType) -> tuple[str, Callable[[Sheet], None]]:
    """The keyword in the frame, and what writes the body."""
    match type:
        case DiagramType.BDD:
            return "bdd", bdd.write
        case DiagramType.IBD:
            return "ibd", ibd.write
        case DiagramType.PARAMETRIC:
            return "par", parametric.write
        case DiagramType.USE_CASE:
            return "uc", usecase.write
        case DiagramType.ACTIVITY:
            return "act", activity.write
        case DiagramType.SEQUENCE:
            return "sd", sequence.write
        case DiagramType.STATE:
            return "stm", state.write
        case DiagramType.PROBLEM:
            return "problem", problem.write
        case DiagramType.REQUIREMENT:
            return "req", requirement.write
        case DiagramType.PACKAGE:
            return "pkg", package.write
        case _:
            assert_never(type)


def _text(sheet: Sheet, marking: str) -> str:
    kind, write_body = _writer(sheet.diagram.type)
    sheet.add("@startuml", f"mainframe <b>{kind}</b> {_title(sheet)}".rstrip())
    if escape(marking):
        sheet.add(f"header {escape(marking, 100)}")
    rules = _STYLES["all"] + _STYLES.get(sheet.diagram.type, "")
    sheet.add("<style>", *rules.splitlines(), "</style>")
    if sheet.diagram.witness:
        witness.write(sheet, sheet.diagram.witness)
    elif sheet.diagram.budget:
        budget.write(sheet, sheet.diagram.budget)
    else:
        write_body(sheet)
    if legend := _legend(sheet):
        sheet.add("", "legend left", *legend, "endlegend")
    sheet.add("@enduml", "")
    return "\n".join(sheet.lines)


def _title(sheet: Sheet) -> str:
    """The frame stands for the activity, scenario or block, if there is just one."""
    diagram = sheet.diagram
    match diagram.type:
        case DiagramType.ACTIVITY | DiagramType.SEQUENCE:
            subjects = diagram.of_kind(ElementKind.ACTIVITY, ElementKind.SCENARIO)
        case DiagramType.STATE:
            subjects = state.machines(diagram)
        case _:
            subjects = [diagram.by_id[diagram.frame]] if diagram.frame else []
    if len(subjects) == 1:
        return sheet.text(subjects[0], diagram.name, 70)
    return escape(diagram.name, 70)


def _legend(sheet: Sheet) -> list[str]:
    """Constraints that had no shape to go on, and what the colours mean."""
    diagram, entries = sheet.diagram, list(sheet.legend)
    for feature in diagram.of_kind(*FEATURES):
        if feature.id not in sheet.written and diagram.type is not DiagramType.PARAMETRIC:
            owner = diagram.by_id.get(feature.owner or "")
            framed = owner is None or owner.name == diagram.name
            prefix = "" if owner is None or framed else f"{escape(owner.name)}: "
            entries.append(
                prefix + sheet.text(feature, f"{feature.name} {feature.words('value')}", 70, "{{}}")
            )
    framing = (ElementKind.ACTIVITY, ElementKind.SCENARIO, ElementKind.END)
    shapes = [element for element in diagram.elements if element.kind not in framing]
    if any(item.unsupported and item.id in sheet.written for item in (*shapes, *diagram.relations)):
        entries.append(f"<color:{AMBER}>Amber: no words in the text support this")
    return [f"  {line}" for entry in entries for line in entry.split(r"\n")]
