"""An output folder under review. The files on disk are the truth; this only remembers them."""

import hashlib
import json
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from reqloom.commands.publish import republish
from reqloom.corrections import (
    Correction,
    CorrectionsFile,
    InapplicableError,
    Replay,
    followers,
    read_memory,
)
from reqloom.corrections.requests import Consequences, consequences_of, decide
from reqloom.errors import ReqloomError
from reqloom.files import read_text
from reqloom.plantuml.renderer import Renderer
from reqloom.store import output
from reqloom.store.model_file import MODEL_FILE, read_model
from reqloom.web.keeper import Keeper
from reqloom.web.pictures import Pictures
from reqloom.web.showing import Showing


class SupersededError(Exception):
    """The model has changed while it was being made ready for the page."""


class Project:
    def __init__(self, folder: Path, renderer: Renderer) -> None:
        self.folder = folder
        self.keeper = Keeper(lambda: republish(folder, renderer))
        self._pictures = Pictures(renderer)
        self._lock, self._preparing = threading.Lock(), threading.Lock()
        self._replay: Replay | None = None
        self._showing: Showing | None = None
        self._content = ("", "")
        """The revision that was last made ready for the page, and its JSON."""
        self._undone: dict[str, Correction] = {}
        self._load()
        self._file.read()
        if _stamp(self._file.path) > _stamp(folder / MODEL_FILE):
            self.keeper.touch()

    def revision(self) -> str:
        """Changes whenever another tab, an editor or a run has changed what there is to show."""
        stamps = (self.folder, self._run_stamps(), _stamp(self._file.path))
        return hashlib.sha256(repr(stamps).encode()).hexdigest()[:16]

    def prepare(self) -> None:
        """Make a start while the browser does. The page's own request reports any trouble."""
        with suppress(ReqloomError, SupersededError):
            self.content()

    def content(self) -> str:
        with self._preparing:
            showing = self._now()

            def check() -> None:
                if self.revision() != showing.revision:
                    raise SupersededError

            if self._content[0] != showing.revision:
                content = json.dumps(showing.content(check), separators=(",", ":"))
                self._content = (showing.revision, content)
            return self._content[1]

    def svg(self, slug: str) -> str:
        return self._pictures.svg(slug, self._now())

    def png(self, slug: str) -> bytes:
        return self._pictures.png(slug, self._now())

    def report(self) -> str:
        self._now()
        self.keeper.flush()
        if self.keeper.trouble:
            raise InapplicableError(f"The report is out of date: {self.keeper.trouble}")
        return read_text(self.folder / output.REPORT_FILE)

    def correct(self, requests: Sequence[object]) -> list[Correction]:
        """All are saved before this returns, or none if one cannot be made."""
        return self._save(lambda replay: decide(requests, replay))

    def redo(self, keys: Sequence[str]) -> list[Correction]:
        if not self._undone.keys() >= set(keys):
            raise InapplicableError("That correction was not undone in this review.")
        return self._save(lambda replay: [replay.decide(self._undone[key]) for key in keys])

    def consequences(self, request: object) -> Consequences:
        with self._lock:
            model = self._current().bench.model()
        return consequences_of(request, model)

    def undo(self, key: str, *, stale_only: bool = False) -> dict[str, Correction]:
        """Returns the later corrections that were reworded to go on applying, by former key."""
        with self._lock, self._file.locked():
            self._reload_after_a_run()
            entries = [written.correction for written in self._file.read()]
            leaving = self._current().live_part(key) if stale_only else None
            reworded = followers(self._extracted, entries, self._memory, key)
            if not self._file.remove(key, leaving, reworded):
                raise InapplicableError("That correction has already been removed.")
            self._undone[key] = next(entry for entry in entries if entry.key == key)
            self._showing, self._content = None, ("", "")
            self.keeper.touch()
        return {entries[index].key: entry for index, entry in reworded.items()}

    def _save(self, make: Callable[[Replay], list[Correction]]) -> list[Correction]:
        with self._lock:
            self._reload_after_a_run()
            with self._file.locked():
                replay = self._current()
                # Until it is saved, the replay is ahead of the file and must not be used again.
                self._replay = None
                corrections = make(replay)
                self._file.append(*corrections)
                self._replay = replay
            self.keeper.touch()
        return corrections

    def _now(self) -> Showing:
        with self._lock:
            revision = self.revision()
            if self._showing is None or self._showing.revision != revision:
                snapshot = self._current().snapshot()
                self._showing = Showing(snapshot, self._run, revision)
            return self._showing

    def _load(self) -> None:
        stamps = self._run_stamps()
        self._run = output.load_run(self.folder)
        self._extracted = read_model(self.folder / output.EXTRACTED_FILE)
        self._memory = read_memory(self.folder / output.SEEN_FILE)
        self._file = CorrectionsFile(self._run.corrections)
        self._loaded, self._replay = stamps, None

    def _run_stamps(self) -> list[tuple[int, ...]]:
        return [_stamp(self.folder / name) for name in (output.EXTRACTED_FILE, output.RUN_FILE)]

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


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino
