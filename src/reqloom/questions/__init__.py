"""The review's queue: from the top down, and within a stage by how much an answer settles."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from reqloom.model import Finding, SystemModel
from reqloom.questions import exchanges, missed, reading, records, synonyms, things
from reqloom.questions.question import Answer, Heading, Question, Sheet, Stage, Topic
from reqloom.questions.situation import Closed, Situation

__all__ = ["Answer", "Question", "Sheet", "Stage", "Topic", "queue"]

SHEET = 10
"""As many questions as are taken in at a glance."""
_TURNS = {Topic.CHANGED: -1, Topic.SYNONYMS: -1, Topic.EXCHANGES: 1}
"""Whatever its weight, a merge spares questions, and "anything else?" must come last."""


def queue(
    model: SystemModel,
    findings: Sequence[Finding] = (),
    closed: Closed = (),
    changed: Sequence[str] = (),
) -> list[Sheet]:
    """`model` has its suggestions. `changed` are the keys of requirements that have come back."""
    situation = Situation(model, closed)
    asked = [
        *reading.changed(changed),
        *reading.unread(situation),
        *reading.doubted(situation, findings),
        *synonyms.questions(situation),
        *things.questions(situation),
        *missed.questions(situation),
        *exchanges.questions(situation),
    ]
    covered = {id for q in asked if q.heading.topic is Topic.THING for id in q.items}
    return _sheets([*asked, *records.questions(situation, covered)])


def _sheets(questions: Iterable[Question]) -> list[Sheet]:
    under: dict[Heading, list[Question]] = defaultdict(list)
    for question in sorted(questions, key=lambda question: -question.weight):
        under[question.heading].append(question)
    sheets = [
        Sheet(heading, tuple(listed[start : start + SHEET]))
        for heading, listed in under.items()
        for start in range(0, len(listed), SHEET)
    ]
    return sorted(sheets, key=_rank)


def _rank(sheet: Sheet) -> tuple[int, int, float]:
    settles = sum(question.weight for question in sheet.questions)
    return list(Stage).index(sheet.heading.stage), _TURNS.get(sheet.heading.topic, 0), -settles
