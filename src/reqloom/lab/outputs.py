"""Files and tables that several of the lab's commands write."""

import json
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

from reqloom.extract.draft import Template
from reqloom.files import unwritable, write_atomically
from reqloom.store.destination import check_destination, refuse_output_folder


def make_folder(folder: Path, page: str = "", record: str = "") -> None:
    """Before long work, so that its result is not lost for want of a place.

    A file named `page` is the user's own unless the `record` of an earlier run lies beside it.
    """
    refuse_output_folder(folder)
    if page and not (folder / record).exists():
        check_destination(folder / page)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise unwritable(folder, error) from error


def save_json(path: Path, content: object) -> None:
    write_atomically(path, json.dumps(content, indent=1, ensure_ascii=False) + "\n")


def save_template(template: Template, path: Path) -> None:
    """With every part, so that the file means the same after the shipped template has changed."""
    parts = asdict(template)
    parts |= {f"rules.{_quoted(type)}": rules for type, rules in parts.pop("rules").items()}
    write_atomically(path, "".join(f"{key} = {_quoted(text)}\n" for key, text in parts.items()))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # JSON's strings are also TOML's


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Markdown, padded so that it also reads well in a terminal."""
    cells = [
        [" ".join(str(cell).split()).replace("|", r"\|") for cell in row] for row in (header, *rows)
    ]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def percent(share: float) -> str:
    return f"{100 * share:.1f}"
