"""Keeps the output folder in step with a review, so that its report and exports are current."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from reqloom.errors import ReqloomError
from reqloom.progress import log, watched_by

QUIET_SECONDS = 2.0


class Keeper:
    """Writes once the page has paused. Corrections are saved before this, and never wait for it."""

    def __init__(self, write: Callable[[], object]) -> None:
        self.trouble: str | None = None
        self._write = write
        self._behind = False
        self._timer: threading.Timer | None = None
        self._writing = threading.Lock()
        self._serving = 0
        self._idle = threading.Condition()

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """While the reviewer waits for this, no writing starts, and any that has started pauses."""
        with self._idle:
            self._serving += 1
        try:
            yield
        finally:
            with self._idle:
                self._serving -= 1
                self._idle.notify_all()
            if self._behind and not self.trouble:
                self.touch()

    def touch(self) -> None:
        self._behind = True
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(QUIET_SECONDS, self._flush_if_quiet)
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
                with watched_by(lambda step, done, total: self._await_idle()):
                    self._write()
                self.trouble = None
            except ReqloomError as error:
                self._behind, self.trouble = True, str(error)
                log.warning("warning: the output folder is out of date: %s", error)

    def _flush_if_quiet(self) -> None:
        if not self._serving:
            self.flush()

    def _await_idle(self) -> None:
        with self._idle:
            self._idle.wait_for(lambda: not self._serving, QUIET_SECONDS)
