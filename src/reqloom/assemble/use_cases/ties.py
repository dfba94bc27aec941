"""Which use case includes, extends or specialises which."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from reqloom.assemble.gist import gist
from reqloom.assemble.naming import deed_name, objects_of
from reqloom.assemble.use_cases.aims import Aim, aim_of
from reqloom.assemble.work import Work
from reqloom.model import Condition, Evidence, RelationKind
from reqloom.model.frames import Change, Deed, Goal, Modality, Reading, Timing

_INCLUDES = re.compile(
    r"(?i)\b(?:(?:include|involve|require|entail|comprise)s?|consists? of)\b"
    r"|^as part of [^,]+,|,(?=.* as part of (?:it|this|that)\b)"
)
"""It stands between the words for a goal and those for its parts."""
_OPTIONAL = re.compile(r"(?i)\b(?:optional(?:ly)?|also|as well|additionally|if \w+ wish(?:es)?)\b")
_THE_SAME = re.compile(r"(?i)(?:this|that|(?:(?:when|while|in) )?doing (?:so|this))\b")


@dataclass(frozen=True)
class Tie:
    kind: RelationKind
    source: Aim
    target: Aim
    evidence: Evidence
    guard: Condition | None = None

    @property
    def base(self) -> Aim:
        return self.source if self.kind is RelationKind.INCLUDE else self.target

    @property
    def dependent(self) -> Aim:
        """The one that its actor reaches only through the other."""
        return self.target if self.kind is RelationKind.INCLUDE else self.source


def ties(work: Work, aims: Sequence[Aim]) -> Iterator[Tie]:
    ends = _Ends(work, aims)
    for before, reading in pairwise((None, *work.readings)):
        assert reading
        stated = [t for goal in reading.every(Goal) if goal.holds for t in _stated(ends, goal)]
        yield from stated or _worded(ends, reading, before)


class _Ends:
    """Finds the aim that a deed is, or that some words speak of."""

    def __init__(self, work: Work, aims: Sequence[Aim]) -> None:
        self._work = work
        self.deeds = {deed.cue: (reading, deed) for reading, deed in work.every(Deed)}
        self.own = {aim.deed.cue: aim for aim in reversed(aims) if aim.deed}
        self._by_stem: dict[str, list[Aim]] = defaultdict(list)
        for aim in {aim.core: aim for aim in reversed(aims) if aim.actors}.values():
            self._by_stem[min(aim.core, default="")].append(aim)

    def spoken_of(self, words: str) -> Aim | None:
        said = gist(words)
        within = (a for stem in sorted(said) for a in self._by_stem[stem] if a.core <= said)
        return max(within, key=lambda aim: len(aim.core), default=None)

    def base(self, deed: Deed) -> Aim:
        return self.spoken_of(deed_name(deed)) or self.itself(deed)

    def itself(self, deed: Deed) -> Aim:
        return self.own.get(deed.cue) or aim_of(self._work, self.deeds[deed.cue][0], deed)


def _stated(ends: _Ends, goal: Goal) -> Iterator[Tie]:
    for kind, cues in (
        (RelationKind.INCLUDE, goal.includes),
        (RelationKind.EXTEND, goal.extends),
        (RelationKind.GENERALIZATION, goal.specialises),
    ):
        others = (ends.deeds[cue][1] for cue in cues if cue in ends.deeds)
        for other in (other for other in others if other.holds):
            if kind is RelationKind.INCLUDE:
                yield _tie(ends, kind, other, ends.base(goal))
            else:
                yield _tie(ends, kind, goal, ends.base(other))


def _worded(ends: _Ends, reading: Reading, before: Reading | None) -> Iterator[Tie]:
    """ "Paying includes signing", and "while paying, one may also tip"."""
    joint = _INCLUDES.search(reading.text)
    if not joint and not _OPTIONAL.search(reading.text):
        return
    cut = None
    for deed in reading.every(Deed):
        at = deed.cue[1] - reading.evidence.start
        if deed.within or not deed.holds or isinstance(deed, Change):
            continue
        if joint and at >= joint.end() and objects_of(deed):
            kind, cut = RelationKind.INCLUDE, joint.end()
        elif not joint and deed.modality is Modality.PERMITTED and deed.cue in ends.own:
            kind, cut = RelationKind.EXTEND, cut or at
        else:
            continue
        if base := ends.spoken_of(reading.text[:cut]) or _recalled(ends, reading, before):
            yield _tie(ends, kind, deed, base)


def _recalled(ends: _Ends, reading: Reading, before: Reading | None) -> Aim | None:
    """ "This" and "doing so" are the last goal of the sentence before."""
    deeds = before.every(Deed) if before and _THE_SAME.match(reading.text) else ()
    return next((ends.own[d.cue] for d in reversed(list(deeds)) if d.cue in ends.own), None)


def _tie(ends: _Ends, kind: RelationKind, dependent: Deed, base: Aim) -> Tie:
    own = ends.itself(dependent)
    source, target = (base, own) if kind is RelationKind.INCLUDE else (own, base)
    return Tie(kind, source, target, dependent.evidence, dependent.condition(Timing.GUARD))
