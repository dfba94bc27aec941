"""The graph of an activity, as both of PlantUML's activity syntaxes build it."""

from dataclasses import dataclass, replace

from reqloom.model import Decision, ElementKind, RelationKind
from reqloom.plantuml.parse.sketch import Sketch
from reqloom.plantuml.parse.source import Line


@dataclass(frozen=True, slots=True)
class Exit:
    """A flow that has left `node`, or the start if that is None, and has no target yet."""

    node: str | None
    guard: str = ""


class Flow:
    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch
        self.exits = [Exit(None)]
        self.lane: str | None = None
        self.nodes: list[str] = []
        self._activity: str | None = None

    def node(self, kind: ElementKind, name: str, line: Line) -> str:
        if self._activity is None:
            title = self.sketch.title or "Activity"
            self._activity = self.sketch.add(ElementKind.ACTIVITY, title, line)
        performer = self.lane if kind is ElementKind.ACTION else None
        self.nodes.append(
            self.sketch.add(kind, name, line, owner=self._activity, performer=performer)
        )
        return self.nodes[-1]

    def step(self, kind: ElementKind, name: str, line: Line) -> str:
        """Add a node that the open flows lead to, and go on from it."""
        node = self.node(kind, name, line)
        self.lead_to(node, line)
        self.exits = [] if kind is ElementKind.END else [Exit(node)]
        return node

    def lead_to(self, node: str, line: Line) -> None:
        for flow in dict.fromkeys(self.exits):
            if flow.node is None:
                self.sketch.change(node, initial=True)
            else:
                self.sketch.relate(RelationKind.FLOW, flow.node, node, line, guard=flow.guard)
        self.exits = []

    def label(self, guard: str) -> None:
        self.exits = [Exit(flow.node, guard or flow.guard) for flow in self.exits]

    def dissolve_blank_decisions(self) -> None:
        """A diamond without a question stands for guarded flows from the node before it."""
        sketch = self.sketch
        blanks = [e for e in sketch.elements.values() if isinstance(e, Decision)]
        for blank in (e for e in blanks if not e.name and not e.initial):
            before = [r for r in sketch.relations if r.target == blank.id != r.source]
            after = [r for r in sketch.relations if r.source == blank.id != r.target]
            if len(before) != 1:
                continue
            del sketch.elements[blank.id]
            sketch.relations = [r for r in sketch.relations if blank.id not in (r.source, r.target)]
            sketch.relations += [
                replace(r, source=before[0].source, guard=r.guard or before[0].guard) for r in after
            ]
