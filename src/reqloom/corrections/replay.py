"""Applying a file's corrections, in order, to a freshly merged model."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from reqloom.corrections import edits, surgery
from reqloom.corrections.anchors import recall
from reqloom.corrections.decision import Decision
from reqloom.corrections.dismissals import FindingIndex
from reqloom.corrections.doubts import Doubts, Returned
from reqloom.corrections.entries import (
    Accept,
    Add,
    Anchor,
    Change,
    Close,
    Correction,
    Delete,
    Dismiss,
    Merge,
    Move,
    Relate,
    Rename,
    Retype,
    Seen,
    narrowed,
    targets,
)
from reqloom.corrections.file import CorrectionsFile
from reqloom.corrections.following import follow
from reqloom.corrections.memory import Memory, read_memory
from reqloom.corrections.moving import move
from reqloom.corrections.sentences import sentence
from reqloom.corrections.workbench import InapplicableError, OutdatedError, Workbench
from reqloom.model import Finding, Record, SystemModel


@dataclass(frozen=True, slots=True)
class Stale:
    """A correction, or one target of it, that no longer applies. It stays in the file."""

    number: int
    """Its place in the file, from 1."""
    correction: str
    reason: str
    target: Anchor | None = None
    """For an acceptance or deletion: which of its targets."""


@dataclass(frozen=True)
class Corrected:
    model: SystemModel
    """Suggestions included."""
    findings: tuple[Finding, ...]
    """Dismissed ones included."""
    stale: tuple[Stale, ...]
    emptied: frozenset[str]
    """The keys of the requirements from which the engineer deleted something."""
    returned: tuple[Returned, ...] = ()
    memory: Memory = field(default_factory=dict)


@dataclass(frozen=True)
class Snapshot:
    """A replay at one moment, which can be checked while further edits are made."""

    model: SystemModel
    entries: tuple[Correction, ...]
    stale: tuple[Stale, ...]
    emptied: frozenset[str]
    returned: tuple[Returned, ...]
    memory: Memory

    @property
    def closed(self) -> list[tuple[str, tuple[str, ...]]]:
        return [(entry.close, entry.about) for entry in self.entries if isinstance(entry, Close)]

    def outcome(self, find: Callable[[SystemModel], Sequence[Finding]]) -> Corrected:
        found = find(self.model.without_suggestions())
        findings, lapsed = _dismiss(found, self.entries, self.model)
        stale = sorted((*self.stale, *lapsed), key=lambda entry: entry.number)
        return Corrected(
            self.model, findings, tuple(stale), self.emptied, self.returned, self.memory
        )


@dataclass(frozen=True)
class Corrections:
    entries: tuple[Correction, ...] = ()
    memory: Memory = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path, memory: Path | None = None) -> Self:
        """An absent file holds none."""
        entries = tuple(written.correction for written in CorrectionsFile(path).read())
        return cls(entries, read_memory(memory) if memory else {})

    @property
    def typed(self) -> bool:
        """Some of them do not say what they have seen."""
        return any(entry.seen is None for entry in self.entries)

    def made_on(self, model: SystemModel) -> Self:
        """Take those typed since the last run to be about `model`, which is what it showed."""
        return replace(self, memory=Replay(model, self.entries, self.memory).memory)

    def apply(self, model: SystemModel) -> SystemModel:
        return Replay(model, self.entries, self.memory).bench.model() if self.entries else model

    def review(
        self, model: SystemModel, find: Callable[[SystemModel], Sequence[Finding]]
    ) -> Corrected:
        """Apply them, `find` what is still wrong, and say which of them no longer apply."""
        if not self.entries:
            return Corrected(model, tuple(find(model.without_suggestions())), (), frozenset())
        return Replay(model, self.entries, self.memory).snapshot().outcome(find)


class Replay:
    """A model with corrections made so far. A review keeps one, and makes each new edit to it."""

    def __init__(
        self,
        model: SystemModel,
        corrections: Iterable[Correction] = (),
        memory: Memory | None = None,
    ) -> None:
        self.bench = Workbench(model)
        self.entries: list[Correction] = []
        self.memory: dict[str, Seen] = {}
        """What the entries that do not say so themselves have seen."""
        self._remembered = memory or {}
        self._typed = Counter[str]()
        self._stale: list[Stale] = []
        self._doubts = Doubts(self.bench)
        for correction in corrections:
            self.make(correction)

    def make(self, correction: Correction) -> list[str]:
        """Returns the reasons for whatever part of it could not be made."""
        return self._make(correction, "" if correction.seen else self._slot(correction))

    def _make(self, correction: Correction, slot: str = "") -> list[str]:
        self.entries.append(correction)
        known = len(self._stale)
        seen = correction.seen or self._remembered.get(slot)
        self.bench.begin(decision := Decision(self.bench.passages, seen))
        recall(seen.names if seen else (), self.bench)
        try:
            self._dispatch(correction)
        except InapplicableError as error:
            decision.items.clear()
            self._lapse(correction, error)
        follow(self.bench)
        lapsed = self._stale[known:]
        if seen is None and len(lapsed) < max(len(targets(correction)), 1):
            decision.witness(self._doubts.witness(correction, decision))
        self._doubts.note(len(self.entries), correction, decision)
        if not slot:
            self._doubts.note_reviewed(len(self.entries), decision)
        elif decision.seen:
            self.memory[slot] = decision.seen
        return [stale.reason for stale in lapsed]

    def decide(self, correction: Correction) -> Correction:
        """Make a new one, and return it with what it has seen. If it raises, discard the replay."""
        if reasons := self._make(correction):
            raise InapplicableError(reasons[0])
        self.entries[-1] = correction.model_copy(update={"seen": self.bench.decision.seen})
        return self.entries[-1]

    def live_part(self, key: str) -> Correction | None:
        """An acceptance or deletion without the targets that no longer apply."""
        for number, entry in reversed(list(enumerate(self.entries, 1))):
            if entry.key == key:
                lapsed = {stale.target for stale in self._stale if stale.number == number}
                kept = [anchor for anchor in targets(entry) if anchor not in lapsed]
                return narrowed(entry, kept) if kept else None
        return None

    def snapshot(self) -> Snapshot:
        model, emptied = self.bench.model(), frozenset(self.bench.emptied)
        entries, stale, returned = tuple(self.entries), tuple(self._stale), self._doubts.returned()
        return Snapshot(model, entries, stale, emptied, returned, dict(self.memory))

    def _slot(self, correction: Correction) -> str:
        key = correction.key
        self._typed[key] += 1
        return f"{key}.{self._typed[key]}"

    def _lapse(
        self, part: Correction, error: InapplicableError, target: Anchor | None = None
    ) -> None:
        number = len(self.entries)
        self._stale.append(Stale(number, sentence(part), str(error), target))
        self._doubts.note_lapse(
            number, part, error.item if isinstance(error, OutdatedError) else None
        )

    def _confirm(self, key: str) -> None:
        """Once it has been seen, it is its wording that is confirmed, wherever that moves."""
        if self.bench.decision.seen is None:
            if key not in self.bench.passages.by_key:
                raise InapplicableError(f"The document has no requirement {key}.")
            self.bench.decision.named.append(key)

    def _dispatch(self, correction: Correction) -> None:
        match correction:
            case Accept():
                self._each(correction, edits.acceptable, edits.accept)
            case Delete():
                self._each(correction, edits.deletable, surgery.remove)
            case Rename():
                edits.rename(correction, self.bench)
            case Retype():
                edits.retype(correction, self.bench)
            case Merge():
                edits.merge(correction, self.bench)
            case Move():
                move(correction, self.bench)
            case Change():
                edits.change(correction, self.bench)
            case Add():
                edits.add(correction, self.bench)
            case Relate():
                edits.relate(correction, self.bench)
            case Dismiss(at=at) if at and (passage := self.bench.passages.find(at)):
                self.bench.decision.named.append(passage.key)

    def _each(
        self,
        correction: Correction,
        find: Callable[[Anchor, Workbench], Record],
        edit: Callable[[Record, Workbench], None],
    ) -> None:
        """All are found before any is edited, since deleting one can take another with it."""
        items = []
        for anchor in targets(correction):
            try:
                if anchor.is_requirement and isinstance(correction, Accept):
                    self._confirm(anchor.requirement)
                else:
                    items.append(find(anchor, self.bench))
            except InapplicableError as error:
                self._lapse(narrowed(correction, [anchor]), error, anchor)
        for item in items:
            edit(item, self.bench)


def _dismiss(
    findings: Sequence[Finding], entries: Sequence[Correction], model: SystemModel
) -> tuple[tuple[Finding, ...], list[Stale]]:
    index, marked, stale = FindingIndex(findings, model), list(findings), []
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, Dismiss):
            places = index.matching(entry)
            for place in places:
                marked[place] = replace(marked[place], dismissed=entry.reason)
            if not places:
                stale.append(Stale(number, sentence(entry), "There is no such finding any more."))
    return tuple(marked), stale
