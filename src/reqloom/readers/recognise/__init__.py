"""Blocks of any format become requirements, their context, and an account of the rest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reqloom.model import Skipped
from reqloom.readers.blocks import Block, Heading, Paragraph, Table
from reqloom.readers.english import force
from reqloom.readers.markers import leading_tag
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise.prose import UNNUMBERED, Found, Reader
from reqloom.readers.recognise.tables import Part, interpret
from reqloom.readers.words import named

__all__ = ["UNNUMBERED", "Found", "recognise", "with_title"]

_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4}\s*(?:\d+|[ivx]+)$|…\s*\d+$")


def recognise(blocks: Sequence[Block], options: ReadOptions) -> Iterator[Found]:
    return Reader(list(_parts(blocks, options)), options).read()


def with_title(blocks: list[Block]) -> tuple[str, list[Block]]:
    """The document's title, which is no part of any heading path, and the blocks."""
    headings = [(at, block) for at, block in enumerate(blocks) if isinstance(block, Heading)]
    if not headings:
        return "", blocks
    at, first = headings[0]
    opens = not any(isinstance(block, Paragraph | Table) for block in blocks[:at])
    alone = all(other.level > first.level for _, other in headings[1:])
    numbered = first.number or first.text[:1].isdigit() or leading_tag(first.text)
    if first.level == 0 or (opens and alone and not numbered and not first.place.sheet):
        return first.text, [*blocks[:at], replace(first, level=0), *blocks[at + 1 :]]
    return "", blocks


def _parts(blocks: Sequence[Block], options: ReadOptions) -> Iterator[Part]:
    heading = ""
    for block in blocks:
        if isinstance(block, Table):
            yield from interpret(block, block.place.sheet or heading, options)
        elif (isinstance(block, Paragraph) and _is_contents(block, heading)) or (
            isinstance(block, Heading) and _CONTENTS_ENTRY.search(block.text)
        ):
            yield Skipped(block.place, block.text, "table of contents")
        elif not isinstance(block, Paragraph) or block.text:
            heading = block.text if isinstance(block, Heading) else heading
            yield block


def _is_contents(block: Paragraph, heading: str) -> bool:
    if _CONTENTS_ENTRY.search(block.text[-30:]):
        return True
    return named(heading, "headings.contents") and (
        block.text[-1:].isdigit() or (bool(block.marker) and not force(block.text))
    )
