"""Keeps the output folder in step with a review, so that its report and exports are current."""

import threading
from collections.abc import Callable

from reqloom.errors import ReqloomError
from reqloom.progress import log, watched_by

QUIET_SECONDS = 2.0


class Keeper:
    """Writes once edits have paused. Corrections are saved before this, and never wait for it."""

    def __init__(self, write: Callable[[], object]) -> None:
        self.trouble: str | None = None
        self._write = write
        self._behind = False
        self._timer: threading.Timer | None = None
        self._writing = threading.Lock()

    def touch(self) -> None:
        self._behind = True
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(QUIET_SECONDS, self.flush)
        self._timer.daemon = True
        self._timer.start()

    def flush(self, announce: bool = False) -> None:
        if announce and (self._behind or self._writing.locked()):
            log.info("Your corrections are saved. Bringing the output folder up to date.")
        with self._writing:
            if not self._behind:
                return
            self._behind = False
            try:
                with watched_by(lambda step, done, total: None):
                    self._write()
                self.trouble = None
            except ReqloomError as error:
                self._behind, self.trouble = True, str(error)
                log.warning("warning: the output folder is out of date: %s", error)
