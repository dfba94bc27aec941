"""Delete everything in the cache that holds requirement text."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from reqloom.errors import InputError
from reqloom.files import reason
from reqloom.settings import Settings, load_settings
from reqloom.toolbox.cache import text_root


@dataclass(frozen=True)
class Cleared:
    folder: Path
    files: int


def clear(settings: Settings | None = None) -> Cleared:
    """Tools and models stay, and so do output folders and corrections."""
    folder = text_root(settings or load_settings())
    try:
        files = sum(path.is_file() for path in folder.rglob("*"))
        if folder.exists():
            shutil.rmtree(folder)
    except OSError as error:
        hint = "Stop any other run of Reqloom, and try again."
        raise InputError(f"cannot delete all of {folder}", reason(error), hint) from error
    return Cleared(folder, files)
