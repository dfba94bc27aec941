"""Which passages of two documents are the same one, and how they differ."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from reqloom.model import Requirement, Role, Specification
from reqloom.report.diff.changes import Change
from reqloom.report.diff.pairing import Pairing


@dataclass(frozen=True, slots=True)
class Edit:
    change: Change
    before: Requirement | None
    after: Requirement | None
    details: tuple[str, ...] = ()

    @property
    def latest(self) -> Requirement:
        passage = self.after or self.before
        assert passage is not None
        return passage

    @property
    def rewords(self) -> bool:
        old, new = (
            passage.text.split() if passage else None for passage in (self.before, self.after)
        )
        return old != new

    @property
    def keys(self) -> tuple[str, str]:
        """In the old and the new document. One is empty where it is not in both."""
        return self.before.key if self.before else "", self.after.key if self.after else ""


class Versions:
    def __init__(self, old: Specification, new: Specification) -> None:
        pairing = Pairing(old.passages, new.passages)
        pairing.by(lambda p: (p.id, p.role, p.attributes, *p.text.split()))
        pairing.by(lambda p: (p.id, *p.text.split()))
        pairing.by(lambda p: (p.role, *p.text.split()))
        pairing.by(lambda p: p.id)
        pairing.by(lambda p: p.text.partition(":")[0] if p.role is Role.DEFINITION else None)
        pairing.by_wording(lambda p: None if p.id else p.text)
        self.new_key = {before.key: after.key for before, after in pairing.pairs}
        """By the old key. That of a passage with no ID moves whenever one is put before it."""
        earlier = {after.key: before for before, after in pairing.pairs}
        edits = (_edit(earlier.get(after.key), after) for after in new.passages)
        gone = (Edit("removed", before, None, _why_skipped(before, new)) for before in pairing.old)
        self.edits = [*filter(None, edits), *gone]
        """In the new document's order, and then those that are gone."""


def _edit(before: Requirement | None, after: Requirement) -> Edit | None:
    if before is None:
        return Edit("added", None, after)
    details = tuple(differences(_fields(before), _fields(after)))
    if details or before.text.split() != after.text.split():
        renumbering = differences({"ID": before.id or ""}, {"ID": after.id or ""})
        return Edit("changed", before, after, (*renumbering, *details))
    return Edit("renumbered", before, after) if before.id != after.id else None


def _fields(passage: Requirement) -> dict[str, str]:
    """A table row's attributes are its cells, which its text already has."""
    fields = defaultdict(list, {"read as": [passage.role.replace("_", " ")]})
    for name, value in () if passage.role is Role.TABLE_ROW else passage.attributes:
        fields[name].append(" ".join(value.split()))
    for link in sorted(passage.links, key=lambda link: link.target):
        fields[link.kind].append(link.target)
    return {name: ", ".join(dict.fromkeys(values)) for name, values in fields.items()}


def differences(was: dict[str, str], now: dict[str, str]) -> Iterator[str]:
    for name in now | was:
        if was.get(name, "") != now.get(name, ""):
            yield f"{name}: {was.get(name) or 'none'} → {now.get(name) or 'none'}"


def _why_skipped(passage: Requirement, new: Specification) -> tuple[str, ...]:
    """A requirement whose status withdraws it is still in the file."""
    skipped = (s for s in new.skipped if not s.suspect and s.text.split()[:1] == [passage.id])
    return tuple(f"no longer read: {s.reason}" for s in skipped)[:1]
