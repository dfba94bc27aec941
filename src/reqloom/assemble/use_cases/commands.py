"""In "upon receipt of a command, X shall reset the log", resetting is the sender's goal."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.gist import gist
from reqloom.assemble.naming import objects_of
from reqloom.assemble.obligations import Obligations
from reqloom.assemble.passings import is_outside
from reqloom.assemble.use_cases.aims import Aim, aim_of
from reqloom.assemble.work import Work
from reqloom.model import Actor, Requirement
from reqloom.model.frames import Deed, Modality, Name, Reading, Timing, Transfer
from reqloom.text.names import name_key, sentence_case, title_case

FEWEST_VERBS = 6
"""A kind of item on whose arrival so many different things are done is a command."""
RARE_SENDER = 20
"""Whoever has to do with fewer than one in so many of them is not their sender."""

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
        sender = _sender(work, kind, some) or _nameless_sender(work, kind, some[0][0])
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


def _sender(work: Work, kind: str, some: Sequence[Commanded]) -> Entity | None:
    """The outsider that is said to send such items, or that gets many of the responses to them."""
    votes = Counter[Entity]()
    for _, sent in work.every(Transfer):
        if sent.holds and any(name_key(item.text)[-1:] == (kind,) for item in sent.items):
            sources = (name for name in sent.sources if _is_origin(name, sent))
            votes.update(dict.fromkeys(work.entities.things(sources), FEWEST_VERBS))
    for _, reading, _ in some:
        responses = (sent for sent in reading.every(Transfer) if not sent.within)
        votes.update(work.entities.things(name for sent in responses for name in sent.targets))
    least = max(FEWEST_VERBS, len(some) / RARE_SENDER)
    return next((one for one, n in votes.most_common() if n >= least and is_outside(one)), None)


def _is_origin(name: Name, sent: Transfer) -> bool:
    """In "a request to delete a file", the file is not where the request comes from."""
    item, source = re.escape(sent.items[0].text), re.escape(name.text)
    is_subject = name.evidence.start < sent.cue[1]
    return is_subject or bool(re.search(rf"(?:{item} from|by) (?:\w+ )?{source}", sent.predicate))


def _nameless_sender(work: Work, kind: str, arrival: Name) -> Entity:
    """Somebody sends it, though the text does not say who. The engineer can rename the role."""
    name = title_case(f"{kind} sender")
    work.model.element(Actor.kind, name, arrival.evidence)
    return _role(name)


@cache
def _role(name: str) -> Entity:
    """Entities are compared by identity."""
    return Entity(name, (), (), Standing.ACTOR)
