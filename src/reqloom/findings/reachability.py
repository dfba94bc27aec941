"""States that cannot be reached or left, where the words themselves bear that out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from reqloom.findings.subject import Subject, listing
from reqloom.model import Fault, Finding, Mark, Requirement, Severity, State
from reqloom.model.standing import SURE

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
        if (self.is_drawn and len(unreached) + len(unleft) > 1) or self._are_most(unreached):
            yield self._remark([*unreached, *unleft])
            return
        if self._are_most(unleft):
            yield self._remark(unleft)
            unleft = []
        for state in unreached:
            cause = (
                "Only unreachable states lead"
                if state.id in self._entered
                else "No requirement leads"
            )
            said = f"{cause} into the state {state.name}. Say when it is entered, or remove it."
            yield self._finding(
                "unreachable_state", state, said, self._is_surely_unreachable(state)
            )
        for state in unleft:
            said = f"No requirement leads out of the state {state.name}. "
            said += "Say how it is left, or that it is final."
            yield self._finding("dead_end_state", state, said, self._is_surely_an_end(state))

    def _are_most(self, states: Sequence[State]) -> bool:
        """Then it is the transitions that are unknown."""
        return len(states) > 1 and 2 * len(states) >= len(self.states)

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

    def _mentions(self, state: State) -> list[tuple[Requirement, int]]:
        """Each passage that has its words, and how often."""
        pattern = re.compile(rf"(?i){self._spelt(state)}")
        counted = ((p, len(pattern.findall(p.text))) for p in self._near(state))
        return [(passage, count) for passage, count in counted if count]

    def _near(self, state: State) -> Iterator[Requirement]:
        starts = {name[:3].lower() for name in self._names(state)}
        passages = self.subject.model.specification.passages
        return (p for p in passages if any(start in p.text.lower() for start in starts))

    def _names(self, state: State) -> list[str]:
        """Its region's name is no part of what the text calls it."""
        return [state.name.removeprefix(f"{state.region} "), *state.aliases]

    def _spelt(self, state: State) -> str:
        names = (r"[\W_]?".join(re.findall(r"[^\W_]+", name)) for name in self._names(state))
        return rf"(?<!\w)(?:{'|'.join(names)})(?!\w)"

    def _is_said(self, way: str, state: State) -> bool:
        """Then a transition was missed, and the document is not to blame."""
        pattern = re.compile(way.replace("{0}", self._spelt(state)), re.IGNORECASE)
        return any(pattern.search(passage.text) for passage, _ in self._mentions(state))

    def _read(self, state: State) -> Counter[str]:
        """How many transitions into or out of it each requirement gave."""
        transitions = self.subject.machines.transitions
        touching = (each for each in transitions if state.id in (each.source, each.target))
        return Counter(key for transition in touching for key in transition.requirements)

    def _is_surely_unreachable(self, state: State) -> bool:
        """It is a state, and no requirement that names it and an occasion went unread."""
        others = (other for other in self.states if other is not state)
        has_company = any(not {*state.requirements}.isdisjoint(o.requirements) for o in others)
        read = self._read(state)
        unread = (passage for passage, _ in self._mentions(state) if not read[passage.key])
        is_state = state.confidence >= SURE or has_company
        return is_state and not any(_OCCASION.search(passage.text) for passage in unread)

    def _is_surely_an_end(self, state: State) -> bool:
        """Any verb may lead out of a state, so only a list or the way in may name it."""
        read = self._read(state)
        named = Counter(key for each in self.states for key in each.requirements)
        unread = (
            passage.key for passage, count in self._mentions(state) if count > read[passage.key]
        )
        is_spelt_out = state.confidence >= SURE and any(each.initial for each in self.states)
        return is_spelt_out and all(named[key] > 2 and not read[key] for key in unread)

    def _finding(self, kind: str, state: State, message: str, is_sure: bool) -> Finding:
        return Finding(
            kind,
            state.requirements,
            message,
            (state.id,),
            fault=Fault.DOCUMENT if is_sure and not self.is_drawn else Fault.READING,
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
