"""Wires the steps of one procedure into a flow with decisions, loops and forks."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from reqloom.extract.language.predication import Circumstance
from reqloom.extract.language.words import Words
from reqloom.extract.rules.discourse import LIKELY, SURE, Discourse, stems
from reqloom.extract.rules.naming import event_name
from reqloom.extract.rules.steps import Kind, Step
from reqloom.model import ElementKind, Fact, Mention, RelationKind, Statement

_ALTERNATIVES = frozenset({"otherwise", "else", "if not", "alternatively", "instead"})
_CONTRASTS = _ALTERNATIVES | {"however", "but", "whereas", "on the other hand"}
_TOGETHER = frozenset(
    {
        "meanwhile",
        "simultaneously",
        "concurrently",
        "at the same time",
        "in parallel",
        "in the meantime",
    }
)

LooseEnd = tuple[Mention, str]
"""A node from which the flow has yet to go on, and the guard of that flow."""


@dataclass(slots=True)
class _Choice:
    node: Mention
    condition: Circumstance
    finished: list[LooseEnd] = field(default_factory=list)
    branches: int = 1


class Flow:
    def __init__(self, discourse: Discourse, activity: Mention) -> None:
        self.facts: list[Fact] = []
        self._discourse, self._activity = discourse, activity
        self._ends: list[LooseEnd] = []
        self._before: list[LooseEnd] = []
        self._done: list[tuple[Step, Mention]] = []
        self._choice: _Choice | None = None

    def wire(self, steps: Sequence[Step]) -> list[Fact]:
        for index, step in enumerate(steps):
            self._branch(step, steps[index - 1] if index else None, steps[index : index + 6])
            self._take(step)
        if self._choice and self._choice.branches == 1:
            self._ends = [(self._choice.node, "no")]
            self._finish(steps[-1])
        return self.facts

    def _branch(self, step: Step, previous: Step | None, ahead: Sequence[Step]) -> None:
        choice = self._choice
        is_new = step.condition is not None and not (
            previous and previous.condition is step.condition
        )
        if choice and (step.connectives & _ALTERNATIVES or (is_new and _contrasts(choice, step))):
            choice.finished += self._ends
            choice.branches += 1
            guard = event_name(step.condition.words) if step.condition else "no"
            self._ends = [(choice.node, guard)]
        elif is_new and step.condition:
            self._close_choice()
            self._decide(step, step.condition)
        elif choice and previous and previous.sentence is not step.sentence:
            if choice.branches > 1 or not any(_contrasts(choice, later) for later in ahead):
                self._close_choice()

    def _decide(self, step: Step, condition: Circumstance) -> None:
        node = self._node(
            ElementKind.DECISION, event_name(condition.words) + "?", step, condition.words
        )
        self._join(node, step)
        self._choice = _Choice(node, condition)
        self._ends = [(node, "no" if condition.marker == "unless" else "yes")]

    def _close_choice(self) -> None:
        if choice := self._choice:
            other = "yes" if choice.condition.marker == "unless" else "no"
            self._ends += choice.finished if choice.branches > 1 else [(choice.node, other)]
            self._choice = None

    def _take(self, step: Step) -> None:
        earlier = self._earlier(step)
        if step.kind is Kind.END:
            self._finish(step)
        elif step.kind is Kind.REPEAT and earlier:
            self._join(earlier, step)
            self._ends = []
        elif step.kind is not Kind.PASS:
            self._act(step)

    def _act(self, step: Step) -> None:
        node = self._node(ElementKind.ACTION, step.name, step, step.words)
        if step.performer:
            node = replace(node, performer=self._discourse.thing(step.sentence, step.performer))
        beside = self._ends if step.connectives & _TOGETHER else []
        self._ends = self._before if beside else self._ends
        self._before = self._ends
        self._join(node, step)
        self._done.append((step, node))
        self._ends = [*beside, (node, "")]
        if step.until:
            check = self._node(
                ElementKind.DECISION, event_name(step.until.words) + "?", step, step.until.words
            )
            self._join(check, step)
            self._ends = [(check, "no")]
            self._join(node, step)
            self._ends = [(check, "yes")]

    def _finish(self, step: Step) -> None:
        if self._ends:
            self._join(self._node(ElementKind.END, "End", step, step.words), step)
        self._ends = []

    def _earlier(self, step: Step) -> Mention | None:
        matches = [
            (len(step.stems & done.stems) + (done.sentence.passage.step in step.stems), node)
            for done, node in self._done
        ]
        count, node = max(matches, key=lambda match: match[0], default=(0, None))
        return node if count else None

    def _node(self, kind: ElementKind, name: str, step: Step, words: Words) -> Mention:
        evidence = step.sentence.evidence(words, SURE)
        return Mention(kind, name, evidence, self._activity, initial=not self.facts)

    def _join(self, node: Mention, step: Step) -> None:
        self.facts.append(node)
        evidence = step.sentence.evidence(step.words, LIKELY)
        self.facts += [
            Statement(RelationKind.FLOW, source, node, evidence, guard=guard)
            for source, guard in self._ends
            if source.name != node.name
        ]


def _contrasts(choice: _Choice, step: Step) -> bool:
    if step.connectives & _ALTERNATIVES:
        return True
    if step.condition is None or step.condition is choice.condition:
        return False
    return bool(
        step.connectives & _CONTRASTS or stems(step.condition.words) & stems(choice.condition.words)
    )
