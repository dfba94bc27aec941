"""Which branches of a procedure are alternatives of one another."""

from collections.abc import Sequence

from reqloom.assemble.activities.moves import ELSE, Guard, Move, Way
from reqloom.assemble.gist import gist, overlap
from reqloom.model.frames import Cue

NEAREST = 3
"""A guard is compared with so many earlier ones."""


def choices(moves: Sequence[Move]) -> dict[Guard, list[Guard]]:
    """For each guard, all the guards of its decision."""
    found: dict[Guard, list[Guard]] = {}
    branch_of: dict[Cue, Guard] = {}
    recent: list[Guard] = []
    plain = 0  # moves of later sentences since the last guard
    guarded = None
    for move in moves:
        if move.way is Way.ASK or move.extends:
            recent = []
        if guard := move.guard:
            others = move.deed.instead_of if move.deed and not move.extends else ()
            named = (branch_of[cue] for cue in others if cue in branch_of)
            undecided = [other for other in recent[::-1] if found[other][-1].condition != ELSE]
            rival = next(named, None) or _rival(guard, undecided, is_adjacent=plain < 2)
            found[guard] = found[rival] if rival else []
            found[guard].append(guard)
            recent, plain, guarded = [*recent, guard][-NEAREST:], 0, move.reading
        elif move.reading is not guarded:
            plain += 1
        if move.deed and recent and plain < NEAREST:
            branch_of[move.deed.cue] = recent[-1]
    return found


def _rival(guard: Guard, earlier: Sequence[Guard], *, is_adjacent: bool) -> Guard | None:
    """The nearest that speaks of the same in other words, or else the one that it contrasts."""
    ours = gist(str(guard.condition or ""))
    for other in earlier if is_adjacent or guard.is_contrast else ():
        theirs = gist(str(other.condition or ""))
        if ours != theirs and overlap(ours, theirs) >= 0.5:
            return other
    return earlier[0] if earlier and guard.is_contrast else None
