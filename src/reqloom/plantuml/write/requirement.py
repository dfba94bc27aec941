"""Requirement diagrams."""

import re
import textwrap
from collections import defaultdict

from reqloom.model import Actor, Block, Requirement
from reqloom.model.picture import Tie, TieKind, drawn_things, ties
from reqloom.plantuml.escape import escape
from reqloom.plantuml.write import bdd
from reqloom.plantuml.write.sheet import NAME_WIDTH, Sheet

LONGEST_TEXT = 420
TEXT_WIDTH = 72
MOST_ARROWS = 7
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
    tied, things = ties(diagram.requirements), drawn_things(diagram)
    satisfiers = defaultdict(list)
    for thing in things:
        for key in filter(aliases.__contains__, thing.satisfies):
            satisfiers[key].append(thing)
    # Many arrows would have to wind between the boxes, so there SysML's compartment says it.
    arrows = sum(map(len, satisfiers.values())) + len(tied) <= MOST_ARROWS
    for requirement in diagram.requirements:
        _requirement(sheet, requirement, [] if arrows else satisfiers[requirement.key])
    _relate(sheet, aliases, tied)
    for thing in things if arrows else ():
        sheet.add(f"class {sheet.named(thing)} <<{thing.kind.value}>>{sheet.look(thing)}")
        satisfied = (aliases[key] for key in thing.satisfies if key in aliases)
        sheet.add(*(f"{alias} <.. {sheet.alias(thing)} : <<satisfy>>" for alias in satisfied))


def _requirement(sheet: Sheet, requirement: Requirement, satisfiers: list[Block | Actor]) -> None:
    name = sheet.text(requirement, requirement.key, TEXT_WIDTH)
    text = textwrap.shorten(_with_bullets(requirement), LONGEST_TEXT, placeholder=" …")
    head = f'class "{name}" as {sheet.alias(requirement)} <<requirement>> #FFFFFF {{'
    with sheet.nested(head):
        sheet.add("{field} " + sheet.text(requirement, text, TEXT_WIDTH, "text = “{}”"))
        sheet.add(*[".. //satisfiedBy// .."] * bool(satisfiers))
        for thing in satisfiers:
            sheet.add(f"{{field}} «{thing.kind}» {sheet.text(thing, thing.name, TEXT_WIDTH)}")


def _with_bullets(requirement: Requirement) -> str:
    """The items of a list have lost their marks, and would run into one another."""
    lead, items = requirement.text, ""
    for item in reversed(requirement.items):
        before, found, after = lead.rpartition(item)
        if found:
            lead, items = before, f"• {found}{after}{items}"
    return lead + items


def _relate(sheet: Sheet, aliases: dict[str, str], tied: list[Tie]) -> None:
    """The section's package contains what no other requirement does, and keeps their order."""
    section = escape(re.sub(r" \(\d+ of \d+\)$", "", sheet.diagram.name), NAME_WIDTH)
    contained = {tie.target for tie in tied if tie.kind is TieKind.CONTAINMENT}
    sheet.add(f'package "{section or " "}" as {SECTION} {{', "}", "")
    sheet.add(*(f"{SECTION} +-- {alias}" for key, alias in aliases.items() if key not in contained))
    for tie in tied:
        source, target = aliases[tie.source], aliases[tie.target]
        if tie.kind is TieKind.CONTAINMENT:
            sheet.add(f"{source} +-- {target}")
        else:
            sheet.add(f"{target} <.. {source} : {_DEPENDENCIES[tie.kind]}")
