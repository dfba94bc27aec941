"""What the page is shown of a model at one moment. Each part is worked out when first wanted."""

from collections.abc import Callable
from functools import cached_property

from reqloom import findings, report, views
from reqloom.commands.publish import standing
from reqloom.corrections import Corrected, sentence
from reqloom.corrections.entries import targets
from reqloom.corrections.replay import Snapshot
from reqloom.model import Diagram, DiagramType, Status, SystemModel
from reqloom.questions import Answer, Question, Sheet, Stage, queue
from reqloom.report.content import traced
from reqloom.store.output import Run
from reqloom.web.rules import RULES

Json = dict[str, object]


class Showing:
    def __init__(self, snapshot: Snapshot, run: Run, revision: str) -> None:
        self.run, self.revision = run, revision
        self._snapshot = snapshot
        self._of_type: dict[DiagramType, list[Diagram]] = {}
        self._diagrams: list[Diagram] = []

    @cached_property
    def _shown(self) -> SystemModel:
        return self._snapshot.model.without_suggestions()

    @cached_property
    def _corrected(self) -> Corrected:
        return self._snapshot.outcome(lambda _: findings.find(self._shown))

    def diagram(self, slug: str) -> Diagram | None:
        """It need not wait for the checks and the other types, unless it shows a finding."""
        for type in DiagramType:
            if slug.partition("-")[0] == type and not self._diagrams:
                if type not in self._of_type:
                    self._of_type[type] = views.of_type(self._shown, type)
                if found := [each for each in self._of_type[type] if each.slug == slug]:
                    return found[0]
        return next((each for each in self._all_diagrams() if each.slug == slug), None)

    def _all_diagrams(self) -> list[Diagram]:
        self._diagrams = self._diagrams or views.diagrams(self._shown, self._corrected.findings)
        return self._diagrams

    def content(self, check: Callable[[], None]) -> Json:
        """`check` is called between the slow steps, and raises if this is no longer wanted."""
        snapshot, corrected = self._snapshot, self._corrected
        check()
        diagrams = self._all_diagrams()
        check()
        changed = [returned.requirement for returned in corrected.returned]
        sheets = queue(corrected.model, corrected.findings, snapshot.closed, changed)
        check()
        return report.content(self._shown, diagrams, standing(corrected, self.run)) | {
            "reviewing": True,
            "revision": self.revision,
            "suggestions": _withheld(corrected.model, self._shown),
            "stages": list(Stage),
            "sheets": [_sheet(sheet) for sheet in sheets],
            "rules": RULES,
            "file": str(self.run.corrections),
            "corrections": [
                {"key": e.key, "text": sentence(e), "size": len(targets(e)) or 1}
                for e in snapshot.entries
            ],
        }


def _withheld(whole: SystemModel, shown: SystemModel) -> list[Json]:
    """The suggestions, and what is out of sight along with them."""
    ids = {record.id for record in (*shown.elements, *shown.relations)}
    return [
        traced(record) | {"withheld": True, "suggested": record.status is Status.SUGGESTED}
        for record in (*whole.elements, *whole.relations)
        if record.id not in ids
    ]


def _sheet(sheet: Sheet) -> Json:
    heading = sheet.heading
    return {
        "stage": heading.stage,
        "topic": heading.topic,
        "heading": heading.text,
        "presumed": heading.presumed,
        "questions": [_question(question) for question in sheet.questions],
    }


def _question(question: Question) -> Json:
    parts: Json = {
        "id": question.id,
        "text": question.text,
        "detail": question.detail,
        "about": question.items != (question.id,) and question.items,
        "marks": [(mark.requirement, mark.start, mark.end) for mark in question.marks],
        "quotes": question.quotes,
        "yes": question.yes and _answer(question.yes),
        "no": question.no and _answer(question.no),
        "others": [_answer(answer) for answer in question.others],
        "like": question.like,
    }
    return {name: part for name, part in parts.items() if part}


def _answer(answer: Answer) -> Json:
    return {"label": answer.label, "requests": answer.requests}
