"""The reviews that can be taken up again from the start page."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from reqloom.corrections import Corrections
from reqloom.errors import InputError
from reqloom.store.model_file import MODEL_FILE
from reqloom.store.output import last_run


@dataclass(frozen=True, slots=True)
class EarlierReview:
    folder: str
    """Its output folder, from the folder of the projects."""
    document: str
    changed: str
    corrections: int | None
    """None where their file cannot be read."""


def earlier_reviews(projects: Path) -> list[EarlierReview]:
    """The output folders in `projects` and in its subfolders, the latest first."""
    found = []
    for model in (*projects.glob(f"*/{MODEL_FILE}"), *projects.glob(f"*/*/{MODEL_FILE}")):
        with suppress(InputError, OSError):
            if run := last_run(model.parent):
                written = max(p.stat().st_mtime for p in (model, run.corrections) if p.exists())
                review = EarlierReview(
                    model.parent.relative_to(projects).as_posix(),
                    ", ".join(source.name for source in run.sources),
                    time.strftime("%Y-%m-%d %H:%M", time.localtime(written)),
                    _count(run.corrections),
                )
                found.append((written, review))
    return [review for _, review in sorted(found, key=lambda pair: -pair[0])]


def _count(corrections: Path) -> int | None:
    with suppress(InputError):
        return len(Corrections.load(corrections).entries)
    return None
