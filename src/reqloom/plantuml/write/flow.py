"""Any flow graph as the nested branches, loops and forks that PlantUML can draw.

Each node is placed once. A flow to a node that is placed elsewhere becomes a jump to a connector,
so the guesses made here about structure decide only how good the picture looks, never its flows.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from reqloom.model import Element, ElementKind, Relation
from reqloom.model.metamodel import is_initial

END = ""
"""The target of every flow to a final node, and of every node with no way out."""


@dataclass(frozen=True, slots=True)
class Arrow:
    target: str
    flow: Relation | None = None


@dataclass(frozen=True, slots=True)
class Landing:
    """Where jumps to `node` arrive, if there are any."""

    node: str


@dataclass(frozen=True, slots=True)
class Jump:
    node: str


@dataclass(frozen=True, slots=True)
class Stop:
    arrow: Arrow


@dataclass(frozen=True, slots=True)
class Branch:
    arrow: Arrow
    steps: list["Step"] = field(default_factory=list)
    falls: bool = True
    """It goes on to whatever follows, and does not end in a stop or a jump."""


@dataclass(frozen=True, slots=True)
class Choice:
    decision: Element | None
    branches: list[Branch]


@dataclass(frozen=True, slots=True)
class Fork:
    branches: list[Branch]


@dataclass(frozen=True, slots=True)
class While:
    decision: Element | None
    body: Branch
    exit: Arrow


@dataclass(frozen=True, slots=True)
class Repeat:
    steps: list["Step"]
    decision: Element | None
    again: Arrow
    backward: Element | None
    exit: Arrow


Step = Element | Arrow | Landing | Jump | Stop | Choice | Fork | While | Repeat


@dataclass(frozen=True, slots=True)
class Chain:
    """Steps that nothing falls into."""

    first: Element | None
    steps: list[Step]


class Structure:
    def __init__(self, nodes: Sequence[Element], flows: Sequence[Relation], lanes: bool) -> None:
        """With `lanes`, the loop forms that PlantUML draws wrongly across them are avoided."""
        self.nodes = {node.id: node for node in nodes}
        self.jumps: dict[str, None] = {}
        self._lanes = lanes
        self._out: dict[str, list[Arrow]] = {node: [] for node in self.nodes}
        self._choices = {node.id for node in nodes if node.kind is ElementKind.DECISION}
        self._in: dict[str, list[str]] = defaultdict(list)
        self._connect(flows)
        self._rank = self._order()
        self._placed: set[str] = set()
        self._open: set[str] = set()
        """Nodes kept for after a construct that is still being built."""
        self.chains = list(self._chains())

    def _connect(self, flows: Sequence[Relation]) -> None:
        for flow in flows:
            target = flow.target if flow.target in self.nodes else END
            self._out[flow.source].append(Arrow(target, flow))
        for node, arrows in list(self._out.items()):
            guarded = any(arrow.flow and arrow.flow.guard for arrow in arrows)
            if len(arrows) > 1 and guarded and node not in self._choices:
                diamond = f"after {node}"
                self._choices.add(diamond)
                self._out[node], self._out[diamond] = [Arrow(diamond)], arrows
            elif not arrows:
                arrows.append(Arrow(END))
        for node, arrows in self._out.items():
            for arrow in arrows:
                self._in[arrow.target].append(node)

    def _order(self) -> dict[str, int]:
        """Reverse postorder from each entry in turn. Only a flow that closes a loop runs back."""
        order: list[str] = []
        seen = {END}
        for root in sorted(
            self.nodes, key=lambda n: (not is_initial(self.nodes[n]), n in self._in)
        ):
            finished, stack = [], [(root, False)]
            while stack:
                node, done = stack.pop()
                if done:
                    finished.append(node)
                elif node not in seen:
                    seen.add(node)
                    stack += [(node, True), *((arrow.target, False) for arrow in self._out[node])]
            order += reversed(finished)
        return {node: index for index, node in enumerate(order)}

    def _chains(self) -> Iterator[Chain]:
        for node in self._rank:
            if node not in self._placed:
                steps: list[Step] = []
                self._walk(self._place(node, None, steps), None, steps)
                yield Chain(self.nodes.get(node), steps)

    def _walk(self, arrow: Arrow | None, follow: str | None, steps: list[Step]) -> bool:
        """Add the steps from `arrow` on. True if they fall through to `follow`."""
        while arrow and arrow.target != follow:
            node = arrow.target
            if node == END:
                steps.append(Stop(arrow))
                return False
            if self._taken(node) or self._awaited(node):
                self.jumps[node] = None
                steps.append(Jump(node))
                return False
            arrow = self._place(node, follow, steps)
        return arrow is not None

    def _awaited(self, node: str) -> bool:
        """A later branch also leads here, and it reads better there."""
        before = (other for other in self._in[node] if self._rank[other] < self._rank[node])
        return any(other not in self._placed for other in before)

    def _place(self, node: str, follow: str | None, steps: list[Step]) -> Arrow | None:
        """Add `node` with any construct that it opens, and return the way on from there."""
        steps.append(Landing(node))
        return self._repeat(node, steps) or self._node(node, follow, steps)

    def _node(self, node: str, follow: str | None, steps: list[Step]) -> Arrow | None:
        self._placed.add(node)
        arrows = self._out[node]
        if node in self._choices:
            return self._while(node, steps) or self._split(node, follow, steps)
        steps.append(self.nodes[node])
        if len(arrows) > 1:
            return self._split(node, follow, steps)
        steps.append(arrows[0])
        return arrows[0]

    def _loop(self, head: str) -> set[str]:
        """The nodes on the ways from `head` back to it that pass nothing already placed."""
        inside: set[str] = set()
        stack = [node for node in self._in[head] if self._rank[node] >= self._rank[head]]
        while stack:
            node = stack.pop()
            if node not in inside and node != head and self._free(node, head):
                inside.add(node)
                stack += self._in[node]
        return inside and inside & self._reach(Arrow(head), None, head)

    def _free(self, node: str, head: str) -> bool:
        return not self._taken(node) and self._rank[node] >= self._rank[head]

    def _while(self, node: str, steps: list[Step]) -> Arrow | None:
        inside = self._loop(node)
        arrows = sorted(self._out[node], key=lambda arrow: arrow.target not in inside)
        if [arrow.target in inside for arrow in arrows] != [True, False]:
            return None
        body, exit = arrows
        if exit.target == node or (self._lanes and exit.target == END):
            return None
        kept = {exit.target} - self._open - {END}
        self._open |= kept
        steps.append(While(self.nodes.get(node), self._branch(body, node), exit))
        self._open -= kept
        return exit

    def _repeat(self, head: str, steps: list[Step]) -> Arrow | None:
        inside = self._loop(head)
        actions = (self.nodes[node] for node in (head, *inside) if node not in self._choices)
        one_lane = len({action.words("performer") for action in actions}) == 1
        tests = [node for node in inside if node in self._choices and len(self._out[node]) == 2]
        for test in sorted(tests, key=self._rank.__getitem__, reverse=True):
            for again, exit in (self._out[test], self._out[test][::-1]):
                backward = self._backward(again.target, head) if one_lane else None
                if (backward or again.target == head) and exit.target not in (head, again.target):
                    steps.append(self._loop_to(head, test, again, backward, exit))
                    return exit
        return None

    def _loop_to(
        self, head: str, test: str, again: Arrow, backward: Element | None, exit: Arrow
    ) -> Repeat:
        held = {test, backward.id} if backward else {test}
        kept = (held | {exit.target}) - self._open - {END}
        self._open |= kept
        body: list[Step] = []
        self._walk(self._repeat(head, body) or self._node(head, test, body), test, body)
        self._open -= kept
        self._placed |= held
        return Repeat([*body, Landing(test)], self.nodes.get(test), again, backward, exit)

    def _backward(self, node: str, head: str) -> Element | None:
        """A single action on the way back, which PlantUML can draw on the returning arrow."""
        if node in (END, head) or node in self._choices or len(self._in[node]) > 1:
            return None
        arrow, *others = self._out[node]
        simple = arrow.flow and not (others or arrow.flow.caption or arrow.flow.limit)
        action = self.nodes[node]
        fits = simple and arrow.target == head and not is_initial(action) and self._free(node, head)
        return action if fits else None

    def _split(self, node: str, follow: str | None, steps: list[Step]) -> Arrow | None:
        is_choice, arrows = node in self._choices, self._out[node]
        join = self._join(arrows, follow, is_choice)
        kept = {join} - self._open if join and join != follow else set()
        self._open |= kept
        branches = [self._branch(arrow, join) for arrow in arrows]
        self._open -= kept
        falls = any(branch.falls for branch in branches)
        main = _main_branch(branches, is_choice)
        rest = [] if main is None else branches[main].steps
        if main is not None:
            branches[main] = Branch(branches[main].arrow)
        steps.append(Choice(self.nodes.get(node), branches) if is_choice else Fork(branches))
        steps += rest
        return Arrow(join) if falls and join is not None else None

    def _branch(self, arrow: Arrow, follow: str | None) -> Branch:
        steps: list[Step] = []
        return Branch(arrow, steps, self._walk(arrow, follow, steps))

    def _join(self, arrows: list[Arrow], follow: str | None, is_choice: bool) -> str | None:
        """The first node that most branches reach."""
        reached = Counter(node for arrow in arrows for node in self._reach(arrow, follow))
        shared = [
            node for node, count in reached.items() if count > 1 and node not in (END, follow)
        ]
        best = min(shared, key=lambda node: (-reached[node], self._rank[node]), default=None)
        if best is not None and (follow is None or reached[best] >= reached[follow]):
            return best
        if follow is not None and reached[follow]:
            return follow
        return END if reached[END] and not is_choice else None

    def _reach(self, arrow: Arrow, follow: str | None, start: str | None = None) -> set[str]:
        """What is still to be placed, going forwards from `arrow` as far as `follow`."""
        reached: set[str] = set()
        stack = [arrow.target]
        while stack:
            node = stack.pop()
            if node in (END, follow):
                reached.add(node)
            elif node not in reached and (node == start or not self._taken(node)):
                reached.add(node)
                targets = (onward.target for onward in self._out[node])
                rank = self._rank[node]
                stack += (t for t in targets if t in (END, follow) or self._rank[t] > rank)
        return reached

    def _taken(self, node: str) -> bool:
        return node in self._placed or node in self._open


def _main_branch(branches: list[Branch], is_choice: bool) -> int | None:
    """The branch to write after the construct and not in it, which keeps the picture narrow.

    PlantUML always draws an arrow out of a fork, so there one branch has to go on.
    """
    falling = [index for index, branch in enumerate(branches) if branch.falls]
    if len(falling) > 1 or (falling and not is_choice):
        return None
    main = max(falling or range(len(branches)), key=lambda index: len(branches[index].steps))
    shapes = [step for step in branches[main].steps if not isinstance(step, Arrow | Landing)]
    return main if not is_choice or len(branches) == 1 or len(shapes) > 3 else None
