"""The values of each thing, and the fields of each item."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from reqloom.assemble.domain.support import INFERRED, says_things_once
from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.survey import Survey
from reqloom.assemble.work import Work
from reqloom.model import Evidence, Value
from reqloom.model.frames import HasField, HasPart, Name, Reading, Said
from reqloom.text.names import Key, name_key

_POSSESSIVE = re.compile(r"(?i)(?:\bits|\btheir|['’]s?) $")
_LISTED_NAME = re.compile(
    r"(?i)(?:the |an? )?([\w/&-]+(?: [\w/&-]+){,5}?)(?: ?\(.*\))?(?:[,;]? (?:and|or)|[,;.])?"
)


@dataclass(frozen=True, slots=True)
class _Field:
    owner: Entity
    name: str
    evidence: Evidence
    is_declared: bool
    """The sentence is there to say so, unlike "the speed of the rotor" or "its speed"."""


def add_fields(work: Work, survey: Survey) -> None:
    """A long document mentions many in passing. It declares one, lists it, or repeats it."""
    stated: dict[tuple[Entity, Key], list[_Field]] = defaultdict(list)
    listed: dict[tuple[Entity, str], set[Key]] = defaultdict(set)
    for field in _fields(work):
        stated[field.owner, name_key(field.name)].append(field)
        listed[field.owner, field.evidence.requirement].add(name_key(field.name))
    for (owner, _), found in stated.items():
        passages = {field.evidence.requirement for field in found}
        is_listed = any(len(listed[owner, key]) > 1 for key in passages)
        is_firm = is_listed or len(passages) > 1 or any(field.is_declared for field in found)
        if says_things_once(survey) or (is_firm and owner.standing is not Standing.ACTOR):
            evidence = (field.evidence for field in found)
            work.model.element(Value.kind, found[0].name, *evidence, owner=owner.id)


def _fields(work: Work) -> Iterator[_Field]:
    for lead, run in groupby(work.readings, lambda reading: reading.lead):
        read = [(reading, list(_stated(work, reading))) for reading in run]
        yield from (field for _, fields in read for field in fields)
        yield from _siblings(read) if lead else ()


def _stated(work: Work, reading: Reading) -> Iterator[_Field]:
    """A denied one is left out, and its sentence is kept as a constraint."""
    entities = work.entities
    owned: list[tuple[Name, Name, Said]] = [(h.owner, h.field, h) for h in reading.every(HasField)]
    owned += ((p.whole, p.part, p) for p in reading.every(HasPart) if entities.items([p.whole]))
    for whose, name, said in owned:
        owner = entities.of(whose) if said.holds and not said.within else None
        if owner and not _is_thing_of_its_own(work, name, owner):
            before = work.passage(reading).text[: name.evidence.start]
            follows = whose.evidence.end + 1 < name.evidence.start
            is_declared = follows and not _POSSESSIVE.search(before[-8:])
            is_sure = said.evidence.confidence >= INFERRED
            yield _Field(owner, name.text, said.evidence, is_declared and is_sure)


def _siblings(items: Sequence[tuple[Reading, list[_Field]]]) -> Iterator[_Field]:
    """Where a good part of a list was read as the fields of one owner, the rest are too."""
    owners = Counter(fields[0].owner for _, fields in items if fields)
    for owner, count in owners.most_common(1):
        for reading, fields in items if 3 * count >= len(items) else ():
            is_denied = any(not frame.holds for frame in reading.frames)
            if not (fields or is_denied) and (name := _LISTED_NAME.fullmatch(reading.text)):
                yield _Field(owner, name[1], reading.evidence, is_declared=True)


def _is_thing_of_its_own(work: Work, field: Name, owner: Entity) -> bool:
    """A block has no value that is a block, though a message may name one in a field."""
    named = work.entities.named(field.text)
    is_thing = named is not None and named.standing is not Standing.ITEM
    return named is owner or (is_thing and owner.standing is not Standing.ITEM)
