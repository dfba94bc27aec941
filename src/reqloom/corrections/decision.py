"""A correction answers for the wording that the engineer saw, and for no later one."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from reqloom.corrections.entries import Seen
from reqloom.corrections.quotes import Passages
from reqloom.model import ElementKind, Record, Relation, Status
from reqloom.model.metamodel import RecordT

_STATEMENTS = (ElementKind.VALUE, ElementKind.CONSTRAINT)
"""Like a relation, each says what its requirements say, so any change to them may change it."""


@lru_cache(maxsize=1 << 14)
def fingerprint(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:10]


class Decision:
    """One correction as it is being made: what it rests on now, and what it rested on then."""

    def __init__(self, passages: Passages, seen: Seen | None = None) -> None:
        self._passages = passages
        self.witness(seen)
        self.items: list[Record] = []
        """What it decides or removes, each as it was before."""
        self.named: list[str] = []
        """The keys of the requirements that it is about, where it is about no item."""
        self.reading: dict[str, str] = {}
        """What the engine read, for each property that it overrides."""

    def witness(self, seen: Seen | None) -> None:
        """Without `seen`, it is taken to have been made on the document as it is."""
        self.seen = seen
        self.fingerprints = frozenset(seen.wording.split() if seen else ())

    def unseen(self, keys: Iterable[str]) -> list[str]:
        """Those of the requirements that are new or have changed since."""
        if self.seen is None:
            return []
        texts = self._passages.by_key
        return [key for key in keys if fingerprint(texts[key].text) not in self.fingerprints]

    def covers(self, item: Record) -> bool:
        """A block is still that block while any requirement that names it is as it was."""
        unseen = self.unseen(item.requirements)
        if isinstance(item, Relation) or item.kind in _STATEMENTS:
            return not unseen
        return not unseen or len(unseen) < len(item.requirements)

    def reviewed(self, item: RecordT) -> RecordT:
        self.items.append(item)
        if item.status.reviewed:
            return item
        return replace(item, status=Status.ACCEPTED if self.covers(item) else Status.PROPOSED)
