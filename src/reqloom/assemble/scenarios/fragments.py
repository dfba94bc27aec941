"""The combined fragments that a message's conditions and alternatives put around it."""

from collections.abc import Iterator, Sequence

from reqloom.assemble.scenarios.exchanges import Exchange
from reqloom.model import Fragment, Proposition
from reqloom.model.frames import Circumstance, Cue, Modality, Timing

_REPEATING = (Timing.UNTIL, Timing.EACH)


class Fragments:
    """Those of one scenario."""

    def __init__(self, exchanges: Sequence[Exchange]) -> None:
        self._shown = {_place(e.deed.within) for e in exchanges if _is_whole_trigger(e)}
        self._by_cue: dict[Cue, list[Exchange]] = {}
        self._choices: dict[Cue, str] = {}
        """The group of each deed that is one of several alternatives."""
        for earlier, exchange in zip((None, *exchanges), exchanges, strict=False):
            for rival in self._rivals(exchange, earlier):
                self._choices[exchange.deed.cue] = self._choices.setdefault(rival, f"or {rival}")
            self._by_cue.setdefault(exchange.deed.cue, []).append(exchange)
        self._cases = {
            case: self._choices[exchange.deed.cue]
            for exchange in exchanges
            if exchange.deed.cue in self._choices
            for case in self._conditions(exchange)[-1:]
        }
        """Whatever else happens under an alternative's condition is in its operand too."""

    def around(self, exchange: Exchange) -> tuple[Fragment, ...]:
        """Outermost first. A prohibition has its condition as a guard."""
        if not exchange.deed.holds:
            return exchange.around
        said = " ".join(fragment.guard for fragment in exchange.around)
        stated = dict.fromkeys(map(self._of, self._conditions(exchange)))
        own = [fragment for fragment in stated if fragment.guard not in said]
        return (*exchange.around, *own, *self._unconditional(exchange, own))

    def _rivals(self, exchange: Exchange, earlier: Exchange | None) -> list[Cue]:
        """A bare "otherwise" is the opposite of the last condition."""
        if stated := [cue for cue in exchange.deed.instead_of if cue in self._by_cue]:
            return stated
        is_otherwise = exchange.deed.condition(Timing.OTHERWISE)
        is_after_if = earlier and earlier.deed.condition(Timing.GUARD)
        return [earlier.deed.cue] if earlier and is_otherwise and is_after_if else []

    def _conditions(self, exchange: Exchange) -> list[Circumstance]:
        """What an "if" supposes happens only in its fragment, like all that follows from it."""
        deed = exchange.deed
        supposed = [deed.within] if deed.within and deed.within.timing is Timing.GUARD else []
        return [c for c in (*supposed, *deed.circumstances) if _place(c) not in self._shown]

    def _of(self, circumstance: Circumstance) -> Fragment:
        guard = str(circumstance.condition)
        if choice := self._cases.get(circumstance):
            return Fragment("alt", guard, choice)
        operator = "loop" if circumstance.timing in _REPEATING else "opt"
        return Fragment(operator, guard, f"{operator} {guard}")

    def _unconditional(self, exchange: Exchange, own: list[Fragment]) -> Iterator[Fragment]:
        """Alternatives and options for which the text gives no condition."""
        deed = exchange.deed
        choice = self._choices.get(deed.cue)
        is_optional = deed.modality is Modality.PERMITTED or deed.instead_of
        if choice and all(fragment.operator != "alt" for fragment in own):
            yield Fragment("alt", exchange.label, choice)
        elif is_optional and not (choice or own or exchange.around):
            yield Fragment("opt", "", f"may {deed.cue}")
        if deed.either and len(others := self._by_cue[deed.cue]) > 1:
            is_sender = any(other.source is not exchange.source for other in others)
            end = f"from {exchange.source.name}" if is_sender else f"to {exchange.target.name}"
            yield Fragment("alt", end, f"either {deed.cue}")


def _place(circumstance: Circumstance | None) -> Cue | None:
    """A lead-in's condition is read again, with another confidence, for each item of its list."""
    evidence = circumstance.evidence if circumstance else None
    return (evidence.requirement, evidence.start) if evidence else None


def _is_whole_trigger(exchange: Exchange) -> bool:
    """The message is all that its "when" says, so what follows it needs no fragment."""
    within, evidence = exchange.deed.within, exchange.deed.evidence
    return (
        within is not None
        and within.timing is Timing.TRIGGER
        and isinstance(within.condition, Proposition)
        and (evidence.end >= within.evidence.end - 1 or exchange.label == within.condition.words)
    )
