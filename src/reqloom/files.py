"""Reading and writing users' files: clear errors, and never half a file."""

import os
import shutil
import uuid
from contextlib import suppress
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
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must stay one
            path.write_bytes(data)
        else:
            _replace(real(path), data)
    except OSError as error:
        raise unwritable(path, error) from error


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        write_durably(draft, data)
        # A private file stays private. Windows has only "read-only", which would pin the draft.
        if os.name != "nt":
            with suppress(OSError):
                shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_durably(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def real(path: Path) -> Path:
    """Where `path` leads. Unlike `Path.resolve`, this does not raise on a loop of links."""
    return Path(os.path.realpath(path))


def same_file(first: Path, second: Path) -> bool:
    """Through links, and in any letter case: a project often moves to a disk that ignores it."""
    with suppress(OSError):
        if first.samefile(second):
            return True
    return str(real(first)).casefold() == str(real(second)).casefold()


def unwritable(path: Path | str, error: OSError) -> InputError:
    hint = "Free some space, or choose a folder that you can write to."
    if isinstance(error, PermissionError):
        hint = "Close it in any program that has it open, or choose a place that you can write to."
    return InputError(f"cannot write {path}", reason(error), hint)


def reason(error: OSError) -> str:
    return f"{error.strerror or error}."
