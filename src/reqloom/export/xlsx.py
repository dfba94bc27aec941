"""A workbook of traces, the model's tables, findings and the requirements themselves."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from reqloom import views
from reqloom.export import wording
from reqloom.export.archive import TIME, undated
from reqloom.model import (
    DiagramType,
    Element,
    Finding,
    Relation,
    Requirement,
    SystemModel,
    Thing,
)
from reqloom.model.metamodel import SUPPORTING
from reqloom.views.tables import Table, tables


class _Share(float):
    """Shown as a percentage."""


@dataclass(frozen=True, slots=True)
class _Indented:
    text: str
    depth: int


Row = Sequence[str | float | _Indented]
Modelled = dict[str, list[Element | Relation]]

LONGEST_CELL = 32_767
_VIEWS = {
    DiagramType.BDD: "Block definition",
    DiagramType.USE_CASE: "Use case",
    DiagramType.ACTIVITY: "Activity",
    DiagramType.SEQUENCE: "Sequence",
    DiagramType.STATE: "State machine",
    DiagramType.PROBLEM: "Problem",
}
_WRAPPED = Alignment(wrap_text=True, vertical="top")


def xlsx(model: SystemModel, findings: Sequence[Finding], marking: str = "") -> bytes:
    modelled: Modelled = defaultdict(list)
    for item in wording.items(model):
        for key in item.requirements:
            modelled[key].append(item)
    book = Workbook(write_only=True)
    columns = {"ID": 14, "Section": 22, "Requirement": 60, "Satisfied by": 22}
    columns |= dict.fromkeys(_VIEWS.values(), 38)
    _sheet(book, "Trace matrix", columns, _matrix(model, modelled), marking)
    columns = {"Kind": 20, "Element": 60, "Owner": 26, "Requirements": 30, "Status": 13}
    _sheet(book, "Elements", columns | {"Confidence": 13, "ID": 40}, _elements(model), marking)
    columns = {"Section": 50, "Requirements": 15, "Modelled": 12, "Share": 10, "Reviewed": 12}
    _sheet(book, "Coverage", columns | {"Not modelled": 50}, _coverage(model, modelled), marking)
    columns = {"Kind": 26, "Requirements": 24, "Finding": 90, "Dismissed because": 40}
    rows = ((f.kind, ", ".join(f.requirements), f.message, f.dismissed or "") for f in findings)
    _sheet(book, "Findings", columns, rows, marking)
    _sheet(book, "Requirements", *_requirements(model.specification.requirements), marking)
    for title, alike in groupby(tables(model), lambda table: table.title):
        _sheet(book, title, *_joined(list(alike)), marking)
    return _saved(book)


def _joined(alike: Sequence[Table]) -> tuple[dict[str, int], list[Row]]:
    """Tables with one title share a sheet, on which a filter tells them apart."""
    first = alike[0]
    columns = {"Owner": 24} if first.subject else {}
    for column in first.columns:
        columns[_unlike(column.title, columns)] = column.width
    rows: list[Row] = [
        (
            *([table.subject] if first.subject else []),
            _Indented(str(row.cells[0].value), row.depth) if row.depth else row.cells[0].value,
            *(cell.value for cell in row.cells[1:]),
            "" if first.matrix else ", ".join(row.requirements),
        )
        for table in alike
        for row in table.rows
    ]
    return columns | ({} if first.matrix else {"Requirements": 30}), rows


def _unlike(name: str, taken: Container[str]) -> str:
    """A name that is used again gets a space, since a filter needs unlike headers."""
    while name in taken:
        name += " "
    return name


def _requirements(requirements: Sequence[Requirement]) -> tuple[dict[str, int], list[Row]]:
    """The document's own words, in the columns that `readers.formats.sheets.exported` knows."""
    own = {"ID": 14, "Section": 22, "Requirement": 70, "Step": 8, "Links": 24}
    cells = [_attributes(requirement, own) for requirement in requirements]
    names = dict.fromkeys((name for row in cells for name in row), 24)
    rows: list[Row] = [
        (
            requirement.id or "",
            " > ".join(requirement.place.headings),
            requirement.text,
            requirement.step or "",
            "\n".join(f"{link.kind} → {link.target}" for link in requirement.links),
            *(row.get(name, "") for name in names),
        )
        for requirement, row in zip(requirements, cells, strict=True)
    ]
    return own | names, rows


