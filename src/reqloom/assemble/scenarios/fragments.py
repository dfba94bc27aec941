"""The combined fragments that a message's conditions and alternatives put around it."""

from collections.abc import Iterator, Sequence

from reqloom.assemble.scenarios.exchanges import Exchange
from reqloom.model import Fragment, Proposition
from reqloom.model.frames import Circumstance, Cue, Modality, Timing

_REPEATING = (Timing.UNTIL, Timing.EACH)


class Fragments:
    """Those of one scenario."""

    def __init__(self, exchanges: Sequence[Exchange]) -> None:
        self._shown = {e.deed.within for e in exchanges if _is_whole_trigger(e)}
        self._choices: dict[Cue, str] = {}
        """For each deed that is one of several alternatives: their group."""
        self._by_cue: dict[Cue, list[Exchange]] = {}
        for exchange in exchanges:
            self._by_cue.setdefault(exchange.deed.cue, []).append(exchange)
            for cue in filter(self._by_cue.__contains__, exchange.deed.instead_of):
                self._choices[exchange.deed.cue] = self._choices.setdefault(cue, f"or {cue}")
        self._cases = {
            (exchange.key, str(case.condition)): self._choices[exchange.deed.cue]
            for exchange in exchanges
            if exchange.deed.cue in self._choices
            for case in self._conditions(exchange)[-1:]
        }

    def around(self, exchange: Exchange) -> tuple[Fragment, ...]:
        """Outermost first. A prohibition has its condition as a guard."""
        if not exchange.deed.holds:
            return exchange.around
        said = " ".join(fragment.guard for fragment in exchange.around)
        own = [self._of(exchange, c) for c in self._conditions(exchange)]
        own = [fragment for fragment in dict.fromkeys(own) if fragment.guard not in said]
        return (*exchange.around, *own, *self._unconditional(exchange, own))

    def _conditions(self, exchange: Exchange) -> list[Circumstance]:
        """What an "if" supposes happens only in its fragment, like all that follows from it."""
        deed = exchange.deed
        supposed = [deed.within] if deed.within and deed.within.timing is Timing.GUARD else []
        return [c for c in (*supposed, *deed.circumstances) if c not in self._shown]

    def _of(self, exchange: Exchange, circumstance: Circumstance) -> Fragment:
        guard = str(circumstance.condition)
        if choice := self._cases.get((exchange.key, guard)):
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


def _is_whole_trigger(exchange: Exchange) -> bool:
    """The message is all that its "when" says, so what follows it needs no fragment."""
    within, evidence = exchange.deed.within, exchange.deed.evidence
    return (
        within is not None
        and within.timing is Timing.TRIGGER
        and isinstance(within.condition, Proposition)
        and (evidence.end >= within.evidence.end - 1 or exchange.label == within.condition.words)
    )
