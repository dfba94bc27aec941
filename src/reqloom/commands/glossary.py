"""`reqloom glossary`: start a project's glossary from what the project already has."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from reqloom.errors import InputError
from reqloom.files import read_text, write_atomically
from reqloom.model import Term
from reqloom.readers.glossary import load_glossary, terms_of, united
from reqloom.store.destination import refuse_reserved
from reqloom.store.model_file import load_model

HEADER = ("Name", "Synonyms", "Kind")


def glossary(seeds: Sequence[Path], output: Path | None = None) -> tuple[Term, ...]:
    """The terms of PlantUML files, CSV files and reviewed output folders.

    With `output`, they are added to the glossary there, whose own spellings and kinds stand.
    """
    terms = [term for seed in seeds for term in _seeded_from(Path(seed))]
    if output is None:
        return united(terms)
    refuse_reserved(Path(output))
    merged = united([*_existing(Path(output)), *terms])
    # Excel reads a CSV as UTF-8 only if it begins with a byte order mark.
    write_atomically(Path(output), as_csv(merged).encode("utf-8-sig"))
    return merged


def as_csv(terms: Iterable[Term]) -> str:
    table = io.StringIO()
    rows = ((term.name, "; ".join(term.synonyms), term.kind or "") for term in terms)
    csv.writer(table, lineterminator="\n").writerows([HEADER, *(map(_as_text, r) for r in rows)])
    return table.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would calculate it otherwise."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def _seeded_from(seed: Path) -> Iterable[Term]:
    if not seed.is_dir():
        return load_glossary(seed)
    reviewed = (e for e in load_model(seed).elements if e.status.reviewed)
    if terms := list(terms_of(reviewed)):
        return terms
    hint = "Accept or rename some in `reqloom review` first."
    raise InputError(f"{seed} holds no terms", "None of its elements has been reviewed.", hint)


def _existing(output: Path) -> tuple[Term, ...]:
    lines = read_text(output).strip().splitlines() if output.exists() else []
    if lines and lines[0] != ",".join(HEADER):
        cause = f"Its columns are not just {', '.join(HEADER)}, so some of it could be lost."
        raise InputError(f"will not replace {output}", cause, "Name it as a seed of a new file.")
    return load_glossary(output) if lines[1:] else ()
