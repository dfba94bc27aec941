"""In "upon receipt of a command, X shall reset the log", resetting is the sender's goal."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.gist import gist
from reqloom.assemble.naming import objects_of
from reqloom.assemble.use_cases.aims import Aim, aim_of
from reqloom.assemble.work import Work
from reqloom.model import Actor, ItemFlow, Requirement, Status
from reqloom.model.frames import Deed, Modality, Name, Reading, Timing, Transfer
from reqloom.text.names import name_key, sentence_case, title_case

FEWEST_VERBS = 6
"""A kind of item on whose arrival so many different things are done is a command."""

_TITLE = re.compile(r"(?i)title|summary|name")

Commanded = tuple[Name, Reading, Deed]


def commands(work: Work) -> Iterator[Aim]:
    by_item: dict[str, list[Commanded]] = defaultdict(list)
    for reading in work.readings:
        for commanded in _commanded(reading):
            by_item[name_key(commanded[0].text)[-1]].append(commanded)
    senders = _senders(work)
    for kind, some in by_item.items():
        if len({gist(deed.verb) for _, _, deed in some}) < FEWEST_VERBS:
            continue
        for item, reading, deed in some:
            known = senders.get(entity.id) if (entity := work.entities.named(item.text)) else None
            aim = aim_of(work, reading, deed, known or [_nameless_sender(work, kind, item)])
            name = _called(item, work.passage(reading)) or aim.name
            yield replace(aim, name=name, boundary=work.entities.subject(reading), command=kind)


def _called(command: Name, passage: Requirement) -> str:
    """The command's own name, or else the title of its requirement."""
    *own, _ = command.text.split()
    if len(own) > 1 or (own and not own[0].islower()):
        return sentence_case(" ".join(own))
    titles = (cell for header, cell in passage.attributes if _TITLE.fullmatch(header))
    return next(titles, "").rpartition(": ")[2].partition(" - ")[0]


def _commanded(reading: Reading) -> Iterator[Commanded]:
    """The item that arrives, and the first thing done on that."""
    for arrival in reading.every(Transfer):
        if arrival.within and arrival.within.timing is Timing.TRIGGER and arrival.items:
            deed = next((d for d in reading.every(Deed) if arrival.within in d.circumstances), None)
            if deed and deed.modality is Modality.REQUIRED and objects_of(deed):
                yield arrival.items[0], reading, deed


def _senders(work: Work) -> dict[str, list[Entity]]:
    """Who sends each item from outside, by the item's ID."""
    standings = (Standing.ACTOR, Standing.EXTERNAL)
    outside = {entity.id: entity for entity in work.entities.all if entity.standing in standings}
    found: dict[str, list[Entity]] = defaultdict(list)
    for flow in work.model.relations.values():
        is_shown = not flow.negated and flow.status is not Status.SUGGESTED
        if isinstance(flow, ItemFlow) and is_shown and flow.source in outside:
            for item in flow.items:
                found[item].append(outside[flow.source])
    return found


def _nameless_sender(work: Work, kind: str, arrival: Name) -> Entity:
    """Somebody sends it, though the text does not say who. The engineer can rename the role."""
    name = title_case(f"{kind} sender")
    work.model.element(Actor.kind, name, arrival.evidence)
    return _role(name)


@cache
def _role(name: str) -> Entity:
    """Entities are compared by identity."""
    return Entity(name, (), (), Standing.ACTOR)
