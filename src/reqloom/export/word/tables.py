"""The chapters that are tables: the model's own, the findings and the trace matrix."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from reqloom.export import wording
from reqloom.export.word.overview import listed
from reqloom.export.word.paper import Annotated, Cell, Indented, Paper
from reqloom.model import (
    Association,
    Constrains,
    Finding,
    Interface,
    ItemFlow,
    Need,
    Phenomenon,
    Record,
    Reference,
    Requirement,
    SystemModel,
    Thing,
    UseCase,
)
from reqloom.model.metamodel import SUPPORTING
from reqloom.views.tables import Column, Row, Table, tables

WIDEST_MATRIX = 8
MOST_KEYS = 8
_KEYS = Column("Requirements", 34)
_PROBLEM = Need | Phenomenon | Interface | Reference | Constrains
"""They say again, in other terms, what the architecture says."""


def add_tables(paper: Paper, model: SystemModel) -> None:
    found, forbidden = tables(model), [relation for relation in model.relations if relation.negated]
    if found or forbidden:
        paper.heading("Tables")
    for title, alike in groupby(found, lambda table: table.title):
        paper.heading(title, 2)
        for table in alike:
            for part in _cut(table) if table.matrix else [_without_empty_columns(table)]:
                _add(paper, part)
    if forbidden:
        paper.heading("Prohibitions", 2)
        rows = ((wording.prohibition(model, r), _keys(r.requirements)) for r in forbidden)
        paper.table("Relations that the requirements forbid", (Column("What", 90), _KEYS), rows)


def _add(paper: Paper, table: Table) -> None:
    caption = ": ".join(filter(None, (table.title, table.subject)))
    columns = (*table.columns, *[_KEYS] * (not table.matrix))
    paper.table(
        caption,
        columns,
        ([*_cells(row), _keys(row.requirements)][: len(columns)] for row in table.rows),
    )


def _cells(row: Row) -> list[Cell]:
    first, *others = (v if isinstance(v := cell.value, str) else f"{v:.12g}" for cell in row.cells)
    return [Indented(first, row.depth) if row.depth else first, *others]


def _keys(keys: Sequence[str]) -> str:
    return listed(keys, MOST_KEYS) if keys else ""


def _with_columns(table: Table, kept: Sequence[int]) -> Table:
    rows = (replace(row, cells=tuple(row.cells[n] for n in kept)) for row in table.rows)
    return replace(table, columns=tuple(table.columns[n] for n in kept), rows=tuple(rows))


def _without_empty_columns(table: Table) -> Table:
    numbers = range(len(table.columns))
    return _with_columns(
        table, [n for n in numbers if not n or any(r.cells[n].value != "" for r in table.rows)]
    )


def _cut(matrix: Table) -> Iterator[Table]:
    """Into as many columns as a page holds, each part with only the rows that say something."""
    starts = range(1, len(matrix.columns), WIDEST_MATRIX)
    if len(starts) == 1:
        yield matrix
        return
    for number, start in enumerate(starts, 1):
        part = _with_columns(matrix, [0, *range(len(matrix.columns))[start:][:WIDEST_MATRIX]])
        rows = tuple(row for row in part.rows if any(cell.value for cell in row.cells[1:]))
        yield replace(part, rows=rows, subject=f"part {number} of {len(starts)}")


def add_findings(paper: Paper, findings: Sequence[Finding]) -> None:
    paper.heading("Open findings")
    standing = [finding for finding in findings if finding.stands]
    doubts = [finding for finding in findings if not finding.stands and finding.dismissed is None]
    if not standing:
        paper.text("The checks found no fault in the requirements that is still open.")
    columns = (
        Column("No.", 6),
        Column("Severity", 11),
        Column("Kind", 22),
        Column("Finding", 90),
        _KEYS,
    )
    captions = {"Faults in the requirements": standing, "Doubts about how they were read": doubts}
    number = 1
    for caption, some in captions.items():
        if some:
            paper.table(caption, columns, (_finding(n, f) for n, f in enumerate(some, number)))
        number += len(some)
    if dismissed := sum(finding.dismissed is not None for finding in findings):
        paper.text(f"Dismissed in review, and not listed: {dismissed}.")


def _finding(number: int, finding: Finding) -> Sequence[Cell]:
    example = (("For example", finding.witness.words),) if finding.witness else ()
    kind = finding.kind.replace("_", " ").capitalize()
    words = Annotated(finding.message, tuple(n for n in example if n[1] not in finding.message))
    return str(number), finding.severity.title(), kind, words, ", ".join(finding.requirements)


def add_trace_matrix(paper: Paper, model: SystemModel) -> None:
    paper.heading("Trace matrix")
    modelled, satisfiers = defaultdict(list), defaultdict(list)
    for record in wording.items(model):
        for key in record.requirements if _is_telling(model, record) else ():
            modelled[key].append(record)
    for thing in model.every(Thing):
        for key in thing.satisfies:
            satisfiers[key].append(thing.name)
    columns = (
        Column("ID", 14),
        Column("Requirement", 56),
        Column("Satisfied by", 18),
        Column("In the model", 66),
    )
    sections = groupby(model.specification.requirements, lambda r: r.place.headings[:1])
    for headings, requirements in sections:
        rows = (
            (r.key, _requirement(r), "; ".join(satisfiers[r.key]), _by_kind(model, modelled[r.key]))
            for r in requirements
        )
        paper.table(": ".join(("Trace matrix", *headings)), columns, rows)


def _is_telling(model: SystemModel, record: Record) -> bool:
    """Not what only repeats another record, or what many requirements say of one use case."""
    about = record.target if isinstance(record, Association) else record.owner
    gathered = isinstance(model.by_id.get(about or ""), UseCase) and len(record.requirements) > 1
    return not (gathered or record.kind in SUPPORTING or isinstance(record, _PROBLEM))


def _requirement(requirement: Requirement) -> Annotated:
    links = ((link.kind.capitalize() or "Link", link.target) for link in requirement.links)
    starts = [0, *requirement.item_starts]
    parts = (
        requirement.text[a:z].strip() for a, z in zip(starts, [*starts[1:], None], strict=True)
    )
    return Annotated("\n• ".join(parts), (*requirement.attributes, *links))


def _by_kind(model: SystemModel, records: Sequence[Record]) -> Cell:
    kinds, own = defaultdict(list), {record.id for record in records}
    for record in records:
        if isinstance(record, ItemFlow):  # it has the items of other requirements too
            record = replace(record, items=tuple(id for id in record.items if id in own))
        kinds[wording.kind(record).capitalize()].append(wording.describe(model, record))
    notes = tuple((kind, "; ".join(dict.fromkeys(words))) for kind, words in kinds.items())
    return Annotated("", notes) if notes else "Not in the architecture"
