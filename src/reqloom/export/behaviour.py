"""Behaviour as modelling languages want it: owned, and with control nodes spelled out.

In the model, flows simply meet and part at actions. UML and SysML v2 would read a meeting as
"wait for all", and so stop for ever at the head of each loop.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar, assert_never

import networkx

from reqloom.model import (
    Action,
    Activity,
    Condition,
    Decision,
    Directed,
    ElementKind,
    End,
    Flow,
    Graph,
    Junction,
    Message,
    Negation,
    Proposition,
    Scenario,
    State,
    Step,
    Transition,
    identifier,
)
from reqloom.model.metamodel import home

RelationT = TypeVar("RelationT", bound=Directed)
Vertex = Action | Decision | End
PSEUDOSTATES = {"choice": "choice", "fork": "fork", "join": "join", "history": "shallowHistory"}
"""UML's kind for each stereotype that makes a state a pseudostate."""
_OTHERWISE = ("else", "otherwise")


class Control(StrEnum):
    START = "start"
    END = "end"
    ACTION = "action"
    DECISION = "decision"
    FORK = "fork"
    JOIN = "join"
    MERGE = "merge"


METACLASSES = {
    Control.START: "InitialNode",
    Control.END: "ActivityFinalNode",
    Control.ACTION: "OpaqueAction",
    Control.DECISION: "DecisionNode",
    Control.FORK: "ForkNode",
    Control.JOIN: "JoinNode",
    Control.MERGE: "MergeNode",
}


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    control: Control
    element: Vertex | None = None


@dataclass(frozen=True, slots=True)
class Edge:
    id: str
    source: str
    target: str
    flow: Flow | None = None


def _control(element: Vertex) -> Control:
    match element:
        case Action():
            return Control.ACTION
        case Decision():
            return Control.DECISION
        case End():
            return Control.END
        case _:
            assert_never(element)


def happening(model: Graph, record: type[RelationT]) -> list[RelationT]:
    return [relation for relation in model.every(record) if not relation.negated]


def scenarios(model: Graph) -> dict[str, list[Message]]:
    """Each scenario's messages, in order."""
    found: dict[str, list[Message]] = {scenario.id: [] for scenario in model.every(Scenario)}
    for message in happening(model, Message):
        found[message.owner or ""].append(message)
    return found


def machines(model: Graph) -> dict[str, list[Transition]]:
    """The transitions of each thing that has states."""
    homes = {state.id: home(state, model.by_id) or "" for state in model.every(State)}
    found: dict[str, list[Transition]] = {thing: [] for thing in homes.values()}
    for transition in happening(model, Transition):
        found[homes[transition.source]].append(transition)
    return found


def regions(model: Graph, owner: str | None) -> dict[str, list[State]]:
    found = defaultdict(list)
    for state in model.owned(owner, State):
        found[state.region].append(state)
    return found


def region_id(owner: str | None, name: str) -> str:
    return identifier(ElementKind.STATE, name, "region", owner).replace("state", "region", 1)


class Procedure:
    """One activity, in which only control nodes have several flows in or out."""

    def __init__(self, id: str, elements: Sequence[Vertex], flows: Sequence[Flow]) -> None:
        self.nodes = {e.id: Node(e.id, _control(e), e) for e in elements}
        self.edges = {flow.id: Edge(flow.id, flow.source, flow.target, flow) for flow in flows}
        start = self._add(Control.START, id)
        for first in [e for e in elements if isinstance(e, Step) and e.initial] or elements[:1]:
            self._connect(start, first.id)
        self._part()
        self._meet(start)

    def condition(self, edge: Edge) -> Condition | None:
        """Its guard, standing alone: "no" denies its decision's question, "else" all the others."""
        guard = edge.flow.guard if edge.flow else None
        question = self.nodes[edge.source].element
        answer = guard.words.casefold() if guard else ""
        if guard and isinstance(question, Decision) and answer in ("yes", "no"):
            asked = question.name.removesuffix("?")
            if answer == "yes":
                return replace(guard, words=asked)
            return guard if isinstance(guard, Negation) else Negation(answer, Proposition(asked))
        if answer in _OTHERWISE:
            rivals = (
                self.condition(rival)
                for rival in self.edges.values()
                if rival.source == edge.source
                and rival.flow
                and rival.flow.words("guard").casefold() not in _OTHERWISE
            )
            if others := tuple(filter(None, rivals)):
                return Negation(answer, Junction(answer, "or", others))
        return guard

    def _add(self, control: Control, at: str) -> str:
        node = Node(f"{control}_{at}", control)
        self.nodes[node.id] = node
        return node.id

    def _connect(self, source: str, target: str) -> None:
        edge = Edge(f"{source}_to_{target}", source, target)
        self.edges[edge.id] = edge

    def _part(self) -> None:
        leaving = defaultdict(list)
        for edge in self.edges.values():
            leaving[edge.source].append(edge)
        for source, edges in leaving.items():
            if len(edges) > 1 and self.nodes[source].control is not Control.DECISION:
                guarded = any(edge.flow and edge.flow.guard for edge in edges)
                node = self._add(Control.DECISION if guarded else Control.FORK, source)
                self.edges |= {edge.id: replace(edge, source=node) for edge in edges}
                self._connect(source, node)

    def _meet(self, start: str) -> None:
        graph = networkx.DiGraph((edge.source, edge.target) for edge in self.edges.values())
        graph.add_node(start)
        above = networkx.immediate_dominators(graph, start)
        above.pop(start, None)
        arriving = defaultdict(list)
        for edge in self.edges.values():
            arriving[edge.target].append(edge)
        for target, edges in arriving.items():
            fork = above.get(target)
            branches = defaultdict(list)
            if len(edges) > 1 and fork and self.nodes[fork].control is Control.FORK:
                for edge in edges:
                    branches[_branch(edge.source, fork, above)].append(edge)
            others = branches.pop(target, []) + branches.pop(None, [])
            if len(branches) > 1:
                ends = [self._gather(Control.MERGE, some, target) for some in branches.values()]
                edges = [self._gather(Control.JOIN, ends, target), *others]
            self._gather(Control.MERGE, edges, target)

    def _gather(self, control: Control, edges: list[Edge], target: str) -> Edge:
        """Lead `edges` through one new node, and return the edge from there to `target`."""
        if len(edges) == 1:
            return edges[0]
        node = self._add(control, min(edge.id for edge in edges))
        self.edges |= {edge.id: replace(edge, target=node) for edge in edges}
        self._connect(node, target)
        return self.edges[f"{node}_to_{target}"]


def _branch(node: str | None, fork: str, above: dict[str, str]) -> str | None:
    """The first node of the branch of `fork` that `node` is on."""
    while node is not None and node != fork and above.get(node) != fork:
        node = above.get(node)
    return node


def procedures(model: Graph) -> dict[str, Procedure]:
    """By activity. It starts with a step, and has only the final nodes that something reaches."""
    flows = defaultdict(list)
    for flow in happening(model, Flow):
        flows[model.by_id[flow.source].owner].append(flow)
    found = {}
    for id in (activity.id for activity in model.every(Activity)):
        reached = {flow.target for flow in flows[id]}
        steps = [step for step in model.owned_by(id) if isinstance(step, Action | Decision)]
        ends = [end for end in model.owned(id, End) if end.id in reached]
        found[id] = Procedure(id, [*steps, *ends], flows[id])
    return found
