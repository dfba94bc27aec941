"""One tree of the system's parts, from what is stated, and from headings, IDs and names."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.judges import SHOWN, SUGGESTED, Features, Judges, Question, status_of
from reqloom.assemble.survey import Survey
from reqloom.assemble.work import Work
from reqloom.model import Composition, ElementKind
from reqloom.model.frames import HasPart, IsKind, Modality
from reqloom.text.names import GENERIC_ENDINGS, name_key

Pair = tuple[Entity, Entity]
"""A whole and its part."""


def place(work: Work, survey: Survey, judges: Judges) -> None:
    stated = _statements(work)
    for pair, saids in stated.items():
        if denials := [said for said in saids if said.modality is Modality.FORBIDDEN]:
            ends = (entity.id for entity in pair)
            work.model.relation(
                Composition.kind, *ends, *(d.evidence for d in denials), negated=True
            )
    held = {pair: [said for said in saids if said.holds] for pair, saids in stated.items()}
    clues = _Clues(work, survey, held)
    chances = {
        pair: judges.chance(Question.WHOLE, clues.of(*pair), *(entity.name for entity in pair))
        for pair in clues.candidates()
        if held.get(pair, True)
    }
    if survey.is_short or survey.describes_domain:
        chances = {pair: max(chances[pair], 0.8) for pair, saids in held.items() if saids}
    for pair in _forest(chances, shared=survey.is_short or survey.describes_domain):
        _add(work, pair, held.get(pair, ()), chances[pair])


def _statements(work: Work) -> dict[Pair, list[HasPart]]:
    stated = defaultdict(list)
    for _, said in work.every(HasPart):
        ends = work.entities.things((said.whole, said.part))
        if len(ends) == 2 and said.modality is not Modality.EXAMPLE and not said.within:
            stated[ends[0], ends[1]].append(said)
    return stated


def _forest(chances: dict[Pair, float], shared: bool) -> Iterator[Pair]:
    """The likeliest first, with no circle and, unless parts may be `shared`, one whole each."""
    wholes: dict[Entity, Entity] = {}
    for whole, part in sorted(chances, key=lambda pair: -_merit(pair, chances[pair])):
        above: Entity | None = whole
        while above and above is not part:
            above = wholes.get(above)
        if chances[whole, part] >= SUGGESTED and not above and (shared or part not in wholes):
            wholes.setdefault(part, whole)
            yield whole, part


def _merit(pair: Pair, chance: float) -> float:
    """The system holds every part, so a nearer whole that is likely enough comes before it."""
    return min(chance, SHOWN) if pair[0].standing is Standing.SYSTEM else chance


def _add(work: Work, pair: Pair, saids: Sequence[HasPart], chance: float) -> None:
    whole, part = pair
    belief = round(chance, 2)
    work.model.relation(
        Composition.kind,
        whole.id,
        part.id,
        *([said.evidence for said in saids] or [part.mentions[0].evidence]),
        multiplicity=next((said.count for said in saids if said.count), None),
        belief=belief,
        status=status_of(belief),
    )


class _Clues:
    """What speaks for one block being the nearest whole of another."""

    def __init__(self, work: Work, survey: Survey, stated: dict[Pair, list[HasPart]]) -> None:
        entities = work.entities
        self._survey, self._system = survey, entities.system
        self._blocks = [entity for entity in entities.all if entity.kind is ElementKind.BLOCK]
        self._stated = {pair: saids for pair, saids in stated.items() if saids}
        self._wholes = Counter(part for _, part in self._stated)
        self._parts = Counter(whole for whole, _ in self._stated)
        self._kinds = {entities.of(said.special) for _, said in work.every(IsKind)}
        self._filed = Counter[Pair]()
        self._together = Counter[Pair]()
        for reading in work.readings:
            things, subject = entities.things(reading.names), entities.subject(reading)
            self._together.update(permutations(things, 2))
            self._filed.update((subject, thing) for thing in things if subject)
        self._prefixed = set(self._by_name())

    def candidates(self) -> list[Pair]:
        blocks = [block for block in self._blocks if block is not self._system]
        under_system = [(self._system, block) for block in blocks if self._system]
        filed = [(a, b) for a, b in self._filed if b.kind is ElementKind.BLOCK and a is not b]
        named = sorted(self._prefixed, key=lambda pair: (pair[0].name, pair[1].name))
        pairs = dict.fromkeys([*self._stated, *under_system, *filed, *named])
        return [pair for pair in pairs if pair in self._stated or self._may_be_inferred(*pair)]

    def _may_be_inferred(self, whole: Entity, part: Entity) -> bool:
        return part.standing is Standing.PART and whole.standing in (Standing.SYSTEM, Standing.PART)

    def _by_name(self) -> Iterator[Pair]:
        """The "pump motor" is the pump's, and so is the "pump unit's"."""
        stems = {}
        for block in self._blocks:
            for key in map(name_key, (*block.aliases, block.name)):
                stems[key[:-1] if len(key) > 1 and key[-1] in GENERIC_ENDINGS else key] = block
        for part in self._blocks:
            for key in map(name_key, (part.name, *part.aliases)):
                wholes = (stems.get(key[:end], part) for end in range(1, len(key)))
                yield from ((whole, part) for whole in wholes if whole is not part)

    def of(self, whole: Entity, part: Entity) -> Features:
        saids, count = self._stated.get((whole, part), ()), len(part.mentions)
        filed = self._filed[whole, part] / count
        found: Features = {
            "itself": 1,
            "size": self._survey.size,
            "stated": bool(saids),
            "stated short": bool(saids) * math.exp(-self._survey.size),
            "statements": math.log1p(len(saids)),
            "sureness": max((said.evidence.confidence for said in saids), default=0),
            "counted": any(said.count for said in saids),
            "reversed": (part, whole) in self._stated,
            "stated elsewhere": self._wholes[part] > bool(saids),
            "other parts": math.log1p(self._parts[whole]),
            "own parts": math.log1p(self._parts[part]),
            "a kind": part in self._kinds,
            "filed": filed,
            "named": (whole, part) in self._prefixed,
            "together": self._together[whole, part] / count,
            "inside": part.inside,
            "belief": part.belief,
            "whole inside": whole.inside,
            "whole belief": whole.belief,
            "obliged": math.log1p(len(part.obliged)),
            "rarer": math.log(len(whole.mentions) / count),
            "actor": ElementKind.ACTOR in (whole.kind, part.kind),
            "upside down": part is self._system,
        }
        side = "system" if whole is self._system else "nested"
        return {key: float(x) for name, x in found.items() for key in (name, f"{side} {name}") if x}
