"""A project's glossary: names, their synonyms and their kinds, from a CSV or from PlantUML."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from reqloom.errors import InputError
from reqloom.files import reason
from reqloom.model import Element, ElementKind, Term
from reqloom.plantuml import parse
from reqloom.readers.blocks import Row, Table
from reqloom.readers.formats import delimited
from reqloom.readers.formats.text import decode
from reqloom.text.names import Key, name_key

_PLANTUML_ENDINGS = (".puml", ".plantuml", ".pu", ".iuml", ".wsd")
_HEADERS = {
    "name": r"((preferred|full|long|element) )?(name|term)|element|(full|long) form",
    "synonyms": r"syn|(known )?(synonym|alias)\w*|also (called|known as)|aka"
    r"|(other|alt\w*) (name|term|spelling)",
    "short": r"(abbr|abbv|acr(?=on|$))\w*( name| form)?|short( name| form)?|initialism",
    "meaning": r"meaning|expansion|stand for|definition|description",
    "kind": r"(element )?(kind|type)",
}
_BLANK = re.compile(
    r"\W*(n\W?a|none|nil|null|nan|tb[cd]|unknown|not applicable)?\W*", re.IGNORECASE
)
"""What people and spreadsheets put in a cell that has nothing to say."""
_KINDS = {
    ElementKind.BLOCK: ("block", "class", "component", "part", "system", "subsystem", "device"),
    ElementKind.ACTOR: ("actor", "role", "user", "person"),
    ElementKind.STATE: ("state", "mode"),
    ElementKind.USE_CASE: ("usecase", "use case"),
    ElementKind.VALUE: ("value", "attribute", "property"),
}
_KIND_BY_WORD = {name_key(word): kind for kind, words in _KINDS.items() for word in words}
_FORM = "A glossary is a CSV with the columns Name, Synonyms and Kind, or a PlantUML model."
_ROWS_ABOVE_HEADER = 20


def load_glossary(path: Path) -> tuple[Term, ...]:
    try:
        text = decode(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"cannot read {path}", reason(error), "Check the path.") from error
    if path.suffix.lower() in _PLANTUML_ENDINGS or re.search(r"^\s*@startuml", text, re.I | re.M):
        diagrams = (parse.read(block).diagram for block in parse.blocks(text))
        terms = united(terms_of(element for diagram in diagrams for element in diagram.elements))
    else:
        terms = united(_from_table(text, path))
    if not terms:
        raise InputError(f"{path} holds no terms", hint=_FORM)
    return terms


def terms_of(elements: Iterable[Element]) -> Iterator[Term]:
    for element in elements:
        if element.kind in _KINDS and element.name:
            yield Term(element.name, element.aliases, element.kind)


def united(terms: Iterable[Term]) -> tuple[Term, ...]:
    """One term for each name, with all its synonyms. The first spelling and kind stand."""
    by_name: dict[Key, Term] = {}
    for term in terms:
        key = name_key(term.name)
        first = by_name.get(key, term)
        others = {name_key(name): name for name in (*first.synonyms, *term.synonyms)}
        others.pop(key, None)
        by_name[key] = Term(first.name, tuple(others.values()), first.kind or term.kind)
    return tuple(by_name.values())


def _from_table(text: str, path: Path) -> Iterator[Term]:
    rows = _rows(text, path)
    at = _header_row([row.cells for row in rows])
    if at is None:
        cause = "No row is a header with a column called Name or Term."
        raise InputError(f"cannot use {path} as a glossary", cause, _FORM)
    columns = [_column(cell) for cell in rows[at].cells]
    for row in rows[at + 1 :]:
        if any(cell.strip() for cell in row.cells[len(columns) :]):
            cause = "It has more cells than the header."
            hint = "Put quotation marks around a cell that holds the separator."
            raise InputError(f"cannot use {path}, row {row.place.row}", cause, hint)
        if row.cells != rows[at].cells and (term := _term(columns, row, path)):
            yield term


def _rows(text: str, path: Path) -> Sequence[Row]:
    """Synonyms are full of semicolons and commas, so only the header can show the separator."""
    lines = [line for line in text.splitlines() if line.strip()][:_ROWS_ABOVE_HEADER]

    def known_headers(separator: str) -> int:
        return max((sum(map(bool, map(_column, li.split(separator)))) for li in lines), default=0)

    if not text.lstrip('"').lower().startswith("sep="):
        separator = max(",;\t|", key=known_headers)
        text = f"sep={separator}\n{text}"
    table = delimited.read(text.encode(), str(path))[0]
    rows = table.rows if isinstance(table, Table) else ()
    return [row for row in rows if "".join(row.cells).strip()]


def _header_row(rows: Sequence[Sequence[str]]) -> int | None:
    found = [set(map(_column, cells)) - {None} for cells in rows[:_ROWS_ABOVE_HEADER]]
    fitting = [at for at, c in enumerate(found) if "name" in c or {"short", "meaning"} <= c]
    return max(fitting, key=lambda at: len(found[at]), default=None)


def _column(header: str) -> str | None:
    """Of `Acronym / Abbr.` or `Term or phrase`, the first part that is known counts."""
    parts = re.split(r"/|&|\bor\b|\band\b", re.sub(r"\(.*\)|\.", "", header).lower())
    names = (" ".join(name_key(part)) for part in parts)
    known = (c for name in names for c, form in _HEADERS.items() if re.fullmatch(form, name))
    return next(known, None)


def _is_synonym(text: str, name: str) -> bool:
    """NA is a blank, except beside Numerical Aperture."""
    initials = "".join(word[0] for word in name.split())
    return not _BLANK.fullmatch(text) or text.strip() == initials.upper()


def _term(columns: Sequence[str | None], row: Row, path: Path) -> Term | None:
    def cells(*wanted: str) -> list[str]:
        pairs = zip(columns, row.cells, strict=False)
        return [cell.strip() for column, cell in pairs if column in wanted and cell.strip()]

    names = cells("name" if "name" in columns else "meaning")
    if not names or _BLANK.fullmatch(names[0]):
        return None
    listed = (part for cell in cells("synonyms", "short") for part in re.split(r"[;,|\n]", cell))
    synonyms = tuple(" ".join(part.split()) for part in listed if _is_synonym(part, names[0]))
    word = next((cell for cell in cells("kind") if not _BLANK.fullmatch(cell)), None)
    kind = _KIND_BY_WORD.get(name_key(word.lower())) if word else None
    if word and kind is None:
        hint = f"Use {', '.join(_KINDS)}, or leave it empty."
        raise InputError(f"cannot use {path}, row {row.place.row}", f"“{word}” is no kind.", hint)
    return Term(" ".join(names[0].split()), synonyms, kind)
