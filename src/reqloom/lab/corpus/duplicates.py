"""Finds similar descriptions without comparing every one with every other."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from reqloom.extract.draft.corpus import jaccard, word_set


def similar(texts: Sequence[str], threshold: float) -> Iterator[tuple[int, int]]:
    """The indices (earlier, later) of all texts whose Jaccard similarity reaches the threshold.

    Two such texts must share one of their few rarest words (prefix filtering), so only texts that
    do are compared. Later indices come in rising order.
    """
    sets = [word_set(text) for text in texts]
    frequency = Counter(word for words in sets for word in words)
    holders: dict[str, list[int]] = defaultdict(list)
    for later, words in enumerate(sets):
        by_rarity = sorted(words, key=lambda word: (frequency[word], word))
        rarest = by_rarity[: len(words) - math.floor(threshold * len(words)) + 1]
        for earlier in sorted({index for word in rarest for index in holders[word]}):
            if jaccard(sets[earlier], words) >= threshold:
                yield earlier, later
        for word in rarest:
            holders[word].append(later)
