"""Which files of an output folder Reqloom wrote, and what it wrote in them."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from pydantic import TypeAdapter

from reqloom.store.output import DIAGRAMS, MAIN_FILES, STATE

MANIFEST_FILE = f"{STATE}/files.json"
NAMES_FILE = f"{STATE}/written.txt"
"""Version 0.1 listed only names, so nothing shows that its files are unedited."""
STAGE = "stage"

_DIGESTS = TypeAdapter(dict[str, str])


def digest(content: bytes) -> str:
    # Git changes line endings on Windows, and that is no edit.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def dump_manifest(files: Mapping[str, bytes]) -> bytes:
    digests = {name: digest(files[name]) for name in sorted(files) if _is_output(name)}
    return (json.dumps(digests, indent=0) + "\n").encode()


def written(folder: Path) -> dict[str, set[str]]:
    """Each name, with the digests of what runs put there. A killed run's files count too."""
    known: dict[str, set[str]] = {}
    with suppress(OSError, ValueError):
        known = {name: set() for name in (folder / NAMES_FILE).read_text("utf-8").splitlines()}
    for path in (
        folder / MANIFEST_FILE,
        *sorted(folder.glob(f"{STATE}/{STAGE}*/new/{MANIFEST_FILE}")),
    ):
        with suppress(OSError, ValueError):
            for name, content in _DIGESTS.validate_json(path.read_bytes()).items():
                known.setdefault(name, set()).add(content)
    return {name: digests for name, digests in known.items() if _is_output(name)}


def _is_output(name: str) -> bool:
    """A manifest comes with the folder, so it is not trusted to name anything else."""
    in_diagrams = PurePosixPath(name).parts == (DIAGRAMS, Path(name).name)
    return name in MAIN_FILES or (in_diagrams and Path(name).name != "..")
