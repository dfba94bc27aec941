"""Activities, interactions and state machines."""

from reqloom.export import behaviour
from reqloom.export.behaviour import METACLASSES, PSEUDOSTATES, region_id
from reqloom.export.gaphor.document import Document
from reqloom.model import Activity, End, Message, Relation, Scenario, State, Step, Transition
from reqloom.model.metamodel import home


def lane_id(activity: str | None, performer: str | None) -> str:
    return f"{activity}_{performer or 'nobody'}"


def limit(relation: Relation) -> str:
    """As "{within 2 s}", unless its other words say so already."""
    words = relation.words("limit")
    return "" if words in relation.caption else f"{{{words}}}"


class Behaviour:
    def __init__(self, document: Document) -> None:
        self.document, self.model = document, document.model
        self.procedures = behaviour.procedures(self.model)
        self._messages = behaviour.scenarios(self.model)

    def activity(self, activity: Activity) -> None:
        document, id = self.document, activity.id
        self._define(activity, "UML:Activity")
        for node in self.procedures[id].nodes.values():
            name = node.element.name if isinstance(node.element, Step) else ""
            document.add(f"UML:{METACLASSES[node.control]}", node.id, name, activity=id)
        for edge in self.procedures[id].edges.values():
            flow = document.add("UML:ControlFlow", edge.id, source=edge.source, target=edge.target)
            flow.refer(activity=id)
            if edge.flow and (name := f"{edge.flow.label} {limit(edge.flow)}".strip()):
                flow.set(name=name)
            if edge.flow and edge.flow.guard:
                document.literal(flow, "guard", edge.flow.guard)
        steps = self.model.owned(id, Step)
        for step in steps if any(step.performer for step in steps) else ():
            if (lane := lane_id(id, step.performer)) not in document.by_id:
                partition = document.add("UML:ActivityPartition", lane, represents=step.performer)
                partition.refer(activity=id).set(name="")
            document.by_id[lane].refer(node=step.id)

    def scenario(self, scenario: Scenario) -> None:
        self._define(scenario, "UML:Interaction")
        for message in self._messages[scenario.id]:
            self._message(message)

    def lifeline(self, scenario: str | None, thing: str) -> str:
        if (id := f"{scenario}_{thing}") not in self.document.by_id:
            role = self.document.add("UML:Property", f"{id}_role", type=thing)
            role.refer(structuredClassifier=scenario)
            name = self.model.by_id[thing].name
            self.document.add("UML:Lifeline", id, name, interaction=scenario, represents=role.id)
        return id

    def _message(self, message: Message) -> None:
        add, name = self.document.add, f"{message.caption} {limit(message)}".strip()
        entry = add("UML:Message", message.id, name, interaction=message.owner)
        entry.set(messageSort="reply" if message.reply else "asynchCall")
        entry.note(", ".join(map(str, message.fragments)))
        for role, thing in (("sendEvent", message.source), ("receiveEvent", message.target)):
            event = add("UML:MessageOccurrenceSpecification", f"{message.id}_{role}")
            entry.refer(**{role: event.refer(covered=self.lifeline(message.owner, thing)).id})

    def machine_of(self, state: State) -> None:
        """All its states, when the first is met."""
        owner = home(state, self.model.by_id) or ""
        if (id := f"{owner}_states") not in self.document.by_id:
            name = self.model.by_id[owner].name
            self.document.add("UML:StateMachine", id, name, behavioredClassifier=owner)
            self._regions(owner, stateMachine=id)

    def _regions(self, owner: str, **holder: str) -> None:
        add, regions = self.document.add, behaviour.regions(self.model, owner)
        for name, states in regions.items():
            region = add("UML:Region", region_id(owner, name), name, **holder).id
            for state in states:
                simple = not self.model.owned(state.id, State)
                kind = PSEUDOSTATES.get(state.stereotype) if simple else None
                type = "UML:Pseudostate" if kind else "UML:State"
                vertex = add(type, state.id, state.name, container=region)
                vertex.values |= {"kind": kind} if kind else {}
                self._regions(state.id, state=state.id)
                if state.initial:
                    start = add("UML:Pseudostate", f"{state.id}_initial", container=region)
                    entering = add("UML:Transition", f"{state.id}_start", container=region)
                    entering.refer(source=start.id, target=state.id)
        for end in self.model.owned(owner, End) if regions else ():
            name = end.region if end.region in regions else next(iter(regions))
            add("UML:FinalState", end.id, container=region_id(owner, name))

    def transition(self, transition: Transition) -> None:
        document, id = self.document, transition.id
        region = document.by_id[transition.source].references["container"]
        if transition.target not in document.by_id:  # the end of something that has no states
            document.add("UML:FinalState", transition.target, container=region)
        entry = document.add("UML:Transition", id, container=region)
        entry.refer(source=transition.source, target=transition.target)
        # Gaphor has one place for a transition's words, so its limit ends the last of them.
        words = {"trigger": transition.label, "action": transition.effect}
        last = "action" if transition.effect else "trigger"
        words[last] = f"{words[last]} {limit(transition)}".strip()
        for role, name in words.items():
            if name:
                entry.refer(**{role: document.add("UML:Behavior", f"{id}_{role}", name).id})
        if transition.guard:
            guard = document.add("UML:Constraint", f"{id}_guard", transition=id)
            document.literal(guard, "specification", transition.guard)

    def _define(self, element: Activity | Scenario, type: str) -> None:
        self.document.define(element, type, "Behaviour")
        if element.owner:
            allocation = self.document.add("SysML:Allocate", f"{element.id}_allocated")
            allocation.refer(client=element.id, supplier=element.owner)
            allocation.refer(sourceContext=element.owner, targetContext=element.id)
