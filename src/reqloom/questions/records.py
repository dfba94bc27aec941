"""The plain question, of every record that has no better one: is it right?"""

from collections.abc import Container, Iterator
from functools import cache

from reqloom.model import (
    THINGS,
    Constraint,
    Element,
    ElementKind,
    ItemFlow,
    Kind,
    Record,
    RelationKind,
    Status,
    Value,
)
from reqloom.model.metamodel import SUPPORTING, references
from reqloom.model.suggestions import needs
from reqloom.questions.question import Heading, Question, Stage, Topic
from reqloom.questions.situation import Situation
from reqloom.text.names import name_key

_STAGES: dict[Kind, Stage] = {
    RelationKind.COMPOSITION: Stage.STRUCTURE,
    RelationKind.AGGREGATION: Stage.STRUCTURE,
    RelationKind.GENERALIZATION: Stage.STRUCTURE,
    RelationKind.ITEM_FLOW: Stage.INTERFACES,
    ElementKind.STATE: Stage.BEHAVIOUR,
    RelationKind.TRANSITION: Stage.BEHAVIOUR,
}
_PLURALS = {
    "activity": "activities",
    "usecase": "use cases",
    "item_flow": "flows",
    "flow": "control flows",
    "phenomenon": "phenomena",
    "constrains": "constraining links",
    "interface": "problem interfaces",
    "block": "problem domains",
}


def stage_of(record: Record) -> Stage:
    is_limit = (isinstance(record, Value) and record.value) or (
        isinstance(record, Constraint) and record.limit
    )
    if record.kind in THINGS:
        return Stage.STRUCTURE
    return Stage.BEHAVIOUR if is_limit else _STAGES.get(record.kind, Stage.REST)


def questions(situation: Situation, covered: Container[str]) -> Iterator[Question]:
    """What needs a suggested owner or end waits for the answer on that."""
    elements = situation.model.by_id
    for record in situation.records:
        if record.status.reviewed or record.kind in SUPPORTING or record.id in covered:
            continue
        needed = [elements[id] for id in needs(record, ())]
        if all(element.status is not Status.SUGGESTED for element in needed):
            stage = Stage.REST if record.kind in THINGS else stage_of(record)
            weight = situation.weight(record)
            if isinstance(record, ItemFlow):
                weight *= len(references(record)) - 1
            yield Question(
                id=record.id,
                heading=_heading(stage, record.kind, record.status is not Status.SUGGESTED),
                weight=weight,
                items=(record.id,),
                like=_phrase(record, situation),
            )


@cache
def _heading(stage: Stage, kind: Kind, shown: bool) -> Heading:
    plural = _PLURALS.get(kind, f"{kind}s")
    text = f"Are these {plural} right?" if shown else f"Is any of these doubtful {plural} right?"
    return Heading(stage, Topic.RECORD, text, shown)


def _phrase(record: Record, situation: Situation) -> str:
    """Its name or label, or else the words that it was first read from."""
    if isinstance(record, Element):
        words = record.name
    elif isinstance(record, ItemFlow) and record.items:
        words = ", ".join(situation.model.by_id[id].name for id in record.items)
    else:
        words = record.label
    if not words and record.evidence:
        cited = record.evidence[0]
        words = situation.model.specification.by_key[cited.requirement].text[
            cited.start : cited.end
        ]
    return " ".join(name_key(words)) if words else ""
