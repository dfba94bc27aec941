"""Actions, messages and states."""

from reqloom.export import behaviour
from reqloom.export.behaviour import Control, Node
from reqloom.export.sysml2.document import Document
from reqloom.export.sysml2.limits import Variables
from reqloom.export.sysml2.text import Scope
from reqloom.model import Activity, End, Message, Relation, Scenario, State, Step, Transition
from reqloom.model.metamodel import home
from reqloom.model.picture import Operand, nested

_KEYWORDS = {Control.DECISION: "decide"}
_IMPLICIT = {Control.START: "start", Control.END: "done"}


class Behaviour:
    def __init__(self, document: Document) -> None:
        self.document, self.model, self.declared = document, document.model, document.declared
        self._procedures = behaviour.procedures(self.model)
        self._messages = behaviour.scenarios(self.model)
        self._transitions = behaviour.machines(self.model)
        self._signals: dict[str, str] = {}
        self._performers: dict[str, str] = {}

    def activity(self, activity: Activity) -> None:
        scope = self.document.define(activity, "action def", "Activities")
        procedure, variables = self._procedures[activity.id], Variables(scope)
        names = {id: self._node(scope, node) for id, node in procedure.nodes.items()}
        for edge in procedure.edges.values():
            guard = variables.guard(procedure.condition(edge), scope)
            ends = f"first {names[edge.source]}{guard} then {names[edge.target]}"
            if edge.flow:
                self._relation(scope, "succession", edge.flow, f" {ends}")
            else:
                scope.members.append(f"{ends};")
        self._allocate(activity)
        if activity.owner:
            self.document.use(self.declared[activity.owner], "perform action", activity.id)

    def scenario(self, scenario: Scenario) -> None:
        scope = self.document.define(scenario, "occurrence def", "Scenarios")
        scope.note(f"Of: {self._name(scenario.owner)}" if scenario.owner else "")
        messages = self._messages[scenario.id]
        ends = dict.fromkeys(end for m in messages for end in (m.source, m.target))
        lifelines = {end: self.document.use(scope, "ref part", end) for end in ends}
        for number, message in enumerate(messages, 1):
            source, target = lifelines[message.source], lifelines[message.target]
            send = source.declare("event occurrence", f"send {number}")
            receive = target.declare("event occurrence", f"receive {number}")
            content = f" of {self._signal(message.label)}" if message.label else ""
            way = f" from {source.name}.{send.name} to {target.name}.{receive.name}"
            declaration = self._relation(scope, "message", message, content + way)
            declaration.note("reply" * message.reply, ", ".join(map(str, message.fragments)))
        pairs: list[tuple[str, str]] = []
        _order(nested(messages), [], pairs)
        for pair in pairs:
            first, second = (self.declared[message].name for message in pair)
            scope.members.append(f"first {first} then {second};")

    def machine_of(self, state: State) -> None:
        """The whole machine, when its first state is met. Guards share their owner's values."""
        if state.id in self.declared:
            return
        owner = home(state, self.model.by_id) or ""
        machine = self.document.packages["States"].declare("state def", self._name(owner))
        modes = self.declared[owner].declare(
            "exhibit state", f"{self._name(owner).lower()} modes", f" : {machine.qualified}"
        )
        self._states(machine, owner)
        variables = Variables(machine)
        for transition in self._transitions[owner]:
            self._transition(machine, transition, variables)
        for (name, measure), variable in variables.declared.items():
            if value := self.document.limits.named(owner, name, measure):
                given = self.declared[value.id].qualified
                modes.members.append(f"attribute :>> {variable.name} = {given};")

    def _node(self, activity: Scope, node: Node) -> str:
        if node.control in _IMPLICIT:
            return _IMPLICIT[node.control]
        keyword = _KEYWORDS.get(node.control, node.control.value)
        declaration = activity.declare(keyword, node.element.name if node.element else keyword)
        if node.element:
            self.declared[node.id] = declaration
        return declaration.name

    def _allocate(self, activity: Activity) -> None:
        """Between usages, and outside the definition, as the OMG's implementation demands."""
        steps = [step for step in self.model.owned(activity.id, Step) if step.performer]
        package = self.document.packages["Allocations"]
        usage = self.document.use(package, "action", activity.id).name if steps else ""
        for step in steps:
            if (thing := step.performer or "") not in self._performers:
                self._performers[thing] = self.document.use(package, "part", thing).name
            action = f"{usage}.{self.declared[step.id].name}"
            package.members.append(f"allocate {action} to {self._performers[thing]};")

    def _states(self, scope: Scope, owner: str | None) -> None:
        regions = behaviour.regions(self.model, owner)
        scope.head += " parallel" * (len(regions) > 1)
        for name, states in regions.items():
            region = scope.declare("state", name or "region") if len(regions) > 1 else scope
            entry = len(region.members)
            for state in states:
                self.declared[state.id] = region.declare("state", state.name)
                self._states(self.declared[state.id], state.id)
            for state in [state for state in states if state.initial][:1]:
                region.members.insert(entry, f"entry; then {self.declared[state.id].name};")

    def _transition(self, machine: Scope, transition: Transition, variables: Variables) -> None:
        """It goes in the innermost state or region that holds both its ends."""
        source, target = self.declared[transition.source], self.declared.get(transition.target)
        scope = machine
        while inner := _around(scope, source, target or source):
            scope = inner
        ends = [
            ".".join(end.path[len(scope.path) :]) if end else "done" for end in (source, target)
        ]
        trigger = f" accept {self._signal(transition.label)}" if transition.label else ""
        guard, inside = variables.guard(transition.guard, scope), Scope("")
        inside.reserve(*variables.declared.values())
        effect = transition.effect and f" do {inside.declare('action', transition.effect).head}"
        rest = f" first {ends[0]}{trigger}{guard}{effect} then {ends[1]}"
        self._relation(scope, "transition", transition, rest)

    def _relation(self, scope: Scope, keyword: str, relation: Relation, rest: str) -> Scope:
        source, target = self._name(relation.source), self._name(relation.target)
        name = relation.label if keyword == "message" else ""
        self.declared[relation.id] = scope.declare(keyword, name or f"{source} to {target}", rest)
        return self.declared[relation.id]

    def _signal(self, name: str) -> str:
        if name not in self._signals:
            package = self.document.packages["Signals"]
            self._signals[name] = package.declare("item def", name).qualified
        return self._signals[name]

    def _name(self, id: str) -> str:
        element = self.model.by_id[id]
        return "done" if isinstance(element, End) else element.name


def _around(scope: Scope, *states: Scope) -> Scope | None:
    """The member of `scope` that all of `states` are inside."""
    depth = len(scope.path) + 1
    paths = {state.path[:depth] for state in states}
    if len(paths) > 1 or any(len(state.path) <= depth for state in states):
        return None
    return next(m for m in scope.members if isinstance(m, Scope) and m.path in paths)


def _order(
    steps: list[Message | list[Operand]], before: list[str], pairs: list[tuple[str, str]]
) -> list[str]:
    """Add each (earlier, later) pair, and return the last messages. Operands are side by side."""
    for step in steps:
        if isinstance(step, Message):
            pairs += ((earlier, step.id) for earlier in before)
            before = [step.id]
        else:
            before = [last for operand in step for last in _order(operand.steps, before, pairs)]
    return before
