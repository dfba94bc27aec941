"""The transitions' guards in a form that the page can evaluate, with no knowledge of units."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import assert_never

from reqloom.model import (
    Assignment,
    Comparison,
    Condition,
    InState,
    Junction,
    Negation,
    Proposition,
    State,
    SystemModel,
    Transition,
)
from reqloom.model.metamodel import home
from reqloom.text.units import convert

Tree = dict[str, object]
_FILLERS = re.compile(r"^(?:when|if|while)\b|\b(?:the|an?)(?= )")
_OTHERWISE = ("else", "otherwise")


class Guards:
    """Guards that speak of one amount share a variable, in the unit that is met first."""

    def __init__(self, model: SystemModel) -> None:
        self.variables: list[dict[str, str]] = []
        """A tree names one by its index. One without a `unit`, even an empty one, is a flag."""
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self._states: dict[str, dict[str | None, str]] = defaultdict(dict)
        for state in model.every(State):
            self._states[_plain(state.name)][home(state, model.by_id)] = state.id
        self.trees = {
            transition.id: self._tree(
                transition.guard, home(model.by_id[transition.source], model.by_id)
            )
            for transition in model.every(Transition)
            if transition.guard
        }

    def settings(self, values: Iterable[Assignment]) -> list[tuple[int, bool | float]]:
        """Those of a witness's values that some guard reads, by variable and in its unit."""
        found: list[tuple[int, bool | float]] = []
        for given in values:
            unit = None if isinstance(given.value, bool) else given.unit
            if (index := self._find(given.name, unit)) is not None:
                amount = given.value if unit is None else self._in_unit(index, given.value, unit)
                found += [] if amount is None else [(index, amount)]
        return found

    def _tree(self, guard: Condition, machine: str | None) -> Tree:
        match guard:
            case Junction():
                return {guard.operator: [self._tree(each, machine) for each in guard.operands]}
            case Negation():
                return {"not": self._tree(guard.operand, machine)}
            case Comparison() if guard.quantity.has_number:
                return self._range(guard)
            case InState():
                # A name that several other machines have is left for the engineer to settle.
                named = self._states.get(_plain(guard.state), {})
                state = named.get(machine) or (len(named) == 1 and next(iter(named.values())))
                return {"state": state} if state else self._flag(guard.state, guard.words)
            case Proposition() if _plain(guard.words) in _OTHERWISE:
                return {"otherwise": True}
            case Proposition() | Comparison():
                return self._flag(guard.words, guard.words)
            case _:
                assert_never(guard)

    def _flag(self, name: str, words: str) -> Tree:
        index = self._find(name, None)
        return {"flag": self._add(name, {"name": words}) if index is None else index}

    def _range(self, guard: Comparison) -> Tree:
        quantity = guard.quantity
        index = self._find(guard.subject, quantity.unit)
        if index is None:
            index = self._add(guard.subject, {"name": guard.subject, "unit": quantity.unit})
        return {
            "amount": index,
            "low": self._in_unit(index, quantity.low, quantity.unit),
            "high": self._in_unit(index, quantity.high, quantity.unit),
            "open": (quantity.excludes_low, quantity.excludes_high),
        }

    def _find(self, name: str, unit: str | None) -> int | None:
        for index in self._by_name[_plain(name)]:
            own = self.variables[index].get("unit")
            if own == unit or (own and unit and convert(1, unit, own) is not None):
                return index
        return None

    def _add(self, name: str, variable: dict[str, str]) -> int:
        self._by_name[_plain(name)].append(len(self.variables))
        self.variables.append(variable)
        return len(self.variables) - 1

    def _in_unit(self, index: int, amount: float | None, unit: str) -> float | None:
        return None if amount is None else convert(amount, unit, self.variables[index]["unit"])


def _plain(words: str) -> str:
    return " ".join(_FILLERS.sub("", words.casefold()).split())
