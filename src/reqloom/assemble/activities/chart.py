"""An activity's nodes and flows, before it is known to be worth a place in the model."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from reqloom.assemble.activities.moves import ELSE, Occasion
from reqloom.model import Condition, ElementKind, Evidence, Junction, Negation
from reqloom.model.frames import Deed


@dataclass(eq=False)
class Node:
    kind: ElementKind
    name: str
    evidence: list[Evidence]
    deeds: list[Deed] = field(default_factory=list)
    notes: list[Occasion] = field(default_factory=list)


@dataclass(frozen=True)
class Arrow:
    guard: Condition | None
    evidence: Evidence


@dataclass(frozen=True)
class Exit:
    """A flow that has no target yet."""

    node: Node
    guard: Condition | None = None


@dataclass
class Chart:
    nodes: list[Node] = field(default_factory=list)
    starts: list[Node] = field(default_factory=list)
    flows: dict[tuple[Node, Node], Arrow] = field(default_factory=dict)

    @property
    def actions(self) -> list[Node]:
        return [node for node in self.nodes if node.kind is ElementKind.ACTION]

    def leaving(self, node: Node) -> dict[Node, Arrow]:
        return {target: arrow for (source, target), arrow in self.flows.items() if source is node}

    def link(self, ends: Sequence[Exit], target: Node, evidence: Evidence) -> None:
        """Two branches to one target are one flow, taken on either's guard."""
        for end in ends:
            known, guard = self.flows.get((end.node, target)), end.guard
            if known and known.guard and guard and known.guard != guard:
                guard = Junction(f"{known.guard} or {guard}", "or", (known.guard, guard))
            self.flows[end.node, target] = Arrow(guard, known.evidence if known else evidence)

    def redirect(self, old: Node, new: Node) -> None:
        """All that led to one node leads to the other."""
        self.starts = [new if start is old else start for start in self.starts]
        self.flows = {
            (source, new if target is old else target): arrow
            for (source, target), arrow in self.flows.items()
        }

    def answer_questions(self) -> None:
        """A guard that would repeat its decision's question is "yes", and a lone "else" "no"."""
        for decision in (n for n in self.nodes if n.kind is ElementKind.DECISION):
            arrows = self.leaving(decision)
            for target, arrow in arrows.items():
                if arrow.guard and f"{arrow.guard}?".casefold() == decision.name.casefold():
                    self._relabel(decision, target, replace(arrow.guard, words="yes"))
                    others = [other for other in arrows if other is not target]
                    if [arrows[other].guard for other in others] == [ELSE]:
                        asked = replace(arrow.guard, words=decision.name.removesuffix("?"))
                        self._relabel(decision, others[0], Negation("no", asked))

    def _relabel(self, source: Node, target: Node, guard: Condition) -> None:
        self.flows[source, target] = replace(self.flows[source, target], guard=guard)

    def drop_idle_decisions(self) -> None:
        """Where all branches lead to the same, nothing is decided."""
        for decision in [n for n in reversed(self.nodes) if n.kind is ElementKind.DECISION]:
            targets = list(self.leaving(decision))
            if len(targets) > 1 and any(target.kind is not ElementKind.END for target in targets):
                continue
            self.nodes.remove(decision)
            self.starts = [
                n for start in self.starts for n in (targets if start is decision else [start])
            ]
            flows = ((ends, arrow) for ends, arrow in self.flows.items() if ends[0] is not decision)
            self.flows = {
                (source, onward): arrow
                for (source, target), arrow in flows
                for onward in (targets[:1] if target is decision else [target])
            }
        reached = {target for _, target in self.flows}
        self.nodes = [n for n in self.nodes if n in reached or n.kind is not ElementKind.END]
