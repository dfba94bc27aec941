"""On which side of the system's boundary each block is. Documents seldom say it outright."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.judges import SUGGESTED, Features, Judges, Question
from reqloom.assemble.meaning import as_features
from reqloom.assemble.mentions import Mention, roles_of, spot
from reqloom.assemble.outline import Outline
from reqloom.assemble.survey import Survey, unnumbered
from reqloom.assemble.wholes import is_declared
from reqloom.model import Role
from reqloom.model.frames import HasPart, IsKind, Relate
from reqloom.text.initials import is_abbreviation
from reqloom.text.names import GENERIC_ENDINGS, name_key, singular

_PREPOSITION = re.compile(
    r"\b(to|into|on|from|by|with|of|in|for|at|via|through|using|as|between) "
    r"(?:(?:the|an?|all|any|each|its) )?$"
)
_NEAR = 5
"""The words before a name that are taken as its context."""
_CONTEXT = 0.55
"""A word near a name, or in a heading above it, says less than a word of the name."""
_COMPANY = 0.4
"""How far the odds of a block's companions count towards its own."""
_FEWEST_REASONS = 4
_LIKELY = 0.8


def bounded(entities: Sequence[Entity], survey: Survey, judges: Judges) -> list[Entity]:
    """They come as parts. One whose side is settled already has a chance of being `inside`."""
    blocks = [e for e in entities if e.standing is Standing.PART and e.belief >= SUGGESTED / 2]
    signs = _Signs(entities, blocks, survey)
    odds = {
        block: _odds(block.inside or judges.chance(Question.INSIDE, signs.of(block), block.name))
        for block in blocks
    }
    theirs = _of_companions(odds, list(signs.companies()))

    def sided(block: Entity) -> Entity:
        joint = odds[block] + _COMPANY * theirs.get(block, 0)
        inside = block.inside or 1 / (1 + math.exp(-joint))
        standing = Standing.PART if inside >= 0.5 else Standing.EXTERNAL
        return replace(block, standing=standing, inside=inside)

    placed = [sided(entity) if entity in odds else entity for entity in entities]
    return _with_beneficiary(placed, survey)


def _with_beneficiary(entities: Sequence[Entity], survey: Survey) -> list[Entity]:
    """The actor whom the rationales name most is in the context, though no requirement has it."""
    by_key = survey.specification.by_key
    named = Counter(
        entity
        for entity in entities
        for name in entity.mentions
        if by_key[name.evidence.requirement].role is Role.RATIONALE
    )
    first = [entity for entity, count in named.most_common(1) if count >= _FEWEST_REASONS]
    return [replace(e, belief=max(e.belief, _LIKELY)) if e in first else e for e in entities]


def _odds(chance: float) -> float:
    return math.log(max(chance, 0.01) / max(1 - chance, 0.01))


def _of_companions(
    odds: dict[Entity, float], companies: Sequence[Sequence[Entity]]
) -> dict[Entity, float]:
    """The mean odds of the others in each of a block's companies, which partly say the same."""
    found: dict[Entity, list[float]] = defaultdict(list)
    for company in companies:
        total = sum(odds[block] * block.belief for block in company)
        weight = sum(block.belief for block in company)
        for block in company if len(company) > 1 else ():
            others = total - odds[block] * block.belief
            found[block].append(others / (0.3 + weight - block.belief))
    return {block: sum(means) / math.sqrt(len(means)) for block, means in found.items()}


