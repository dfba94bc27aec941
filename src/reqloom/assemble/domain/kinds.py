"""Generalizations that the text states, and those that a business's names show."""

from collections import defaultdict

from reqloom.assemble.domain.support import INFERRED, is_borne_out, joined_pairs, says_things_once
from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.survey import Survey
from reqloom.assemble.work import Work
from reqloom.model import Generalization
from reqloom.model.frames import IsKind, Reading
from reqloom.text.names import name_key


def add_kinds(work: Work, survey: Survey) -> None:
    stated: dict[tuple[Entity, Entity, bool], list[IsKind]] = defaultdict(list)
    for said in (said for reading in work.readings for said in _surest(reading)):
        if len(ends := work.entities.things((said.special, said.general))) > 1:
            stated[ends[0], ends[1], said.holds].append(said)
    for (special, general, holds), saids in stated.items():
        is_alike = special.kind is general.kind and general is not work.entities.system
        if says_things_once(survey) or (is_alike and is_borne_out(saids)):
            evidence = (said.evidence for said in saids)
            work.model.relation(
                Generalization.kind, special.id, general.id, *evidence, negated=not holds
            )
    if survey.describes_domain:
        _add_named_kinds(work)


def _surest(reading: Reading) -> list[IsKind]:
    """A sentence gives a name one kind. A condition only supposes it."""
    saids = sorted(reading.every(IsKind), key=lambda said: said.evidence.confidence)
    best = {(said.special, said.holds): said for said in saids if not said.within}
    return [said for said in reading.every(IsKind) if said in best.values()]


def _add_named_kinds(work: Work) -> None:
    """Where a business has users, its "regular user" is one, unless the text relates them."""
    nouns = (e for e in work.entities.all if e.standing in (Standing.CONCEPT, Standing.ACTOR))
    named, joined = {name_key(entity.name): entity for entity in nouns}, joined_pairs(work)
    for key, special in named.items():
        general = next((named[key[at:]] for at in range(1, len(key)) if key[at:] in named), None)
        if general and frozenset((special.id, general.id)) not in joined:
            evidence = special.mentions[0].evidence
            work.model.relation(
                Generalization.kind, special.id, general.id, evidence, belief=INFERRED
            )
