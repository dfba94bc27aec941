"""What speaks for one block being the nearest whole of another."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.judges import Features
from reqloom.assemble.outline import Outline, Pair
from reqloom.assemble.work import Work
from reqloom.model import ElementKind, Requirement
from reqloom.model.frames import HasPart
from reqloom.text.names import GENERIC_ENDINGS, name_key, singular, stem

_MOSTLY = 0.6
_POSSESSIVE = re.compile(r"['’]s? |\s*$")


class Clues:
    """A pair is a whole and its part."""

    def __init__(self, work: Work, stated: dict[Pair, list[HasPart]]) -> None:
        entities = work.entities
        self._work = work
        self._blocks = [entity for entity in entities.all if entity.kind is ElementKind.BLOCK]
        self._stated = {pair: saids for pair, saids in stated.items() if saids}
        self._parts = Counter(whole for whole, _ in self._stated)
        self._outline = Outline(work.specification, self._blocks)
        self._outlined = dict.fromkeys(self._outline.nested())
        self._delegates = {entities.delegate(key) for key in work.specification.by_key}
        self._filed = Counter[Pair]()
        for reading in work.readings:
            if subject := entities.subject(reading):
                self._filed.update((subject, thing) for thing in entities.things(reading.names))
        self._named = dict.fromkeys(self._by_name())
        self._held = dict.fromkeys(self._by_kind())

    def candidates(self) -> list[Pair]:
        """The system is in none: it holds whatever is inside and has no nearer whole."""
        filed = ((a, b) for a, b in self._filed if a.standing is b.standing or a in self._delegates)
        pairs = dict.fromkeys((*self._stated, *self._outlined, *self._named, *self._held, *filed))
        return [pair for pair in pairs if _may_nest(*pair)]

    def _by_name(self) -> Iterator[Pair]:
        """The "pump motor" is the pump's, and so is the "pump unit's"."""
        stems = {stem(name_key(n)): b for b in self._blocks for n in (*b.aliases, b.name)}
        for part in self._blocks:
            for key in map(name_key, (part.name, *part.aliases)):
                wholes = (stems.get("".join(key[:end])) for end in range(1, len(key)))
                yield from ((whole, part) for whole in wholes if whole)

    def _by_kind(self) -> Iterator[Pair]:
        """ "The rack holds cards" speaks of each kind of card that has a heading beside it."""
        beside = defaultdict(list)
        for path, block in self._outline.sections.items():
            beside[path[:-1], name_key(block.name)[-1]].append(block)
        for reading, said in self._work.every(HasPart):
            whole, place = self._work.entities.of(said.whole), self._work.passage(reading).place
            if whole and said.holds and singular(said.part.text) != said.part.text:
                kinds = beside[place.headings[:-1], " ".join(name_key(said.part.text))]
                yield from ((whole, kind) for kind in kinds)

    def of(self, whole: Entity, part: Entity) -> Features:
        saids = self._stated.get((whole, part), ())
        filed = self._filed[whole, part] / len(part.mentions)
        by_key = self._work.specification.by_key
        declared = (s for s in saids if is_declared(s, by_key[s.part.evidence.requirement]))
        found: Features = {
            "stated": max((said.evidence.confidence for said in saids), default=0) ** 2,
            "declared": max((said.evidence.confidence for said in declared), default=0) ** 2,
            "statements": math.log(len(saids) or 1),
            "reversed": (part, whole) in self._stated,
            "other parts": math.log(self._parts[whole]) if saids else 0,
            "subsystem": name_key(whole.name)[-1] in GENERIC_ENDINGS,
            "filed": filed,
            "confined": filed > _MOSTLY and whole in self._delegates,
            "outlined": (whole, part) in self._outlined,
            "named": (whole, part) in self._named,
            "held": (whole, part) in self._held,
            "apart": abs(whole.inside - part.inside),
            "whole belief": whole.belief,
            "same head": name_key(whole.name)[-1] == name_key(part.name)[-1],
        }
        return {name: float(value) for name, value in found.items() if value}


def is_declared(said: HasPart, passage: Requirement) -> bool:
    """By a verb or a list. "Its" and "of" also join what is no part."""
    whole, part = said.whole.evidence, said.part.evidence
    if whole.requirement != part.requirement:
        return True
    return whole.end < part.start and not _POSSESSIVE.match(passage.text[whole.end : part.start])


def _may_nest(whole: Entity, part: Entity) -> bool:
    sides = (Standing.PART, Standing.EXTERNAL)
    return whole is not part and whole.standing in sides and part.standing in sides
