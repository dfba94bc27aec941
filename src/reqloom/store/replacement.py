"""Replacing a folder's output: all of it or none, and with the user's own work set aside."""

import os
import shutil
import uuid
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from reqloom.files import unwritable, write_durably
from reqloom.progress import log
from reqloom.store import manifest
from reqloom.store.output import STATE

KEPT = "kept"
KEPT_SHOWN = 10


def replace_output(folder: Path, files: Mapping[str, bytes]) -> None:
    """Make `files` the folder's output. Call it with the folder locked."""
    files = {**files, manifest.MANIFEST_FILE: manifest.dump_manifest(files)}
    with _blaming(folder):
        earlier = manifest.written(folder)
        changed = [name for name, content in files.items() if _differs(folder / name, content)]
        dropped = [*sorted(earlier.keys() - files.keys()), manifest.NAMES_FILE]
        leaving = [name for name in (*dropped, *changed) if os.path.lexists(folder / name)]
        theirs = [name for name in leaving if not _is_ours(folder, name, earlier.get(name, set()))]
        shelf = next(p for n in count(1) if not os.path.lexists(p := folder / KEPT / str(n)))
        with _stage(folder) as stage, ExitStack() as undo:
            for name in changed:
                _make_parent(stage / "new" / name)
                write_durably(stage / "new" / name, files[name])
            for name in leaving:
                if name in theirs or name not in files:
                    _move(folder / name, (shelf if name in theirs else stage / "old") / name, undo)
            for name in changed:
                _put(stage / "new" / name, folder / name, stage / "old" / name, undo)
            undo.pop_all()
    _announce(theirs, shelf)


def _differs(path: Path, content: bytes) -> bool:
    with _blaming(path):
        return not path.is_file() or path.read_bytes() != content


def _is_ours(folder: Path, name: str, digests: Set[str]) -> bool:
    path = folder / name
    if path.is_symlink() or not path.is_file():
        return False
    with _blaming(path):
        return name.startswith(STATE) or manifest.digest(path.read_bytes()) in digests


@contextmanager
def _stage(folder: Path) -> Iterator[Path]:
    for abandoned in sorted((folder / STATE).glob(f"{manifest.STAGE}*")):
        shutil.rmtree(abandoned, ignore_errors=True)
    # Not a TemporaryDirectory: on Windows, what is moved out of one stays private to this user.
    stage = folder / STATE / f"{manifest.STAGE}-{uuid.uuid4().hex[:8]}"
    try:
        yield stage
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    with _blaming(source):
        for parent in reversed([parent for parent in target.parents if not parent.exists()]):
            parent.mkdir()
            undo.callback(_remove_if_empty, parent)
        source.replace(target)
    undo.callback(target.replace, source)


def _put(new: Path, path: Path, backup: Path, undo: ExitStack) -> None:
    """The old file is copied, not moved, so that an open review never finds it missing."""
    with _blaming(path):
        if existed := path.exists():
            _make_parent(backup)
            shutil.copy2(path, backup)
        _make_parent(path)
        new.replace(path)
    undo.callback(lambda: backup.replace(path) if existed else path.unlink())


def _make_parent(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise unwritable(path, error) from error


def _announce(names: Sequence[str], shelf: Path) -> None:
    if not names:
        return
    log.warning("warning: these files may hold your own work, so they are kept in %s", shelf)
    for name in names[:KEPT_SHOWN]:
        log.warning("  %s", shelf / name)
    if len(names) > KEPT_SHOWN:
        log.warning("  and %d more", len(names) - KEPT_SHOWN)
