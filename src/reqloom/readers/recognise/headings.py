"""Headings by what they say, since authors use heading styles for requirements and the reverse."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from reqloom.readers.blocks import Block, Heading, Paragraph, Table
from reqloom.readers.english import ends_sentence, is_title, obliges
from reqloom.readers.lines import CAPTION, emphasised, is_label
from reqloom.readers.markers import CLAUSE, bare, leading_tag, marker_kind, split_marker
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise.marks import unmarked
from reqloom.readers.words import plain

_OUTLINE_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,3}){2,}[a-z]?\.?")
_QUESTION = re.compile(r"[\d. ]*(?:What|Why|How|Who|Which|Things)\b")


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


def with_true_headings(blocks: Sequence[Block], options: ReadOptions) -> Iterator[Block]:
    blocks = _with_their_numbers([b for b in blocks if not isinstance(b, Paragraph) or b.text])
    last: Paragraph | None = None
    items = _within_chapters(blocks)
    for at, block in enumerate(blocks):
        following = blocks[at + 1] if at + 1 < len(blocks) else None
        if isinstance(block, Heading) and at in items:
            block = Paragraph(block.text, block.place, block.number)
        elif isinstance(block, Heading) and _states_requirement(block, options):
            marker, text = (block.number, block.text) if block.number else split_marker(block.text)
            block = Paragraph(text, block.place, marker, style=block.style)
        elif isinstance(block, Paragraph) and at not in items:
            inner = at > 0 and _is_subheading(block, blocks[at - 1], following)
            block = (
                emphasised(block) if inner or _is_numbered_title(block, last, following) else block
            )
        last = block if isinstance(block, Paragraph) else None
        yield block


def _with_their_numbers(blocks: Sequence[Block]) -> list[Block]:
    """A number may be typed into a heading, or on a line of its own above its paragraph."""
    found: list[Block] = []
    for block in blocks:
        if isinstance(block, Heading) and not block.number:
            number, text = split_marker(block.text)
            block = (
                replace(block, number=number, text=text)
                if CLAUSE.fullmatch(bare(number))
                else block
            )
        above = found[-1] if found else None
        alone = isinstance(above, Paragraph | Heading) and _OUTLINE_NUMBER.fullmatch(above.text)
        if alone and isinstance(block, Paragraph) and not block.marker and block.text[0].isupper():
            found[-1] = replace(block, marker=alone[0])
        else:
            found.append(block)
    return found


def _within_chapters(blocks: Sequence[Block]) -> set[int]:
    """In print, a bold "1. Title" between 4.2 and 4.3 is an item of a list, and no chapter."""
    numbers = [
        (at, bare(block.number if isinstance(block, Heading) else block.marker))
        for at, block in enumerate(blocks)
        if isinstance(block, Heading | Paragraph) and block.place.page
    ]
    dotted = [(at, number.partition(".")[0]) for at, number in numbers if CLAUSE.fullmatch(number)]
    whole = {at: int(number) for at, number in numbers if number.isdecimal()}
    items: set[int] = set()
    for (start, chapter), (end, same) in pairwise(dotted):
        between = [at for at in range(start, end) if at in whole]
        if chapter == same and 1 in (whole[at] for at in between):
            items.update(between)
    return items


def _states_requirement(heading: Heading, options: ReadOptions) -> bool:
    if options.style and plain(heading.style) == plain(options.style):
        return True
    if heading.level == 0 or len(heading.text.split()) < 4 or _QUESTION.match(heading.text):
        return False
    return obliges(heading.text) or (ends_sentence(heading.text) and "." in heading.number[:-1])


def _is_numbered_title(block: Paragraph, last: Paragraph | None, following: Block | None) -> bool:
    """A line such as "3.1 Braking" in ordinary type, unless it is one of a list."""
    if not block.marker[:1].isdigit() or not is_title(block.text) or following is None:
        return False
    if leading_tag(block.text) or (last and last.text.endswith(":")):
        return False
    return not any(
        isinstance(other, Paragraph)
        and marker_kind(other.marker) == marker_kind(block.marker)
        and other.indent <= block.indent
        for other in (last, following)
    )


def _is_subheading(block: Paragraph, before: Block, following: Block | None) -> bool:
    """A title in ordinary type, between the end of one clause and the ID of the next."""
    text = block.text
    if block.marker or not text[0].isalnum() or not is_title(text) or len(text.split()) > 8:
        return False
    if ":" in text or is_label(text.partition(" ")[0]) or leading_tag(text) or CAPTION.match(text):
        return False
    if isinstance(before, Paragraph) and not ends_sentence(unmarked(before.text)):
        return False
    if isinstance(before, Heading) and (leading_tag(before.text) or is_label(before.text)):
        return False
    if not isinstance(following, Paragraph):
        return False
    tag = leading_tag(following.text)
    return bool((tag and tag.clear) or CLAUSE.fullmatch(bare(following.marker)))
