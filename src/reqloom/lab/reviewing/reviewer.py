"""Follows the queue as the page shows it, through the corrections that the page would make."""

from dataclasses import dataclass

from reqloom import findings
from reqloom.corrections import Replay
from reqloom.corrections.requests import decide
from reqloom.lab.metrics.keys import ArchitectureKey
from reqloom.lab.reviewing.answering import Deed, deed_for
from reqloom.lab.reviewing.knowledge import Knowledge, scores
from reqloom.model import SystemModel
from reqloom.questions import Question, Sheet, Stage, queue
from reqloom.questions.situation import Situation

_STAGES = (Stage.READING, Stage.STRUCTURE, Stage.INTERFACES)
"""No later one changes the things, the parts or the flows."""


@dataclass(frozen=True, slots=True)
class Point:
    decisions: int
    read: int
    """How many questions have been shown so far."""
    scores: tuple[float, ...]


class Reviewer:
    def __init__(self, model: SystemModel, key: ArchitectureKey) -> None:
        self._replay, self._key = Replay(model), key
        self._skipped: set[str] = set()
        self._read = 0
        self.curve = [Point(0, 0, scores(key, model))]
        self._look(check=True)

    def review(self) -> list[Point]:
        while sheet := self._next_sheet():
            self._work(sheet)
            self._look(check=True)
        return self.curve

    def _next_sheet(self) -> Sheet | None:
        early = (sheet for sheet in self._sheets if sheet.heading.stage in _STAGES)
        return next((s for s in early if {q.id for q in s.questions} - self._skipped), None)

    def _work(self, sheet: Sheet) -> None:
        """As on the page, an open sheet takes in no more questions, and loses those settled."""
        ids = [question.id for question in sheet.questions]
        self._read += len(ids)
        for id in ids:
            while (asked := self._open(id, sheet)) and (deed := deed_for(asked, self._known)):
                self._do(deed)
        left = [question for id in ids if (question := self._open(id, sheet))]
        if left and sheet.heading.presumed is None:
            self._skipped.update(ids)
            self._do(Deed(()))
        elif left:
            answers = (question.answer(bool(sheet.heading.presumed)) for question in left)
            self._do(Deed(tuple(r for answer in answers if answer for r in answer.requests)))

    def _open(self, id: str, sheet: Sheet) -> Question | None:
        question = self._questions.get(id)
        return question if question and question.heading == sheet.heading else None

    def _do(self, deed: Deed) -> None:
        last, before = self.curve[-1], self._known.model
        if deed.requests:
            decide(deed.requests, self._replay)
        self._look()
        model = self._known.model
        measured = last.scores if model == before else scores(self._key, model)
        self.curve.append(Point(last.decisions + deed.decisions, self._read, measured))

    def _look(self, *, check: bool = False) -> None:
        """The checks are slow, and their questions are on sheets of their own."""
        snapshot = self._replay.snapshot()
        model = snapshot.model
        found = snapshot.outcome(findings.find).findings if check else ()
        self._sheets = queue(model, found, snapshot.closed)
        self._questions = {q.id: q for sheet in self._sheets for q in sheet.questions}
        self._known = Knowledge(self._key, model, Situation(model, ()).things)
