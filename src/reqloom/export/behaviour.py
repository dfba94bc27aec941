"""Behaviour as modelling languages want it: owned, and with control nodes spelled out.

In the model, flows simply meet and part at actions. UML and SysML v2 would read a meeting as
"wait for all", and so stop for ever at the head of each loop.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

import networkx

from reqloom.model import (
    Directed,
    Element,
    ElementKind,
    Flow,
    Graph,
    Message,
    Relation,
    State,
    Step,
    Transition,
)

RelationT = TypeVar("RelationT", bound=Directed)


class Control(StrEnum):
    START = "start"
    END = "end"
    ACTION = "action"
    DECISION = "decision"
    FORK = "fork"
    JOIN = "join"
    MERGE = "merge"


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    control: Control
    element: Element | None = None


@dataclass(frozen=True, slots=True)
class Edge:
    id: str
    source: str
    target: str
    flow: Relation | None = None


_CONTROLS = {
    ElementKind.ACTION: Control.ACTION,
    ElementKind.DECISION: Control.DECISION,
    ElementKind.END: Control.END,
}


def happening(model: Graph, record: type[RelationT]) -> list[RelationT]:
    return [relation for relation in model.every(record) if not relation.negated]


def scenarios(model: Graph) -> dict[str | None, list[Message]]:
    """Each scenario's messages, in order."""
    found: dict[str | None, list[Message]] = {
        scenario.id: [] for scenario in model.of_kind(ElementKind.SCENARIO)
    }
    for message in happening(model, Message):
        found.setdefault(message.owner, []).append(message)
    return found


def machines(model: Graph) -> dict[str | None, list[Transition]]:
    """The transitions of each thing that has states."""

    def thing(id: str | None) -> str | None:
        inner = id and model.by_id[id].kind in (ElementKind.STATE, ElementKind.END)
        return thing(model.by_id[id].owner) if id and inner else id

    found: dict[str | None, list[Transition]] = {
        thing(state.id): [] for state in model.of_kind(ElementKind.STATE)
    }
    for transition in happening(model, Transition):
        found.setdefault(thing(transition.source), []).append(transition)
    return found


def regions(model: Graph, owner: str | None) -> dict[str, list[State]]:
    found = defaultdict(list)
    for state in model.owned(owner, State):
        found[state.region].append(state)
    return found


class Procedure:
    """One activity, in which only control nodes have several flows in or out."""

    def __init__(self, id: str, elements: Sequence[Element], flows: Sequence[Relation]) -> None:
        self.nodes = {e.id: Node(e.id, _CONTROLS[e.kind], e) for e in elements}
        self.edges = {flow.id: Edge(flow.id, flow.source, flow.target, flow) for flow in flows}
        start = self._add(Control.START, id)
        for first in [e for e in elements if isinstance(e, Step) and e.initial] or elements[:1]:
            self._connect(start, first.id)
        self._part()
        self._meet(start)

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


def procedures(model: Graph) -> dict[str | None, Procedure]:
    """By activity. A flow from one activity to another has no place in either."""
    steps: dict[str | None, dict[str, Element]] = {
        activity.id: {} for activity in model.of_kind(ElementKind.ACTIVITY)
    }
    for step in model.of_kind(ElementKind.ACTION, ElementKind.DECISION):
        steps.setdefault(step.owner, {})[step.id] = step
    flows = defaultdict(list)
    for flow in happening(model, Flow):
        source, target = model.by_id[flow.source], model.by_id[flow.target]
        if target.kind is ElementKind.END and source.id in steps.get(source.owner, ()):
            steps[source.owner][target.id] = target
        if {source.id, target.id} <= steps.get(source.owner, {}).keys():
            flows[source.owner].append(flow)
    return {
        owner: Procedure(owner or "activity", list(elements.values()), flows[owner])
        for owner, elements in steps.items()
    }
