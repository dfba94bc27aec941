"""What a key answers about states and limits."""

from collections.abc import Iterator, Sequence

from reqloom.lab.metrics.keys import ArchitectureKey, Bound, Entry, paired


def states_found(named: Sequence[Sequence[str]], key: ArchitectureKey) -> Iterator[Entry | None]:
    """Each is a name and an owner. An entry goes to the best name, and then to the right owner."""

    def likeness(state: Entry, made: Sequence[str]) -> float:
        alike = state.likeness(made[0])
        return alike and alike + key.is_at(state.owner or "", made[1]) / 10

    return map(paired(named, key.states, likeness).get, range(len(named)))


def limits_found(ranges: Sequence[Sequence[str]], key: ArchitectureKey) -> Iterator[Bound | None]:
    """By their numbers alone, one to one."""

    def likeness(bound: Bound, ends: Sequence[str]) -> float:
        made = [None if end == "None" else float(end) for end in ends]
        return float(made == [bound.low, bound.high])

    found = paired(ranges, key.limits, likeness)
    return map(found.get, range(len(ranges)))
