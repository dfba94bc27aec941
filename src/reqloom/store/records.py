"""Records as JSON and back. Fields at their default are left out."""

from functools import cache
from typing import Any, cast

from pydantic import TypeAdapter

from reqloom.model import Directed, Named, Record
from reqloom.model.metamodel import RECORDS


@cache
def adapter(record: type) -> TypeAdapter[Any]:
    return TypeAdapter(record)


def to_json(record: Any) -> Any:
    stored = adapter(record.__class__).dump_python(record, mode="json", exclude_defaults=True)
    return {"kind": record.kind.value, **stored} if isinstance(record, Named | Directed) else stored


def from_json(stored: Any, family: type[Named | Directed]) -> Record:
    """Raises ValueError if it is no record of this family."""
    record = RECORDS.get(stored["kind"]) if "kind" in stored else None
    if record is None or not issubclass(record, family):
        raise ValueError("its kind is unknown")
    made: Record = adapter(cast(type, record)).validate_python(stored)
    return made
