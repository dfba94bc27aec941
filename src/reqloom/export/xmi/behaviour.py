"""Activities, interactions and state machines."""

from collections import defaultdict

from reqloom.export import behaviour
from reqloom.export.behaviour import Control
from reqloom.export.xmi.document import ID, Document, Node
from reqloom.model import (
    ElementKind,
    Message,
    Relation,
    RelationKind,
    Step,
    SystemModel,
    Transition,
    identifier,
)
from reqloom.model.picture import Operand, nested

_NODES = {
    Control.START: "InitialNode",
    Control.END: "ActivityFinalNode",
    Control.ACTION: "OpaqueAction",
    Control.DECISION: "DecisionNode",
    Control.FORK: "ForkNode",
    Control.JOIN: "JoinNode",
    Control.MERGE: "MergeNode",
}
_PSEUDOSTATES = {"choice": "choice", "fork": "fork", "join": "join", "history": "shallowHistory"}


def add_activities(model: SystemModel, document: Document) -> None:
    for owner, procedure in behaviour.procedures(model).items():
        id = owner or "activity"
        activity = document.member("Activities", "Activity", id, _name(model, owner))
        lanes = defaultdict(list)
        for node in procedure.nodes.values():
            name = node.element.name if node.element else ""
            document.add(activity, "node", _NODES[node.control], node.id, name)
            if isinstance(node.element, Step) and node.element.performer:
                lanes[node.element.performer].append(node.id)
        for edge in procedure.edges.values():
            ends = {"source": edge.source, "target": edge.target}
            flow = document.add(activity, "edge", "ControlFlow", edge.id, **ends)
            if edge.flow and edge.flow.caption:
                document.text(
                    flow, "guard", "OpaqueExpression", edge.flow.words("guard") or edge.flow.label
                )
        for performer, nodes in lanes.items():
            lane, name = f"{id}_{performer}", _name(model, performer)
            group = document.add(activity, "group", "ActivityPartition", lane, name)
            group.attrib.update({"represents": performer, "node": " ".join(nodes)})
        if lanes:
            activity.set("partition", " ".join(f"{id}_{performer}" for performer in lanes))


def add_interactions(model: SystemModel, document: Document) -> None:
    for owner, messages in behaviour.scenarios(model).items():
        id = owner or "scenario"
        interaction = document.member("Scenarios", "Interaction", id, _name(model, owner))
        for thing in dict.fromkeys(end for m in messages for end in (m.source, m.target)):
            name, role = _name(model, thing), f"{id}_{thing}_role"
            document.add(interaction, "ownedAttribute", "Property", role, name).set("type", thing)
            document.add(
                interaction, "lifeline", "Lifeline", f"{id}_{thing}", name, represents=role
            )
        _add_steps(document, interaction, id, nested(messages))
        for message in messages:
            events = {"sendEvent": f"{message.id}_send", "receiveEvent": f"{message.id}_receive"}
            node = document.add(interaction, "message", "Message", message.id, message.caption)
            node.attrib.update(events)
            node.set("messageSort", "reply" if message.reply else "asynchSignal")


def _add_steps(
    document: Document, parent: Node, scenario: str, steps: list[Message | list[Operand]]
) -> None:
    for step in steps:
        if isinstance(step, Message):
            _add_events(document, parent, scenario, step)
            continue
        first = step[0].messages[0]
        depth = first.fragments.index(step[0].fragment)
        ends = (end for o in step for m in o.messages for end in (m.source, m.target))
        combined = document.add(parent, "fragment", "CombinedFragment", f"{first.id}_in{depth}")
        combined.set("interactionOperator", step[0].fragment.operator)
        combined.set("covered", " ".join(f"{scenario}_{end}" for end in dict.fromkeys(ends)))
        for operand in step:
            id = f"{operand.messages[0].id}_operand{depth}"
            node = document.add(combined, "operand", "InteractionOperand", id)
            if operand.fragment.guard:
                guard = document.add(node, "guard", "InteractionConstraint", f"{id}_guard")
                document.text(guard, "specification", "OpaqueExpression", operand.fragment.guard)
            _add_steps(document, node, scenario, operand.steps)


def _add_events(document: Document, parent: Node, scenario: str, message: Relation) -> None:
    for event, thing in (("send", message.source), ("receive", message.target)):
        more = {"covered": f"{scenario}_{thing}", "message": message.id}
        id = f"{message.id}_{event}"
        document.add(parent, "fragment", "MessageOccurrenceSpecification", id, **more)


def add_state_machines(model: SystemModel, document: Document) -> None:
    for owner, transitions in behaviour.machines(model).items():
        id, name = f"{owner or 'model'}_states", _name(model, owner)
        if owner:
            machine = document.add(document.by_id[owner], "ownedBehavior", "StateMachine", id, name)
            document.by_id[owner].set("classifierBehavior", id)
        else:
            machine = document.member("States", "StateMachine", id, name)
        _add_regions(model, document, machine, owner)
        for transition in transitions:
            _add_transition(model, document, transition)


def _add_regions(model: SystemModel, document: Document, parent: Node, owner: str | None) -> None:
    for name, states in behaviour.regions(model, owner).items():
        id = identifier(ElementKind.STATE, name, "region", owner).replace("state", "region", 1)
        region = document.add(parent, "region", "Region", id, name)
        for state in states:
            kind = _PSEUDOSTATES.get(state.stereotype, "")
            type = "Pseudostate" if kind else "State"
            vertex = document.add(region, "subvertex", type, state.id, state.name, kind=kind)
            _add_regions(model, document, vertex, state.id)
        for state in [state for state in states if state.initial][:1]:
            ends = {"source": f"{id}_initial", "target": state.id}
            document.add(region, "subvertex", "Pseudostate", ends["source"], kind="initial")
            document.add(region, "transition", "Transition", f"{id}_start", **ends)


def _add_transition(model: SystemModel, document: Document, transition: Transition) -> None:
    id, target = transition.id, model.by_id[transition.target]
    regions = list(document.by_id[transition.source].iterancestors("region"))
    if target.id not in document.by_id:
        owned = (region for region in regions if region.getparent().get(ID) == target.owner)
        document.add(next(owned, regions[-1]), "subvertex", "FinalState", target.id)
    around_target = set(document.by_id[target.id].iterancestors("region"))
    region = next((region for region in regions if region in around_target), regions[-1])
    node = document.add(region, "transition", "Transition", id, source=transition.source)
    node.set("target", target.id)
    if transition.label:
        event = _event(document, transition.label)
        document.add(node, "trigger", "Trigger", f"{id}_trigger", event=event)
    if transition.guard:
        document.constrain(node, f"{id}_guard", transition.guard.words)
        node.set("guard", f"{id}_guard")
    if transition.effect:
        effect = document.text(node, "effect", "OpaqueBehavior", transition.effect)
        effect.set("name", effect[0].text)


def _event(document: Document, name: str) -> str:
    id = identifier(RelationKind.TRANSITION, name).replace("transition", "event", 1)
    if id not in document.by_id:
        document.member("Signals", "Signal", f"{id}_signal", name)
        document.member("Signals", "SignalEvent", id, name, signal=f"{id}_signal")
    return id


def _name(model: SystemModel, id: str | None) -> str:
    return model.by_id[id].name if id else model.specification.title
