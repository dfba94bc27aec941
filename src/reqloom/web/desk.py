"""What the application has open: an output folder, or a document that it is still modelling."""

import re
import threading
import time
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from reqloom.commands.model import build_model
from reqloom.errors import InputError, ReqloomError
from reqloom.files import write_atomically
from reqloom.plantuml.renderer import Renderer
from reqloom.progress import log, watched_by
from reqloom.settings import Settings
from reqloom.store.output import REPORT_FILE
from reqloom.web.project import Project

ENGINES = ("fast", "hybrid", "draft")
LONGEST_STEM = 80


@dataclass(frozen=True, slots=True)
class Job:
    document: str
    step: str = "Starting"
    fraction: float | None = None
    seconds_left: float | None = None
    ready: bool = False
    """There is a model to look at, though the run may still be refining it."""
    running: bool = True
    error: str | None = None


class Desk:
    def __init__(self, folder: Path | None, projects: Path, settings: Settings) -> None:
        self.settings = settings
        self.projects = projects.resolve()
        self._renderer = Renderer(settings)
        self._lock = threading.RLock()
        self._project = Project(folder, self._renderer) if folder else None
        self._job: Job | None = None
        self._awaited: tuple[Path, int] | None = None

    @property
    def has_model(self) -> bool:
        return self._project is not None

    @property
    def project(self) -> Project:
        if self._project is None:
            raise InputError("there is no model yet", hint="Give the start page a document.")
        return self._project

    @property
    def job(self) -> Job | None:
        with self._lock:
            if self._awaited and _written_at(self._awaited[0]) != self._awaited[1]:
                self._open()
            return self._job and replace(self._job, ready=self._awaited is None)

    def begin(self, name: str, content: bytes, engine: str | None) -> None:
        """A new version of a document goes where the last one went, and meets its corrections."""
        if engine not in (None, *ENGINES):
            raise InputError(f"there is no engine {engine}", hint=f"Use {', '.join(ENGINES)}.")
        settings = self.settings.model_copy(update={"engine": engine or self.settings.engine})
        file = _file_name(name)
        document = self.projects / f"{file.stem}-review" / file
        folder = document.parent / "model"
        with self._lock:
            if self._job and self._job.running:
                cause = f"{self._job.document} is still being modelled."
                raise InputError("cannot start another run", cause, "Wait for it to end.")
            write_atomically(document, content)
            if self._project:
                self._project.keeper.flush()
            self._job, self._awaited = Job(file.name), (folder, _written_at(folder))
        threading.Thread(target=self._run, args=(document, folder, settings), daemon=True).start()

    def close(self) -> None:
        with self._renderer:
            if self._project:
                self._project.keeper.flush(announce=True)

    def _run(self, document: Path, folder: Path, settings: Settings) -> None:
        job, began = Job(document.name), {}

        def watch(step: str, done: float, total: float | None) -> None:
            if not done:
                began[step] = time.monotonic()
            spent = time.monotonic() - began.get(step, time.monotonic())
            left = spent * (total - done) / done if total and done else None
            self._job = Job(document.name, step, done / total if total else None, left)

        try:
            with watched_by(watch):
                build_model([document], folder, settings=settings)
            self._open()
        except ReqloomError as error:
            job = replace(job, error=str(error))
        except Exception as error:
            # The page would otherwise wait for ever on a thread that has died.
            log.exception("modelling %s failed", document.name)
            job = replace(job, error=f"Reqloom failed: {error!r}. The terminal has the details.")
        self._job = replace(job, running=False)

    def _open(self) -> None:
        with self._lock:
            if self._awaited:
                self._project, self._awaited = Project(self._awaited[0], self._renderer), None


def _file_name(name: str) -> Path:
    """The last part of the name, with nothing that a file system would read as more."""
    given = PureWindowsPath(name)
    stem = re.sub(r"[^\w .()+-]+", "_", given.stem)[:LONGEST_STEM].strip(" .")
    ending = given.suffix if re.fullmatch(r"\.\w{1,10}", given.suffix) else ".txt"
    return Path(f"{stem or time.strftime('pasted-%Y%m%d-%H%M%S')}{ending}")


def _written_at(folder: Path) -> int:
    report = folder / REPORT_FILE
    return report.stat().st_mtime_ns if report.exists() else 0