class _Signs:
    def __init__(
        self, entities: Sequence[Entity], blocks: Sequence[Entity], survey: Survey
    ) -> None:
        systems = [entity for entity in entities if entity.standing is Standing.SYSTEM]
        self._survey, self._blocks = survey, blocks
        self._mentions = {spot(mention.name): mention for mention in survey.mentions}
        self._system = {spot(name) for system in systems for name in system.mentions}
        names = (name for system in systems for name in (system.name, *system.aliases))
        self._brands = {name_key(name)[0] for name in names} - GENERIC_ENDINGS
        self._outline = Outline(survey.specification, sorted(blocks, key=lambda b: -b.belief))
        self._headed = set(self._outline.sections.values())

    def of(self, block: Entity) -> Features:
        *words, head = key = name_key(block.name)
        names = (block.name, *block.aliases)
        mentions = [self._mentions[at] for at in map(spot, block.mentions) if at in self._mentions]
        shares = Counter(sign for mention in mentions for sign in _usage(mention))
        around = Counter(word for mention in mentions for word in _context(mention, key))
        stated = Counter(role for mention in mentions for role in self._stated(mention))
        found: Features = {
            f"head: {head}": 1,
            **as_features("head meaning", key[-1:]),
            **{f"word: {word}": 1 for word in words},
            "obliged": math.log1p(len(block.obliged)),
            "declared": max(map(self._declared, mentions), default=0),
            "heading": block in self._headed,
            "branded": any(" " in name and name_key(name)[0] in self._brands for name in names),
            "abbreviated": any(map(is_abbreviation, names)),
            **{sign: count / len(mentions) for sign, count in shares.items()},
            **{word: _CONTEXT * math.sqrt(count / len(mentions)) for word, count in around.items()},
            **{role: math.log1p(count) for role, count in stated.items()},
        }
        return {name: float(value) for name, value in found.items() if value}

    def _declared(self, mention: Mention) -> float:
        """How surely the system is said to consist of it."""
        saids = (frame for _, frame in mention.parts if isinstance(frame, HasPart) and frame.holds)
        own = (s for s in saids if spot(s.whole) in self._system and s.part == mention.name)
        return max(
            (s.evidence.confidence for s in own if is_declared(s, mention.passage)), default=0
        )

    def _stated(self, mention: Mention) -> Iterator[str]:
        """Its roles in what the text says of structure."""
        for role, frame in mention.parts:
            if isinstance(frame, HasPart | IsKind | Relate) and frame.holds:
                is_systems = any(spot(name) in self._system for _, name in roles_of(frame))
                yield f"{role} with the system" if is_systems else role

    def companies(self) -> Iterator[list[Entity]]:
        """Those that are named alike, headed or listed together, or are a whole and its parts."""
        found: dict[object, dict[Entity, None]] = defaultdict(dict)
        for path, block in self._outline.sections.items():
            found["under", path[:-1]][block] = found["under", path][block] = None
        at = {spot(name): block for block in self._blocks for name in block.mentions}
        for block in self._blocks:
            found["head", name_key(block.name)[-1]][block] = None
            found[self._home(block)][block] = None
        for reading in self._survey.readings:
            for said in reading.every(HasPart):
                ends = [at[spot(name)] for name in (said.whole, said.part) if spot(name) in at]
                if len(ends) == 2 and said.holds:
                    found["whole", ends[0]] |= dict.fromkeys(ends)
        return map(list, found.values())

    def _home(self, block: Entity) -> object:
        """The section, or else the passage, that has most of its mentions. It may have none."""
        by_key = self._survey.specification.by_key
        passages = (by_key[name.evidence.requirement] for name in block.mentions)
        [(home, count)] = Counter(p.place.headings or p.key for p in passages).most_common(1)
        return ("under", home) if 2 * count >= len(block.mentions) else block


def _usage(mention: Mention) -> Iterator[str]:
    signs = {
        "capitalised": mention.capitalised,
        "definite": mention.determiner == "the",
        "indefinite": mention.determiner in ("a", "an", "each", "any"),
        "plural": singular(mention.words) != mention.words,
        "required": mention.passage.role is Role.REQUIREMENT,
        str(mention.name.sort): True,
    }
    return (sign for sign, holds in signs.items() if holds)


def _context(mention: Mention, own: Sequence[str]) -> list[str]:
    start = mention.name.evidence.start
    before = mention.passage.text[max(start - 60, 0) : start].rpartition(". ")[2]
    headings = map(unnumbered, mention.passage.place.headings[-3:])
    found = (
        *(f"near: {word}" for word in name_key(before)[-_NEAR:] if word.isalpha()),
        *(f"after: {word}" for word in _PREPOSITION.findall(before)),
        *(f"under: {word}" for title in headings for word in name_key(title) if word not in own),
    )
    return list(dict.fromkeys(found))