def _attributes(requirement: Requirement, taken: Iterable[str]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for name, value in requirement.attributes:
        cells[_unlike(name, {*taken, *cells})] = value
    return cells


def _matrix(model: SystemModel, modelled: Modelled) -> Iterable[Row]:
    wholes = (views.whole(model, type) for type in _VIEWS)
    shown = [{item.id for item in wording.items(whole)} if whole else set() for whole in wholes]
    satisfiers = defaultdict(list)
    for thing in model.every(Thing):
        for key in thing.satisfies:
            satisfiers[key].append(thing.name)
    for requirement in model.specification.requirements:
        key, section = requirement.key, " > ".join(requirement.place.headings)
        cells = (
            "\n".join(
                f"{wording.kind(item)}: {wording.describe(model, item)}"
                for item in modelled[key]
                if item.id in ids
            )
            for ids in shown
        )
        yield (key, section, requirement.text, "\n".join(satisfiers[key]), *cells)


def _elements(model: SystemModel) -> Iterable[Row]:
    for item in wording.items(model):
        owner = model.by_id[item.owner].name if item.owner else ""
        words = (wording.kind(item), wording.describe(model, item), owner)
        yield (
            *words,
            ", ".join(item.requirements),
            wording.standing(item),
            _Share(item.confidence),
            item.id,
        )


def _coverage(model: SystemModel, modelled: Modelled) -> Iterable[Row]:
    sections = defaultdict(list)
    for requirement in model.specification.requirements:
        sections[" > ".join(requirement.place.headings) or "(no section)"].append(requirement.key)
    everything = [key for keys in sections.values() for key in keys]
    for section, keys in (("All", everything), *sections.items()):
        covered = [key for key in keys if modelled[key]]
        reviewed = sum(
            all(i.status.reviewed or i.kind in SUPPORTING for i in modelled[k]) for k in covered
        )
        missing = "" if keys is everything else ", ".join(key for key in keys if not modelled[key])
        share = _Share(len(covered) / (len(keys) or 1))
        yield (section, len(keys), len(covered), share, reviewed, missing)


def _sheet(
    book: Workbook, title: str, columns: dict[str, int], rows: Iterable[Row], marking: str
) -> None:
    sheet = book.create_sheet(title)
    for number, width in enumerate(columns.values(), 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    header = 2 if marking else 1
    sheet.freeze_panes = f"B{header + 1}"
    # These rows head every printed page, and the marking with them.
    sheet.print_title_rows = f"1:{header}"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    if marking:
        cell = _cell(sheet, marking)
        cell.font, cell.alignment = Font(bold=True, color="B42318"), Alignment()
        sheet.append([cell])
    titles = [_cell(sheet, name) for name in columns]
    for cell in titles:
        cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="E8EDF5")
    sheet.append(titles)
    last = header
    for row in rows:
        sheet.append([None if value == "" else _cell(sheet, value) for value in row])
        last += 1
    sheet.auto_filter.ref = f"A{header}:{get_column_letter(len(columns))}{last}"


def _cell(sheet: object, value: str | float | _Indented) -> Cell:
    if isinstance(value, _Indented):
        cell = _cell(sheet, value.text)
        cell.alignment = Alignment(wrap_text=True, vertical="top", indent=min(2 * value.depth, 30))
        return cell
    if isinstance(value, str):
        text = wording.legible(value)
        cell = WriteOnlyCell(sheet, text[: LONGEST_CELL - 1] + "…" * (len(text) >= LONGEST_CELL))
        cell.data_type = "s"
        if text.lstrip().startswith(("=", "+", "-", "@")):
            cell.quotePrefix = True  # so that it stays text even when it is edited
    else:
        cell = WriteOnlyCell(sheet, value)
        cell.number_format = "0%" if isinstance(value, _Share) else "General"
    cell.alignment = _WRAPPED
    return cell


def _saved(book: Workbook) -> bytes:
    book.properties.creator = "Reqloom"
    book.properties.created = book.properties.modified = TIME
    dated = io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(dated, "w")).save()
    return undated(dated)
