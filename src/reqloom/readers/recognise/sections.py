"""Headings for a table that has none, since diagrams are split by heading."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from reqloom.readers.blocks import Block, Heading, Record
from reqloom.readers.recognise.columns import Column
from reqloom.readers.words import named, plain, words

BELOW_DOCUMENT = 10
"""The level of a heading within a table, which lies below those of the document around it."""
_PREFIX = re.compile(r"\[([^\]]{1,30})\]|([^:]{1,30}?)(?::| [-–] )")
_SHORT_TABLE = 8


def in_sections(blocks: Sequence[Block], columns: Sequence[Column]) -> Iterator[Block]:
    cells = [dict(block.attributes) for block in blocks if isinstance(block, Record)]
    sections = iter(_from_column(cells, columns) or _from_titles(cells, columns))
    current = ""
    for block in blocks:
        if isinstance(block, Record) and (section := next(sections, "")) != current:
            current = section
            yield Heading(section, BELOW_DOCUMENT, block.place)
        yield block


def _from_column(cells: Sequence[dict[str, str]], columns: Sequence[Column]) -> list[str]:
    """A column such as "Component"."""
    order = words("labels.section")
    candidates = [column for column in columns if plain(column.header) in order]
    for column in sorted(candidates, key=lambda column: order.index(plain(column.header))):
        values = [row.get(column.name, "") for row in cells]
        given = [value for value in values if value]
        if given and values[0] and len(set(given)) == len(given):
            # People write a section's name only in its first row.
            for at in range(1, len(values)):
                values[at] = values[at] or values[at - 1]
        if given and (len(set(values)) < len(values) or len(values) < _SHORT_TABLE):
            return values
    return []


def _from_titles(cells: Sequence[dict[str, str]], columns: Sequence[Column]) -> list[str]:
    """Titles such as "ES: Housekeeping" or "[Power] Brown-out"."""
    for column in columns:
        if named(column.header, "labels.title") or named(column.header, "labels.text"):
            matches = [_PREFIX.match(row.get(column.name, "")) for row in cells]
            prefixes = [(match[1] or match[2]).strip() if match else "" for match in matches]
            counts = Counter(prefixes)
            if sum(counts[prefix] > 1 for prefix in prefixes if prefix) > 0.6 * len(cells):
                return prefixes
    return []
