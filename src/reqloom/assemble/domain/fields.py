"""The values of each thing, and the fields of each item."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from reqloom.assemble.domain.support import says_things_once
from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.survey import Survey
from reqloom.assemble.work import Work
from reqloom.model import Value
from reqloom.model.frames import HasField, HasPart, Name, Said
from reqloom.text.names import Key, name_key


def add_fields(work: Work, survey: Survey) -> None:
    """A long document mentions many in passing. It declares one in a list, or repeats it."""
    stated: dict[tuple[Entity, Key], list[tuple[Name, Said]]] = defaultdict(list)
    listed: dict[tuple[Entity, str], set[Key]] = defaultdict(set)
    for owner, field, said in _fields(work):
        stated[owner, name_key(field.text)].append((field, said))
        listed[owner, said.evidence.requirement].add(name_key(field.text))
    for (owner, _), found in stated.items():
        passages = Counter(said.evidence.requirement for _, said in found)
        is_declared = len(passages) > 1 or any(len(listed[owner, key]) > 1 for key in passages)
        is_wanted = owner.standing is Standing.ITEM or (
            is_declared and owner.standing is not Standing.ACTOR
        )
        if is_wanted or says_things_once(survey):
            evidence = (said.evidence for _, said in found)
            work.model.element(Value.kind, found[0][0].text, *evidence, owner=owner.id)


def _fields(work: Work) -> Iterator[tuple[Entity, Name, Said]]:
    """A denied one is left out, and its sentence is kept as a constraint."""
    for _, has in work.every(HasField):
        owner = work.entities.of(has.owner) if has.holds and not has.within else None
        if owner and not _is_thing_of_its_own(work, has.field, owner):
            yield owner, has.field, has
    for _, said in work.every(HasPart):
        for item in work.entities.items([said.whole]) if said.holds and not said.within else ():
            if work.entities.of(said.part) is not item:
                yield item, said.part, said


def _is_thing_of_its_own(work: Work, field: Name, owner: Entity) -> bool:
    """A block has no value that is a block, though a message may name one in a field."""
    named = work.entities.named(field.text)
    is_thing = named is not None and named.standing is not Standing.ITEM
    return named is owner or (is_thing and owner.standing is not Standing.ITEM)
