"""Blocks of any format become requirements, their context, and an account of the rest."""

import re
from collections.abc import Iterator, Sequence

from reqloom.model import Skipped
from reqloom.readers.blocks import CONTENTS, Block, Heading, Paragraph, Table
from reqloom.readers.english import force
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise import definitions, inline
from reqloom.readers.recognise.headings import with_title, with_true_headings
from reqloom.readers.recognise.narrative import NARRATIVE
from reqloom.readers.recognise.prose import UNNUMBERED, Found, Reader
from reqloom.readers.recognise.tables import Part, interpret
from reqloom.readers.words import named

__all__ = ["NARRATIVE", "UNNUMBERED", "Found", "recognise", "with_title"]

_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4}\s*(?:\d+|[ivx]+)$|…\s*\d+$")


def recognise(blocks: Sequence[Block], options: ReadOptions, *, alone: bool) -> Iterator[Found]:
    """Prose that does not oblige counts only `alone`, without other files' requirements."""
    parts = inline.separated(list(_parts(blocks, options)), options)
    return Reader(parts, options, alone=alone).read()


def _parts(blocks: Sequence[Block], options: ReadOptions) -> Iterator[Part]:
    heading = ""
    for block in with_true_headings(blocks, options):
        if isinstance(block, Table):
            yield from interpret(block, block.place.sheet or heading, options)
        elif isinstance(block, Paragraph | Heading) and _is_contents(block, heading):
            yield Skipped(block.place, block.text, CONTENTS)
        elif isinstance(block, Paragraph):
            yield from definitions.taken_out(block)
        else:
            heading = block.text if isinstance(block, Heading) else heading
            yield block


def _is_contents(block: Paragraph | Heading, heading: str) -> bool:
    if _CONTENTS_ENTRY.search(block.text[-30:]):
        return True
    if isinstance(block, Heading) or not named(heading, "headings.contents"):
        return False
    return block.text[-1:].isdigit() or (bool(block.marker) and not force(block.text))
