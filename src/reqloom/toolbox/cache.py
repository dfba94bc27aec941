"""The user's cache: what is built there is built once, even by two runs or after a crash."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from reqloom.errors import InputError, ToolError
from reqloom.files import reason
from reqloom.progress import log
from reqloom.settings import Settings

COMPLETE = ".complete"


class NotInstalledError(ToolError):
    """Something is missing, and may not be downloaded."""


class UnavailableError(ToolError):
    """The source answered that it does not have, or will not give, what was wanted."""


def is_complete(folder: Path) -> bool:
    return (folder / COMPLETE).is_file()


def build_once(folder: Path, what: str, build: Callable[[Path], None]) -> Path:
    """Fill `folder` unless that was done before.

    It is filled in place and marked last, because conda packages record their own path.
    """
    if not is_complete(folder):
        with exclusively(folder, what):
            if not is_complete(folder):
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir(exist_ok=True)
                try:
                    build(folder)
                except BaseException:
                    shutil.rmtree(folder, ignore_errors=True)
                    raise
                (folder / COMPLETE).touch()
    return folder


@contextmanager
def exclusively(path: Path, what: str) -> Iterator[None]:
    """Be the only process that writes `path`. The system frees the lock if the process dies."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(path.with_name(f"{path.name}.lock"))
        try:
            lock.acquire(timeout=1)
        except Timeout:
            log.info("Waiting for another run that is preparing %s", what)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        hint = "Free some space, or set REQLOOM_CACHE to a folder that you can write to."
        raise InputError(f"cannot store {what} in {path.parent}", reason(error), hint) from error


def require_network(what: str, settings: Settings) -> None:
    if settings.offline:
        raise NotInstalledError(
            f"{what} is not installed, and --offline forbids downloading it",
            f"It is not in {settings.cache}.",
            "Run `reqloom setup` with a network, or install from `reqloom setup --bundle`.",
        )


def text_folder(settings: Settings, name: str) -> Path:
    """A folder for anything that holds the user's text: private, and emptied by `reqloom clear`."""
    root = text_root(settings)
    root.mkdir(mode=0o700, parents=True, exist_ok=True)
    (root / name).mkdir(mode=0o700, exist_ok=True)
    return root / name


def text_root(settings: Settings) -> Path:
    # Always a folder of our own naming, so that clearing it cannot touch the user's files.
    return (settings.text_cache or settings.cache) / "reqloom-text"
