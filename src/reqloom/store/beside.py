"""The name of a document's corrections file."""

from collections.abc import Sequence
from pathlib import Path

ENDING = ".corrections.yaml"


def default_path(sources: Sequence[Path]) -> Path:
    """Beside the document or folder. Of several, the first by name, whatever order they came in."""
    first = min(source.absolute() for source in sources)
    if first.is_dir():
        first = first.resolve()
        return first.parent / f"{first.name}{ENDING}"
    return first.with_name(f"{first.stem}{ENDING}")
