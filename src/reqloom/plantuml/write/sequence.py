"""Sequence diagrams."""

from collections.abc import Sequence
from itertools import groupby

from reqloom.model import ElementKind, Fragment, Relation
from reqloom.model.picture import drawn_things
from reqloom.plantuml.escape import escape
from reqloom.plantuml.write.sheet import NOTE_WIDTH, PALE_AMBER, Sheet

OPERATORS = frozenset({"alt", "opt", "loop", "par", "break", "critical"})


def write(sheet: Sheet) -> None:
    diagram = sheet.diagram
    sheet.add("hide footbox", "skinparam sequenceMessageAlign center", "")
    ends = dict.fromkeys(end for m in diagram.relations for end in (m.source, m.target))
    arrival = {end: index for index, end in enumerate(ends)}
    lifelines = sorted(drawn_things(diagram), key=lambda thing: arrival.get(thing.id, len(ends)))
    for thing in lifelines:
        keyword = "actor" if thing.kind is ElementKind.ACTOR else "participant"
        sheet.add(f"{keyword} {sheet.named(thing)}" + f" {PALE_AMBER}" * thing.unsupported)
    sheet.add("")
    for thing in lifelines:
        if constraints := sheet.constraints(thing):
            sheet.add(f"note over {sheet.alias(thing)} : " + r"\n".join(constraints))
    scenarios: dict[str | None, list[Relation]] = {}
    for message in diagram.relations:
        scenarios.setdefault(message.owner, []).append(message)
    for owner, messages in scenarios.items():
        scenario = diagram.by_id.get(owner or "")
        if len(scenarios) > 1:
            sheet.add(f"== {sheet.text(scenario, scenario.name, 70) if scenario else ''} ==")
        _messages(sheet, messages, 0)
        if scenario and (constraints := sheet.constraints(scenario, 60)):
            sheet.add("note across : " + r"\n".join(constraints))


def _messages(sheet: Sheet, messages: Sequence[Relation], depth: int) -> None:
    """Messages that share their first `depth` fragments."""

    def group(message: Relation) -> str | None:
        return message.fragments[depth].group if depth < len(message.fragments) else None

    for key, run in groupby(messages, group):
        if key is None:
            for message in run:
                _message(sheet, message)
            continue
        operands = [(f, list(some)) for f, some in groupby(run, lambda m: m.fragments[depth])]
        for index, (fragment, operand) in enumerate(operands):
            keyword = "else" if index else _operator(fragment, alone=len(operands) == 1)
            with sheet.nested(f"{keyword} {escape(fragment.guard, 60)}".rstrip(), None):
                _messages(sheet, operand, depth + 1)
        sheet.add("end")


def _operator(fragment: Fragment, alone: bool) -> str:
    if fragment.operator not in OPERATORS or (fragment.operator == "alt" and alone):
        return "opt"
    return fragment.operator


def _message(sheet: Sheet, message: Relation) -> None:
    source, target = (sheet.diagram.by_id[end] for end in (message.source, message.target))
    arrow = f"-{sheet.stroke(message)}{'-' * message.reply}>{'x' * message.negated}"
    caption = sheet.caption(message, width=NOTE_WIDTH)
    line = f"{sheet.alias(source)} {arrow} {sheet.alias(target)}"
    sheet.add(f"{line} : {caption}" if caption else line)
