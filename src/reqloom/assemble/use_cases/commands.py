"""In "upon receipt of a command, X shall reset the log", resetting is the sender's goal."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.gist import gist
from reqloom.assemble.naming import objects_of
from reqloom.assemble.obligations import Obligations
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
    obligations = Obligations(work)
    for kind, some in by_item.items():
        if len({gist(deed.verb) for _, _, deed in some}) < FEWEST_VERBS:
            continue
        sender = _sender(work, kind) or _nameless_sender(work, kind, some[0][0])
        for item, reading, deed in some:
            aim = aim_of(work, reading, deed, [sender])
            name = _called(item, work.passage(reading)) or aim.name
            receiver = obligations.performer(reading, deed)
            yield replace(aim, name=name, boundary=receiver, command=kind)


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


def _sender(work: Work, kind: str) -> Entity | None:
    """The outsider from whom such items flow most. One flow from a device may be a misreading."""
    outside = {entity.id: entity for entity in work.entities.all if entity.is_outside}
    items = {e.id for e in work.entities.all if name_key(e.name)[-1:] == (kind,)}
    flows = Counter(
        outside[flow.source]
        for flow in work.model.relations.values()
        if isinstance(flow, ItemFlow) and flow.source in outside and items.intersection(flow.items)
        if not flow.negated and flow.status is not Status.SUGGESTED
    )
    likely = (one for one, n in flows.most_common() if n > 1 or one.standing is Standing.ACTOR)
    return next(likely, None)


def _nameless_sender(work: Work, kind: str, arrival: Name) -> Entity:
    """Somebody sends it, though the text does not say who. The engineer can rename the role."""
    name = title_case(f"{kind} sender")
    work.model.element(Actor.kind, name, arrival.evidence)
    return _role(name)


@cache
def _role(name: str) -> Entity:
    """Entities are compared by identity."""
    return Entity(name, (), (), Standing.ACTOR)
