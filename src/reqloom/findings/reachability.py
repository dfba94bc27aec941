"""States that cannot be reached or left, where the words themselves bear that out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from reqloom.findings.subject import Subject, listing
from reqloom.model import Fault, Finding, Mark, Severity, State
from reqloom.model.standing import SURE
from reqloom.text.content import bag

_FIGURE = re.compile(
    r"(?i)\bfig(?:ure|\.) ?[\w.-]+\W[^.]{0,60}\b(?:state ?(?:machine|diagram|chart|transition)"
    r"|modes?(?: transition)? diagram|operation diagram)"
)
_OCCASION = re.compile(r"(?i)\b(?:when(?:ever)?|once|until|if|after|(?:up)?on|then)\b|->|→")
_WAY_IN = (
    r"(?:\b(?:(?:in)?to|enter\w*|becom\w+|resum\w+|reach\w*|select\w*|start\w*|initiat\w+|activat\w+"
    r"|enabl\w+|sets?|then|as|(?:put|place)s? [\w ]{1,30} in)|->|→)\W+(?:the |its |an? )?\W?{0}"
    r"|{0}\W?(?: \w+)? (?:shall be|is|can be|may be) (?:entered|initiated|started|selected|reached"
    r"|activated|enabled|set|triggered)"
)
_WAY_OUT = (
    r"\b(?:from|leav\w+|exit\w*|out of|end\w*|stop\w*|quit\w*|cancel\w*)\W+(?:the |its )?\W?{0}"
    r"|{0}\W?(?: \w+)? (?:ends|->|→|until|shall end|(?:shall be|is) (?:left|exited|ended|final))"
    r"|\b(?:final|terminal)\b[^.]{0,30}{0}|{0}[^.]{0,30}\b(?:final|terminal|permanent)"
    r"|(?:\bin|during) (?:the )?{0}.*\b(?:return|go|enter|switch|transition|resum|revert|back)"
)


def stranded_states(subject: Subject) -> Iterator[Finding]:
    passages = subject.model.specification.passages
    figures = [passage for passage in passages if _FIGURE.search(passage.text)]
    for states in subject.machines.states.values():
        # Without transitions the text only lists modes, and claims no machine.
        if sum(len(subject.machines.leaving.get(state.id, ())) for state in states) > 1:
            yield from _Machine(subject, states, is_drawn=bool(figures)).findings()


@dataclass(frozen=True)
class _Machine:
    subject: Subject
    states: Sequence[State]
    is_drawn: bool
    """The document has a figure of a state machine, which we do not read."""

    def findings(self) -> Iterator[Finding]:
        unreached = [s for s in self.states if s.id not in self._reached]
        unleft = [s for s in self.states if s.id in self._reached and self._is_dead_end(s)]
        is_sketchy = 2 * max(len(unreached), len(unleft)) >= len(self.states) + (
            len(self.states) < 4
        )
        if is_sketchy or (self.is_drawn and len(unreached) + len(unleft) > 1):
            yield self._remark([*unreached, *unleft])
            return
        for state in unreached:
            cause = (
                "Only unreachable states lead"
                if state.id in self._entered
                else "No requirement leads"
            )
            said = f"{cause} into the state {state.name}. Say when it is entered, or remove it."
            yield self._finding("unreachable_state", state, said)
        for state in unleft:
            said = f"No requirement leads out of the state {state.name}. "
            said += "Say how it is left, or that it is final."
            yield self._finding("dead_end_state", state, said)

    @cached_property
    def _entered(self) -> set[str]:
        return {t.target for t in self.subject.machines.transitions if t.source != t.target}

    @cached_property
    def _reached(self) -> set[str]:
        """A state of the same name elsewhere may be this one, given to the wrong owner."""
        names = {self.subject.machines.name(id) for id in self._entered}
        unentered = (state for state in self.states if state.id not in self._entered)
        doubtful = [s.id for s in unentered if s.name in names or self._is_said(_WAY_IN, s)]
        return self._reached_from([*self._starts(), *doubtful])

    def _starts(self) -> list[str]:
        """Where the text names none, its first state that leads to most of the others."""
        outermost = [s for s in self.states if len(self.subject.machines.lineage[s.id]) == 1]
        central = (
            s.id for s in outermost if 2 * len(self._reached_from([s.id])) > len(self.states)
        )
        return [state.id for state in outermost if state.initial] or list(islice(central, 1))

    def _reached_from(self, starts: Iterable[str]) -> set[str]:
        machines, waiting, reached = self.subject.machines, list(starts), set[str]()
        while waiting:
            if (id := waiting.pop()) not in reached:
                reached.add(id)
                inner = machines.model.owned(id, State)
                waiting += [transition.target for transition in machines.leaving.get(id, ())]
                waiting += machines.lineage.get(id, ())
                waiting += [each.id for each in inner if each.initial] or [s.id for s in inner[:1]]
        return reached

    def _is_dead_end(self, state: State) -> bool:
        stays = all(t.target == state.id for t in self.subject.machines.exits(state.id))
        is_simple = not self.subject.model.owned(state.id, State)
        return (
            stays and is_simple and state.id in self._entered and not self._is_said(_WAY_OUT, state)
        )

    def _is_said(self, way: str, state: State) -> bool:
        """Then a transition was missed, and the document is not to blame."""
        names = (r"[\W_]?".join(re.findall(r"[^\W_]+", n)) for n in (state.name, *state.aliases))
        pattern = re.compile(
            way.replace("{0}", rf"(?<!\w)(?:{'|'.join(names)})(?!\w)"), re.IGNORECASE
        )
        first = re.compile(
            rf"(?i){'|'.join(re.escape(n[:4]) for n in (state.name, *state.aliases))}"
        )
        passages = self.subject.model.specification.passages
        return any(first.search(p.text) and pattern.search(p.text) for p in passages)

    def _has_unread_move(self, state: State) -> bool:
        """A requirement names it and an occasion, and gave no transition that touches it."""
        touching = (
            t for t in self.subject.machines.transitions if state.id in (t.source, t.target)
        )
        read = {key for transition in touching for key in transition.requirements}
        unread = (
            r.text for r in self.subject.model.specification.requirements if r.key not in read
        )
        return any(_OCCASION.search(text) and bag(state.name) <= bag(text) for text in unread)

    def _finding(self, kind: str, state: State, message: str) -> Finding:
        others = (other for other in self.states if other is not state)
        has_company = any(not {*state.requirements}.isdisjoint(o.requirements) for o in others)
        is_state = state.confidence >= SURE or has_company
        is_sure = is_state and not self.is_drawn and not self._has_unread_move(state)
        return Finding(
            kind,
            state.requirements,
            message,
            (state.id,),
            fault=Fault.DOCUMENT if is_sure else Fault.READING,
            severity=Severity.MAJOR,
            marks=tuple(Mark(e.requirement, e.start, e.end) for e in state.evidence),
        )

    def _remark(self, states: Sequence[State]) -> Finding:
        owner = self.subject.machines.name(self.subject.machines.machine_of[states[0].id][0])
        where = (
            "They may be only in a figure, which is not read"
            if self.is_drawn
            else "They may have been missed"
        )
        return Finding(
            "incomplete_machine",
            tuple(dict.fromkeys(key for state in states for key in state.requirements[:1])),
            f"No transitions were found into or out of {listing(s.name for s in states)}, of "
            f"{owner}. {where}. Add them in review, so that the machine can be checked.",
            tuple(state.id for state in states),
            fault=Fault.READING,
            severity=Severity.MAJOR,
        )
