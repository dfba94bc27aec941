"""Follows a stimulus from one requirement to the next, up to the system's response."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product

from reqloom.assemble.entities import Standing
from reqloom.assemble.extent import unnumbered
from reqloom.assemble.scenarios.exchanges import Exchange, Story, label_of
from reqloom.assemble.work import Work
from reqloom.model.frames import Deed, Modality, Reading, Timing, Transfer
from reqloom.text.names import sentence_case

Episode = list[Exchange]
"""What one sentence says."""

LONGEST = 12
"""Messages in a scenario that is put together from several requirements."""
_NEAR = 2
"""Passages between a message and the one that follows from it."""
_OUTSIDE = (Standing.ACTOR, Standing.EXTERNAL)


def episodes(work: Work, readings: Sequence[Reading]) -> list[Episode]:
    found: list[Episode] = []
    last: Exchange | None = None
    for reading in readings:
        episode: Episode = []
        for deed in sorted(reading.every(Deed), key=lambda deed: not deed.within):
            episode += _exchanges(work, reading, deed, last)
            last = episode[-1] if episode else last
        found += [episode] if episode else []
    return found


def _exchanges(work: Work, reading: Reading, deed: Deed, last: Exchange | None) -> Episode:
    if not _happens(deed):
        return []
    things = work.entities.things
    if isinstance(deed, Transfer):
        sources, targets = things(deed.sources), things(deed.targets)
        is_open = deed.holds and not deed.targets and not deed.within
        if last and is_open and sources == [last.target] and _is_near(work, last, reading):
            return [Exchange(reading, deed, last.target, last.source, label_of(deed), (), True)]
        pairs = ((a, b) for a, b in product(sources, targets) if a is not b)
        return [Exchange(reading, deed, a, b, label_of(deed)) for a, b in pairs]
    return []


def _happens(deed: Deed) -> bool:
    if deed.within:
        return deed.holds and deed.within.timing in (Timing.TRIGGER, Timing.GUARD)
    return deed.modality not in (Modality.NOT_REQUIRED, Modality.EXAMPLE)


def _is_near(work: Work, earlier: Exchange, reading: Reading) -> bool:
    position, passage = work.specification.position, work.passage(reading)
    is_beside = passage.place.headings == work.passage(earlier.reading).place.headings
    return is_beside and position[passage.key] - position[earlier.key] <= _NEAR


def by_section(work: Work, found: Sequence[Episode]) -> Iterator[Story]:
    """A short text tells each exchange in its order, under its own heading."""
    for headings, run in groupby(found, lambda e: work.passage(e[0].reading).place.headings):
        name = unnumbered((work.specification.title, *headings)[-1])
        yield Story(name, tuple(exchange for episode in run for exchange in episode))


def threads(work: Work, found: Sequence[Episode]) -> Iterator[Story]:
    chains: list[Episode] = []
    for episode in found:
        last = chains[-1][-1] if chains else None
        if last and _is_near(work, last, episode[0].reading) and last.target is episode[0].source:
            chains[-1] += episode
        else:
            chains.append(list(episode))
    return (Story(sentence_case(chain[0].label), tuple(chain)) for chain in chains)
