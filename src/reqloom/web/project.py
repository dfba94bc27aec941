"""An output folder under review. The files on disk are the truth; this only remembers them."""

import hashlib
import threading
from pathlib import Path

from reqloom import findings, report, views
from reqloom.commands.publish import republish, standing
from reqloom.corrections import (
    Correction,
    CorrectionsFile,
    InapplicableError,
    Replay,
    followers,
    read_memory,
)
from reqloom.corrections.entries import targets
from reqloom.model import Diagram, Status, SystemModel
from reqloom.plantuml.renderer import Renderer
from reqloom.plantuml.write import write
from reqloom.report.content import traced
from reqloom.store import output
from reqloom.store.model_file import MODEL_FILE, read_model
from reqloom.views.drawing import draw
from reqloom.web.keeper import Keeper
from reqloom.web.requests import Consequences, consequences_of, correction_from
from reqloom.web.rules import RULES


class Project:
    def __init__(self, folder: Path, renderer: Renderer) -> None:
        self._folder, self._renderer = folder, renderer
        self.keeper = Keeper(lambda: republish(folder, renderer))
        self._lock = threading.Lock()
        self._diagrams: dict[str, Diagram] = {}
        self._drawn: dict[str, tuple[object, str]] = {}
        self._replay: Replay | None = None
        self._load()
        self._file.read()
        if _stamp(self._file.path) > _stamp(folder / MODEL_FILE):
            self.keeper.touch()

    def revision(self) -> str:
        """Changes whenever another tab, an editor or a run has changed what there is to show."""
        stamps = (self._folder, self._run_stamps(), _stamp(self._file.path))
        return hashlib.sha256(repr(stamps).encode()).hexdigest()[:16]

    def content(self) -> dict[str, object]:
        with self._lock:
            revision = self.revision()
            replay = self._current()
            snapshot, run = replay.snapshot(), self._run
        corrected = snapshot.outcome(findings.find)
        shown = corrected.model.without_suggestions()
        diagrams = views.diagrams(shown, corrected.findings)
        self._diagrams = {diagram.slug: diagram for diagram in diagrams}
        return report.content(shown, diagrams, standing(corrected, run)) | {
            "reviewing": True,
            "revision": revision,
            "suggestions": _withheld(corrected.model, shown),
            "rules": RULES,
            "file": str(run.corrections),
            "corrections": [
                {"key": e.key, "text": str(e), "size": len(targets(e)) or 1}
                for e in snapshot.entries
            ],
        }

    def picture(self, slug: str) -> str:
        """Drawn only when asked for, and again only when it would look different."""
        diagram, marking = self._diagrams.get(slug), self._run.marking
        if diagram is None:
            raise InapplicableError("This diagram is no longer in the model.")
        look = (write(diagram, marking), [i.id for i in (*diagram.elements, *diagram.relations)])
        if slug not in self._drawn or self._drawn[slug][0] != look:
            self._drawn[slug] = (look, draw(diagram, self._renderer, marking).svg)
        return self._drawn[slug][1]

    def correct(self, request: object) -> Correction:
        """Saved before this returns, unless it cannot be made."""
        with self._lock:
            self._reload_after_a_run()
            with self._file.locked():
                replay = self._current()
                correction = correction_from(request, replay.bench)
                # Until it is saved, the replay is ahead of the file and must not be used again.
                self._replay = None
                correction = replay.decide(correction)
                self._file.append(correction)
                self._replay = replay
            self.keeper.touch()
        return correction

    def consequences(self, request: object) -> Consequences:
        with self._lock:
            model = self._current().bench.model()
        return consequences_of(request, model)

    def undo(self, key: str, *, stale_only: bool = False) -> dict[str, Correction]:
        """Returns the later corrections that were reworded to go on applying, by former key."""
        with self._lock, self._file.locked():
            replay = self._current()
            leaving = replay.live_part(key) if stale_only else None
            reworded = followers(self._extracted, replay.entries, self._memory, key)
            if not self._file.remove(key, leaving, reworded):
                raise InapplicableError("That correction has already been removed.")
            self.keeper.touch()
        return {replay.entries[index].key: entry for index, entry in reworded.items()}

    def _load(self) -> None:
        stamps = self._run_stamps()
        self._run = output.load_run(self._folder)
        self._extracted = read_model(self._folder / output.EXTRACTED_FILE)
        self._memory = read_memory(self._folder / output.SEEN_FILE)
        self._file = CorrectionsFile(self._run.corrections)
        self._loaded, self._replay = stamps, None

    def _run_stamps(self) -> list[tuple[int, ...]]:
        return [_stamp(self._folder / name) for name in (output.EXTRACTED_FILE, output.RUN_FILE)]

    def _reload_after_a_run(self) -> None:
        if self._run_stamps() != self._loaded:
            self._load()

    def _current(self) -> Replay:
        self._reload_after_a_run()
        entries = [written.correction for written in self._file.read()]
        if self._replay and self._replay.entries != entries:
            self._replay = None
            self.keeper.touch()
        self._replay = self._replay or Replay(self._extracted, entries, self._memory)
        return self._replay


def _withheld(whole: SystemModel, shown: SystemModel) -> list[dict[str, object]]:
    """The suggestions, and what is out of sight along with them."""
    ids = {record.id for record in (*shown.elements, *shown.relations)}
    return [
        traced(record) | {"withheld": True, "suggested": record.status is Status.SUGGESTED}
        for record in (*whole.elements, *whole.relations)
        if record.id not in ids
    ]


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino
