"""`model.json`: the whole model, one record a line so that it compares well."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from reqloom.errors import InputError
from reqloom.files import read_text
from reqloom.model import Directed, Named, Record, SystemModel
from reqloom.model.metamodel import references
from reqloom.store.migrations import MIGRATIONS, Document
from reqloom.store.records import adapter, from_json, to_json

FORMAT = 2
MODEL_FILE = "model.json"
REGENERATE = "Run `reqloom model` again to write it afresh."


def dump_model(model: SystemModel) -> str:
    specification = model.specification
    document = _object(
        title=json.dumps(specification.title, ensure_ascii=False),
        notes=_lines(specification.notes),
        warnings=_lines(specification.warnings),
        outline=_lines(specification.outline),
        left_out=_lines(specification.left_out),
        passages=_lines(specification.passages),
        skipped=_lines(specification.skipped),
    )
    whole = _object(
        format=str(FORMAT),
        generator='"reqloom"',
        engine=json.dumps(model.engine),
        specification=document,
        elements=_lines(model.elements),
        relations=_lines(model.relations),
        terms=_lines(model.terms),
        failures=_lines(model.failures),
        claims=_lines(model.claims),
    )
    return whole + "\n"


def load_model(folder: Path) -> SystemModel:
    """The model in an output folder, with the engineer's corrections applied."""
    path = folder if folder.name == MODEL_FILE else folder / MODEL_FILE
    if not path.is_file():
        raise InputError(
            f"{folder} holds no model",
            f"There is no {MODEL_FILE} in it." if folder.is_dir() else "It is not a folder.",
            "Name the output folder of `reqloom model DOCUMENT -o FOLDER`.",
        )
    return read_model(path)


def read_model(path: Path) -> SystemModel:
    try:
        document = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged", f"It is not JSON: {error}.", REGENERATE) from error
    try:
        model = _model(_migrated(document, path))
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(f"{path} is damaged", _cause(error), REGENERATE) from error
    if missing := _dangling(model):
        cause = f"It refers to {missing[0]}, which it does not hold."
        raise InputError(f"{path} is damaged", cause, REGENERATE)
    return model


def _migrated(document: Document, path: Path) -> Document:
    found = document.get("format") if isinstance(document, dict) else None
    if not isinstance(found, int):
        raise InputError(f"{path} is not a Reqloom model", "It names no format.", REGENERATE)
    if found != FORMAT and found not in MIGRATIONS:
        cause = f"It has format {found}, and this version reads formats 1 to {FORMAT}."
        raise InputError(f"{path} is from another version of Reqloom", cause, "Upgrade Reqloom.")
    for older in range(found, FORMAT):
        document = MIGRATIONS[older](document)
    return document


def _model(document: Document) -> SystemModel:
    records: dict[str, Any] = {
        "elements": tuple(_records(document, "elements", Named)),
        "relations": tuple(_records(document, "relations", Directed)),
    }
    rest = {name: value for name, value in document.items() if name not in records}
    model: SystemModel = adapter(SystemModel).validate_python(rest)
    return replace(model, **records)


def _records(document: Document, name: str, family: type[Named | Directed]) -> Iterator[Record]:
    for index, stored in enumerate(document.get(name, ())):
        try:
            yield from_json(stored, family)
        except ValueError as error:
            raise ValueError(f"In {name}.{index}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return f"{str(error).rstrip('.')}."
    fault = error.errors()[0]
    return f"At {'.'.join(map(str, fault['loc']))}: {fault['msg']}."


def _dangling(model: SystemModel) -> list[str]:
    records = (*model.elements, *model.relations)
    ids = {id for record in records for id in references(record)}
    keys = {evidence.requirement for record in records for evidence in record.evidence}
    return sorted((ids - model.by_id.keys()) | (keys - model.specification.by_key.keys()))


def _lines(records: Iterable[Any]) -> str:
    lines = [json.dumps(to_json(r), ensure_ascii=False, separators=(",", ":")) for r in records]
    return "[\n" + ",\n".join(lines) + "\n]" if lines else "[]"


def _object(**members: str) -> str:
    return "{\n" + ",\n".join(f'"{name}": {value}' for name, value in members.items()) + "\n}"
