"""Flows that the engine may have missed, asked of each thing in turn."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from reqloom.model import ItemFlow, Status
from reqloom.questions.question import Answer, Heading, Question, Stage, Topic, closing, flowing
from reqloom.questions.situation import Situation, Thing

_HEADING = Heading(Stage.INTERFACES, Topic.EXCHANGES, "Do these exchange anything else?", False)
_DOUBT = (0.5, 0.25, 0.1)
"""That a flow is missing, where a thing has flows in no direction, in one, and in both."""
_PARTNERS_OFFERED = 4


def questions(situation: Situation) -> Iterator[Question]:
    flows = [flow for flow in situation.model.every(ItemFlow) if not flow.negated]
    asked = {(flow.source, flow.target) for flow in flows}
    shown = [flow for flow in flows if flow.status is not Status.SUGGESTED]
    sent, received = Counter(f.source for f in shown), Counter(f.target for f in shown)
    for thing in situation.shown:
        if not situation.is_closed(Topic.EXCHANGES, thing):
            out, inward = sent[thing.id], received[thing.id]
            yield Question(
                id=f"exchanges:{thing.id}",
                heading=_HEADING,
                weight=_DOUBT[bool(out) + bool(inward)] * _reach(thing),
                text=thing.name,
                detail=f"Sends to {out or 'none'}, receives from {inward or 'none'}",
                items=(thing.id,),
                no=Answer("Nothing else", (closing(Topic.EXCHANGES, thing.name),)),
                others=tuple(_offers(thing, asked, situation)),
            )


def _reach(thing: Thing) -> float:
    """Nothing rests on a flow that is not there yet, but a busy thing more likely has one."""
    return 1 - 1 / (1 + len(thing.requirements))


def _offers(thing: Thing, asked: set[tuple[str, str]], situation: Situation) -> Iterator[Answer]:
    chain = situation.tree.chain
    near = situation.neighbours(thing)
    apart = (n for n in near if n.id not in chain(thing.id) and thing.id not in chain(n.id))
    for other in islice(apart, _PARTNERS_OFFERED):
        if (thing.id, other.id) not in asked:
            yield Answer(f"Sends to {other.name}", (flowing(thing.id, other.id),))
        if (other.id, thing.id) not in asked:
            yield Answer(f"Receives from {other.name}", (flowing(other.id, thing.id),))
