"""What can be saved from the application."""

from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from reqloom.commands.export import Format, export_model
from reqloom.errors import InputError
from reqloom.settings import Settings

_KNOWN = {
    "gaphor": ("Gaphor project", "gaphor"),
    "sysml2": ("SysML v2 text", "sysml"),
    "xmi": ("XMI with the SysML v1 profile", "xmi"),
    "papyrus": ("Papyrus project", "zip"),
    "reqif": ("ReqIF", "reqif"),
    "docx": ("Word document", "docx"),
    "xlsx": ("Excel workbook", "xlsx"),
    "graph": ("Nodes and edges", "json"),
    "examples": ("Reviewed examples, for training", "jsonl"),
}


@dataclass(frozen=True, slots=True)
class Download:
    format: Format
    title: str
    ending: str


DOWNLOADS = tuple(Download(name, *_KNOWN.get(name, (name, name))) for name in get_args(Format))


def exported(folder: Path, name: str, settings: Settings, *, accepted_only: bool) -> bytes:
    """The same bytes as `reqloom export` gives, with the corrections as they are now."""
    for download in DOWNLOADS:
        if download.format == name:
            return export_model(
                folder, download.format, accepted_only=accepted_only, settings=settings
            )
    raise InputError(f"there is no export format {name!r}")
