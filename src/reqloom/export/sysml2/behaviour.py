"""Actions, messages and states."""

from reqloom.export import behaviour
from reqloom.export.behaviour import Control, Node
from reqloom.export.sysml2.structure import Declared
from reqloom.export.sysml2.text import Scope
from reqloom.model import Element, ElementKind, Message, Relation, Step, SystemModel, Transition
from reqloom.model.picture import Operand, nested

_KEYWORDS = {Control.DECISION: "decide"}
_IMPLICIT = {Control.START: "start", Control.END: "done"}


class Behaviour:
    def __init__(self, model: SystemModel, signals: Scope, declared: Declared) -> None:
        self.model = model
        self.declared = declared
        self._package = signals
        self._signals: dict[str, str] = {}
        self._guards: dict[tuple[Scope, str], str] = {}

    def add_activities(self, package: Scope) -> None:
        for owner, procedure in behaviour.procedures(self.model).items():
            activity = self._define(package, "action def", owner)
            names = {id: self._node(activity, node) for id, node in procedure.nodes.items()}
            for edge in procedure.edges.values():
                guard = self._guard(activity, edge.flow.words("guard")) if edge.flow else ""
                ends = f"first {names[edge.source]}{guard} then {names[edge.target]}"
                if edge.flow:
                    self._relation(activity, "succession", edge.flow, f" {ends}")
                else:
                    activity.members.append(f"{ends};")

    def add_scenarios(self, package: Scope) -> None:
        for owner, messages in behaviour.scenarios(self.model).items():
            scenario = self._define(package, "occurrence def", owner)
            ends = dict.fromkeys(end for m in messages for end in (m.source, m.target))
            lifelines = {end: self._reference(scenario, end) for end in ends}
            for number, message in enumerate(messages, 1):
                source, target = lifelines[message.source], lifelines[message.target]
                send = source.declare("event occurrence", f"send {number}")
                receive = target.declare("event occurrence", f"receive {number}")
                content = f" of {self._signal(message.label)}" if message.label else ""
                way = f" from {source.name}.{send.name} to {target.name}.{receive.name}"
                declaration = self._relation(scenario, "message", message, content + way)
                declaration.note(_circumstances(message))
            pairs: list[tuple[str, str]] = []
            _order(nested(messages), [], pairs)
            for pair in pairs:
                first, second = (self.declared[message].name for message in pair)
                scenario.members.append(f"first {first} then {second};")

    def add_machines(self, package: Scope) -> None:
        for owner, transitions in behaviour.machines(self.model).items():
            machine = package.declare("state def", self._name(owner))
            if owner:
                self.declared[owner].declare("exhibit state", "modes", f" : {machine.qualified}")
            self._states(machine, owner)
            for transition in transitions:
                self._transition(machine, transition)

    def _node(self, activity: Scope, node: Node) -> str:
        if node.control in _IMPLICIT:
            return _IMPLICIT[node.control]
        keyword = _KEYWORDS.get(node.control, node.control.value)
        declaration = activity.declare(keyword, node.element.name if node.element else keyword)
        if node.element:
            self.declared[node.id] = declaration
        if (
            isinstance(node.element, Step)
            and node.element.performer
            and node.control is Control.ACTION
        ):
            self._reference(declaration, node.element.performer, "performer")
        return declaration.name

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

    def _transition(self, machine: Scope, transition: Transition) -> None:
        """It goes in the innermost state or region that holds both its ends."""
        source, target = self.declared[transition.source], self.declared.get(transition.target)
        scope = machine
        while inner := _around(scope, source, target or source):
            scope = inner
        ends = [
            ".".join(end.path[len(scope.path) :]) if end else "done" for end in (source, target)
        ]
        trigger = f" accept {self._signal(transition.label)}" if transition.label else ""
        guard = self._guard(machine, transition.words("guard"))
        effect = transition.effect and f" do {Scope('').declare('action', transition.effect).head}"
        rest = f" first {ends[0]}{trigger}{guard}{effect} then {ends[1]}"
        self._relation(scope, "transition", transition, rest)

    def _relation(self, scope: Scope, keyword: str, relation: Relation, rest: str) -> Scope:
        source, target = self._name(relation.source), self._name(relation.target)
        name = relation.label if keyword == "message" else ""
        self.declared[relation.id] = scope.declare(keyword, name or f"{source} to {target}", rest)
        self.declared[relation.id].note(relation.words("limit"))
        return self.declared[relation.id]

    def _define(self, package: Scope, keyword: str, owner: str | None) -> Scope:
        definition = package.declare(keyword, self._name(owner))
        self.declared.setdefault(owner or "", definition)
        return definition

    def _reference(self, scope: Scope, thing: str, name: str = "") -> Scope:
        type = f" : {self.declared[thing].qualified}"
        return scope.declare("ref part", name or self._name(thing).lower(), type)

    def _signal(self, name: str) -> str:
        if name not in self._signals:
            self._signals[name] = self._package.declare("item def", name).qualified
        return self._signals[name]

    def _guard(self, scope: Scope, words: str) -> str:
        """A guard has to be an expression, so its words name a Boolean."""
        if words and (scope, words) not in self._guards:
            attribute = scope.declare("attribute", f"[{words}]", " : Boolean")
            self._guards[scope, words] = f" if {attribute.name}"
        return self._guards.get((scope, words), "")

    def _name(self, id: str | None) -> str:
        element: Element | None = self.model.by_id.get(id or "")
        if element and element.kind is ElementKind.END:
            return "done"
        return element.name if element else self.model.specification.title


def _around(scope: Scope, *states: Scope) -> Scope | None:
    """The member of `scope` that all of `states` are inside."""
    depth = len(scope.path) + 1
    paths = {state.path[:depth] for state in states}
    if len(paths) > 1 or any(len(state.path) <= depth for state in states):
        return None
    return next(m for m in scope.members if isinstance(m, Scope) and m.path in paths)


def _circumstances(message: Message) -> str:
    fragments = map(str, message.fragments)
    guard = f"[{message.guard}]" if message.guard else ""
    return ", ".join(filter(None, ("reply" * message.reply, guard, *fragments)))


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
