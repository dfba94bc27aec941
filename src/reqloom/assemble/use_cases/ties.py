"""Which use case includes, extends or specialises which."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reqloom.assemble.gist import gist, overlap
from reqloom.assemble.naming import deed_name
from reqloom.assemble.use_cases.aims import Aim, aim_of
from reqloom.assemble.work import Work
from reqloom.model import Condition, Evidence, RelationKind
from reqloom.model.frames import Act, Deed, Goal, Modality, Reading, Timing

_OPTIONAL = re.compile(r"(?i)\b(?:optional(?:ly)?|also|as well|additionally)\b")


@dataclass(frozen=True)
class Tie:
    kind: RelationKind
    source: Aim
    target: Aim
    evidence: Evidence
    guard: Condition | None = None

    @property
    def dependent(self) -> Aim:
        """The one that its actor reaches only through the other."""
        return self.target if self.kind is RelationKind.INCLUDE else self.source


def ties(work: Work, aims: Sequence[Aim]) -> Iterator[Tie]:
    ends = _Ends(work, aims)
    for reading, deed in work.every(Deed):
        if deed.holds:
            yield from _stated(ends, deed) if isinstance(deed, Goal) else ()
            yield from _implied(ends, reading, deed)


class _Ends:
    """Finds the aim that a deed is, or speaks of."""

    def __init__(self, work: Work, aims: Sequence[Aim]) -> None:
        self.work = work
        self.deeds = {deed.cue: (reading, deed) for reading, deed in work.every(Deed)}
        self.own = {aim.deed.cue: aim for aim in reversed(aims) if aim.deed}
        self.by_verb: dict[frozenset[str], list[Aim]] = {}
        for aim in {aim.gist: aim for aim in reversed(aims) if aim.actors}.values():
            self.by_verb.setdefault(gist(aim.name.split()[0]), []).append(aim)

    def spoken_of(self, deed: Deed) -> Aim | None:
        """An actor's goal, which the deed may put in fewer words, or as a noun."""
        said = gist(deed_name(deed))
        alike = [a for stem in sorted(said) for a in self.by_verb.get(frozenset({stem}), ())]
        others = [a for a in alike if overlap(said, a.gist) == 1 and a.deed is not deed]
        return min(others, key=lambda aim: len(aim.gist ^ said), default=None)

    def base(self, deed: Deed) -> Aim:
        return self.spoken_of(deed) or self.itself(deed)

    def itself(self, deed: Deed) -> Aim:
        return self.own.get(deed.cue) or aim_of(self.work, self.deeds[deed.cue][0], deed)


def _stated(ends: _Ends, goal: Goal) -> Iterator[Tie]:
    for kind, cues in (
        (RelationKind.INCLUDE, goal.includes),
        (RelationKind.EXTEND, goal.extends),
        (RelationKind.GENERALIZATION, goal.specialises),
    ):
        for other in (ends.deeds[cue][1] for cue in cues if cue in ends.deeds):
            if kind is RelationKind.INCLUDE and other.holds:
                guard = other.condition(Timing.GUARD)
                yield Tie(kind, ends.base(goal), ends.itself(other), other.evidence, guard)
            elif other.holds:
                guard = goal.condition(Timing.GUARD)
                yield Tie(kind, ends.itself(goal), ends.base(other), goal.evidence, guard)


def _implied(ends: _Ends, reading: Reading, deed: Deed) -> Iterator[Tie]:
    """ "While doing X, an actor may also do Y" extends X."""
    if not isinstance(deed, Goal | Act) or deed.modality is not Modality.PERMITTED:
        return
    if deed.within or deed.cue not in ends.own or not _OPTIONAL.search(reading.text):
        return
    during = (d for d in reading.every(Deed) if d.within and d.within in deed.circumstances)
    for base in filter(None, map(ends.spoken_of, during)):
        guard = deed.condition(Timing.GUARD)
        yield Tie(RelationKind.EXTEND, ends.itself(deed), base, deed.evidence, guard)
