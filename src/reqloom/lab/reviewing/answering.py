"""The answer that a key gives to a question, among those that the page has for it."""

from dataclasses import dataclass

from reqloom.lab.reviewing.knowledge import Knowledge
from reqloom.model import Aggregation, Composition, ItemFlow
from reqloom.questions import Answer, Question, Topic
from reqloom.questions.question import Request, flowing, merging, moving


@dataclass(frozen=True)
class Deed:
    requests: tuple[Request, ...]
    decisions: int = 1
    """One for a key or a click. One more for a name that must then be typed."""


def deed_for(question: Question, known: Knowledge) -> Deed | None:
    """None where the presumed answer will do, or the key has none."""
    match question.heading.topic:
        case Topic.THING | Topic.PLACE:
            return _on_thing(question, known)
        case Topic.SYNONYMS:
            return _on_synonyms(question, known)
        case Topic.MISSED:
            return _given(question.yes) if known.lacks(question.text) else None
        case Topic.EXCHANGES:
            missing = [flowing(*ends) for ends in known.missing_flows(question.items[0])]
            return _cheapest(question, missing) if missing else None
        case Topic.RECORD:
            return _on_record(question, known)
        case _:
            return None


def _given(answer: Answer | None) -> Deed | None:
    return Deed(answer.requests) if answer else None


def _cheapest(question: Question, wanted: list[Request]) -> Deed:
    """One that is offered, or else the first, by a dialog in which a name is typed."""
    offered = [answer.requests for answer in question.others if answer.requests[0] in wanted]
    return Deed(offered[0]) if offered else Deed((wanted[0],), decisions=2)


def _on_thing(question: Question, known: Knowledge) -> Deed | None:
    id = question.items[0]
    entry, shown = known.entries.get(id), known.is_shown(id)
    if entry is None and shown:
        double = known.double_of(id)
        return Deed((merging(id, double),), decisions=2) if double else _given(question.no)
    if entry is None or (entry.optional and not shown):
        return None
    if not known.is_well_placed(id):
        return _cheapest(question, [moving(id, next(iter(known.wholes(id)), None))])
    return None if shown else _given(question.yes)


def _on_synonyms(question: Question, known: Knowledge) -> Deed | None:
    main, *members = question.items
    same = [id for id in members if known.double_of(id) == main or known.double_of(main) == id]
    if same == members:
        return _given(question.yes)
    return _cheapest(question, [merging(id, main) for id in same]) if same else None


def _on_record(question: Question, known: Knowledge) -> Deed | None:
    record = next((r for r in known.model.relations if r.id == question.id), None)
    if isinstance(record, ItemFlow) and not record.negated:
        is_right = known.flow_tie(record) is not None
    elif isinstance(record, Composition | Aggregation) and not record.negated:
        is_right = record.target in known.entries and record.source in known.wholes(record.target)
    else:
        return None
    return None if is_right == question.heading.presumed else _given(question.answer(is_right))
