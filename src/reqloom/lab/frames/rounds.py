"""A later round of labelling: the sentences of which the reader is least sure."""

from collections import Counter
from collections.abc import Callable, Sequence

from reqloom.extract.encoder.scheme import Label, Passage
from reqloom.lab.frames.picking import BATCH, in_reading_order
from reqloom.lab.frames.sources import Address, Sources
from reqloom.progress import task

CROWDING = 300
"""Once a document has given this many sentences, its next must be twice as doubtful."""


def doubt(label: Label) -> float:
    """About how many of a label's spans and arcs are wrong."""
    return sum(1 - claim.confidence for claim in label.spans) + sum(
        1 - claim.confidence for claim in label.arcs
    )


def doubtful_batches(
    candidates: Sequence[Address], sources: Sources, read: Callable[[Passage], Label], wanted: int
) -> list[list[Address]]:
    """The first batch holds the most doubtful sentences, and each is in the order of reading."""
    doubts: dict[Address, float] = {}
    with task("Reading", len(candidates)) as advance:
        for address in candidates:
            doubts[address] = doubt(read(sources.passage(address)))
            advance(1)
    given: Counter[str] = Counter()
    for address in sorted(doubts, key=doubts.__getitem__, reverse=True):
        doubts[address] /= 1 + given[address.document] / CROWDING
        given[address.document] += 1
    chosen = sorted(doubts, key=doubts.__getitem__, reverse=True)[:wanted]
    return [in_reading_order(chosen[at : at + BATCH]) for at in range(0, len(chosen), BATCH)]
