"""The shortest run of some state machines that ends in a given way.

Events come one at a time. Each fires all the transitions that it enables, one in each machine. A
transition that waits only for another machine's state fires before the next event can come.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from reqloom.findings.machines import Machine, Machines, enabling
from reqloom.findings.solver import Case, Known, OutOfTimeError, Problem
from reqloom.findings.vocabulary import meaning
from reqloom.model import Firing, Transition
from reqloom.model.condition import Atom, atoms

MOST_CONFIGURATIONS = 20_000

Configuration = tuple[str, ...]
"""The innermost state of each machine."""


@dataclass(frozen=True, slots=True)
class Move:
    before: Configuration
    fired: tuple[Transition, ...]
    after: Configuration


class Exploration:
    def __init__(self, machines: Machines, states: Iterable[str], ignored: Collection[str]) -> None:
        """Of the machines with these states, and those that they watch. `ignored` are IDs."""
        self._machines, self._ignored = machines, ignored
        self.involved = _with_watched(machines, states)
        starts = [machines.start(machine) for machine in self.involved]
        self.start: Configuration = tuple(state for state, _ in starts)
        self.start_is_stated = all(is_stated for _, is_stated in starts)
        self._cases: dict[tuple[object, ...], Case | None] = {}
        self._follows: dict[tuple[object, ...], bool] = {}

    def active(self, configuration: Configuration) -> set[str]:
        return {id for state in configuration for id in self._machines.lineage.get(state, ())}

    def is_at_rest(self, configuration: Configuration) -> bool:
        return not any(map(self._is_reaction, self._enabled(configuration)))

    def shortest(
        self,
        is_wrong: Callable[[Move, bool], bool],
        remembered: Callable[[Move, bool], bool] = lambda *_: False,
        initially: bool = False,
    ) -> list[Move] | None:
        """One fact about the run so far is carried along, such as that it has passed a state."""
        waiting: deque[tuple[Configuration, bool, list[Move]]] = deque(
            [(self.start, initially, [])]
        )
        seen = {(self.start, initially)}
        while waiting:
            configuration, fact, run = waiting.popleft()
            for move in self._moves(configuration):
                if is_wrong(move, fact):
                    return [*run, move]
                if (reached := (move.after, remembered(move, fact))) not in seen:
                    seen.add(reached)
                    waiting.append((*reached, [*run, move]))
            if len(seen) > MOST_CONFIGURATIONS:
                raise OutOfTimeError
        return None

    def firings(self, run: Iterable[Move]) -> Iterator[Firing]:
        for move in run:
            for each in move.fired:
                case, owner = (
                    self._case(each, move.before),
                    self._machines.machine_of[each.source][0],
                )
                event = meaning(each.label)
                values = (v for v in (case.values if case else ()) if meaning(v.name) != event)
                yield Firing(owner, each.id, each.source, each.target, each.label, tuple(values))

    def known(self, transition: Transition, configuration: Configuration) -> Known:
        active, reader = self.active(configuration), self._machines.machine_of[transition.source]

        def truth(atom: Atom) -> bool | None:
            state = self._machines.state_meant(atom, reader)
            is_tracked = state and self._machines.machine_of[state] in self.involved
            return state in active if is_tracked else None

        return truth

    def _moves(self, configuration: Configuration) -> Iterator[Move]:
        enabled = self._enabled(configuration)
        for first in [t for t in enabled if self._is_reaction(t)] or enabled:
            fired = {self._machines.machine_of[first.source]: first}
            for other in enabled:
                machine = self._machines.machine_of[other.source]
                if machine not in fired and self._goes_with(first, other, configuration):
                    fired[machine] = other
            after = (
                self._machines.entered(fired[machine].target) if machine in fired else state
                for machine, state in zip(self.involved, configuration, strict=True)
            )
            yield Move(configuration, tuple(fired.values()), tuple(after))

    def _enabled(self, configuration: Configuration) -> list[Transition]:
        exits = (t for state in configuration for t in self._machines.exits(state))
        return [t for t in exits if t.id not in self._ignored and self._case(t, configuration)]

    def _is_reaction(self, transition: Transition) -> bool:
        watched = len(list(self._machines.watched(transition)))
        return transition.source != transition.target and 0 < watched == len(
            list(atoms(enabling(transition)))
        )

    def _view(self, transition: Transition, configuration: Configuration) -> tuple[object, ...]:
        """All that its guard can see of a configuration."""
        watched = list(self._machines.watched(transition))
        active = self.active(configuration) if watched else ()
        return transition.id, *(state in active for state in watched)

    def _case(self, transition: Transition, configuration: Configuration) -> Case | None:
        if (view := self._view(transition, configuration)) not in self._cases:
            problem = Problem()
            known = self.known(transition, configuration)
            self._cases[view] = problem.case(problem.condition(enabling(transition), known))
        return self._cases[view]

    def _goes_with(
        self, first: Transition, other: Transition, configuration: Configuration
    ) -> bool:
        """Whatever fires the first fires it too. Two timers are not one, though equally long."""
        words = [meaning(enabling(each).words) for each in (first, other)]
        if words[0].isdisjoint(words[1]) or other.label.startswith("after "):
            return False
        view = (*self._view(first, configuration), *self._view(other, configuration))
        if view not in self._follows:
            problem = Problem()
            premise, conclusion = (
                problem.condition(enabling(t), self.known(t, configuration)) for t in (first, other)
            )
            self._follows[view] = problem.implies(premise, conclusion)
        return self._follows[view]


def _with_watched(machines: Machines, states: Iterable[str]) -> list[Machine]:
    involved = list(dict.fromkeys(machines.machine_of[id] for id in states))
    for machine in involved:  # which grows meanwhile
        exits = (
            t for state in machines.states[machine] for t in machines.leaving.get(state.id, ())
        )
        for state in (state for transition in exits for state in machines.watched(transition)):
            if machines.machine_of[state] not in involved:
                involved.append(machines.machine_of[state])
    return involved
