"""A table of contents that is only a list of links, as in Markdown and on web pages."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from reqloom.model import Skipped
from reqloom.readers.blocks import CONTENTS, Block, Heading, Paragraph
from reqloom.readers.words import named

LINK = "link within the page"
"""The style of a paragraph that holds nothing else."""


def without_contents(blocks: Iterable[Block]) -> Iterator[Block]:
    """A list of such links is contents, unless it completes a sentence."""
    led_in = False
    for linked, run in groupby(blocks, _is_link):
        found = list(run)
        listed = len(found) > 1 or (isinstance(found[0], Paragraph) and found[0].marker)
        if linked and listed and not led_in:
            entries = (block for block in found if isinstance(block, Paragraph | Heading))
            yield from (Skipped(entry.place, entry.text, CONTENTS) for entry in entries)
        else:
            yield from found
        last = found[-1].text if isinstance(found[-1], Paragraph) else ""
        led_in = last.endswith(":") and not named(last[:-1], "headings.contents")


def _is_link(block: Block) -> bool:
    return isinstance(block, Paragraph | Heading) and block.style == LINK
