"""The messages of each sentence outside the use case descriptions."""

from collections.abc import Iterator, Sequence
from functools import partial

from reqloom.assemble.naming import whole_name
from reqloom.assemble.scenarios.exchanges import Exchange, happens, label_of
from reqloom.assemble.scenarios.routes import Routes
from reqloom.assemble.work import Work
from reqloom.model.frames import Deed, Goal, Reading, Transfer

Episode = list[Exchange]
"""One sentence's, with its stimulus first."""

_NEAR = 2
"""Passages from a message to one that follows from it."""
_DOUBTFUL = 0.4
"""In a long document, a deed below this confidence is in no scenario."""


def episodes(work: Work, readings: Sequence[Reading], is_short: bool) -> Iterator[Episode]:
    routes = Routes(work)
    last: Exchange | None = None
    for reading in readings:
        episode: Episode = []
        for deed in sorted(filter(happens, reading.every(Deed)), key=lambda deed: not deed.within):
            is_sequel = last and (is_near if is_short else is_detail)(work, last.reading, reading)
            if is_short or deed.evidence.confidence >= _DOUBTFUL:
                episode += _exchanges(routes, reading, deed, last if is_sequel else None)
            asking = (e for e in reversed(episode) if _asks(e, is_short))
            last = next(asking, last)
        if episode:
            yield episode


def is_near(work: Work, earlier: Reading, later: Reading) -> bool:
    first, second = work.passage(earlier), work.passage(later)
    apart = work.specification.position[second.key] - work.specification.position[first.key]
    return first.place.headings == second.place.headings and apart <= _NEAR


def is_detail(work: Work, earlier: Reading, later: Reading) -> bool:
    """It is in the same requirement, or in one under it, as 4.2.1 is under 4.2."""
    first, second = work.passage(earlier), work.passage(later)
    return first is second or bool(first.id and (second.id or "").startswith(f"{first.id}."))


def _asks(exchange: Exchange, is_short: bool) -> bool:
    """A stimulus of a long document is what all its requirement's responses answer."""
    return not exchange.is_inner and (
        exchange.is_stated if is_short else bool(exchange.deed.within)
    )


def _exchanges(routes: Routes, reading: Reading, deed: Deed, asked: Exchange | None) -> Episode:
    message = partial(Exchange, reading, deed, label=label_of(deed))
    if (stated := routes.stated(deed)) or not deed.holds:
        return [message(*route, is_stated=True) for route in stated]
    doers = routes.doers(reading, deed)
    is_unaddressed = isinstance(deed, Transfer) and not deed.targets and not deed.within
    if asked and is_unaddressed and doers == [asked.target]:
        return [message(asked.target, asked.source, is_stated=asked.is_stated, answers=True)]
    if route := routes.implied(reading, deed):
        return [message(*route)]
    if deed.within and isinstance(deed, Transfer) and deed.items and not deed.sources:
        # No sender is invented for a stimulus of which the document gives none.
        label = f"receive {label_of(deed)}"
        return [message(one, one, label=label) for one in routes.receivers(reading, deed)]
    name = whole_name(deed, reading)
    inner = [] if deed.within or isinstance(deed, Goal) else [d for d in doers if not d.is_outside]
    return [message(doer, doer, label=name[:1].lower() + name[1:]) for doer in inner if " " in name]
