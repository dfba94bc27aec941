"""A run of state machines as a sequence diagram: events arrive, and lifelines show their states."""

from reqloom.model import Witness
from reqloom.model.metamodel import home
from reqloom.plantuml.escape import escape
from reqloom.plantuml.write.sheet import NAME_WIDTH, NOTE_WIDTH, PALE_RED, PAPER, RED, Sheet


def write(sheet: Sheet, witness: Witness) -> None:
    by_id = sheet.diagram.by_id
    lifeline = {id: by_id[home(by_id[id], by_id) or id] for id in witness.start}
    sheet.add("hide footbox", "")
    sheet.add(*(f"participant {sheet.named(owner)}" for owner in dict.fromkeys(lifeline.values())))

    def state(machine: str, id: str, colour: str = PAPER) -> str:
        name = sheet.mention(by_id[id], by_id[id].name, NAME_WIDTH)
        return f"hnote over {sheet.alias(by_id[machine])} {colour} : {name}"

    for at, (id, owner) in enumerate(lifeline.items()):
        is_beside = at and owner not in list(lifeline.values())[:at]
        sheet.add("/ " * bool(is_beside) + state(owner.id, id))
    transitions = {relation.id: relation for relation in sheet.diagram.relations}
    for event in witness.events:
        transition, is_last = transitions[event.transition], event is witness.events[-1]
        caption = sheet.caption(transition, width=NOTE_WIDTH)
        values = ", ".join(str(v) for v in event.values if not isinstance(v.value, bool))
        label = r"\n".join(filter(None, (caption, escape(values, NOTE_WIDTH))))
        arrow = f"[-{sheet.stroke(transition)}> {sheet.alias(by_id[event.machine])}"
        sheet.add(f"{arrow} : {label}" if label else arrow)
        sheet.add(state(event.machine, event.target, PALE_RED if is_last else PAPER))
    sheet.add(f"note across {PALE_RED} : <color:{RED}>This is forbidden")
