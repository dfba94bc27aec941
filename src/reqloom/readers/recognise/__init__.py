"""Blocks of any format become requirements, their context, and an account of the rest."""

from collections.abc import Iterator, Sequence

from reqloom.readers.blocks import Block, Heading, Paragraph, Table
from reqloom.readers.markers import bare
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise import definitions
from reqloom.readers.recognise.audit import UNNUMBERED, audit
from reqloom.readers.recognise.contents import without_contents
from reqloom.readers.recognise.draft import Found
from reqloom.readers.recognise.headings import with_title, with_true_headings
from reqloom.readers.recognise.narrative import NARRATIVE
from reqloom.readers.recognise.prose import Reader
from reqloom.readers.recognise.repeats import without_repeats
from reqloom.readers.recognise.scheme import Scheme
from reqloom.readers.recognise.tables import Part, interpret

__all__ = ["NARRATIVE", "UNNUMBERED", "Found", "recognise", "with_title"]


def recognise(blocks: Sequence[Block], options: ReadOptions, *, alone: bool) -> list[Found]:
    """Prose that does not oblige counts only `alone`, without other files' requirements."""
    scheme = Scheme.of(list(_parts(blocks, options)), options)
    found = list(without_repeats(list(Reader(scheme, options, alone=alone).read())))
    if not any(isinstance(block, Paragraph | Table) for block in blocks):
        return found  # A tool's objects are all accounted for, and its headings use up IDs.
    headings = [part for part in scheme.parts if isinstance(part, Heading)]
    numbers = [bare(h.number or h.text.partition(" ")[0]) for h in headings]
    return [*found, *audit(found, [*numbers, *(tag.id for tag in scheme.tags.values())])]


def _parts(blocks: Sequence[Block], options: ReadOptions) -> Iterator[Part]:
    heading = ""
    for block in with_true_headings(list(without_contents(blocks)), options):
        if isinstance(block, Table):
            yield from interpret(block, block.place.sheet or heading, options)
        elif isinstance(block, Paragraph):
            yield from definitions.taken_out(block)
        else:
            heading = block.text if isinstance(block, Heading) else heading
            yield block
