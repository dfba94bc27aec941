"""A table that describes one requirement or use case, with a label beside each value."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reqloom.readers.blocks import Block, Paragraph, Row
from reqloom.readers.english import force, tidy
from reqloom.readers.lines import is_flow, is_label, paragraphs, typed_lines
from reqloom.readers.markers import is_tag, split_field
from reqloom.readers.words import rank

FIELD = "field of a form"
"""The style of a paragraph made from a label and the cell beside it."""


def is_form(rows: Sequence[Row]) -> bool:
    """Labels run down the first column: ID, Description, Rationale; or Actor, Main flow."""
    filled = [row.filled for row in _unheaded(rows)]
    if any(len(cells) > 6 or _is_header(cells) for cells in filled):
        return False
    labels = [tidy(cells[0]) for cells in filled]
    known = sum(map(is_label, labels))
    if is_tag(labels[0]):
        # Each ID has a row of its own, and its text lies in the rows below.
        below = known + sum(len(cells) == 1 and force(cells[0]) > 0 for cells in filled)
        heads = [cells for cells in filled if is_tag(cells[0])]
        return below >= len(heads) and (
            len(heads) == 1 or not force(" ".join(map(" ".join, heads)))
        )
    telling = (rank(x, "labels.text") or rank(x, "labels.id") or is_flow(x) for x in labels[1:])
    stated = rank(labels[0], "labels.id") and any(len(c) == 1 and force(c[0]) for c in filled)
    return (
        known >= max(2, 0.4 * len(labels))
        and (any(telling) or bool(stated))
        and not any(map(is_tag, labels))
    )


def _unheaded(rows: Sequence[Row]) -> Sequence[Row]:
    """Labels may also stand above their values, with the statement across the row below."""
    header, body = rows[0], [row for row in rows[1:] if row.cells != rows[0].cells]
    coded = [row for row in body if is_tag(row.cells[0])]
    stated = [row for row in body if len(row.filled) == 1 and force(row.filled[0])]
    if not (coded and _is_header(header.filled) and len(stated) >= len(coded)):
        return rows
    if any(force(cell) for row in coded for cell in row.cells):
        return rows
    found = []
    for row in body:
        pairs = zip(header.cells, row.cells, strict=True)
        found += [Row(pair, row.place) for pair in pairs if pair[1]] if row in coded else [row]
    return found


def _is_header(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and bool(rank(cells[0], "labels.id")) and all(map(is_label, cells))


def as_paragraphs(rows: Sequence[Row]) -> Iterator[Block]:
    """The same paragraphs as if it were typed: "ID: R1", "Description: ..."."""
    found = [block for row in _unheaded(rows) for block in _form_row(row)]
    # The ID opens a requirement, wherever the form has it.
    ids = [at for at, block in enumerate(found) if rank(block.text.partition(":")[0], "labels.id")]
    is_use_case = any(is_flow(block.text.partition(":")[0]) for block in found)
    if ids and not is_use_case and len(ids) == 1:
        found.insert(0, found.pop(ids[0]))
    yield from found


def _form_row(row: Row) -> Iterator[Paragraph]:
    cells = [cell for at, cell in enumerate(row.cells) if cell and at not in row.merged_up]
    if len(cells) == 2 and rank(cells[0], "labels.text") and is_tag(cells[1]):
        cells[0] = "ID"
    elif len(cells) > 1 and cells[0].rstrip(".").isdigit():
        cells = [f"{cells[0].rstrip('.')}. {' '.join(cells[1:])}"]
    elif len(cells) > 1 and is_tag(cells[0]):
        yield Paragraph(tidy(f"{cells[0]}: {cells[1]}"), row.place)
        cells = cells[2:] if len(cells) % 2 == 0 else ["Note", " ".join(cells[2:])]
    if len(cells) == 1 and force(cells[0]) and not split_field(cells[0]):
        cells = ["Text", cells[0]]
    if len(cells) % 2:
        lone = cells.pop(0)
        colon = ":" if is_label(lone) and ":" not in lone else ""
        yield from paragraphs(typed_lines(lone + colon, row.place))
    for label, value in zip(cells[::2], cells[1::2], strict=True):
        below = list(paragraphs(typed_lines(value, row.place)))
        opening = below.pop(0).text if below and not below[0].marker else ""
        yield Paragraph(f"{tidy(label).rstrip(':')}: {opening}".strip(), row.place, style=FIELD)
        yield from (replace(paragraph, indent=paragraph.indent + 1) for paragraph in below)
