"""What tells one project from all others, in the exports whose identifiers must be unique."""

import hashlib
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from reqloom.errors import InputError
from reqloom.files import read_text, write_atomically
from reqloom.model import Specification
from reqloom.store.output import STATE, Run

PROJECT_FILE = f"{STATE}/project.json"
_SHARED = 1 / 3
"""The share of its requirements that a revision under another file name has kept, at least."""


class _Project(BaseModel):
    id: str
    corrections: str
    texts: list[str]


def project_of(folder: Path, run: Run | None, specification: Specification, name: str = "") -> str:
    """It comes from the document as first exported, and the folder keeps it for later revisions.

    A `name` that the engineer gives takes its place, and is kept likewise.
    """
    texts = sorted({_digest(f"{r.key} {r.text}") for r in specification.requirements})
    id = _digest(name or " ".join((specification.title, *texts)))
    now = _Project(id=id, corrections=str(run.corrections if run else ""), texts=texts)
    with suppress(InputError, ValueError):
        before = _Project.model_validate_json(read_text(folder / PROJECT_FILE))
        now.id = before.id if _is_revision(before, now) and not name else id
    if run:
        with suppress(InputError):  # a folder that cannot be written gets no revisions either
            write_atomically(folder / PROJECT_FILE, now.model_dump_json() + "\n")
    return now.id


def _is_revision(before: _Project, now: _Project) -> bool:
    """A folder may also have been used again for another document."""
    kept = len(set(before.texts) & set(now.texts))
    return before.corrections == now.corrections or kept > _SHARED * len(before.texts)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
