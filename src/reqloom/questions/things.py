"""Each block and actor, with its place: one answer settles both."""

from collections.abc import Iterator

from reqloom.model import Block, Element, Generalization, Scope, Status
from reqloom.questions.question import (
    Answer,
    Heading,
    Question,
    Stage,
    Topic,
    accepting,
    closing,
    deleting,
    moving,
)
from reqloom.questions.situation import Situation, Thing

_SHOWN = Heading(Stage.STRUCTURE, Topic.THING, "Are these right, and well placed?", True)
_DOUBTFUL = Heading(Stage.STRUCTURE, Topic.THING, "Does any of these belong in the model?", False)
_UNPLACED = Heading(Stage.STRUCTURE, Topic.PLACE, "Where do these belong?")
_WHOLES_OFFERED = 3


def questions(situation: Situation) -> Iterator[Question]:
    specials = {kind.source for kind in situation.model.every(Generalization)}
    for thing in situation.things:
        whole = _whole(thing, situation)
        link = situation.tree.parts[whole.id][thing.id] if whole else None
        if not thing.status.reviewed or (link and not link.status.reviewed):
            ids = (thing.id, link.id) if link else (thing.id,)
            # A part that only its scope puts in the system gets the link that the question shows.
            unlinked = whole if not link and thing.id not in specials else None
            yes = moving(thing.id, unlinked.id) if unlinked else accepting(*ids)
            doubtful = thing.status is Status.SUGGESTED
            believed = min(thing.confidence, link.confidence if link and not doubtful else 1)
            yield Question(
                id=thing.id,
                heading=_DOUBTFUL if doubtful else _SHOWN,
                weight=situation.weight(thing, believed),
                detail=_standing(thing, whole),
                items=ids,
                yes=Answer("Accept", (yes,)),
                no=Answer("Reject", (deleting(thing.id),)),
                others=tuple(_places(thing, whole, situation)),
            )
        elif _is_adrift(thing, whole, situation):
            yield Question(
                id=f"place:{thing.id}",
                heading=_UNPLACED,
                weight=situation.resting_on(thing.id),
                detail=_standing(thing, whole),
                items=(thing.id,),
                no=Answer("Leave it", (closing(Topic.PLACE, thing.name),)),
                others=tuple(_places(thing, whole, situation)),
            )


def _whole(thing: Thing, situation: Situation) -> Element | None:
    above = situation.tree.chain(thing.id)[1:]
    return situation.model.by_id[above[0]] if above else None


def _is_adrift(thing: Thing, whole: Element | None, situation: Situation) -> bool:
    adrift = isinstance(thing, Block) and not thing.scope and not whole and situation.model.system
    return bool(adrift) and not situation.is_closed(Topic.PLACE, thing)


def _standing(thing: Thing, whole: Element | None) -> str:
    if whole:
        return f"Part of {whole.name}"
    if not isinstance(thing, Block):
        return "An actor"
    return {Scope.SYSTEM: "The system", Scope.EXTERNAL: "Outside the system"}.get(
        thing.scope or Scope.PART, "Not placed"
    )


def _places(thing: Thing, whole: Element | None, situation: Situation) -> Iterator[Answer]:
    """Where else it may be: under the system, under what is named with it, or outside."""
    if not isinstance(thing, Block) or thing.scope is Scope.SYSTEM:
        return
    system, tree = situation.model.system, situation.tree
    near = [n for n in situation.neighbours(thing) if isinstance(n, Block) and n is not system]
    near = [n for n in near if n is not whole and thing.id not in tree.chain(n.id)]
    near.sort(key=lambda block: (block.scope is not Scope.PART, not _is_whole(block, situation)))
    offered = [system] if system and system is not whole else []
    for block in (*offered, *near[:_WHOLES_OFFERED]):
        yield Answer(f"Part of {block.name}", (moving(thing.id, block.id),))
    if whole or thing.scope is not Scope.EXTERNAL:
        yield Answer("Outside the system", (moving(thing.id, None),))


def _is_whole(block: Block, situation: Situation) -> bool:
    return block.id in situation.tree.parts or bool(block.satisfies)
