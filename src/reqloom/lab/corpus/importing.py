"""Reads pairs as people keep them: CSV, JSON Lines, or folders of text and PlantUML files."""

import io
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from reqloom.commands.check import ENDINGS as DIAGRAM_ENDINGS
from reqloom.commands.check import read_source
from reqloom.errors import InputError
from reqloom.extract.draft import load_pairs
from reqloom.lab.corpus.vocabulary import meaning, rank
from reqloom.plantuml.check import type_from_name
from reqloom.readers.blocks import Table
from reqloom.readers.formats import delimited

TEXT_ENDINGS = (".txt", ".md")
FORMS = "Give a .csv or .jsonl file, or a folder in which each NAME.puml has a NAME.txt."


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """A pair as it was written. `cleaning` decides what it means, and whether it can be used."""

    origin: str
    id: str = ""
    domain: str = ""
    type: str = ""
    complexity: str = ""
    text: str = ""
    plantuml: str = ""
    validity: str = ""


def import_records(sources: Sequence[Path]) -> list[Record]:
    records = []
    for source in sources:
        found = list(_folder(source) if source.is_dir() else _file(source, source.name))
        if not found:
            raise InputError(f"{source} holds no pairs", hint=FORMS)
        records += found
    return records


def _file(path: Path, name: str) -> Iterator[Record]:
    if not path.exists():
        raise InputError(f"cannot find {path}", hint="Check the path.")
    # In a folder, a .json file is more often something else, so it is read only when named.
    if (reader := (_READERS | {".json": _json}).get(path.suffix.lower())) is None:
        raise InputError(f"cannot import {path}", "Its ending is not one that we know.", FORMS)
    return reader(path, name)


def _csv(path: Path, name: str) -> Iterator[Record]:
    tables = delimited.read(read_source(path).encode(), name)
    rows = (row for table in tables if isinstance(table, Table) for row in table.rows)
    header = next((row.cells for row in rows if _names_a_pair(row.cells)), None)
    if header is None:
        hint = "Name the columns domain, type, complexity, requirement, code and validity."
        raise InputError(f"{path} has no header with a requirement and a code column", hint=hint)
    for row in rows:
        if "".join(row.cells).strip() and not _names_a_pair(row.cells):
            yield _record(f"{name}:{row.place.row}", zip(header, row.cells, strict=False))


def _names_a_pair(cells: Iterable[str]) -> bool:
    return {"text", "plantuml"} <= {meaning("columns", cell) for cell in cells}


def _json(path: Path, name: str) -> Iterator[Record]:
    """JSON Lines, or one JSON list: data frames are exported both ways."""
    text, number = read_source(path), 1
    try:
        if text.lstrip().startswith("["):
            for number, record in enumerate(json.loads(text), 1):
                yield _record(f"{name}:{number}", record.items())
            return
        for number, line in enumerate(io.StringIO(text, newline=None), 1):
            if line.strip():
                yield _record(f"{name}:{number}", json.loads(line).items())
    except (ValueError, AttributeError) as error:
        cause = f"{error}." if isinstance(error, ValueError) else ""
        hint = 'Put one on each line: {"type": "state", "requirement": "...", "code": "..."}'
        raise InputError(f"record {number} of {path} is not a JSON object", cause, hint) from error


def _toml(path: Path, name: str) -> Iterator[Record]:
    for number, pair in enumerate(load_pairs(path), 1):
        yield _record(f"{name}:{number}", ((key, getattr(pair, key)) for key in pair.__slots__))


_READERS = {".csv": _csv, ".tsv": _csv, ".jsonl": _json, ".toml": _toml}


def _record(origin: str, fields: Iterable[tuple[str, object]]) -> Record:
    values = {}
    # Of a "requirement" and a "description", the better name counts, wherever it stands.
    for name, value in sorted(fields, key=lambda field: -rank("columns", field[0])):
        if (column := meaning("columns", name)) and value not in (None, ""):
            values[column] = str(value).strip()
    return Record(origin=origin, **values)


def _folder(folder: Path) -> Iterator[Record]:
    partners: dict[str, list[Path]] = defaultdict(list)
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        relative = file.relative_to(folder)
        if any(part.startswith(".") for part in relative.parts):
            continue
        if file.suffix.lower() in _READERS:
            yield from _file(file, relative.as_posix())
        elif file.suffix.lower() in (*DIAGRAM_ENDINGS, *TEXT_ENDINGS):
            partners[relative.with_suffix("").as_posix().casefold()].append(relative)
    yield from (_partnered(folder, files) for files in partners.values())


def _partnered(folder: Path, files: list[Path]) -> Record:
    """The folders that a pair is in may name its type, its complexity and its domain."""
    texts = [file for file in files if file.suffix.lower() in TEXT_ENDINGS]
    diagrams = [file for file in files if file not in texts]
    named = (diagrams or texts)[0]
    folders = {_told_by(part): part for part in named.parent.parts}
    return Record(
        origin=named.as_posix(),
        domain=folders.get("domain", ""),
        type=folders.get("types") or type_from_name(named.name) or "",
        complexity=folders.get("complexities", ""),
        text=read_source(folder / texts[-1]) if texts else "",
        plantuml=read_source(folder / diagrams[0]) if diagrams else "",
    )


def _told_by(folder: str) -> str:
    return next((group for group in ("types", "complexities") if meaning(group, folder)), "domain")
