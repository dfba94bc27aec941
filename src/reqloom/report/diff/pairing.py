"""Deciding which old record is which new one."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

T = TypeVar("T")
ALIKE = 70
"""How alike, in per cent, two texts must be to count as one reworded."""
MOST_COMPARISONS = 4_000_000
"""Past this, so little is shared that looking for rewordings would only be slow."""


class Pairing(Generic[T]):
    """Pairs records off, by the surest likeness first. `old` and `new` hold what is left."""

    def __init__(self, old: Sequence[T], new: Sequence[T]) -> None:
        self.old, self.new = list(old), list(new)
        self.pairs: list[tuple[T, T]] = []

    def by(self, key: Callable[[T], Hashable | None]) -> None:
        """Records whose key is None are passed over."""
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, record in enumerate(self.old):
            waiting[key(record)].append(index)
        waiting.pop(None, None)
        keys = enumerate(map(key, self.new))
        self._take({waiting[k].popleft(): index for index, k in keys if waiting.get(k)})

    def by_wording(self, text: Callable[[T], str | None]) -> None:
        if len(self.old) * len(self.new) > MOST_COMPARISONS:
            return
        texts = [text(record) for record in self.old]
        scored = [
            (score, earlier, index)
            for index, record in enumerate(self.new)
            if (wording := text(record))
            for _, score, earlier in process.extract(
                wording, texts, scorer=fuzz.token_sort_ratio, score_cutoff=ALIKE
            )
        ]
        found: dict[int, int] = {}
        taken = set()
        for _, earlier, index in sorted(scored, reverse=True):
            if earlier not in found and index not in taken:
                found[earlier] = index
                taken.add(index)
        self._take(found)

    def _take(self, found: dict[int, int]) -> None:
        self.pairs += [(self.old[old], self.new[new]) for old, new in found.items()]
        taken = set(found.values())
        self.old = [record for index, record in enumerate(self.old) if index not in found]
        self.new = [record for index, record in enumerate(self.new) if index not in taken]
