"""The requirements that are new, changed or read differently under their corrections."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reqloom.corrections.anchors import names_in
from reqloom.corrections.decision import Decision, fingerprint
from reqloom.corrections.entries import (
    Accept,
    Change,
    Correction,
    Delete,
    Seen,
    overridden,
    subject,
    targets,
)
from reqloom.corrections.quotes import quote_of
from reqloom.corrections.sentences import sentence
from reqloom.corrections.workbench import Workbench
from reqloom.model import Record


@dataclass(frozen=True, slots=True)
class Doubt:
    """A correction that was made before a requirement read as it does now."""

    number: int
    """Its place in the file, from 1."""
    correction: str
    applies: bool
    item: str = ""
    """The ID of what it is about."""
    former_text: str = ""
    sides: tuple[tuple[str, str, str], ...] = ()
    """Each property that it sets: its name, the engineer's value, and the new reading."""


@dataclass(frozen=True, slots=True)
class Returned:
    """A requirement that is back in the queue."""

    requirement: str
    doubts: tuple[Doubt, ...]
    """Empty if what it says was merely accepted, or reviewed in other requirements."""


class Doubts:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._seen: set[str] = set()
        self._at: dict[str, dict[int, Doubt]] = {}
        self._lapsed: dict[str, int] = {}
        """By a requirement's fingerprint: the last correction to it that no longer applies."""

    def note(self, number: int, correction: Correction, decision: Decision) -> None:
        """After a correction has been made, in full or in part."""
        self._seen |= decision.fingerprints
        for key in decision.unseen(decision.named):
            self._add(key, number, correction, None, applies=True)
        alters = not isinstance(correction, Accept)
        for item in decision.items:
            for key in decision.unseen(item.requirements):
                self._at.setdefault(key, {})
                if isinstance(correction, Delete) or (alters and not decision.covers(item)):
                    self._add(key, number, correction, item, applies=True)

    def note_reviewed(self, number: int, decision: Decision) -> None:
        """A decision in the review settles the earlier corrections that were offered there."""
        for wording in decision.fingerprints:
            if self._lapsed.get(wording, number) < number:
                del self._lapsed[wording]

    def note_lapse(self, number: int, correction: Correction, item: Record | None) -> None:
        """It is offered again where its target is, or else where it was."""
        decision = self._bench.decision
        if item:
            keys: Sequence[str] = decision.unseen(item.requirements) or item.requirements
        else:
            passage = self._find(decision.seen) or self._quoted(correction)
            keys = [passage] if passage else ()
        for key in keys:
            self._lapsed[fingerprint(self._bench.passages.by_key[key].text)] = number
            self._add(key, number, correction, item, applies=False)

    def witness(self, correction: Correction, decision: Decision) -> Seen:
        """What a correction made just now has seen.

        Renaming a block is no sign of having read every changed requirement that names it.
        """
        by_key, items = self._bench.passages.by_key, decision.items
        cited = [key for item in items for key in item.requirements]
        read = {key for i in items if not i.status.reviewed for key in i.requirements}
        keys = {*decision.named, *(key for key in cited if key in read or not self._unread(key))}
        sets = isinstance(correction, Change) or (len(keys) == 1 and subject(correction))
        return Seen(
            wording=" ".join(sorted({fingerprint(by_key[key].text) for key in keys})),
            at=quote_of(by_key[cited[0]]) if sets and cited else None,
            reading=decision.reading,
            names=names_in(correction, self._bench),
        )

    def returned(self) -> tuple[Returned, ...]:
        return tuple(self._returned()) if self._at else ()

    def _returned(self) -> Iterator[Returned]:
        for key in self._bench.passages.by_key:
            if key in self._at:
                unread = self._unread(key)
                doubts = tuple(d for d in self._at[key].values() if unread or self._waits(d))
                if unread or doubts:
                    yield Returned(key, doubts)

    def _unread(self, key: str) -> bool:
        wording = fingerprint(self._bench.passages.by_key[key].text)
        return key in self._at and (wording not in self._seen or wording in self._lapsed)

    def _waits(self, doubt: Doubt) -> bool:
        """Two texts stay side by side until their own item is decided."""
        item = self._bench.get(doubt.item)
        return bool(doubt.sides) and item is not None and not item.status.reviewed

    def _find(self, seen: Seen | None) -> str | None:
        passage = self._bench.passages.find(seen.at) if seen and seen.at else None
        return passage.key if passage else None

    def _quoted(self, correction: Correction) -> str | None:
        """The requirement that still holds the words of its target."""
        anchor = subject(correction) or next(iter(targets(correction)), None)
        cited = self._bench.passages.quoting(anchor.words, anchor.requirement) if anchor else None
        return cited.key if cited else None

    def _add(
        self, key: str, number: int, correction: Correction, item: Record | None, *, applies: bool
    ) -> None:
        decision = self._bench.decision
        seen, reading = decision.seen, decision.reading
        former = seen.at.text if seen and seen.at and self._find(seen) == key else ""
        former = "" if former == self._bench.passages.by_key[key].text else former
        sides = tuple(
            (name, value, reading.get(name, ""))
            for name, value in overridden(correction).items()
            if name in reading or item is None
        )
        doubt = Doubt(number, sentence(correction), applies, item.id if item else "", former, sides)
        self._at.setdefault(key, {}).setdefault(number, doubt)
