"""The table of contents, whose entries repeat headings and IDs, and what comes before it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from reqloom.model import Skipped
from reqloom.readers.blocks import CONTENTS, Block, Heading, Paragraph
from reqloom.readers.english import force, is_sentence, obliges
from reqloom.readers.lines import LEADER
from reqloom.readers.words import named

_PAGED = re.compile(r"[^\W\d]\S* (\d{1,3})$")
_FEWEST_ENTRIES = 5
_MOST_NOTICES = 5


def without_contents(blocks: Sequence[Block]) -> Iterator[Block]:
    entries = {*_announced(blocks), *_paged(blocks)}
    # An entry may be wrapped, so that only its second line has the page.
    entries |= {at + 1 for at in entries if at + 2 in entries and _is_short(blocks[at + 1])}
    for at, block in enumerate(blocks):
        if at in entries and isinstance(block, Paragraph | Heading):
            yield Skipped(block.place, block.text, CONTENTS)
        else:
            yield block


def _is_short(block: Block) -> bool:
    return (
        isinstance(block, Paragraph | Heading) and len(block.text) < 100 and not force(block.text)
    )


def _announced(blocks: Sequence[Block]) -> Iterator[int]:
    """Entries with a row of dots, or under "Contents" until the text or a title in it comes."""
    under, titles = False, set()
    for at, block in enumerate(blocks):
        if not isinstance(block, Paragraph | Heading):
            continue
        title = re.sub(r"[\W\d_]", "", block.text).lower()
        numbered = _is_numbered(block) or (isinstance(block, Paragraph) and block.marker)
        if named(block.text, "headings.contents"):
            under = True
        elif LEADER.search(block.text[-30:]) or (under and _ends_in_page(block)):
            titles.add(title)
            yield at
        elif isinstance(block, Heading) or is_sentence(block.text) or force(block.text):
            under = False
        elif under and numbered and (under := not title or title not in titles):
            titles.add(title)
            yield at


def _ends_in_page(block: Paragraph | Heading) -> bool:
    return block.text[-1:].isdigit() and (isinstance(block, Paragraph) or bool(_page_of(block)))


def _paged(blocks: Sequence[Block]) -> Iterator[int]:
    """Numbered titles in a row that end in rising page numbers, some of them the same."""
    pages = [_page_of(block) for block in blocks]
    for paged, run in groupby(range(len(blocks)), lambda at: pages[at] > 0):
        own = list(run)
        steps = [pages[b] - pages[a] for a, b in pairwise(own)]
        numbered = sum(_is_numbered(blocks[at]) for at in own) > len(own) / 2
        if (
            paged
            and numbered
            and len(own) >= _FEWEST_ENTRIES
            and min(steps) >= 0
            and {*steps} != {1}
        ):
            yield from own


def _page_of(block: Block) -> int:
    if not isinstance(block, Paragraph | Heading) or not (found := _PAGED.search(block.text[-40:])):
        return 0
    return int(found[1]) if _is_short(block) else 0


def _is_numbered(block: Block) -> bool:
    if isinstance(block, Paragraph):
        return (block.marker or block.text)[:1].isdigit()
    return isinstance(block, Heading) and (block.number or block.text)[:1].isdigit()


def front_matter(parts: Sequence[object]) -> int:
    """How many parts come before an early table of contents: the cover, notices and approvals."""
    entries = [at for at, p in enumerate(parts) if isinstance(p, Skipped) and p.reason == CONTENTS]
    if len(entries) < 3 or entries[0] > len(parts) / 4:
        return 0
    stating = sum(isinstance(p, Paragraph) and obliges(p.text) for p in parts[: entries[0]])
    return entries[0] if stating <= _MOST_NOTICES else 0
