"""Each sentence's label on disk, so that a run can be resumed, and a rerun is quick."""

import hashlib
import sqlite3
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from reqloom.extract.encoder.calibration import CALIBRATION
from reqloom.extract.encoder.reader import LINKER, TAGGER, Reader
from reqloom.extract.encoder.scheme import Label, Passage
from reqloom.extract.encoder.tokens import as_seen
from reqloom.progress import log
from reqloom.settings import Settings
from reqloom.toolbox.cache import text_folder

FOLDER = "labels"
_LABEL = TypeAdapter(Label)
_FAULTS = (OSError, sqlite3.Error)


class RememberingReader:
    """Where nothing can be kept it only reads. The weights are loaded when first needed."""

    def __init__(self, weights: Path, settings: Settings) -> None:
        self._weights, self._identity = weights, _identity(weights)
        self._reader: Reader | None = None
        self._kept: sqlite3.Connection | None = None
        try:
            self._kept = _opened(text_folder(settings, FOLDER) / "labels.sqlite")
        except _FAULTS as error:
            log.warning("What is read cannot be kept for the next run: %s", error)

    def read(self, passage: Passage) -> Label:
        key = hashlib.sha256(self._identity + ascii(as_seen(passage)).encode()).digest()
        with suppress(ValueError):  # a damaged label is read again
            for (kept,) in self._run("SELECT label FROM labels WHERE key = ?", key):
                return _LABEL.validate_json(kept)
        self._reader = self._reader or Reader(self._weights)
        label = self._reader.read(passage)
        self._run("REPLACE INTO labels VALUES (?, ?)", key, _LABEL.dump_json(label))
        return label

    def close(self) -> None:
        if self._kept:
            self._kept.close()

    def _run(self, statement: str, *values: bytes) -> list[tuple[bytes]]:
        with suppress(*_FAULTS):
            return self._kept.execute(statement, values).fetchall() if self._kept else []
        return []


def _opened(file: Path) -> sqlite3.Connection:
    """A file that is no database is replaced. One that is only busy is not."""
    try:
        return _connected(file)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        file.unlink()
        return _connected(file)


def _connected(file: Path) -> sqlite3.Connection:
    kept = sqlite3.connect(file, isolation_level=None)
    try:
        kept.execute("PRAGMA synchronous = OFF")
        kept.execute("CREATE TABLE IF NOT EXISTS labels (key BLOB PRIMARY KEY, label BLOB)")
    except sqlite3.Error:
        kept.close()
        raise
    return kept


def _identity(weights: Path) -> bytes:
    """Of the weights, and of the code that turns text into tokens and scores into labels."""
    digest = hashlib.sha256()
    read = (weights / name for name in (TAGGER, LINKER, CALIBRATION, "tokenizer.json"))
    for path in (*read, *sorted(Path(__file__).parent.glob("*.py"))):
        with suppress(OSError), path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.digest()
