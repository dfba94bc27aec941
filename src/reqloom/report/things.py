"""What the first page and each block's page say of a thing, beyond its own record."""

import re
from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter

from reqloom.model import Actor, Block, Requirement, Role, Scope, SystemModel, Thing
from reqloom.model.limits import Bound, bounds
from reqloom.model.tree import PartsTree

MOST_QUOTED = 2
_DEFINES = r"(?::|,? (?:is |are )?an?\b| (?:is|are) the\b)"
_PURPOSE = r" (?:is|are) (?:intended|designed|meant|used|responsible)\b"
_ABBREVIATED = r"(?: \([^()]*\))?"


def things(model: SystemModel) -> dict[str, dict[str, object]]:
    """By ID, for each block and actor."""
    tree, limits = PartsTree(model), defaultdict(list)
    for bound in bounds(model):
        limits[bound.subject.id].append(_limit(bound))
    prose = [
        (passage, passage.text.casefold())
        for passage in model.specification.passages
        if passage.role in (Role.DESCRIPTION, Role.DEFINITION)
    ]
    found: dict[str, dict[str, object]] = {}
    for thing in model.every(Thing):
        wholes = tree.chain(thing.id)[1:]
        parts = tree.parts.get(thing.id, {})
        about = sorted(_about(thing, prose), key=itemgetter(0))
        found[thing.id] = {
            "wholes": wholes,
            "parts": [(id, stated and stated.id) for id, stated in parts.items()],
            "outside": not wholes and _is_outside(thing),
            "about": [key for _, key in about[:MOST_QUOTED]],
            "satisfies": thing.satisfies,
            "limits": limits[thing.id],
        }
    return found


def _is_outside(thing: Thing) -> bool:
    return isinstance(thing, Actor) or (isinstance(thing, Block) and thing.scope is Scope.EXTERNAL)


def _about(thing: Thing, prose: list[tuple[Requirement, str]]) -> Iterator[tuple[int, str]]:
    """The keys of the prose that says what it is or is for. Rank 1 only has it as its subject."""
    names = [name.casefold() for name in (thing.name, *thing.aliases)]
    naming = [(passage, text) for passage, text in prose if any(name in text for name in names)]
    if not naming:
        return
    name = f"(?:{'|'.join(map(re.escape, names))}){_ABBREVIATED}"
    subject = rf"(?:the |an? |each |this )?{name}"
    telling = re.compile(
        rf"^{subject}(?:{_DEFINES}|{_PURPOSE})|\bthe {name}, an?\b|\bpurpose of {subject} is\b"
    )
    for passage, text in naming:
        if telling.search(text) and not _only_spells_out(text, names):
            yield 0, passage.key
        elif re.match(rf"(?:the|this) {name} (?!and |or |\w+ (?:is|are)\b)", text):
            yield 1, passage.key


def _only_spells_out(text: str, names: list[str]) -> bool:
    """As an entry in a list of abbreviations does."""
    return text.partition(":")[2].strip(" .") in names


def _limit(bound: Bound) -> tuple[str, str, str, str]:
    return bound.stated_by.id, bound.property, bound.quantity.words, str(bound.guard or "")
