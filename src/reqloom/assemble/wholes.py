"""What speaks for one block being the nearest whole of another."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import permutations

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.judges import Features
from reqloom.assemble.subjects import outlined
from reqloom.assemble.work import Work
from reqloom.model import ElementKind
from reqloom.model.frames import HasPart, IsKind
from reqloom.text.names import GENERIC_ENDINGS, name_key, stem

Pair = tuple[Entity, Entity]
"""A whole and its part."""

_MOSTLY = 0.6


class Clues:
    def __init__(self, work: Work, stated: dict[Pair, list[HasPart]]) -> None:
        entities = work.entities
        self._blocks = [entity for entity in entities.all if entity.kind is ElementKind.BLOCK]
        self._stated = {pair: saids for pair, saids in stated.items() if saids}
        self._wholes = Counter(part for _, part in self._stated)
        self._parts = Counter(whole for whole, _ in self._stated)
        self._kinds = {entities.of(said.special) for _, said in work.every(IsKind)}
        self._outlined = outlined(work.specification, entities.all)
        self._delegates = {entities.delegate(key) for key in work.specification.by_key}
        self._filed = Counter[Pair]()
        self._together = Counter[Pair]()
        for reading in work.readings:
            things, subject = entities.things(reading.names), entities.subject(reading)
            self._together.update(permutations(things, 2))
            self._filed.update((subject, thing) for thing in things if subject)
        self._prefixed = dict.fromkeys(self._by_name())

    def candidates(self) -> list[Pair]:
        filed = [(a, b) for a, b in self._filed if b.kind is ElementKind.BLOCK and a is not b]
        outline = sorted(self._outlined, key=lambda pair: (pair[0].name, pair[1].name))
        pairs = ((a, b) for a, b in (*outline, *filed, *self._prefixed) if a is not b)
        inferred = ((a, b) for a, b in pairs if a.standing is b.standing or a in self._delegates)
        return list(dict.fromkeys([*self._stated, *inferred]))

    def _by_name(self) -> Iterator[Pair]:
        """The "pump motor" is the pump's, and so is the "pump unit's"."""
        stems = {stem(name_key(n)): b for b in self._blocks for n in (*b.aliases, b.name)}
        for part in self._blocks:
            for key in map(name_key, (part.name, *part.aliases)):
                wholes = (stems.get("".join(key[:end]), part) for end in range(1, len(key)))
                yield from ((whole, part) for whole in wholes if whole is not part)

    def of(self, whole: Entity, part: Entity) -> Features:
        saids, count = self._stated.get((whole, part), ()), len(part.mentions)
        filed = self._filed[whole, part] / count
        found: Features = {
            "stated": bool(saids),
            "statements": math.log1p(len(saids)),
            "sureness": max((said.evidence.confidence for said in saids), default=0),
            "counted": any(said.count for said in saids),
            "reversed": (part, whole) in self._stated,
            "stated elsewhere": self._wholes[part] > bool(saids),
            "other parts": math.log1p(self._parts[whole]),
            "own parts": math.log1p(self._parts[part]),
            "a kind": part in self._kinds,
            "subsystem": name_key(whole.name)[-1] in GENERIC_ENDINGS,
            "filed": filed,
            "confined": filed > _MOSTLY and whole in self._delegates,
            "outlined": (whole, part) in self._outlined,
            "named": (whole, part) in self._prefixed,
            "together": self._together[whole, part] / count,
            "inside": part.inside,
            "belief": part.belief,
            "whole inside": whole.inside,
            "whole belief": whole.belief,
            "obliged": math.log1p(len(part.obliged)),
            "rarer": math.log(len(whole.mentions) / count),
            "actor": ElementKind.ACTOR in (whole.kind, part.kind),
            "across": (whole.standing is Standing.EXTERNAL) != (part.standing is Standing.EXTERNAL),
            "same head": name_key(whole.name)[-1] == name_key(part.name)[-1],
        }
        return {name: float(value) for name, value in found.items() if value}
