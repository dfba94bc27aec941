"""Finds the procedures in a document. Only sentences that the text itself orders are chained."""

from collections.abc import Iterator, Sequence

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Sentence
from reqloom.extract.rules.deeds import Kind, Step
from reqloom.extract.rules.discourse import SURE, Discourse
from reqloom.extract.rules.flow import Flow
from reqloom.extract.rules.naming import deed_name
from reqloom.extract.rules.scenarios import is_aside
from reqloom.extract.rules.steps import steps_in
from reqloom.model import DiagramType, ElementKind, Fact, Mention, Modality, RelationKind, Statement

_ORDERING = word_list("ordering_words")


def procedures(discourse: Discourse, facts: Sequence[Fact]) -> Iterator[Fact]:
    names: set[str] = set()
    for steps in _runs(discourse, facts):
        if sum(step.kind is Kind.DEED for step in steps) >= (1 if discourse.wanted else 2):
            first = steps[0].sentence
            name = _name(discourse, first)
            name = f"{name} ({first.passage.key})" if name in names else name
            names.add(name)
            activity = Mention(ElementKind.ACTIVITY, name, first.evidence(first.words, SURE))
            yield from Flow(discourse, activity).wire(steps)


def _runs(discourse: Discourse, facts: Sequence[Fact]) -> Iterator[list[Step]]:
    if discourse.wanted is DiagramType.ACTIVITY:
        yield [
            step for sentence in discourse.requirements for step in steps_in(discourse, sentence)
        ]
        return
    elsewhere = {
        fact.evidence.requirement
        for fact in facts
        if isinstance(fact, Statement)
        and fact.evidence
        and fact.kind in (RelationKind.TRANSITION, RelationKind.MESSAGE)
    }
    run: list[Step] = []
    for sentence in discourse.requirements:
        steps = [] if is_aside(sentence) else list(steps_in(discourse, sentence))
        if (
            run
            and steps
            and _continues(run[-1].sentence, steps[0])
            and sentence.passage.key not in elsewhere
        ):
            run += steps
        else:
            yield run
            run = (
                steps if sentence.passage.key not in elsewhere and _begins(sentence, steps) else []
            )
    yield run


def _begins(sentence: Sentence, steps: list[Step]) -> bool:
    if any(p.modality in (Modality.ABILITY, Modality.OPTION) for p in sentence.mains):
        return False
    opens = any(p.lemma in ("begin", "start") and p.children for p in sentence.mains)
    return (
        opens or bool(sentence.passage.step) or any(step.connectives & _ORDERING for step in steps)
    )


def _continues(previous: Sentence, step: Step) -> bool:
    here, there = step.sentence.passage, previous.passage
    if here.place.headings != there.place.headings:
        return False
    return here is there or bool(
        here.step or step.connectives & _ORDERING or step.kind is Kind.RECALL or step.condition
    )


def _name(discourse: Discourse, first: Sentence) -> str:
    purposes = [
        c for p in first.mains for c in p.circumstances if c.marker == "to" and c.predications
    ]
    return deed_name(purposes[0].predications[0]) if purposes else discourse.heading(first.passage)
