"""What the application has open: an output folder, or a document that it is still modelling."""

import threading
import time
from dataclasses import dataclass, replace
from pathlib import Path

from reqloom.commands.model import build_model
from reqloom.errors import InputError, ReqloomError
from reqloom.plantuml.renderer import Renderer
from reqloom.progress import log, watched_by
from reqloom.settings import Settings
from reqloom.store import uploads
from reqloom.store.home import corrections_for_upload
from reqloom.store.output import REPORT_FILE
from reqloom.web.earlier import earlier_reviews
from reqloom.web.project import Project

ENGINES = ("fast", "hybrid", "draft")
SEPARATE = "separate"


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


@dataclass(frozen=True, slots=True)
class Namesake:
    """A project whose document has the name of one that was just dropped."""

    name: str
    modelled: str | None
    corrections: str | None


class Desk:
    def __init__(self, folder: Path | None, projects: Path, settings: Settings) -> None:
        self.settings = settings
        self.projects = projects.resolve()
        self._renderer = Renderer(settings)
        self._lock = threading.RLock()
        self._project = self._opened(folder) if folder else None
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

    def begin(
        self, name: str, content: bytes, engine: str | None, project: str | None = None
    ) -> list[Namesake]:
        """Start a run, or return the projects that the document may be a new version of.

        `project` is the answer: one of their names, or `SEPARATE`.
        """
        if engine not in (None, *ENGINES):
            raise InputError(f"there is no engine {engine}", hint=f"Use {', '.join(ENGINES)}.")
        settings = self.settings.model_copy(update={"engine": engine or self.settings.engine})
        with self._lock:
            self._refuse_while_running("start another run")
            file = uploads.file_name(name)
            others = uploads.namesakes(self.projects, file) if name and project != SEPARATE else []
            meant = [u for u in others if (u.name == project if project else u.holds(content))]
            if others and not meant:
                return [_described(upload) for upload in others]
            upload = meant[0] if meant else uploads.new_upload(self.projects, file)
            corrections = corrections_for_upload(upload, name, content)
            upload.save(content)
            if self._project:
                self._project.keeper.flush()
            self._job, self._awaited = Job(file.name), (upload.output, _written_at(upload.output))
        arguments = (upload, corrections, settings)
        threading.Thread(target=self._run, args=arguments, daemon=True).start()
        return []

    def take_up(self, name: str) -> None:
        """Open one of the earlier reviews."""
        with self._lock:
            self._refuse_while_running("open another review")
            if name not in (review.folder for review in earlier_reviews(self.projects)):
                raise InputError(f"there is no earlier review {name}", hint="Reload this page.")
            if self._project:
                self._project.keeper.flush()
            self._project = self._opened(self.projects / name)
            self._job = self._awaited = None

    def close(self) -> None:
        with self._renderer:
            if self._project:
                self._project.keeper.flush(announce=True)

    def _refuse_while_running(self, deed: str) -> None:
        if self._job and self._job.running:
            cause = f"{self._job.document} is still being modelled."
            raise InputError(f"cannot {deed}", cause, "Wait for it to end.")

    def _opened(self, folder: Path) -> Project:
        project = Project(folder, self._renderer)
        threading.Thread(target=project.prepare, daemon=True).start()
        return project

    def _run(self, upload: uploads.Upload, corrections: Path, settings: Settings) -> None:
        document = upload.document
        job, began = Job(document.name), {}

        def watch(step: str, done: float, total: float | None) -> None:
            if not done:
                began[step] = time.monotonic()
            spent = time.monotonic() - began.get(step, time.monotonic())
            left = spent * (total - done) / done if total and done else None
            self._job = Job(document.name, step, done / total if total else None, left)

        try:
            with watched_by(watch):
                build_model([document], upload.output, settings=settings, corrections=corrections)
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
                self._project, self._awaited = self._opened(self._awaited[0]), None


def _described(upload: uploads.Upload) -> Namesake:
    written, corrections = _written_at(upload.output), upload.corrections
    modelled = time.strftime("%Y-%m-%d %H:%M", time.localtime(written / 1e9)) if written else None
    return Namesake(upload.name, modelled, str(corrections) if corrections.is_file() else None)


def _written_at(folder: Path) -> int:
    report = folder / REPORT_FILE
    return report.stat().st_mtime_ns if report.exists() else 0
