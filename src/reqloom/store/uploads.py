"""The start page's projects: a folder for each document that it was given."""

import filecmp
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PureWindowsPath

from reqloom.files import unwritable, write_atomically
from reqloom.store.beside import default_path
from reqloom.store.output import last_run

ENDING = "-review"
EARLIER = "earlier"
LONGEST_STEM = 80


@dataclass(frozen=True, slots=True)
class Upload:
    """A project's copy of its document. The file need not be there yet."""

    document: Path

    @property
    def name(self) -> str:
        return self.document.parent.name

    @property
    def output(self) -> Path:
        return self.document.parent / "model"

    @property
    def corrections(self) -> Path:
        run = last_run(self.output)
        return run.corrections if run else default_path([self.document])

    def holds(self, content: bytes) -> bool:
        return has_content(self.document, content)

    def is_copy_of(self, original: Path) -> bool:
        with suppress(OSError):
            return filecmp.cmp(self.document, original, shallow=False)
        return False

    def save(self, content: bytes) -> None:
        """The version that this replaces is kept, since it may be the only copy."""
        if self.holds(content):
            return
        if self.document.exists():
            shelves = (self.document.parent / EARLIER / str(n) for n in count(1))
            shelf = next(shelf for shelf in shelves if not shelf.exists())
            try:
                write_atomically(shelf / self.document.name, self.document.read_bytes())
            except OSError as error:
                raise unwritable(self.document, error) from error
        write_atomically(self.document, content)


def file_name(name: str) -> Path:
    """The last part of the name, with nothing that a file system would read as more."""
    given = PureWindowsPath(name)
    stem = re.sub(r"[^\w .()+-]+", "_", given.stem)[:LONGEST_STEM].strip(" .")
    ending = given.suffix if re.fullmatch(r"\.\w{1,10}", given.suffix) else ".txt"
    return Path(f"{stem or time.strftime('pasted-%Y%m%d-%H%M%S')}{ending}")


def namesakes(parent: Path, file: Path) -> list[Upload]:
    """The projects in `parent` whose document has this name, in any letter case and format."""
    name = re.compile(rf"{re.escape(file.stem)}{ENDING}(-\d+)?", re.IGNORECASE)
    with suppress(OSError):
        folders = sorted(path for path in parent.iterdir() if name.fullmatch(path.name))
        return [Upload(_spelt_as_there(f, file.name)) for f in folders if f.is_dir()]
    return []


def new_upload(parent: Path, file: Path) -> Upload:
    taken = {upload.name.casefold() for upload in namesakes(parent, file)}
    names = (f"{file.stem}{ENDING}{f'-{n}' if n > 1 else ''}" for n in count(1))
    free = next(n for n in names if n.casefold() not in taken and not (parent / n).exists())
    return Upload(parent / free / file.name)


def has_content(path: Path, content: bytes) -> bool:
    with suppress(OSError):
        return path.stat().st_size == len(content) and path.read_bytes() == content
    return False


def _spelt_as_there(folder: Path, name: str) -> Path:
    there = (path for path in sorted(folder.iterdir()) if path.name.casefold() == name.casefold())
    return next(there, folder / name)
