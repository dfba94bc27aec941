"""CPSBench's JSON form, in which all annotations and predictions are stored."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import AliasChoices, BaseModel, Field, TypeAdapter, ValidationError

from reqloom.errors import InputError
from reqloom.extract.problem.annotation import (
    Annotation,
    Entity,
    EntityType,
    Interaction,
    InteractionType,
)
from reqloom.files import read_text, write_atomically

DATA = Path(__file__).parent / "data"
FORM = (
    'Give a JSON list of records such as {"text": "The pump stops.", '
    '"entity": {"Physical Device": ["The pump"]}, "relation": {"interface": []}}.'
)


class _Record(BaseModel):
    text: str
    entity: dict[EntityType, list[str]] = Field(
        {}, validation_alias=AliasChoices("entity", "entities")
    )
    relation: dict[InteractionType, list[tuple[str, str]]] = Field(
        {}, validation_alias=AliasChoices("relation", "relations", "interactions")
    )
    system: str | None = None


def from_records(records: object, source: str = "the records") -> list[Annotation]:
    try:
        checked = TypeAdapter(list[_Record]).validate_python(records)
    except ValidationError as error:
        raise invalid(f"cannot use {source} as annotations", error, FORM) from error
    return [
        Annotation(
            record.text,
            tuple(
                Entity(kind, text)
                for kind, texts in record.entity.items()
                for text in dict.fromkeys(texts)
            ),
            tuple(
                Interaction(kind, *ends)
                for kind, pairs in record.relation.items()
                for ends in pairs
            ),
            record.system or "",
        )
        for record in checked
    ]


def invalid(title: str, error: ValidationError, hint: str) -> InputError:
    """The first fault in a JSON list, with its records counted from 1."""
    first = error.errors()[0]
    index, *fields = first["loc"] or (None,)
    where = [f"Record {index + 1}"] if isinstance(index, int) else ["The file"]
    where += [str(field) for field in fields if field != "[key]"]
    return InputError(title, f"{', '.join(where)}: {first['msg']}.", hint)


def entity_lists(annotation: Annotation) -> dict[str, list[str]]:
    return {
        kind.value: [entity.text for entity in annotation.entities if entity.type is kind]
        for kind in EntityType
    }


def interaction_lists(annotation: Annotation) -> dict[str, list[list[str]]]:
    return {
        kind.value: [[i.first, i.second] for i in annotation.interactions if i.type is kind]
        for kind in InteractionType
    }


def to_record(annotation: Annotation) -> Mapping[str, Any]:
    return {
        "text": annotation.text,
        "entity": entity_lists(annotation),
        "relation": interaction_lists(annotation),
        "system": annotation.system or None,
    }


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        cause = f"Line {error.lineno}, column {error.colno}: {error.msg}."
        raise InputError(f"{path} is not JSON", cause, "Mend it, or export it again.") from error


def write_json(path: Path, content: object) -> None:
    write_atomically(path, json.dumps(content, indent=1, ensure_ascii=False) + "\n")


def load_annotations(path: Path) -> list[Annotation]:
    return from_records(read_json(path), str(path))


def save_annotations(path: Path, annotations: Iterable[Annotation]) -> None:
    write_json(path, [to_record(annotation) for annotation in annotations])


@cache
def shipped_examples() -> tuple[Annotation, ...]:
    """Sentences about invented systems, written and labelled by a language model."""
    return tuple(load_annotations(DATA / "examples.json"))
