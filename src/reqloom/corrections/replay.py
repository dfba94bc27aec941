"""Applying a file's corrections, in order, to a freshly merged model."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from reqloom.corrections import edits, surgery
from reqloom.corrections.dismissals import FindingIndex
from reqloom.corrections.entries import (
    Accept,
    Add,
    Anchor,
    Change,
    Correction,
    Delete,
    Dismiss,
    Merge,
    Relate,
    Rename,
    Retype,
    narrowed,
    targets,
)
from reqloom.corrections.file import CorrectionsFile
from reqloom.corrections.workbench import InapplicableError, Item, Workbench
from reqloom.model import Finding, SystemModel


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
    findings: tuple[Finding, ...]
    """Dismissed ones included."""
    stale: tuple[Stale, ...]
    emptied: frozenset[str]
    """The keys of the requirements from which the engineer deleted something."""


@dataclass(frozen=True)
class Snapshot:
    """A replay at one moment, which can be checked while further edits are made."""

    model: SystemModel
    entries: tuple[Correction, ...]
    stale: tuple[Stale, ...]
    emptied: frozenset[str]

    def outcome(self, find: Callable[[SystemModel], Sequence[Finding]]) -> Corrected:
        findings, lapsed = _dismiss(find(self.model), self.entries, self.model)
        stale = sorted((*self.stale, *lapsed), key=lambda entry: entry.number)
        return Corrected(self.model, findings, tuple(stale), self.emptied)


@dataclass(frozen=True)
class Corrections:
    entries: tuple[Correction, ...] = ()

    @classmethod
    def load(cls, path: Path) -> Self:
        """An absent file holds none."""
        return cls(tuple(written.correction for written in CorrectionsFile(path).read()))

    def apply(self, model: SystemModel) -> SystemModel:
        return Replay(model, self.entries).bench.model() if self.entries else model

    def review(
        self, model: SystemModel, find: Callable[[SystemModel], Sequence[Finding]]
    ) -> Corrected:
        """Apply them, `find` what is still wrong, and say which of them no longer apply."""
        if not self.entries:
            return Corrected(model, tuple(find(model)), (), frozenset())
        return Replay(model, self.entries).snapshot().outcome(find)


class Replay:
    """A model with corrections made so far. A review keeps one, and makes each new edit to it."""

    def __init__(self, model: SystemModel, corrections: Iterable[Correction] = ()) -> None:
        self.bench = Workbench(model)
        self.entries: list[Correction] = []
        self._stale: list[Stale] = []
        for correction in corrections:
            self.make(correction)

    def make(self, correction: Correction) -> list[str]:
        """Returns the reasons for whatever part of it could not be made."""
        self.entries.append(correction)
        known = len(self._stale)
        try:
            self._dispatch(correction)
        except InapplicableError as error:
            self._stale.append(Stale(len(self.entries), str(correction), str(error)))
        return [stale.reason for stale in self._stale[known:]]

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
        return Snapshot(model, tuple(self.entries), tuple(self._stale), emptied)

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
            case Change():
                edits.change(correction, self.bench)
            case Add():
                edits.add(correction, self.bench)
            case Relate():
                edits.relate(correction, self.bench)

    def _each(
        self,
        correction: Correction,
        find: Callable[[Anchor, Workbench], Item],
        edit: Callable[[Item, Workbench], None],
    ) -> None:
        """All are found before any is edited, since deleting one can take another with it."""
        items = []
        for anchor in targets(correction):
            try:
                items.append(find(anchor, self.bench))
            except InapplicableError as error:
                part = str(narrowed(correction, [anchor]))
                self._stale.append(Stale(len(self.entries), part, str(error), anchor))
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
                stale.append(Stale(number, str(entry), "There is no such finding any more."))
    return tuple(marked), stale
