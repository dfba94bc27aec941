"""Sequence diagrams."""

from reqloom.model import ElementKind, Fragment, Message
from reqloom.model.picture import Operand, drawn_things, nested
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
    scenarios: dict[str | None, list[Message]] = {}
    for message in diagram.every(Message):
        scenarios.setdefault(message.owner, []).append(message)
    for owner, messages in scenarios.items():
        scenario = diagram.by_id.get(owner or "")
        if len(scenarios) > 1:
            sheet.add(f"== {sheet.text(scenario, scenario.name, 70) if scenario else ''} ==")
        _steps(sheet, nested(messages))
        if scenario and (constraints := sheet.constraints(scenario, 60)):
            sheet.add("note across : " + r"\n".join(constraints))


def _steps(sheet: Sheet, steps: list[Message | list[Operand]]) -> None:
    for step in steps:
        if isinstance(step, Message):
            _message(sheet, step)
            continue
        for index, operand in enumerate(step):
            keyword = "else" if index else _operator(operand.fragment, alone=len(step) == 1)
            with sheet.nested(f"{keyword} {escape(operand.fragment.guard, 60)}".rstrip(), None):
                _steps(sheet, operand.steps)
        sheet.add("end")


def _operator(fragment: Fragment, alone: bool) -> str:
    if fragment.operator not in OPERATORS or (fragment.operator == "alt" and alone):
        return "opt"
    return fragment.operator


def _message(sheet: Sheet, message: Message) -> None:
    source, target = (sheet.diagram.by_id[end] for end in (message.source, message.target))
    arrow = f"-{sheet.stroke(message)}{'-' * message.reply}>{'x' * message.negated}"
    caption = sheet.caption(message, width=NOTE_WIDTH)
    line = f"{sheet.alias(source)} {arrow} {sheet.alias(target)}"
    sheet.add(f"{line} : {caption}" if caption else line)
