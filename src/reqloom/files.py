"""Reading and writing users' files: clear errors, and never half a file."""

import os
import uuid
from pathlib import Path

from reqloom.errors import InputError


def read_text(path: Path) -> str:
    """Read one of our own UTF-8 formats. Documents go through `reqloom.readers`."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"cannot read {path}", reason(error), "Check the path.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text", hint="Save it as UTF-8.") from error


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` with `content`, or leave it as it was. Missing folders are created."""
    data = content.encode() if isinstance(content, str) else content
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from error


def unwritable(path: Path, error: OSError) -> InputError:
    hint = "Free some space, or choose a folder that you can write to."
    return InputError(f"cannot write {path}", reason(error), hint)


def reason(error: OSError) -> str:
    return f"{error.strerror or error}."
