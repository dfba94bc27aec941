"""Requirement diagrams."""

import textwrap

from reqloom.model import Requirement
from reqloom.model.picture import TieKind, drawn_things, ties
from reqloom.plantuml.write import bdd
from reqloom.plantuml.write.sheet import Sheet

LONGEST_TEXT = 420
TEXT_WIDTH = 64
_DEPENDENCIES = {
    TieKind.DERIVE: "<<deriveReqt>>",
    TieKind.REFINE: "<<refine>>",
    TieKind.TRACE: "<<trace>>",
}


def write(sheet: Sheet) -> None:
    diagram = sheet.diagram
    sheet.add(*bdd.SETTINGS, "skinparam nodesep 14", "left to right direction", "")
    aliases = {requirement.key: sheet.alias(requirement) for requirement in diagram.requirements}
    for requirement in diagram.requirements:
        _requirement(sheet, requirement)
    things = drawn_things(diagram)
    for thing in things:
        sheet.add(f"class {sheet.named(thing)} <<{thing.kind.value}>>{sheet.look(thing)}")
    sheet.add("")
    for tie in ties(diagram.requirements):
        source, target = aliases[tie.source], aliases[tie.target]
        if tie.kind is TieKind.CONTAINMENT:
            sheet.add(f"{source} +-- {target}")
        else:
            sheet.add(f"{target} <.. {source} : {_DEPENDENCIES[tie.kind]}")
    for thing in things:
        satisfied = (aliases[key] for key in thing.satisfies if key in aliases)
        sheet.add(*(f"{sheet.alias(thing)} ..> {alias} : <<satisfy>>" for alias in satisfied))


def _requirement(sheet: Sheet, requirement: Requirement) -> None:
    name = sheet.text(requirement, requirement.key, TEXT_WIDTH)
    text = textwrap.shorten(requirement.text, LONGEST_TEXT, placeholder=" …")
    head = f'class "{name}" as {sheet.alias(requirement)} <<requirement>> #FFFFFF {{'
    with sheet.nested(head):
        sheet.add("{field} " + sheet.text(requirement, text, TEXT_WIDTH, "text = “{}”"))
