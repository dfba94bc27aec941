"""Kinds, associations and fields."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.naming import objects_of, performers_of
from reqloom.assemble.survey import Survey
from reqloom.assemble.work import Work
from reqloom.model import Association, Generalization, Multiplicity, Value
from reqloom.model.frames import Deed, HasField, HasPart, IsKind, Modality, Name, Relate, Said
from reqloom.text.names import Key, name_key

Pair = tuple[Entity, Entity]

SURE = 0.8
"""In a long document, what is said only once is kept from this confidence."""
_NAMED_AFTER_THEIR_KIND = (Standing.CONCEPT, Standing.ACTOR)


@dataclass(frozen=True, slots=True)
class _Tie:
    """One statement that two things go together."""

    source: Entity
    target: Entity
    said: Said
    label: str = ""
    count: Multiplicity | None = None


def relate_things(work: Work, survey: Survey) -> None:
    keeps_all = survey.is_short or survey.describes_domain
    _add_kinds(work, keeps_all)
    if survey.describes_domain:
        _add_named_kinds(work)
    _add_associations(work, keeps_all, survey.describes_domain)
    _add_fields(work, keeps_all)


def _is_stated(said: Said) -> bool:
    """A condition only supposes it."""
    return said.modality not in (Modality.NOT_REQUIRED, Modality.EXAMPLE) and not said.within


def _is_borne_out(saids: Sequence[Said]) -> bool:
    is_firm = any(said.evidence.confidence >= SURE or not said.holds for said in saids)
    return is_firm or len({said.evidence.requirement for said in saids}) > 1


def _add_kinds(work: Work, keeps_all: bool) -> None:
    stated: dict[tuple[Entity, Entity, bool], list[IsKind]] = defaultdict(list)
    for _, said in work.every(IsKind):
        if _is_stated(said) and len(ends := work.entities.things((said.special, said.general))) > 1:
            stated[ends[0], ends[1], said.holds].append(said)
    for (special, general, holds), saids in stated.items():
        is_alike = special.kind is general.kind and general is not work.entities.system
        if keeps_all or (is_alike and _is_borne_out(saids)):
            evidence = (said.evidence for said in saids)
            work.model.relation(
                Generalization.kind, special.id, general.id, *evidence, negated=not holds
            )


def _add_named_kinds(work: Work) -> None:
    """Where a business has users, its "regular user" is one, unless the text relates them."""
    named = {
        name_key(e.name): e for e in work.entities.all if e.standing in _NAMED_AFTER_THEIR_KIND
    }
    joined = _joined(work)
    for key, special in named.items():
        general = next((named[key[at:]] for at in range(1, len(key)) if key[at:] in named), None)
        if general and frozenset((special.id, general.id)) not in joined:
            evidence = special.mentions[0].evidence
            work.model.relation(Generalization.kind, special.id, general.id, evidence, belief=0.6)


def _joined(work: Work) -> set[frozenset[str]]:
    return {frozenset((r.source, r.target)) for r in work.model.relations.values()}


def _add_associations(work: Work, keeps_all: bool, of_domain: bool) -> None:
    """One for each pair that is not yet whole and part, or special and general."""
    by_pair: dict[tuple[frozenset[str], bool], list[_Tie]] = defaultdict(list)
    for tie in (*_stated_ties(work), *(_implied_ties(work) if of_domain else ())):
        by_pair[frozenset((tie.source.id, tie.target.id)), tie.said.holds].append(tie)
    joined = _joined(work)
    for (pair, holds), ties in by_pair.items():
        is_kept = keeps_all or (len(pair) > 1 and _is_borne_out([tie.said for tie in ties]))
        if is_kept and not (holds and pair in joined):
            _associate(work, ties)


def _stated_ties(work: Work) -> Iterator[_Tie]:
    for _, said in work.every(Relate):
        for source, target in _pairs(work, [said.source], [said.target]):
            if _is_stated(said):
                yield _Tie(source, target, said, said.label, said.count)


def _implied_ties(work: Work) -> Iterator[_Tie]:
    """In a business, whoever has or handles a record is associated with it."""
    for _, has in work.every(HasField):
        if _is_stated(has) and (field := _thing_named(work, has.field)):
            owners = work.entities.things([has.owner])
            yield from (_Tie(owner, field, has, "has") for owner in owners if owner is not field)
    for _, deed in work.every(Deed):
        for source, target in _pairs(work, performers_of(deed), objects_of(deed)):
            is_between = source is not target and work.entities.system not in (source, target)
            if is_between and _is_stated(deed) and deed.holds:
                yield _Tie(source, target, deed, deed.verb)


def _pairs(work: Work, sources: Sequence[Name], targets: Sequence[Name]) -> Iterator[Pair]:
    return product(work.entities.things(sources), work.entities.things(targets))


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


def _thing_named(work: Work, name: Name) -> Entity | None:
    entity = work.entities.named(name.text)
    return entity if entity and entity.standing is not Standing.ITEM else None


def _add_fields(work: Work, keeps_all: bool) -> None:
    """A long document mentions many in passing. It declares one in a list, or repeats it."""
    stated: dict[tuple[Entity, Key], list[tuple[Name, Said]]] = defaultdict(list)
    listed = Counter[tuple[Entity, str]]()
    for owner, field, said in _fields(work):
        stated[owner, name_key(field.text)].append((field, said))
        listed[owner, said.evidence.requirement] += 1
    for (owner, _), found in stated.items():
        passages = {said.evidence.requirement for _, said in found}
        is_declared = len(passages) > 1 or any(listed[owner, key] > 1 for key in passages)
        is_wanted = owner.standing is Standing.ITEM or (
            is_declared and owner.standing is not Standing.ACTOR
        )
        if keeps_all or is_wanted:
            evidence = (said.evidence for _, said in found)
            work.model.element(Value.kind, found[0][0].text, *evidence, owner=owner.id)


def _fields(work: Work) -> Iterator[tuple[Entity, Name, Said]]:
    """A denied one is left out, and its sentence is kept as a constraint."""
    for _, has in work.every(HasField):
        owner = work.entities.of(has.owner) if _is_stated(has) and has.holds else None
        if owner and (owner.standing is Standing.ITEM or not _thing_named(work, has.field)):
            yield owner, has.field, has
    for _, said in work.every(HasPart):
        if _is_stated(said) and said.holds:
            yield from ((item, said.part, said) for item in work.entities.items([said.whole]))
