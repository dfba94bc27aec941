"""Activities, interactions and state machines."""

from collections import defaultdict

from reqloom.export import behaviour
from reqloom.export.behaviour import METACLASSES, PSEUDOSTATES
from reqloom.export.xmi.document import ID, Document, Node
from reqloom.export.xmi.limits import Variables
from reqloom.model import (
    Activity,
    Message,
    Relation,
    RelationKind,
    Scenario,
    State,
    Step,
    SystemModel,
    Transition,
    identifier,
)
from reqloom.model.metamodel import home
from reqloom.model.picture import Operand, nested


class Behaviour:
    def __init__(self, model: SystemModel, document: Document) -> None:
        self.model, self.document = model, document
        self._procedures = behaviour.procedures(model)
        self._messages = behaviour.scenarios(model)
        self._transitions = behaviour.machines(model)

    def activity(self, element: Activity) -> None:
        document, procedure = self.document, self._procedures[element.id]
        activity = self._define(element, "Activity", "Activities")
        variables = Variables(document, activity)
        for node in procedure.nodes.values():
            name = node.element.name if node.element else ""
            document.add(activity, "node", METACLASSES[node.control], node.id, name)
        # Eclipse wants nodes and groups listed as well as owned.
        activity.set("node", " ".join(procedure.nodes))
        for edge in procedure.edges.values():
            ends = {"source": edge.source, "target": edge.target}
            name = edge.flow.label if edge.flow else ""
            flow = document.add(activity, "edge", "ControlFlow", edge.id, name, **ends)
            if edge.flow and (guard := procedure.condition(edge)):
                words = edge.flow.words("guard")
                document.expression(flow, "guard", words, variables.formula(guard))
        self._allocate(element, activity)

    def _allocate(self, element: Activity, activity: Node) -> None:
        lanes = defaultdict(list)
        for step in self.model.owned(element.id, Step):
            if step.performer:
                lanes[step.performer].append(step.id)
                self.document.link("Allocate", step.id, step.performer)
        for performer, nodes in lanes.items():
            lane, name = f"{element.id}_{performer}", self.model.by_id[performer].name
            group = self.document.add(activity, "group", "ActivityPartition", lane, name)
            group.attrib.update({"represents": performer, "node": " ".join(nodes)})
            self.document.stereotype("AllocateActivityPartition", group)
        if lanes:
            listed = " ".join(f"{element.id}_{performer}" for performer in lanes)
            activity.attrib.update({"group": listed, "partition": listed})

    def scenario(self, scenario: Scenario) -> None:
        document, id, messages = self.document, scenario.id, self._messages[scenario.id]
        interaction = self._define(scenario, "Interaction", "Scenarios")
        for thing in dict.fromkeys(end for m in messages for end in (m.source, m.target)):
            name, role = self.model.by_id[thing].name, f"{id}_{thing}_role"
            document.attribute(interaction, role, name, thing)
            document.add(
                interaction, "lifeline", "Lifeline", f"{id}_{thing}", name, represents=role
            )
        _add_steps(document, interaction, id, nested(messages))
        for message in messages:
            events = {"sendEvent": f"{message.id}_send", "receiveEvent": f"{message.id}_receive"}
            node = document.add(interaction, "message", "Message", message.id, message.caption)
            node.attrib.update(events)
            node.set("messageSort", "reply" if message.reply else "asynchSignal")

    def machine_of(self, state: State) -> None:
        """The whole machine, when its first state is met."""
        document, owner = self.document, home(state, self.model.by_id) or ""
        if state.id in document.by_id:
            return
        id, name, thing = f"{owner}_states", self.model.by_id[owner].name, document.by_id[owner]
        machine = document.add(thing, "ownedBehavior", "StateMachine", id, name)
        thing.set("classifierBehavior", id)
        if document.type_of(thing) == "Class":
            thing.set("isActive", "true")
        _add_regions(self.model, document, machine, owner)
        variables = Variables(document, machine, owner)
        for transition in self._transitions[owner]:
            _add_transition(self.model, document, transition, variables)

    def _define(self, element: Activity | Scenario, type: str, package: str) -> Node:
        node = self.document.define(element, type, package)
        self.document.link("Allocate", element.id, element.owner or "")
        return node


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


def _add_regions(model: SystemModel, document: Document, parent: Node, owner: str | None) -> None:
    for name, states in behaviour.regions(model, owner).items():
        id = behaviour.region_id(owner, name)
        region = document.add(parent, "region", "Region", id, name)
        for state in states:
            kind = PSEUDOSTATES.get(state.stereotype, "")
            type = "Pseudostate" if kind else "State"
            vertex = document.add(region, "subvertex", type, state.id, state.name, kind=kind)
            _add_regions(model, document, vertex, state.id)
        for state in [state for state in states if state.initial][:1]:
            ends = {"source": f"{id}_initial", "target": state.id}
            document.add(region, "subvertex", "Pseudostate", ends["source"], kind="initial")
            document.add(region, "transition", "Transition", f"{id}_start", **ends)


def _add_transition(
    model: SystemModel, document: Document, transition: Transition, variables: Variables
) -> None:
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
        rule = document.add(node, "ownedRule", "Constraint", f"{id}_guard", constrainedElement=id)
        formula = variables.formula(transition.guard)
        document.expression(rule, "specification", transition.guard.words, formula)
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
