"""Draws the flows between a procedure's moves, keeping track of the ends that are still loose."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from reqloom.assemble.activities import wording
from reqloom.assemble.activities.alternatives import Departure
from reqloom.assemble.activities.chart import Arrow, Chart, Exit, Node
from reqloom.assemble.activities.choices import choices
from reqloom.assemble.activities.moves import ELSE, Guard, Move, Way
from reqloom.assemble.gist import gist
from reqloom.model import ElementKind, Evidence
from reqloom.model.frames import Circumstance, Cue, Deed, Reading, Timing
from reqloom.text.names import sentence_case

MEMORY = 30
"""A sentence refers back to one of so many actions."""


@dataclass
class _Choice:
    decision: Node
    guards: list[Guard]
    current: Guard
    done: list[Exit] = field(default_factory=list)
    """The ends of its earlier branches."""


def chart_of(moves: Sequence[Move]) -> Chart:
    pen = _Pen(choices(moves))
    for before, move in zip((None, *moves), moves, strict=False):
        pen.follow(move, starts_sentence=not before or before.reading is not move.reading)
    return pen.finished()


class _Pen:
    def __init__(self, rivals: dict[Guard, list[Guard]]) -> None:
        self.chart, self.rivals = Chart(), rivals
        self.ends: list[Exit] = []
        self.waiting: list[Exit] = []
        """Ends that run beside the current ones, and meet them at the next plain step."""
        self.open: list[_Choice] = []
        self.actions: list[Node] = []
        self.entries: dict[Node, list[Exit]] = {}
        """What first led to each node. A parallel action starts from the same."""
        self.shown: dict[Cue, Node] = {}
        self.steps: dict[str, list[Node]] = {}
        self.unplaced: list[str] = []
        """The steps that have begun, and have no node yet."""
        self.jumps: list[tuple[list[Exit], Move]] = []
        self.onward: dict[str, str] = {}
        """Where each step leads that is only a jump."""
        self.question = ""
        self.last: Reading | None = None
        """The sentence of the last action."""
        self.extended: dict[Departure, Node] = {}
        """The decision at which each step's extensions leave."""
        self.last_ends: list[Exit] = []
        """Where the main flow and the earlier extensions end."""

    def follow(self, move: Move, *, starts_sentence: bool) -> None:
        if move.step and move.step not in (*self.steps, *self.unplaced):
            self.unplaced.append(move.step)
        if starts_sentence:
            self._meet(move)
        if move.extends and move.guard:
            self._extend(move.extends, move.guard)
        elif move.guard:
            self._branch(move.guard)
        match move.way:
            case Way.ACT:
                self._act(move)
            case Way.RECALL:
                self._recall(move)
            case Way.ASK:
                self.question = move.name
            case Way.JUMP:
                self._jump(move)
            case Way.REPEAT:
                self._repeat(move)
            case Way.STOP:
                self._stop(move.evidence)

    def finished(self) -> Chart:
        self._close(everything=True)
        self.ends += (*self.waiting, *self.last_ends)
        for ends, move in self.jumps:
            if nodes := self.steps.get(self.onward.get(move.name, move.name)):
                self.chart.link(ends, nodes[0], move.evidence)
            elif ends:
                elsewhere = Node(ElementKind.ACTION, f"Go to step {move.name}", [move.evidence])
                self.chart.nodes.append(elsewhere)
                self.chart.link(ends, elsewhere, move.evidence)
        if any(end.node.kind is ElementKind.DECISION for end in self.ends):
            self._stop(self.ends[0].node.evidence[0])
        self.chart.drop_idle_decisions()
        self.chart.answer_questions()
        return self.chart

    def _jump(self, move: Move) -> None:
        self.jumps.append((self.ends, move))
        self.onward |= dict.fromkeys(self.unplaced, move.name)
        self.ends, self.unplaced = [], []

    def _meet(self, move: Move) -> None:
        """Branches meet at a new sentence, unless one of theirs is still to come."""
        if move.guard and self.rivals[move.guard][0] is not move.guard:
            return
        if wording.SAME_CASE.match(move.reading.text):
            return
        self._close(everything=bool(wording.MEETS.search(move.reading.text)))
        if not self.open:
            self.ends, self.waiting = [*self.ends, *self.waiting], []

    def _close(self, *, everything: bool = False, down_to: int = 0) -> None:
        while len(self.open) > down_to:
            choice = self.open[-1]
            if not everything and choice.current is not choice.guards[-1]:
                return
            otherwise = [Exit(choice.decision, ELSE)] * (len(choice.guards) == 1)
            self.ends = [*self.open.pop().done, *self.ends, *otherwise]

    def _branch(self, guard: Guard) -> None:
        guards = self.rivals[guard]
        depth = next((n for n, c in enumerate(self.open, 1) if c.guards is guards), 0)
        if depth:
            self._close(everything=True, down_to=depth)
            self.open[-1].done += self.ends
            self.open[-1].current = guard
        else:
            decision = self._add(ElementKind.DECISION, self._question(guard), guard.evidence)
            self.open.append(_Choice(decision, guards, guard))
        self.ends = [Exit(self.open[-1].decision, guard.condition)]

    def _question(self, guard: Guard) -> str:
        """ "If it is" leans on the check before it for its words."""
        asked, self.question = self.question, ""
        if asked or guard.condition in (None, ELSE):
            return asked or "Which?"
        words = str(guard.condition)
        if self.actions and (wording.ECHO.fullmatch(words) or not gist(words)):
            before = self.actions[-1].name
            checked = wording.ASKS.search(before)
            words = checked[1] if checked else f"{before}: {words}"
        return sentence_case(f"{words}?")

    def _act(self, move: Move) -> None:
        deed = move.deed
        known = self._known(deed) if deed else None
        if deed and known and self._is_same(move, known):
            self._cite(known, deed)
            if not any(end.node is known for end in self.ends) or move.is_again:
                self.chart.link(self.ends, known, move.evidence)
                self.ends = [] if self._goes_on(known) else [Exit(known)]
            return
        if beside := self._beside(move):
            self.waiting += self.ends
            self.ends = self.entries[beside]
        node = self._add(ElementKind.ACTION, move.name, move.evidence)
        if beside in self.chart.starts:
            self.chart.starts.append(node)
        self.actions.append(node)
        self.last = move.reading
        if deed:
            self._cite(node, deed)
        node.notes += (o for o in move.occasions if not self._is_recalled(o.circumstance))

    def _is_same(self, move: Move, known: Node) -> bool:
        """Said again, it is a loop or a meeting of branches. A numbered step is a new one."""
        assert move.deed
        if move.is_again:
            return not move.occasions or not any(end.node is known for end in self.ends)
        is_unsaid_loop = self._goes_on(known) and not self.open
        return not (move.step or is_unsaid_loop) and gist(move.name) <= gist(known.name)

    def _is_recalled(self, circumstance: Circumstance) -> bool:
        """ "After that" and "after the interviews" only say what the flow does."""
        said = gist(str(circumstance.condition))
        return circumstance.timing is Timing.TRIGGER and (
            not said or any(said <= gist(node.name) for node in self.actions[-3:])
        )

    def _beside(self, move: Move) -> Node | None:
        """The action with which it runs in parallel."""
        if self.last is not move.reading and not wording.AT_ONCE.search(move.reading.text):
            return None
        named = [self.shown[c] for c in move.deed.alongside if c in self.shown] if move.deed else []
        opens = self.last is not move.reading and wording.PARALLEL.match(move.reading.text)
        deeds = {deed.cue: deed for deed in move.reading.every(Deed)}
        if opens and not any(cue in deeds for deed in deeds.values() for cue in deed.alongside):
            return next(iter(self.actions[-1:]), None)
        return next(iter(named), None)

    def _recall(self, move: Move) -> None:
        """ "After X" goes on from X, and the other branches wait."""
        assert move.deed
        known = self._known(move.deed)
        if known is None:
            if not wording.is_aspectual(move.deed) and wording.objects_gist(move.deed):
                self._act(move)
            return
        self._cite(known, move.deed)
        recalled = {self.shown.get(d.cue) for d in move.reading.every(Deed) if d.within}
        loose = [*self.ends, *self.waiting]
        if any(end.node is known for end in loose):
            self.ends = [end for end in loose if end.node in recalled]
            self.waiting = [end for end in loose if end.node not in recalled]
        elif not self._goes_on(known):
            self.ends, self.waiting = [Exit(known)], loose

    def _repeat(self, move: Move) -> None:
        """Back to the action that shares most words, or for "the process" to the first."""
        if self.actions:
            said = gist(move.name)
            target = max(self.actions, key=lambda action: len(said & gist(action.name)))
            if said & gist(target.name) or wording.WHOLE.search(move.name):
                self.chart.link(self.ends, target, move.evidence)
                self.ends = []

    def _known(self, deed: Deed) -> Node | None:
        recent = self.actions[: -MEMORY - 1 : -1]
        same = [n for n in recent if n.deeds and wording.restates(deed, n.deeds[0])]
        ours = wording.objects_gist(deed)
        return min(same, key=lambda n: len(ours ^ wording.objects_gist(n.deeds[0])), default=None)

    def _goes_on(self, node: Node) -> bool:
        return any(end.node is node for ends in self.entries.values() for end in ends)

    def _extend(self, departure: Departure, guard: Guard) -> None:
        """An extension branches off at a decision that the main flow passes too."""
        self._close(everything=True)
        self.last_ends += self.ends
        self.ends, self.unplaced = [], []
        decision = self.extended.get(departure)
        if decision is None:
            decision = Node(ElementKind.DECISION, self._question(guard), [guard.evidence])
            self.chart.nodes.append(decision)
            if nodes := self.steps.get(departure.step):
                self.extended[departure] = decision
                (self._put_before if departure.replaces else self._put_after)(nodes, decision)
            else:
                self.last_ends.append(Exit(decision, ELSE))
        self.ends = [Exit(decision, guard.condition)]

    def _put_before(self, step: list[Node], decision: Node) -> None:
        self.chart.redirect(step[0], decision)
        self.chart.link([Exit(decision, ELSE)], step[0], decision.evidence[0])
        step.insert(0, decision)

    def _put_after(self, step: list[Node], decision: Node) -> None:
        last, flows = step[-1], self.chart.flows
        for target, arrow in self.chart.leaving(last).items():
            del flows[last, target]
            flows[decision, target] = Arrow(arrow.guard or ELSE, arrow.evidence)
        self.chart.link([Exit(last)], decision, decision.evidence[0])
        self.entries[decision] = [Exit(last)]
        for ends in (self.last_ends, *(ends for ends, _ in self.jumps)):
            ends[:] = [Exit(decision, ELSE) if end.node is last else end for end in ends]

    def _stop(self, evidence: Evidence) -> None:
        if self.ends:
            end = Node(ElementKind.END, "End", [evidence])
            self.chart.nodes.append(end)
            self.chart.link(self.ends, end, evidence)
            self.steps |= {step: [end] for step in self.unplaced}
            self.ends, self.unplaced = [], []

    def _add(self, kind: ElementKind, name: str, evidence: Evidence) -> Node:
        node = Node(kind, name, [evidence])
        if not self.chart.nodes:
            self.chart.starts.append(node)
        self.chart.nodes.append(node)
        self.chart.link(self.ends, node, evidence)
        self.entries[node], self.ends = self.ends, [Exit(node)]
        for step in self.unplaced or list(self.steps)[-1:]:
            self.steps.setdefault(step, []).append(node)
        self.unplaced = []
        return node

    def _cite(self, node: Node, deed: Deed) -> None:
        node.deeds.append(deed)
        node.evidence.append(deed.evidence)
        self.shown[deed.cue] = node
