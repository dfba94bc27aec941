"""`reqloom demo`: model the shipped example."""

from pathlib import Path

from reqloom.commands.model import build_model
from reqloom.commands.publish import Published
from reqloom.files import read_text, write_atomically
from reqloom.settings import Settings

EXAMPLE = Path(__file__).parents[1] / "data" / "parcel_locker.md"


def run_demo(folder: Path = Path("reqloom-demo"), *, settings: Settings | None = None) -> Published:
    """Copy the example into `folder`, unless it is there, and model it into `folder/model`."""
    document = Path(folder) / EXAMPLE.name
    if not document.exists():
        write_atomically(document, read_text(EXAMPLE))
    return build_model([document], document.parent / "model", settings=settings)
