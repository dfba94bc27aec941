"""`model.json`: the whole model, one record a line so that it compares well."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from reqloom.errors import InputError
from reqloom.files import read_text
from reqloom.model import SystemModel

FORMAT = 1
MODEL_FILE = "model.json"
REGENERATE = "Run `reqloom model` again to write it afresh."


def dump_model(model: SystemModel) -> str:
    specification = model.specification
    document = _object(
        title=json.dumps(specification.title, ensure_ascii=False),
        notes=_lines(specification.notes),
        warnings=_lines(specification.warnings),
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
        clauses=_lines(model.clauses),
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
    _check_format(document, path)
    try:
        model: SystemModel = _adapter(SystemModel).validate_python(document)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = f"At {'.'.join(map(str, fault['loc']))}: {fault['msg']}."
        raise InputError(f"{path} is damaged", cause, REGENERATE) from error
    if missing := _dangling(model):
        cause = f"It refers to {missing[0]}, which it does not hold."
        raise InputError(f"{path} is damaged", cause, REGENERATE)
    return model


def _check_format(document: object, path: Path) -> None:
    found = document.get("format") if isinstance(document, dict) else None
    if not isinstance(found, int):
        raise InputError(f"{path} is not a Reqloom model", "It names no format.", REGENERATE)
    if found != FORMAT:
        cause = f"It has format {found}, and this version reads format {FORMAT}."
        raise InputError(f"{path} is from another version of Reqloom", cause, REGENERATE)


def _dangling(model: SystemModel) -> list[str]:
    ids = {e.owner for e in model.elements} | {e.performer for e in model.elements}
    ids.update(end for r in model.relations for end in (r.source, r.target, r.owner))
    keys = {e.requirement for item in (*model.elements, *model.relations) for e in item.evidence}
    unknown = (ids - model.by_id.keys()) | (keys - model.specification.by_key.keys())
    return sorted(name for name in unknown if name)


@cache
def _adapter(record: type) -> TypeAdapter[Any]:
    return TypeAdapter(record)


def _lines(records: Iterable[Any]) -> str:
    lines = [_adapter(r.__class__).dump_json(r, exclude_defaults=True).decode() for r in records]
    return "[\n" + ",\n".join(lines) + "\n]" if lines else "[]"


def _object(**members: str) -> str:
    return "{\n" + ",\n".join(f'"{name}": {value}' for name, value in members.items()) + "\n}"
