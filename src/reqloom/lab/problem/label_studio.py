"""Label Studio's JSON: tasks with predictions filled in, and the annotations that come back."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from reqloom.errors import InputError
from reqloom.extract.problem.annotation import (
    Annotation,
    Entity,
    EntityType,
    Interaction,
    InteractionType,
    places,
)
from reqloom.extract.problem.records import invalid, read_json, write_json
from reqloom.files import write_atomically
from reqloom.progress import log


class _Span(BaseModel):
    start: int | None = None
    end: int | None = None
    text: str | None = None
    labels: list[EntityType] = []


class _Result(BaseModel):
    type: str
    id: str = ""
    value: _Span = _Span()
    from_id: str = ""
    to_id: str = ""
    labels: list[InteractionType] = []


class _Completion(BaseModel):
    result: list[_Result]
    was_cancelled: bool = False
    completed_by: int | dict[str, Any] | None = None

    def is_by(self, annotator: str) -> bool:
        who = self.completed_by
        names = (who.get("id"), who.get("email")) if isinstance(who, dict) else (who,)
        return annotator.casefold() in (str(name).casefold() for name in names)


class _Data(BaseModel):
    text: str
    system: str | None = None


class _Task(BaseModel):
    data: _Data
    annotations: list[_Completion] = []


def export_tasks(annotations: Sequence[Annotation], path: Path) -> Path:
    """Write the tasks, and beside them the labelling setup, whose path is returned."""
    tasks = [
        {
            "data": {"text": annotation.text, "system": annotation.system},
            "predictions": [{"model_version": "reqloom", "result": list(_results(annotation))}],
        }
        for annotation in annotations
        if annotation.text.strip()
    ]
    setup = path.with_name(f"{path.stem}.labelling.xml")
    write_json(path, tasks)
    write_atomically(setup, files(__package__).joinpath("data/labelling.xml").read_bytes())
    return setup


def _results(annotation: Annotation) -> Iterator[dict[str, Any]]:
    ids: dict[str, str] = {}
    for number, (entity, found) in enumerate(places(annotation.entities, annotation.text).items()):
        start, end = found[0]
        ids[entity.text] = f"e{number}"
        yield {
            "id": f"e{number}",
            "type": "labels",
            "from_name": "label",
            "to_name": "text",
            "score": round(entity.score, 2),
            "value": {
                "start": start,
                "end": end,
                "text": annotation.text[start:end],
                "labels": [entity.type],
            },
        }
    for one in annotation.interactions:
        if one.ends <= ids.keys():
            ends = {"from_id": ids[one.first], "to_id": ids[one.second]}
            yield {"type": "relation", **ends, "direction": "bi", "labels": [one.type]}


def import_tasks(path: Path, annotator: str | None = None) -> list[Annotation]:
    """Each task's last annotation, or the last by one annotator. Other tasks are left out."""
    try:
        tasks = TypeAdapter(list[_Task]).validate_python(read_json(path))
    except ValidationError as error:
        hint = "Export the project as JSON, not as JSON-MIN, and keep the names of the labels."
        raise invalid(f"{path} is not an export from Label Studio", error, hint) from error
    annotations = []
    for task in tasks:
        done = [
            a
            for a in task.annotations
            if not a.was_cancelled and (not annotator or a.is_by(annotator))
        ]
        annotations += [_annotation(task.data, last.result) for last in done[-1:]]
    if not annotations:
        whose = f" by {annotator}" if annotator else ""
        raise InputError(
            f"{path} has no annotations{whose}", hint="Submit them in Label Studio first."
        )
    if skipped := len(tasks) - len(annotations):
        log.warning("%d of %d tasks are not annotated, and were left out", skipped, len(tasks))
    return annotations


def _annotation(data: _Data, results: Sequence[_Result]) -> Annotation:
    spans = [result for result in results if result.type == "labels"]
    texts = {r.id: (r.value.text or data.text[r.value.start : r.value.end]).strip() for r in spans}
    entities = (
        Entity(label, texts[r.id]) for r in spans for label in r.value.labels if texts[r.id]
    )
    # Label Studio lets a line be drawn without a label. It then says only that the two are joined.
    interactions = (
        Interaction(label, texts[r.from_id], texts[r.to_id])
        for r in results
        if r.type == "relation" and r.from_id in texts and r.to_id in texts
        for label in r.labels or [InteractionType.INTERFACE]
    )
    return Annotation(
        data.text, tuple(dict.fromkeys(entities)), tuple(interactions), data.system or ""
    )
