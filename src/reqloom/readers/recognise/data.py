"""Mode, transition, signal, parts and other tables. A row with an ID is a requirement."""

import re
from collections.abc import Iterator, Sequence

from reqloom.model import Requirement, Role, Skipped
from reqloom.readers.blocks import Record, Row
from reqloom.readers.english import ends_sentence, tidy
from reqloom.readers.markers import bare, is_tag
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise.columns import Column, column_named, step_column
from reqloom.readers.recognise.status import struck_out, withdrawal
from reqloom.readers.words import mentions, named, plain, rank


def rows_of(
    columns: Sequence[Column], rows: Sequence[Row], heading: str, options: ReadOptions
) -> Iterator[Record | Requirement | Skipped]:
    ids = _id_column(columns, heading, options)
    others = [column for column in columns if column is not ids]
    sentence = _sentence_column(others)
    steps = step_column(others, sentence) if sentence else None
    subject = next((column for column in others if column.values), None)
    status = _status_columns(others)
    for row in rows:
        code = tidy(row.cells[ids.index]).strip("[]") if ids else ""
        if struck := struck_out(row, ids, subject, sentence):
            yield struck
        elif code and (reason := withdrawal(_cells(row, status))):
            yield Skipped(row.place, tidy(" ".join(row.cells)), reason)
        elif not re.search(options.id_pattern or r"\d", code):
            cells = _cells(row, columns)
            text = _spelt_out(cells, columns)
            yield Requirement("", None, text, row.place, Role.TABLE_ROW, attributes=cells)
        elif sentence and row.cells[sentence.index]:
            cells = _cells(row, [column for column in others if column is not sentence])
            step = bare(row.cells[steps.index]) if steps else ""
            text = row.cells[sentence.index]
            yield Record(code, text, row.place, cells, step=step or None, tabular=True)
        else:
            cells = _cells(row, others)
            yield Record(code, _spelt_out(cells, columns), row.place, cells, tabular=True)


def _status_columns(columns: Sequence[Column]) -> list[Column]:
    """In a table of states or transitions, "Cancelled" is a state of the system."""
    found = [column for column in columns if {"status", "state"} & {*plain(column.header).split()}]
    alone = len(found) == 1 and "status" in plain(found[0].header)
    return found if alone and found[0] is not columns[0] else []


def _cells(row: Row, columns: Sequence[Column]) -> tuple[tuple[str, str], ...]:
    return tuple((c.name, tidy(row.cells[c.index])) for c in columns if row.cells[c.index])


def _spelt_out(cells: Sequence[tuple[str, str]], columns: Sequence[Column]) -> str:
    labelled = any(column.header for column in columns)
    return "; ".join(f"{name}: {cell}" if labelled else cell for name, cell in cells)


def _id_column(columns: Sequence[Column], heading: str, options: ReadOptions) -> Column | None:
    if options.style or options.text_column or _is_about_the_project(columns, heading):
        return None
    if options.id_column:
        return column_named(options.id_column, columns)
    ids = next(filter(_holds_ids, columns), None)
    # A priority and a status require nothing, and nor does a table whose text is missing.
    blank = any(named(c.header, "labels.requirement") and not c.values for c in columns)
    said = any(c.values and c is not ids and (not c.is_aside or c.length >= 3) for c in columns)
    return ids if said and not blank else None


def _is_about_the_project(columns: Sequence[Column], heading: str) -> bool:
    """Tests, risks and cited documents have IDs too, and require nothing of the system."""
    subjects = [plain(column.header).removesuffix(" id") for column in columns[:2]]
    last_word = plain(heading).rpartition(" ")[2]
    return mentions(heading, "headings.records") or any(
        named(name, "labels.record") for name in (last_word, *subjects)
    )


def _holds_ids(column: Column) -> bool:
    """A column of codes is not enough: pins, part numbers and bus addresses are codes."""
    if len(set(column.values)) < 0.5 * len(column.values):
        return False
    coded = column.share(lambda value: is_tag(bare(value))) > 0.5
    numbered = column.share(lambda value: re.fullmatch(r"\d+(\.\d+)*", value)) > 0.5
    by_name = rank(column.header, "labels.id")
    if coded:
        return bool(by_name) or (column.index == 0 and plain(column.header).endswith(" id"))
    return numbered and by_name > 2


def _sentence_column(columns: Sequence[Column]) -> Column | None:
    """The column that says it all. Beside "From", "Event" and "To", an "Action" does not."""
    telling = [
        column
        for column in columns
        if column.values
        and (not column.is_aside or plain(column.header) == "source")
        and not named(column.header, "labels.step")
        and not rank(column.header, "labels.id")
    ]
    stepped = any(named(column.header, "labels.step") for column in columns)
    if len(telling) > 2 and not stepped:
        return None
    worded = (
        column
        for column in (*telling, *(c for c in columns if named(c.header, "labels.step")))
        if (column.length >= 3 and column.share(ends_sentence) > 0.5)
        or (stepped and column.length >= 2 and named(column.header, "labels.action"))
    )
    return next(worded, None)
