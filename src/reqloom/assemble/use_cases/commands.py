"""In "upon receipt of a command, X shall reset the log", resetting is the sender's goal."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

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
    for kind, some in by_item.items():
        if len({gist(deed.verb) for _, _, deed in some}) < FEWEST_VERBS:
            continue
        items = [item for item, _, _ in some]
        senders = _senders(work, items) or [_nameless_sender(work, kind, items)]
        for item, reading, deed in some:
            aim = aim_of(work, reading, deed, senders)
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


def _senders(work: Work, commands: Sequence[Name]) -> list[Entity]:
    items = {item.id for item in work.entities.items(commands)}
    flows = (flow for flow in work.model.relations.values() if isinstance(flow, ItemFlow))
    shown = (flow for flow in flows if not flow.negated and flow.status is not Status.SUGGESTED)
    sources = {flow.source for flow in shown if items.intersection(flow.items)}
    outside = (e for e in work.entities.all if e.standing in (Standing.ACTOR, Standing.EXTERNAL))
    return [entity for entity in outside if entity.id in sources]


def _nameless_sender(work: Work, kind: str, arrivals: Sequence[Name]) -> Entity:
    """Somebody sends it, though the text does not say who. The engineer can rename the role."""
    name = title_case(f"{kind} sender")
    work.model.element(Actor.kind, name, *(arrival.evidence for arrival in arrivals))
    return Entity(name, (), (), Standing.ACTOR)
