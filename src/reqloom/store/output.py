"""The output folder: its files' names, what it was made with, and its lock."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel

from reqloom.errors import InputError
from reqloom.files import read_text, real, unwritable
from reqloom.store.model_file import MODEL_FILE, REGENERATE, load_model

REPORT_FILE = "index.html"
FINDINGS_FILE = "findings.json"
MAIN_FILES = (REPORT_FILE, MODEL_FILE, FINDINGS_FILE)
DIAGRAMS = "diagrams"
STATE = ".reqloom"
EXTRACTED_FILE = f"{STATE}/extracted.json"
RUN_FILE = f"{STATE}/run.json"
SEEN_FILE = f"{STATE}/seen.json"


@dataclass(frozen=True, slots=True)
class Run:
    """What a folder was made with, so that a review or a later run can make it again."""

    corrections: Path
    marking: str = ""
    png: bool = False
    refining: bool = False
    sources: tuple[Path, ...] = ()
    glossary: Path | None = None

    @property
    def inputs(self) -> tuple[Path, ...]:
        return (*self.sources, self.corrections, *filter(None, [self.glossary]))


class _Whereabouts(BaseModel):
    """Both paths, since a folder may be moved with its project or alone."""

    path: str
    from_here: str

    @classmethod
    def of(cls, path: Path, folder: Path) -> "_Whereabouts":
        path, folder = real(path), real(folder)
        nearby = Path(os.path.relpath(path, folder)) if path.drive == folder.drive else path
        return cls(path=str(path), from_here=nearby.as_posix())

    def seen_from(self, folder: Path) -> Path:
        nearby = real(real(folder) / self.from_here)
        return nearby if nearby.exists() else Path(self.path)


class _StoredRun(BaseModel):
    format: int = 1
    corrections: str
    corrections_from_here: str
    document: str
    marking: str
    png: bool
    refining: bool
    sources: list[_Whereabouts] = []
    glossary: _Whereabouts | None = None


def dump_run(run: Run, folder: Path, document: str) -> str:
    corrections = _Whereabouts.of(run.corrections, folder)
    stored = _StoredRun(
        corrections=corrections.path,
        corrections_from_here=corrections.from_here,
        document=document,
        marking=run.marking,
        png=run.png,
        refining=run.refining,
        sources=[_Whereabouts.of(source, folder) for source in run.sources],
        glossary=_Whereabouts.of(run.glossary, folder) if run.glossary else None,
    )
    return json.dumps(stored.model_dump(), indent=2) + "\n"


def load_run(folder: Path) -> Run:
    if run := last_run(folder):
        return run
    load_model(folder)
    raise InputError(f"{folder} cannot be reviewed", f"It has lost {RUN_FILE}.", REGENERATE)


def last_run(folder: Path) -> Run | None:
    """None for a folder that no run has written."""
    path = folder / RUN_FILE
    if not os.path.isfile(path):  # noqa: PTH113  (Path.is_file raises where it may not look)
        return None
    try:
        stored = _StoredRun.model_validate(json.loads(read_text(path)))
    except ValueError as error:
        cause = "It remembers the folder's marking and corrections."
        hint = "Delete it, and run `reqloom model` again with your --marking and --corrections."
        raise InputError(f"{path} is damaged", cause, hint) from error
    # A copied project must use its own corrections, and an output folder that was moved alone
    # must still find those beside the document.
    nearby = real(real(folder) / stored.corrections_from_here)
    sources = tuple(source.seen_from(folder) for source in stored.sources)
    beside = any(source.parent == nearby.parent for source in sources)
    moved_together = nearby.exists() or beside or (nearby.parent / stored.document).is_file()
    corrections = nearby if moved_together else Path(stored.corrections)
    # Version 0.1 stored only the document's name.
    sources = sources or (corrections.parent / stored.document,)
    glossary = stored.glossary.seen_from(folder) if stored.glossary else None
    return Run(corrections, stored.marking, stored.png, stored.refining, sources, glossary)


def runs_in(parents: Iterable[Path]) -> Iterator[Run]:
    """The runs of these folders and of those directly in them. Unreadable ones are passed over."""
    for parent in dict.fromkeys(map(real, parents)):
        folders = [parent]
        with suppress(OSError):
            folders += sorted(parent.iterdir())
        for folder in folders:
            with suppress(InputError, OSError):
                yield from filter(None, [last_run(folder)])


def folder_of(given: Path) -> Path:
    """Commands take an output folder, or the `model.json` in it."""
    return Path(given).parent if Path(given).name == MODEL_FILE else Path(given)


def holds_finished_model(folder: Path) -> bool:
    run = last_run(folder)
    return (folder / MODEL_FILE).exists() and not (run and run.refining)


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
    """Such a file, where no run has been, means that the folder has another use."""
    if not path.exists() or (path.parent / STATE).exists():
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
