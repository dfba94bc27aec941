"""What long work says while it runs. Silent in a library call; the command line turns it on."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

log = logging.getLogger("reqloom")
log.addHandler(logging.NullHandler())

Advance = Callable[[float], None]
Watcher = Callable[[str, float, float | None], None]
"""Called with a task's description, the work done, and the total if it is known."""

SECONDS_BETWEEN_LINES = 10

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Send the progress of tasks started in this context to `watcher`, not to the terminal."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def task(description: str, total: float | None = None) -> Iterator[Advance]:
    """Show a piece of work with the time left. Call the result with each amount completed."""
    watcher = _watcher.get()
    if watcher is None and log.isEnabledFor(logging.INFO) and sys.stderr.isatty():
        with _bar(description, total) as advance:
            yield advance
        return
    report, done = watcher or _lines(), 0.0

    def count(amount: float) -> None:
        nonlocal done
        done += amount
        report(description, done, total)

    count(0)
    yield count


@contextmanager
def _bar(description: str, total: float | None) -> Iterator[Advance]:
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, speed_estimate_period=600
    ) as bar:
        identifier = bar.add_task(description, total=total)
        yield lambda amount: bar.advance(identifier, amount)


def _lines() -> Watcher:
    """For logs: an occasional line in place of a moving bar."""
    started = last = time.monotonic()

    def report(description: str, done: float, total: float | None) -> None:
        nonlocal last
        now = time.monotonic()
        if not done:
            log.info("%s", description)
        elif total and done < total and now - last >= SECONDS_BETWEEN_LINES:
            last = now
            minutes, seconds = divmod(round((now - started) * (total - done) / done), 60)
            log.info("%s: %d%%, %d:%02d left", description, 100 * done / total, minutes, seconds)

    return report
