"""What the corrections typed by hand have seen.

The review writes that into each correction. No run may write to the file, so for the others
the output folder remembers it.
"""

from collections.abc import Mapping
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from reqloom.corrections.entries import Seen
from reqloom.errors import InputError
from reqloom.files import read_text

Memory = Mapping[str, Seen]
"""By the correction's key, and which of those with that key it is."""


def dump_memory(memory: Memory) -> bytes:
    return TypeAdapter(dict[str, Seen]).dump_json(dict(memory), exclude_defaults=True)


def read_memory(path: Path) -> Memory:
    try:
        return TypeAdapter(dict[str, Seen]).validate_json(read_text(path)) if path.exists() else {}
    except ValidationError as error:
        raise InputError(f"cannot use {path}", "It is damaged.", "Delete it.") from error
