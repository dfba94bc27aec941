"""Taking out a correction that later ones build on."""

from collections.abc import Sequence
from functools import partial

from reqloom.corrections.anchors import describe, find
from reqloom.corrections.entries import (
    Anchor,
    Change,
    Correction,
    Merge,
    Rename,
    Retype,
    reanchored,
)
from reqloom.corrections.memory import Memory
from reqloom.corrections.replay import Replay
from reqloom.corrections.workbench import InapplicableError, Workbench
from reqloom.model import SystemModel

_NAMING = ("kind", "name", "source", "target", "owner")


def followers(
    model: SystemModel, entries: Sequence[Correction], memory: Memory, key: str
) -> dict[int, Correction]:
    """By index, the later corrections that must be reworded once the last with this key is out."""
    at = max((index for index, entry in enumerate(entries) if entry.key == key), default=None)
    if at is None or not isinstance(entries[at], Rename | Retype | Merge | Change):
        return {}
    if not (later := entries[at + 1 :]):
        return {}
    done, undone = Replay(model, entries[: at + 1], memory), Replay(model, entries[:at], memory)
    follow, reworded = partial(_follow, done=done.bench, undone=undone.bench), {}
    for index, entry in enumerate(later, at + 1):
        following = reanchored(entry, follow)
        done.make(entry)
        if following != entry:
            seen = done.bench.decision.seen
            seen = seen and seen.model_copy(update={"names": ()})
            following = reworded[index] = following.model_copy(update={"seen": seen})
        undone.make(following)
    return reworded


def _follow(anchor: Anchor, done: Workbench, undone: Workbench) -> Anchor:
    """The anchor for the same item, saying no more than it did unless it must."""
    found = _found(anchor, done)
    before, after = done.get(found), undone.get(found)
    if before is None or after is None:
        return anchor
    old, new = describe(before, done), describe(after, undone)
    differing = (name for name in _NAMING if getattr(old, name) != getattr(new, name))
    changes = {name: getattr(new, name) for name in differing if getattr(anchor, name)}
    brief = anchor.model_copy(update=changes)
    if _found(brief, undone) == found:
        return brief
    return new.model_copy(update={"detail": anchor.detail}) if anchor.words else new


def _found(anchor: Anchor, bench: Workbench) -> str:
    try:
        return find(anchor, bench).id
    except InapplicableError:
        return ""
