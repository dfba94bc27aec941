"""Wires the steps of one procedure into a flow with decisions, loops and forks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Circumstance
from reqloom.extract.language.words import NEGATIONS, Words, has_any
from reqloom.extract.rules.branches import are_rivals, is_elliptic, question_of
from reqloom.extract.rules.deeds import Kind, Step
from reqloom.extract.rules.discourse import LIKELY, SURE, Discourse, stems
from reqloom.extract.rules.naming import distinctions, event_name, roots
from reqloom.model import ElementKind, Fact, Mention, RelationKind, Statement
from reqloom.text.names import name_key

REACH = 40
"""How many steps back a reference is looked for."""

_ALTERNATIVES = word_list("alternative_words")
_CONTRASTS = _ALTERNATIVES | word_list("contrast_words")

LooseEnd = tuple[Mention, str]
"""A node from which the flow has yet to go on, and the guard of that flow."""


@dataclass(slots=True)
class _Choice:
    node: Mention
    condition: Circumstance
    other: str
    """The guard of the way that its condition does not take."""
    after: Mention | None
    """The action before it."""
    finished: list[LooseEnd] = field(default_factory=list)
    branches: int = 1


class Flow:
    def __init__(self, discourse: Discourse, activity: Mention) -> None:
        self._discourse, self._activity = discourse, activity
        self._facts: list[Fact] = []
        self._ends: list[LooseEnd] = []
        self._before: list[LooseEnd] = []  # the ends that the latest action took up
        self._aside: list[LooseEnd] = []  # of parallel steps, while another one is followed up
        self._loop: tuple[Circumstance, Mention] | None = None
        self._options: dict[Step, LooseEnd] = {}  # how each of "do A or do B" is reached
        self._performer: Mention | None = None
        self._done: list[tuple[Step, Mention]] = []
        self._choices: list[_Choice] = []  # still open, outermost first
        self._questions: Counter[tuple[str, ...]] = Counter()

    def wire(self, steps: Sequence[Step]) -> list[Fact]:
        for index, step in enumerate(steps):
            previous, ahead = steps[index - 1] if index else None, steps[index : index + 8]
            if self._is_restated(step):
                continue
            if previous and previous.sentence is not step.sentence:
                self._ends, self._aside = [*self._ends, *self._aside], []
            self._enter_loop(step)
            self._branch(step, previous, ahead)
            self._offer(ahead)
            self._take(step)
        self._ends += self._aside
        self._leave_loop(steps[-1])
        self._close_choices(0)
        self._ends = [(node, guard) for node, guard in self._ends if guard]
        self._finish(steps[-1])
        return self._facts

    def _is_restated(self, step: Step) -> bool:
        """The same deed under the same condition, said again."""
        condition = step.condition and stems(step.condition.words)
        earlier = (done for done, _ in self._done[-REACH:] if done.condition)
        return any(
            d.stems == step.stems
            and d.condition
            and stems(d.condition.words) == condition
            and d.sentence is not step.sentence
            for d in earlier
        )

    def _enter_loop(self, step: Step) -> None:
        if self._loop and self._loop[0] is not step.loop:
            self._leave_loop(step)
        if step.loop and not self._loop:
            self._close_choices(0)
            self._loop = step.loop, self._decision(step, step.loop.words, question_of(step.loop))
            self._ends = [(self._loop[1], "yes")]

    def _leave_loop(self, step: Step) -> None:
        if self._loop:
            self._close_choices(0)
            self._join(self._loop[1], step)
            self._ends, self._loop = [(self._loop[1], "no")], None

    def _branch(self, step: Step, previous: Step | None, ahead: Sequence[Step]) -> None:
        is_new = step.condition is not None and not (
            previous and previous.condition is step.condition
        )
        if is_new and step.condition and (outcome := self._outcome(step.condition)):
            self._follow(outcome)
            return
        if not self._choices and (option := self._option_meant(step)):
            self._follow(option)
            return
        rivals = [at for at, choice in enumerate(self._choices) if _contrasts(choice, step)]
        if rivals and (is_new or step.connectives & _ALTERNATIVES):
            self._close_choices(rivals[-1] + 1)
            choice = self._choices[-1]
            choice.finished += self._ends
            choice.branches += 1
            self._ends = [
                (choice.node, event_name(step.condition.words) if step.condition else choice.other)
            ]
            return
        is_next = previous is not None and previous.sentence is not step.sentence
        # "Do A unless B, and do C": the condition is A's alone.
        is_next |= (
            bool(previous and previous.condition and not previous.condition.fronted)
            and not step.condition
        )
        if (is_new or is_next) and not self._goes_on(step):
            # A choice stays open, and holds this step, only if another branch of it is to come.
            while self._choices and not any(
                _contrasts(self._choices[-1], later)
                and (self._choices[-1].branches == 1 or later is ahead[1])
                for later in ahead[1:]
            ):
                self._close_choices(len(self._choices) - 1)
        if is_new and step.condition:
            self._open_choice(step, step.condition)
        elif self._done and "if not" in step.connectives:  # "Check that it is shut. If not, …"
            denial = [word for word in step.sentence.words if word.lower == "if not"]
            self._open_choice(step, Circumstance("if", denial[:1]))

    def _outcome(self, condition: Circumstance) -> Mention | None:
        """ "Approve or reject it. If it is rejected, …" asks nothing new: it follows the deed."""
        asked = [p.lemma for p in condition.predications if not p.negated]
        if len(condition.words) == 1:  # "If rejected, …"
            asked = [condition.words[0].verb]
        loose = [*self._ends, *(end for choice in self._choices for end in choice.finished)]
        if len(asked) != 1 or len(loose) < 2:
            return None
        told = (node for done, node in self._done[-REACH:] if done.words[0].verb == asked[0])
        return next((node for node in told if (node, "") in loose), None)

    def _option_meant(self, step: Step) -> Mention | None:
        """ "Approve it or ask for changes. In the latter case, …"."""
        options = [node for done, node in self._done[-REACH:] if done in self._options][-2:]
        ways = zip(("in the former case", "in the latter case"), options, strict=False)
        return next((node for cue, node in ways if cue in step.connectives), None)

    def _follow(self, outcome: Mention) -> None:
        """Go on from one branch, and leave the others open."""
        for choice in self._choices:
            choice.finished = [end for end in choice.finished if end[0] is not outcome]
        waiting = self._choices[-1].finished if self._choices else self._aside
        waiting += (end for end in self._ends if end[0] is not outcome)
        self._ends = [(outcome, "")]

    def _open_choice(self, step: Step, condition: Circumstance) -> None:
        """In "Check that it is shut. If it is not, …", the check puts the question."""
        is_answer = bool(self._done) and is_elliptic(condition)
        checked = self._done[-1][0].name.partition(" ")[2] if is_answer else ""
        question = checked.removeprefix("if ").removeprefix("whether ")
        denies = bool(question) and has_any(condition.words, NEGATIONS | {"if not"})
        taken, other = ("no", "yes") if denies or condition.marker == "unless" else ("yes", "no")
        node = self._decision(step, condition.words, question or question_of(condition))
        self._choices.append(
            _Choice(node, condition, other, self._done[-1][1] if self._done else None)
        )
        self._ends = [(node, taken)]

    def _offer(self, ahead: Sequence[Step]) -> None:
        """ "Approve or reject the claim" is a decision, though no condition is given."""
        first, *later = ahead
        options = [first, *takewhile(lambda step: step.is_instead and _is_plain(step), later)]
        if len(options) > 1 and _is_plain(first) and first not in self._options:
            guards = distinctions([step.name for step in options])
            node = self._decision(first, first.words, " or ".join(guards))
            self._options |= {s: (node, guard) for s, guard in zip(options, guards, strict=True)}
            self._ends = []

    def _goes_on(self, step: Step) -> bool:
        """ "Once it is approved, …" and "If the offer is refused, …" go on where it was made."""
        if step.condition and self._done and (asked := self._done[-1][0].condition):
            latest, node = self._done[-1]
            subjects = [
                w for p in step.condition.predications[:1] for n in p.subjects for w in n.core
            ]
            is_news = bool(stems(subjects) & latest.stems - stems(asked.words))
            if is_news and (node, "") in self._ends:
                return True
        recalled = self._earlier(step) if step.kind is Kind.RECALL else None
        return recalled is not None and any(node is recalled for node, _ in self._ends)

    def _close_choices(self, keep: int) -> None:
        while len(self._choices) > keep:
            choice = self._choices.pop()
            self._ends += choice.finished if choice.branches > 1 else [(choice.node, choice.other)]

    def _take(self, step: Step) -> None:
        earlier = self._earlier(step)
        if step.kind is Kind.END:
            self._finish(step)
        elif step.kind is Kind.REPEAT and step.until and self._done:
            self._repeat(earlier or self._first_of(step), step, step.until)
        elif step.kind is Kind.REPEAT and step.name and not (self._choices or self._loop):
            self._act(replace(step, name=f"{step.name} again", stems=step.stems | {"again"}))
        elif step.kind is Kind.REPEAT and (start := earlier or self._tested(step)):
            self._go_back(start, step)
        elif step.kind is Kind.RECALL and earlier:
            self._resume(earlier)
        elif step.name and (step.kind is not Kind.RECALL or self._discourse.wanted):
            self._act(step)

    def _tested(self, step: Step) -> Mention | None:
        """A bare "retry" means the action whose result is being tested."""
        is_bare = all(word.limit for word in step.words[1:])
        return self._choices[-1].after if self._choices and is_bare else None

    def _go_back(self, start: Mention, step: Step) -> None:
        """ "Retry up to three times" has a way on, too."""
        exits: list[LooseEnd] = []
        if times := [w for w in step.words if w.limit and w.lower.endswith("times")]:
            check = self._decision(step, step.words, f"{step.words[0].verb} {times[0].text}")
            self._ends, exits = [(check, "yes")], [(check, "no")]
        self._join(start, step)
        self._ends = exits

    def _resume(self, earlier: Mention) -> None:
        """Go on from an action that was left without a successor."""
        latest = self._done[-1][0]
        if (earlier, "") in self._aside:
            self._aside.remove((earlier, ""))
            self._ends.append((earlier, ""))
        elif (earlier, "") in self._ends and (latest.is_beside or latest.is_instead):
            self._aside += (end for end in self._ends if end[0] is not earlier)
            self._ends = [(earlier, "")]
        sources = (fact.source for fact in self._facts[-4 * REACH :] if isinstance(fact, Statement))
        if not self._ends or not any(source.name == earlier.name for source in sources):
            for choice in self._choices:
                choice.finished = [end for end in choice.finished if end[0] is not earlier]
            if not any(node is earlier for node, _ in self._ends):
                self._ends = [(earlier, "")]

    def _act(self, step: Step) -> None:
        same = next((node for done, node in self._done[-REACH:] if _is_same(done, step)), None)
        node = self._node(ElementKind.ACTION, same.name if same else step.name, step, step.words)
        if step.performer:
            self._performer = self._discourse.thing(step.sentence, step.performer)
        node = replace(node, performer=self._performer)  # "the line is checked": by the same hand
        beside: list[LooseEnd] = []
        if step in self._options:
            beside, self._ends = self._ends, [self._options[step]]
        elif step.is_beside and self._done:
            beside, self._ends = self._ends, self._before
        self._before = self._ends
        self._join(node, step)
        self._done.append((step, node))
        self._ends = [*beside, (node, "")]
        if step.until:
            self._repeat(node, step, step.until)

    def _repeat(self, start: Mention, step: Step, until: Circumstance) -> None:
        again, done = ("no", "yes") if until.marker == "until" else ("yes", "no")
        check = self._decision(step, until.words, question_of(until))
        self._ends = [(check, again)]
        self._join(start, step)
        self._ends = [(check, done)]

    def _first_of(self, step: Step) -> Mention:
        """ "Flush and sample, and repeat until clean": the first deed of the same sentence."""
        same = (node for done, node in self._done[-REACH:] if done.sentence is step.sentence)
        return next(same, self._done[-1][1])

    def _decision(self, step: Step, words: Words, question: str) -> Mention:
        self._questions[name_key(question)] += 1
        count = self._questions[name_key(question)]
        node = self._node(
            ElementKind.DECISION, f"{question}?" + (f" ({count})" if count > 1 else ""), step, words
        )
        self._join(node, step)
        return node

    def _finish(self, step: Step) -> None:
        if self._ends:
            self._join(self._node(ElementKind.END, "End", step, step.words), step)
        self._ends = []

    def _earlier(self, step: Step) -> Mention | None:
        """The latest of the actions that share the most words with the step."""
        least = 1 if step.kind is Kind.REPEAT or len(step.stems) == 1 or not step.name else 2
        scored = [
            (
                len(
                    roots(step.stems)
                    & roots(done.stems | stems(done.loop.words if done.loop else ()))
                )
                + (done.sentence.passage.step in step.stems),
                at,
                node,
            )
            for at, (done, node) in enumerate(self._done[-REACH:])
        ]
        count, _, node = max(scored, key=lambda match: match[:2], default=(0, 0, None))
        return node if count >= least else None

    def _node(self, kind: ElementKind, name: str, step: Step, words: Words) -> Mention:
        evidence = step.sentence.evidence(words, SURE)
        return Mention(kind, name, evidence, self._activity, initial=not self._facts)

    def _join(self, node: Mention, step: Step) -> None:
        self._facts.append(node)
        evidence = step.sentence.evidence(step.words, LIKELY)
        self._facts += [
            Statement(RelationKind.FLOW, source, node, evidence, guard=guard)
            for source, guard in self._ends
            if source.name != node.name
        ]


def _is_plain(step: Step) -> bool:
    return step.kind is Kind.DEED and bool(step.name)


def _is_same(one: Step, other: Step) -> bool:
    """ "send the bill" is "send the bill to A", but that is not "send the bill to B"."""
    shorter, longer = sorted((name_key(one.name), name_key(other.name)), key=len)
    return one.stems == other.stems and (len(shorter) < 4 or set(shorter) <= set(longer))


def _contrasts(choice: _Choice, step: Step) -> bool:
    """Whether the step opens another branch of this choice."""
    if step.condition is None:
        return bool(step.connectives & _ALTERNATIVES)
    is_turned, is_second = bool(step.connectives & _CONTRASTS), choice.branches == 1
    return are_rivals(choice.condition, step.condition, is_turned, is_second)
