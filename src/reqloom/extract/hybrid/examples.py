"""Sentences with their facts, for the prompt and for fine-tuning.

A file holds blocks separated by blank lines: an optional `< preceding sentence`, the sentence, and
then its fact lines or `none`. Lines that start with `#` are comments.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from reqloom.errors import InputError
from reqloom.extract.hybrid.lines import FIELDS, NO_FACTS, Line, parse_line
from reqloom.files import read_text

SHIPPED = Path(__file__).parents[2] / "data" / "sentences"
CONTEXT_MARK = "< "


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    before: str = ""
    lines: tuple[Line, ...] = ()


def load_examples(path: Path | None = None) -> list[Example]:
    """The examples in a file, in a folder's `.txt` files, or else those that we ship."""
    path = path or SHIPPED
    files = sorted(path.glob("*.txt"), key=lambda file: file.name) if path.is_dir() else [path]
    return [example for file in files for example in _examples_in(file)]


def _examples_in(file: Path) -> Iterator[Example]:
    rows = [(n, row.strip()) for n, row in enumerate(read_text(file).splitlines(), 1)]
    rows = [(number, row) for number, row in rows if not row.startswith("#")]
    for filled, group in groupby(rows, key=lambda numbered: bool(numbered[1])):
        if filled:
            yield _example(file, list(group))


def _example(file: Path, block: list[tuple[int, str]]) -> Example:
    has_context = block[0][1].startswith(CONTEXT_MARK)
    before = block[0][1].removeprefix(CONTEXT_MARK) if has_context else ""
    rows = block[has_context:]
    if len(rows) < 2:
        raise InputError(
            f"{file}, line {block[0][0]}: a sentence has no facts under it",
            hint=f'Add its facts, or the line "{NO_FACTS}".',
        )
    lines = (_line(file, number, row) for number, row in rows[1:] if row.lower() != NO_FACTS)
    return Example(rows[0][1], before, tuple(lines))


def _line(file: Path, number: int, row: str) -> Line:
    if line := parse_line(row):
        return line
    forms = "\n".join(" | ".join((kind, *fields)) for kind, fields in FIELDS.items())
    raise InputError(f"{file}, line {number}: this is not a fact", row, f"Use one of:\n{forms}")
