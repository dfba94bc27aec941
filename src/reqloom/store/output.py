"""The output folder: replaced as a whole, with the user's own files left alone."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from reqloom.errors import InputError
from reqloom.files import read_text, unwritable, write_atomically
from reqloom.store.model_file import MODEL_FILE, REGENERATE, load_model

REPORT_FILE = "index.html"
FINDINGS_FILE = "findings.json"
DIAGRAMS = "diagrams"
STATE = ".reqloom"
EXTRACTED_FILE = f"{STATE}/extracted.json"
RUN_FILE = f"{STATE}/run.json"
SEEN_FILE = f"{STATE}/seen.json"
_WRITTEN_FILE = f"{STATE}/written.txt"


@dataclass(frozen=True, slots=True)
class Run:
    """What a folder was made with, so that a review can make it again."""

    corrections: Path
    marking: str = ""
    png: bool = False
    refining: bool = False


class _StoredRun(BaseModel):
    format: int = 1
    corrections: str
    corrections_from_here: str
    document: str
    marking: str
    png: bool
    refining: bool


def dump_run(run: Run, folder: Path, document: str) -> str:
    corrections = run.corrections.resolve()
    same_drive = corrections.drive == folder.resolve().drive
    nearby = Path(os.path.relpath(corrections, folder.resolve())) if same_drive else corrections
    stored = _StoredRun(
        corrections=str(corrections),
        corrections_from_here=nearby.as_posix(),
        document=document,
        marking=run.marking,
        png=run.png,
        refining=run.refining,
    )
    return json.dumps(stored.model_dump(), indent=2) + "\n"


def load_run(folder: Path) -> Run:
    path = folder / RUN_FILE
    if not path.is_file():
        load_model(folder)
        raise InputError(f"{folder} cannot be reviewed", f"It has lost {RUN_FILE}.", REGENERATE)
    try:
        stored = _StoredRun.model_validate(json.loads(read_text(path)))
    except (ValueError, ValidationError) as error:
        raise InputError(f"{path} is damaged", hint=REGENERATE) from error
    # A copied project must use its own corrections, and an output folder that was moved alone
    # must still find those beside the document.
    nearby = (folder.resolve() / stored.corrections_from_here).resolve()
    moved_together = nearby.exists() or (nearby.parent / stored.document).is_file()
    corrections = nearby if moved_together else Path(stored.corrections)
    return Run(corrections, stored.marking, stored.png, stored.refining)


def prepare(folder: Path) -> None:
    """Refuse a folder that cannot take the output. Cheap, so call it before long work."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"cannot write to {folder}", "It is a file.", "Name a folder.")
    try:
        for name in (REPORT_FILE, MODEL_FILE):
            _refuse_foreign(folder / name)
        for name in (STATE, DIAGRAMS):
            (folder / name).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from error
    if not all(os.access(folder / name, os.W_OK) for name in ("", STATE, DIAGRAMS)):
        raise unwritable(folder, PermissionError("Permission denied"))


def _refuse_foreign(path: Path) -> None:
    if not path.exists() or (path.parent / _WRITTEN_FILE).exists():
        return
    with path.open("rb") as file:
        if b"reqloom" not in file.read(1000).lower():
            cause = "Reqloom did not write it."
            raise InputError(f"will not replace {path}", cause, "Choose another output folder.")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold while deciding what to write, so that a run and a review take turns."""
    prepare(folder)
    lock = FileLock(folder / STATE / "lock")
    try:
        lock.acquire()
    except OSError as error:
        raise unwritable(folder, error) from error
    try:
        yield
    finally:
        lock.release()


def replace_output(folder: Path, files: Mapping[str, bytes]) -> None:
    """Make `files` the folder's output. Nothing is replaced until all are safely on disk."""
    stage = folder / STATE / "stage"
    try:
        shutil.rmtree(stage, ignore_errors=True)
        stage.mkdir()
        changed = [name for name, content in files.items() if _differs(folder / name, content)]
        for number, name in enumerate(changed):
            (stage / str(number)).write_bytes(files[name])
        earlier = _written(folder)
        # Listed first, so that a run killed below leaves no file that the next would not own.
        _record(folder, earlier | files.keys())
        for name in earlier - files.keys():
            (folder / name).unlink(missing_ok=True)
        for number, name in enumerate(changed):
            (stage / str(number)).replace(folder / name)
        _record(folder, set(files))
    except OSError as error:
        raise unwritable(folder, error) from error
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def _differs(path: Path, content: bytes) -> bool:
    return not path.exists() or path.stat().st_size != len(content) or path.read_bytes() != content


def _written(folder: Path) -> set[str]:
    """The diagrams of earlier runs. The list can name nothing outside their folder."""
    path = folder / _WRITTEN_FILE
    names = read_text(path).splitlines() if path.exists() else []
    return {n for n in names if PurePosixPath(n).parts == (DIAGRAMS, Path(n).name)}


def _record(folder: Path, names: set[str]) -> None:
    write_atomically(folder / _WRITTEN_FILE, "".join(f"{name}\n" for name in sorted(names)))
