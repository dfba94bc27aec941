"""Questions on the reading: what has changed, what was skipped, and what a check doubts."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

from reqloom.model import Fault, Finding, Mark, Severity
from reqloom.questions.question import (
    Answer,
    Heading,
    Question,
    Request,
    Stage,
    Topic,
    accepting,
    closing,
)
from reqloom.questions.records import stage_of
from reqloom.questions.situation import Situation

_CHANGED = Heading(Stage.READING, Topic.CHANGED, "Does the model still say what these say?")
_UNREAD = Heading(Stage.READING, Topic.READING, "Is it right that these were not read?", True)
_DOUBT = 0.5
_NAMED = 80
"""How many characters of a skipped text stand for it in the corrections file."""


def changed(keys: Sequence[str]) -> Iterator[Question]:
    for key in keys:
        yes = Answer("Accept", ({"accept": [{"requirement": key}]},))
        marks = (Mark(key, 0, 0),)
        yield Question(
            id=f"changed:{key}", heading=_CHANGED, weight=1, text=key, marks=marks, yes=yes
        )


def unread(situation: Situation) -> Iterator[Question]:
    """One for each reason, of all that may have been a requirement."""
    model, by_reason = situation.model, defaultdict(list)
    for skipped in model.specification.skipped:
        if skipped.suspect:
            by_reason[skipped.reason].append((str(skipped.place), skipped.text))
    for failure in model.failures:
        if passage := model.specification.by_key.get(failure.requirement):
            by_reason[failure.reason].append((passage.key, passage.text))
    for reason, texts in by_reason.items():
        left = [each for each in texts if not situation.is_closed(Topic.READING, _name(*each))]
        if left:
            yield Question(
                id=f"reading:{reason}",
                heading=_UNREAD,
                weight=_DOUBT * len(left),
                text=f"{len(left)} passages" if len(left) > 1 else _name(*left[0]),
                detail=reason,
                quotes=tuple(left),
                yes=Answer(
                    "Nothing is lost", (closing(Topic.READING, *(_name(*x) for x in left)),)
                ),
            )


def _name(place: str, text: str) -> str:
    return " ".join(text.split())[:_NAMED].strip() or place


def doubted(situation: Situation, findings: Sequence[Finding]) -> Iterator[Question]:
    """Accepting what a finding rests on makes it the document's fault."""
    records = {record.id: record for record in situation.records}
    for finding in findings:
        if finding.fault is Fault.READING and finding.dismissed is None:
            about = [records[id] for id in finding.elements if id in records]
            open_ids = [record.id for record in about if not record.status.reviewed]
            stages = [stage_of(record) for record in about] or [Stage.READING]
            minor = finding.severity is Severity.MINOR
            stage = Stage.REST if minor else min(stages, key=list(Stage).index)
            heading = finding.group or "Is it the document, or our reading of it?"
            digest = hashlib.sha256(finding.message.encode()).hexdigest()[:10]
            yield Question(
                id=f"finding:{digest}",
                heading=Heading(stage, Topic.FINDING, heading),
                weight=_DOUBT * max(1, len(about)) / (10 if minor else 1),
                text=finding.message,
                detail=finding.witness.words if finding.witness else "",
                items=tuple(record.id for record in about),
                marks=finding.marks or tuple(Mark(key, 0, 0) for key in finding.requirements),
                yes=Answer("Read rightly", (accepting(*open_ids),)) if open_ids else None,
                no=Answer("Dismiss", (_dismissal(finding, situation),)),
            )


def _dismissal(finding: Finding, situation: Situation) -> Request:
    by_key = situation.model.specification.by_key
    passage = next((by_key[key] for key in finding.requirements if key in by_key), None)
    return {
        "dismiss": finding.kind,
        "at": passage and {"requirement": passage.key, "text": passage.text},
        "message": finding.message,
        "reason": "It is no fault of the document.",
    }
