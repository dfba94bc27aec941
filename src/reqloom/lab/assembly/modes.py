"""What a key answers about states and limits."""

from collections.abc import Iterator, Sequence

from reqloom.lab.metrics.keys import ArchitectureKey, Bound, Entry, paired


def states_found(names: Sequence[str], key: ArchitectureKey) -> Iterator[Entry | None]:
    """Whoever owns them. One name may be a state of several owners."""
    for name in names:
        best = max(key.states, key=lambda state: state.likeness(name), default=None)
        yield best if best and best.likeness(name) > 0.7 else None


def limits_found(ranges: Sequence[Sequence[str]], key: ArchitectureKey) -> Iterator[Bound | None]:
    """By their numbers alone, one to one."""

    def likeness(bound: Bound, ends: Sequence[str]) -> float:
        made = [None if end == "None" else float(end) for end in ends]
        return float(made == [bound.low, bound.high])

    found = paired(ranges, key.limits, likeness)
    return map(found.get, range(len(ranges)))
