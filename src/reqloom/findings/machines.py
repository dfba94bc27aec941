"""The state machines of a model, as something that can be run."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache

from reqloom.findings.vocabulary import listed, meaning
from reqloom.model import Condition, InState, Junction, State, SystemModel, Transition
from reqloom.model.condition import Atom, atoms
from reqloom.model.metamodel import home, owners
from reqloom.text.conditions import conjuncts, read_condition
from reqloom.text.names import name_key

Machine = tuple[str, str]
"""Its owner's ID, and its region."""

_ARRIVING = frozenset(
    {"enter", "become", "reach", "go", "to", "into", "remain", "position", "still"}
)


class Machines:
    def __init__(self, model: SystemModel) -> None:
        self.model = model
        self.states: dict[Machine, list[State]] = defaultdict(list)
        self.machine_of: dict[str, Machine] = {}
        self.lineage: dict[str, list[str]] = {}
        """Each state, and then those around it."""
        for state in model.every(State):
            around = [state, *(o for o in owners(state, model.by_id) if isinstance(o, State))]
            machine = home(state, model.by_id) or "", around[-1].region
            self.states[machine].append(state)
            self.machine_of[state.id] = machine
            self.lineage[state.id] = [each.id for each in around]
        self.leaving: dict[str, list[Transition]] = defaultdict(list)
        self.transitions = [t for t in model.every(Transition) if not t.negated]
        for transition in self.transitions:
            self.leaving[transition.source].append(transition)
        self.state_meant = cache(self._state_meant)

    def name(self, id: str) -> str:
        return self.model.by_id[id].name

    def exits(self, state: str) -> list[Transition]:
        """Its own, and those of the states around it."""
        return [t for id in self.lineage.get(state, ()) for t in self.leaving.get(id, ())]

    def entered(self, state: str) -> str:
        """The state within it in which a composite state starts."""
        inner = [each for each in self.model.owned(state, State) if each.initial]
        return self.entered(inner[0].id) if inner else state

    def start(self, machine: Machine) -> tuple[str, bool]:
        """With whether the text says so. Two doors that "both start in Closed" do."""
        outermost = [s for s in self.states[machine] if len(self.lineage[s.id]) == 1]
        said = [s for s in outermost if s.initial] or [
            s for s in outermost if s.name in self._starts
        ]
        sources = (t.source for t in self.transitions if self.machine_of[t.source] == machine)
        return self.entered(said[0].id if said else next(sources, outermost[0].id)), bool(said)

    @cached_property
    def _starts(self) -> set[str]:
        return {state.name for state in self.model.every(State) if state.initial}

    def watched(self, transition: Transition) -> Iterator[str]:
        """The states of other machines that it depends on."""
        for atom in atoms(enabling(transition)):
            if state := self.state_meant(atom, self.machine_of[transition.source]):
                yield state

    def _state_meant(self, atom: Atom, reader: Machine) -> str | None:
        """ "The guard is in Closed" and "the guard is closed" are about the guard's machine."""
        said, found = meaning(atom.words), []
        system = meaning(self.model.system.name) if self.model.system else frozenset()
        for machine, states in self.states.items():
            owner = self.model.by_id[machine[0]]
            whose = meaning(owner.name, *owner.aliases)
            for state in states if machine != reader else ():
                rest = said - meaning(state.name) - listed("openers") - _ARRIVING
                is_spelt = whose <= rest and f" {state.name}" in atom.words
                is_theirs = is_spelt or (bool(rest & whose) and rest <= whose | system)
                if meaning(state.name) <= said and (
                    is_theirs or (not rest and isinstance(atom, InState))
                ):
                    is_literal = {*name_key(state.name)} <= {*name_key(atom.words)}
                    found.append(((is_literal, len(rest & whose) / len(whose or "?")), state.id))
        return max(found, key=lambda each: each[0])[1] if found else None


@lru_cache(maxsize=1 << 12)
def _read(trigger: str, guard: Condition | None) -> Condition:
    parts = (*conjuncts(read_condition(trigger)), *conjuncts(guard))
    return Junction(" and ".join(part.words for part in parts), "and", parts)


def enabling(transition: Transition) -> Condition:
    """Its trigger and its guard together. A trigger often holds part of the guard."""
    return _read(transition.label, transition.guard)
