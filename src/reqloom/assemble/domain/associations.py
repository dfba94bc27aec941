"""One association for each pair that is not yet whole and part, or special and general."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

from reqloom.assemble.domain.support import INFERRED, is_borne_out, joined_pairs, says_things_once
from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.naming import objects_of, performers_of
from reqloom.assemble.survey import Survey
from reqloom.assemble.work import Work
from reqloom.model import Association, Multiplicity
from reqloom.model.frames import Deed, HasField, Reading, Relate, Said
from reqloom.text.names import name_key

_DENIAL = re.compile(r"(?i)\b(?:no|not|never|neither|cannot|without)\b|n['’]t\b")
_LONGEST_NAME = 4


@dataclass(frozen=True, slots=True)
class _Tie:
    """One sign that two things go together."""

    source: Entity
    target: Entity
    said: Said
    label: str = ""
    count: Multiplicity | None = None

    @property
    def pair(self) -> frozenset[str]:
        return frozenset((self.source.id, self.target.id))


def add_associations(work: Work, survey: Survey) -> None:
    implied = _implied(work) if survey.describes_domain else ()
    by_pair: dict[tuple[frozenset[str], bool], list[_Tie]] = defaultdict(list)
    for tie in (*_stated(work), *implied):
        if not tie.said.within:
            by_pair[tie.pair, tie.said.holds].append(tie)
    joined = joined_pairs(work)
    for (pair, holds), ties in by_pair.items():
        is_firm = len(pair) > 1 and is_borne_out([tie.said for tie in ties])
        if (is_firm or says_things_once(survey)) and not (holds and pair in joined):
            _associate(work, ties)
    if survey.describes_domain:
        _add_companions(work)


def _stated(work: Work) -> Iterator[_Tie]:
    things = work.entities.things
    for _, said in work.every(Relate):
        for source, target in product(things([said.source]), things([said.target])):
            yield _Tie(source, target, said, said.label, said.count)


def _implied(work: Work) -> Iterator[_Tie]:
    """In a business, whoever has or handles a record is associated with it."""
    things = work.entities.things
    for _, has in work.every(HasField):
        owner, field = work.entities.of(has.owner), work.entities.named(has.field.text)
        if owner and field and _are_nouns(owner, field):
            yield _Tie(owner, field, has, "has")
    for _, deed in work.every(Deed):
        for source, target in product(things(performers_of(deed)), things(objects_of(deed))):
            if deed.holds and _are_nouns(source, target):
                yield _Tie(source, target, deed, deed.verb)


def _are_nouns(*entities: Entity) -> bool:
    """They are distinct records or people of the business."""
    standings = {entity.standing for entity in entities}
    return len(set(entities)) == len(entities) and standings <= {Standing.CONCEPT, Standing.ACTOR}


def _associate(work: Work, ties: Sequence[_Tie]) -> None:
    """A count holds only for its own verb and direction, so one statement gives all three."""
    best = next((tie for tie in ties if tie.count), ties[0])
    is_conditional = all(tie.said.circumstances for tie in ties)
    work.model.relation(
        Association.kind,
        best.source.id,
        best.target.id,
        *(tie.said.evidence for tie in ties),
        label=best.label,
        multiplicity=best.count,
        guard=best.said.condition() if is_conditional else None,
        negated=not best.said.holds,
    )


def _add_companions(work: Work) -> None:
    """Two records that share several sentences, or have one to themselves, go together."""
    by_pair: dict[frozenset[str], list[tuple[_Tie, bool]]] = defaultdict(list)
    for reading in work.readings:
        nouns = [] if _DENIAL.search(reading.text) else list(dict.fromkeys(_nouns(work, reading)))
        said = Said(evidence=replace(reading.evidence, confidence=INFERRED))
        for tie in (_Tie(source, target, said) for source, target in combinations(nouns, 2)):
            by_pair[tie.pair].append((tie, len(nouns) == 2))
    joined = joined_pairs(work)
    for pair, found in by_pair.items():
        if pair not in joined and (len(found) > 1 or found[0][1]):
            _associate(work, [tie for tie, _ in found])


def _nouns(work: Work, reading: Reading) -> Iterator[Entity]:
    """By their words, marked or not, and the longest name first."""
    words = name_key(reading.text)
    while words:
        lengths = range(_LONGEST_NAME, 0, -1)
        named = ((n, work.entities.named(" ".join(words[:n]))) for n in lengths)
        length, entity = next(((n, e) for n, e in named if e and _are_nouns(e)), (1, None))
        yield from [entity] if entity else ()
        words = words[length:]
