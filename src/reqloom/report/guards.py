"""Each transition's event and guard, in a form that the page can evaluate.

They are read as the checks read them, so a witness does on the page what it did for the solver.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import assert_never

from reqloom.findings.machines import Machine, Machines, enabling
from reqloom.findings.variables import (
    Fact,
    Number,
    Numbers,
    comparison_in,
    fact_of,
    measure_alike,
)
from reqloom.findings.vocabulary import gist, listed, meaning, nested
from reqloom.model import (
    Assignment,
    Comparison,
    Condition,
    InState,
    Junction,
    Negation,
    Proposition,
    SystemModel,
    Transition,
)
from reqloom.model.condition import Atom, atoms
from reqloom.text.conditions import conjuncts, event_in, read_condition
from reqloom.text.content import Words
from reqloom.text.units import convert

Tree = dict[str, object]
_OTHERWISE = ("else", "otherwise")


class Guards:
    """Guards that speak of one amount share a variable, in the unit that is met first."""

    def __init__(self, model: SystemModel) -> None:
        self.variables: list[dict[str, str]] = []
        """A tree names one by its index. One without a `unit`, even an empty one, is a flag."""
        self._machines = Machines(model)
        self._flags: dict[Fact, int] = {}
        self._amounts: dict[tuple[Words, str], int] = {}
        self._numbers = dict(self._numbers_in(model.every(Transition)))
        self.moves = {move.id: self._move(move) for move in model.every(Transition)}

    def settings(self, values: Iterable[Assignment]) -> list[tuple[int, bool | float]]:
        """Those of a witness's values that some guard reads, by variable and in its unit."""
        return [setting for given in values for setting in self._settings(given)]

    def _settings(self, given: Assignment) -> Iterator[tuple[int, bool | float]]:
        words = meaning(given.name) - listed("openers")
        if isinstance(given.value, bool):
            said = fact_of(Proposition(given.name))
            for fact, index in self._flags.items():
                alike = fact.value in (said.value, words) and nested(fact.subject, said.subject)
                yield from [(index, given.value)] * (alike or fact.words == said.words)
            return
        for (name, unit), index in self._amounts.items():
            amount = convert(given.value, given.unit, unit)
            if nested(name, words) and measure_alike(given.unit, unit) and amount is not None:
                yield index, amount

    def _numbers_in(self, moves: list[Transition]) -> Iterator[tuple[tuple[Machine, Atom], Number]]:
        """Only within one machine is "the speed" taken for "the fan speed"."""
        numbers: dict[Machine, Numbers] = defaultdict(Numbers)
        for move in moves:
            machine = self._machines.machine_of[move.source]
            for atom in atoms(enabling(move)):
                if found := comparison_in(atom):
                    number = numbers[machine].named(found.subject, found.quantity.unit)
                    yield (machine, atom), number

    def _move(self, transition: Transition) -> Tree:
        """What a trigger says besides its event, such as a comparison, counts as guard."""
        machine = self._machines.machine_of[transition.source]
        trigger = list(conjuncts(read_condition(transition.label)))
        events = [part for part in trigger if not self._is_known(part, machine)]
        event = next((part for part in events if event_in(part)), events[0] if events else None)
        guard = [part for part in (*trigger, *conjuncts(transition.guard)) if part is not event]
        words = event.words if event else ""
        move: Tree = {"event": " ".join(sorted(gist(words))) or words, "name": words}
        if guard:
            move["words"] = " and ".join(part.words for part in guard)
            trees = [self._tree(part, machine) for part in guard]
            move["guard"] = {"and": trees} if len(trees) > 1 else trees[0]
        return move

    def _is_known(self, part: Condition, machine: Machine) -> bool:
        return all(comparison_in(atom) or self._state(atom, machine) for atom in atoms(part))

    def _state(self, atom: Atom, machine: Machine) -> str | None:
        if other := self._machines.state_meant(atom, machine):
            return other
        named = meaning(atom.state) if isinstance(atom, InState) else None
        return next(
            (s.id for s in self._machines.states[machine] if meaning(s.name) == named), None
        )

    def _tree(self, guard: Condition, machine: Machine) -> Tree:
        match guard:
            case Junction():
                return {guard.operator: [self._tree(each, machine) for each in guard.operands]}
            case Negation():
                return {"not": self._tree(guard.operand, machine)}
            case Proposition() | InState() | Comparison():
                return self._leaf(guard, machine)
            case _:
                assert_never(guard)

    def _leaf(self, atom: Atom, machine: Machine) -> Tree:
        if atom.words.casefold() in _OTHERWISE:
            return {"otherwise": True}
        if comparison := comparison_in(atom):
            return self._range(comparison, self._numbers[machine, atom])
        if state := self._state(atom, machine):
            return {"state": state}
        if (fact := fact_of(atom)) not in self._flags:
            self._flags[fact] = self._add(name=atom.words)
        return {"flag": self._flags[fact]}

    def _range(self, comparison: Comparison, number: Number) -> Tree:
        quantity = comparison.quantity
        alike = (
            k for k in self._amounts if k[0] == number.words and measure_alike(k[1], number.unit)
        )
        key = next(alike, (number.words, number.unit))
        if key not in self._amounts:
            self._amounts[key] = self._add(name=number.name or "amount", unit=number.unit)
        low, high = (
            None if end is None else convert(end, quantity.unit, key[1])
            for end in (quantity.low, quantity.high)
        )
        excluded = (quantity.excludes_low, quantity.excludes_high)
        return {"amount": self._amounts[key], "low": low, "high": high, "open": excluded}

    def _add(self, **variable: str) -> int:
        self.variables.append(variable)
        return len(self.variables) - 1
