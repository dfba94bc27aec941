"""OpenDocument spreadsheets, through odfdo. They store each number as it is shown."""

import io
from collections.abc import Iterator
from typing import Any

from odfdo import Document

from reqloom.errors import InputError
from reqloom.model import Place
from reqloom.readers.blocks import UNSAVED
from reqloom.readers.formats.containers import Archive, damaged, parse_xml, protected
from reqloom.readers.formats.sheets.cells import (
    MOST_COLUMNS,
    Area,
    Cell,
    Look,
    Sheet,
    cell_of,
    check_size,
)

_SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_PARAGRAPHS = ("text:p", "text:h", "text:list", "text:list-item")


def sheets(data: bytes, name: str) -> Iterator[Sheet]:
    archive = Archive(data, name)
    manifest = "META-INF/manifest.xml"
    if manifest in archive.members and b"encryption-data" in archive.read(manifest):
        raise protected(name)
    for member in {"content.xml", "styles.xml", manifest}.intersection(archive.members):
        parse_xml(archive.read(member), name)  # odfdo has no limits of its own
    try:
        document = Document(io.BytesIO(data))
        styles = _Styles(document)
        for table in document.body.get_elements("table:table"):
            yield _sheet(table, styles, name)
    except InputError:
        raise
    except Exception as error:  # odfdo has no error of its own for a malformed part
        raise damaged(name, "Its sheets cannot be read.") from error


class _Styles:
    def __init__(self, document: Any) -> None:
        parts = (document.styles, document.content)
        found = (style for part in parts for style in part.get_elements("//style:style"))
        self._styles = {(style.family, style.name): style for style in found}
        self._known: dict[tuple[str, str | None], dict[str, str]] = {}

    def properties(self, family: str, name: str | None) -> dict[str, str]:
        if (family, name) not in self._known:
            self._known[family, name] = {}  # which ends a circle of parents
            if style := self._styles.get((family, name)):
                own = style.get_properties("table" if family == "table" else "text") or {}
                self._known[family, name] = self.properties(family, style.parent_style) | own
        return self._known[family, name]

    def look(self, family: str, name: str | None, outer: Look) -> Look:
        own = self.properties(family, name)
        lines = {own.get(f"style:text-line-through-{kind}") for kind in ("style", "type")} - {None}
        shift = own.get("style:text-position") if family == "text" else None
        return Look(
            "none" not in lines if lines else outer.struck,
            own.get("style:font-name", outer.font),
            _position(shift) if shift else outer.position,
        )


def _position(shift: str) -> str | None:
    if shift.startswith("0"):
        return None
    return "subscript" if shift.startswith(("sub", "-")) else "superscript"


def _sheet(table: Any, styles: _Styles, file: str) -> Sheet:
    place = Place(file, sheet=table.name)
    columns = [
        column
        for column, span in _spans(table.get_elements(".//table:table-column"), "columns", 0)
        for _ in range(span.start, min(span.stop, MOST_COLUMNS))
    ]
    defaults = dict(enumerate(_get(column, "default-cell-style-name") for column in columns))
    cells: dict[tuple[int, int], Cell] = {}
    merged, hidden_rows = [], set[int]()
    for row, down in _spans(table.get_elements(".//table:table-row"), "rows", 1):
        for element, across in _spans(row.children, "columns", 0):
            style = _get(element, "style-name") or _get(row, "default-cell-style-name")
            look = styles.look("table-cell", style or defaults.get(across.start), Look())
            if any(cell := _cell(element, look, styles)):
                check_size(len(cells) + len(down) * len(across), place)
                cells.update({(r, c): cell for r in down for c in across})
                merged += _merged(element, down.start, across.start)
                hidden_rows.update(down if _is_hidden(row) else ())
    shown = styles.properties("table", table.style).get("table:display")
    return Sheet(
        table.name,
        cells,
        hidden=shown in ("false", False),
        hidden_rows=frozenset(hidden_rows),
        hidden_columns=frozenset(at for at, column in enumerate(columns) if _is_hidden(column)),
        merged=merged,
        figures=len(table.get_elements(".//draw:frame[draw:image or draw:object]")),
    )


def _get(element: Any, attribute: str) -> str | None:
    found: str | None = element.get_attribute_string(f"table:{attribute}")
    return found


def _spans(elements: list[Any], kind: str, start: int) -> Iterator[tuple[Any, range]]:
    """One element can stand for a million empty rows, so none is expanded here."""
    for element in elements:
        stop = start + int(_get(element, f"number-{kind}-repeated") or 1)
        yield element, range(start, stop)
        start = stop


def _is_hidden(element: Any) -> bool:
    return _get(element, "visibility") in ("collapse", "filter")


def _merged(element: Any, row: int, column: int) -> list[Area]:
    down, across = (int(_get(element, f"number-{k}-spanned") or 1) for k in ("rows", "columns"))
    return [Area(range(row, row + down), range(column, column + across))] * (down * across > 1)


def _cell(element: Any, look: Look, styles: _Styles) -> Cell:
    if date := element.get_attribute_string("office:date-value"):
        return cell_of([(date.replace("T", " ").removesuffix(" 00:00:00"), look)])
    paragraphs = [child for child in element.children if child.tag in _PARAGRAPHS]
    if paragraphs:
        return cell_of([run for found in paragraphs for run in _runs(found, look, styles)][:-1])
    values = [element.get_attribute_string(f"office:{k}") for k in ("string-value", "value")]
    if values == [None, None] and _get(element, "formula"):
        return cell_of([(UNSAVED, look)])
    return cell_of([(values[0] or values[1] or "", look)])


def _runs(element: Any, look: Look, styles: _Styles) -> Iterator[tuple[str, Look]]:
    if element.tag == "text:span":
        look = styles.look("text", element.style, look)
    yield _SPACES.get(element.tag) or element.text or "", look
    for child in element.children:
        if child.tag.startswith("text:"):
            yield from _runs(child, look, styles)
        yield child.tail or "", look
    if element.tag in _PARAGRAPHS:
        yield "\n", Look()
