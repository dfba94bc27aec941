"""Which files make up a specification, and what kind each is."""

from collections.abc import Sequence
from pathlib import Path

from reqloom.errors import InputError
from reqloom.readers.blocks import Block
from reqloom.readers.formats import delimited, markdown, text
from reqloom.readers.options import ReadOptions


def documents(sources: Sequence[Path]) -> tuple[list[tuple[Path, str]], list]:
    return [(path, path.name) for path in sources], []


def blocks_of(path: Path, name: str, options: ReadOptions) -> list[Block]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}", f"{error.strerror}.", "Check the path.") from error
    reader = {".md": markdown, ".csv": delimited}.get(path.suffix.lower(), text)
    return reader.read(data, name)
