"""Requirement diagrams."""

import textwrap

from reqloom.model import Requirement
from reqloom.model.picture import TieKind, drawn_things, ties
from reqloom.plantuml.escape import escape
from reqloom.plantuml.write import bdd
from reqloom.plantuml.write.sheet import NAME_WIDTH, Sheet

LONGEST_TEXT = 420
TEXT_WIDTH = 72
SECTION = "the_section"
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
    tied = ties(diagram.requirements)
    contained = {tie.target for tie in tied if tie.kind is TieKind.CONTAINMENT}
    sheet.add(f'package "{escape(diagram.name, NAME_WIDTH) or " "}" as {SECTION} {{', "}")
    sheet.add(*(f"{SECTION} +-- {alias}" for key, alias in aliases.items() if key not in contained))
    for tie in tied:
        source, target = aliases[tie.source], aliases[tie.target]
        if tie.kind is TieKind.CONTAINMENT:
            sheet.add(f"{source} +-- {target}")
        else:
            sheet.add(f"{target} <.. {source} : {_DEPENDENCIES[tie.kind]}")
    for thing in things:
        satisfied = (aliases[key] for key in thing.satisfies if key in aliases)
        sheet.add(*(f"{alias} <.. {sheet.alias(thing)} : <<satisfy>>" for alias in satisfied))


def _requirement(sheet: Sheet, requirement: Requirement) -> None:
    name = sheet.text(requirement, requirement.key, TEXT_WIDTH)
    text = textwrap.shorten(requirement.text, LONGEST_TEXT, placeholder=" …")
    head = f'class "{name}" as {sheet.alias(requirement)} <<requirement>> #FFFFFF {{'
    with sheet.nested(head):
        sheet.add("{field} " + sheet.text(requirement, text, TEXT_WIDTH, "text = “{}”"))
