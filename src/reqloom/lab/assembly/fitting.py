"""Fits the judges stage by stage, each on what the stages before make of an unseen document."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle

from reqloom.assemble.blocks import add_entities
from reqloom.assemble.classify import entities_of, linked
from reqloom.assemble.connect import connect
from reqloom.assemble.judges import Features, Judges, Question
from reqloom.assemble.limits import add_limits
from reqloom.assemble.machines import add_machines
from reqloom.assemble.place import place
from reqloom.assemble.survey import Survey
from reqloom.assemble.work import Work
from reqloom.lab.assembly.answers import Asked, Lesson, lessons
from reqloom.lab.assembly.learning import fitted
from reqloom.lab.metrics.keys import ArchitectureKey
from reqloom.model import THINGS, Term

FOLDS = 6
_STAGES = (
    (Question.SYSTEM,),
    (Question.SAME,),
    (Question.THING, Question.ITEM),
    (Question.INSIDE,),
    (Question.WHOLE, Question.FLOW, Question.STATE, Question.LIMIT),
)
_PRIORS = {
    Question.SYSTEM: {
        "in title": 2.0,
        "long in title": 0.5,
        **dict.fromkeys(("mentions", "early", "spread", "obliged", "whole", "on cover"), 1.0),
    },
    Question.THING: {
        "headed alike": 3.0,
        "described": -1.0,
        "HasPart.part": 1.0,
        "label": -1.0,
        "also state": -3.0,
        "also property": -2.0,
        "also other": -1.0,
        "form": -3.0,
    },
    Question.ITEM: {
        "described": -1.0,
        "also property": -1.0,
        "HasField.field": -1.0,
        "one word": -0.5,
        "form": -3.0,
    },
    Question.INSIDE: {
        "declared": 2.5,
        "HasPart.part with the system": 0.7,
        "HasPart.whole with the system": -1.5,
        "Relate.target with the system": -0.5,
        "obliged": 0.7,
        "branded": 0.7,
        "heading": 0.5,
        "word: external": -3.0,
        "word: internal": 2.0,
        "under: external": -2.0,
        "under: internal": 2.0,
        "under: architecture": 1.5,
        "under: component": 1.5,
        "under: context": -1.0,
        "under: environment": -1.0,
        "near: external": -1.5,
    },
    Question.WHOLE: {
        "outlined": 4.0,
        "held": 5.0,
        "confined": 3.0,
        "stated": 1.5,
        "declared": 2.0,
        "named": 1.5,
        "subsystem": 0.7,
        "reversed": -1.0,
        "apart": -1.0,
    },
    Question.FLOW: {
        "sent": 1.0,
        "sureness": 1.0,
        "controls": 0.7,
        "headed": 1.0,
        "noted": 1.0,
        "carried": 0.5,
        "share": 1.0,
    },
    Question.STATE: {
        "called mode": 1.0,
        "called state": 0.7,
        "headed": 1.5,
        "listed": 2.0,
        "listed in brackets": 1.2,
        "defined": 1.0,
        "introduced": 0.7,
        "row": 3.0,
        "paired": 1.0,
        "changed": 0.5,
        "initial": 1.0,
        "switched": 1.0,
        "set": 1.5,
        "passing": -2.0,
        "named": 1.2,
        "placed": 0.5,
        "variant": -1.5,
        "verb": -1.0,
        "mostly a thing": -1.0,
    },
    Question.LIMIT: {"unmarked exact": -1.0, "unread": -1.0, "demanded": 0.5},
}
"""What is known beforehand of signs that too few documents show."""
_BOOSTED = frozenset({Question.SAME, Question.THING, Question.ITEM})
"""The questions with lessons enough for trees."""
_DIAGRAMS = 0.3
"""The weight of a model-written specification, which is tidier than any real one."""


@dataclass(frozen=True)
class Case:
    name: str
    key: ArchitectureKey
    survey: Survey
    terms: tuple[Term, ...]


@dataclass(frozen=True)
class Fit:
    judges: Judges = field(default_factory=lambda: Judges({}))
    folds: tuple[Judges, ...] = (Judges({}),) * FOLDS
    """Each is fitted to all documents but those of one fold."""

    def unseen(self, cases: Sequence[Case]) -> Iterator[tuple[Case, Judges]]:
        """Each with the judges that it taught nothing."""
        return zip(cases, cycle(self.folds))


@dataclass(frozen=True)
class _Recording(Judges):
    asked: list[Asked] = field(default_factory=list)

    def chance(self, question: Question, features: Features, *about: str) -> float:
        self.asked.append(Asked(question, features, about))
        return super().chance(question, features)


def fit(cases: Sequence[Case]) -> Fit:
    return refit(Fit(), cases, tuple(Question))


def refit(found: Fit, cases: Sequence[Case], questions: Collection[Question]) -> Fit:
    for stage in _STAGES:
        if asked := [question for question in stage if question in questions]:
            taught = [_lessons(c, stage, _Recording(j.by_question)) for c, j in found.unseen(cases)]
            for question in asked:
                found = _taught(found, question, [own[question] for own in taught])
    return found


def _taught(found: Fit, question: Question, documents: Sequence[Sequence[Lesson]]) -> Fit:
    def knowing(judges: Judges, fold: int | None = None) -> Judges:
        others = [own for at, own in enumerate(documents) if at % FOLDS != fold]
        judge = fitted(others, _PRIORS.get(question, {}), question in _BOOSTED)
        return Judges({**judges.by_question, question: judge})

    return Fit(knowing(found.judges), tuple(map(knowing, found.folds, range(FOLDS))))


def _lessons(
    case: Case, stage: Sequence[Question], judges: _Recording
) -> dict[Question, list[Lesson]]:
    shown = _run(case, stage, judges)
    taught = {question: lessons(question, judges.asked, case.key, shown) for question in stage}
    if case.key.is_complete:
        return taught
    return {q: [replace(one, weight=one.weight * _DIAGRAMS) for one in taught[q]] for q in stage}


def _run(case: Case, stage: Sequence[Question], judges: Judges) -> list[str]:
    """Assembles as far as the stage asks, and gives the names of the blocks and actors."""
    survey = case.survey
    if stage in _STAGES[:2]:
        linked(survey, case.terms, judges)
        return []
    entities = entities_of(survey, case.terms, judges)
    if stage is _STAGES[-1]:
        work = Work(survey.specification, tuple(survey.readings), entities)
        add_entities(work)
        place(work, survey, judges)
        connect(work, survey, judges)
        add_machines(work, judges)
        add_limits(work, judges)
    return [entity.name for entity in entities.all if entity.kind in THINGS]
