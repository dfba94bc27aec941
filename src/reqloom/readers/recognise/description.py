"""One free description, of which every sentence counts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reqloom.model import Requirement
from reqloom.readers.blocks import BULLET, Block, Heading, Paragraph, Table
from reqloom.readers.english import ends_sentence, is_title, tidy
from reqloom.readers.lines import is_flow, is_label
from reqloom.readers.markers import bare, leading_tag, split_field
from reqloom.readers.recognise.outline import LABEL, Outline
from reqloom.readers.words import named
from reqloom.text.sentences import sentences

BRANCH = re.compile(r"(?:[AES]|[AE]F|ALT|EXC?) ?\d{1,2}(?:[-.][A-Z]?\d{1,2})*[A-Za-z]?")
"""The number of a step in an alternative or exception flow, such as A1 or E2.1."""


def step_of(paragraph: Paragraph) -> tuple[str | None, str]:
    """Its number as a step, if it has one, and its text. "A1." numbers a step of a branch."""
    if paragraph.marker and paragraph.marker != BULLET:
        return bare(paragraph.marker), paragraph.text
    if found := re.match(rf"({BRANCH.pattern})[.):]\s+(.+)", paragraph.text):
        return found[1], found[2]
    return None, paragraph.text


def passages(blocks: Sequence[Block]) -> Iterator[Requirement]:
    outline, at, blocks = Outline(), 0, _with_bare_numbers(blocks)
    while at < len(blocks):
        block, at = blocks[at], at + 1
        if isinstance(block, Heading):
            outline.enter(block)
        elif isinstance(block, Table):
            for row in block.rows:
                yield Requirement("", None, tidy("; ".join(row.cells)), outline.place(row.place))
        elif isinstance(block, Paragraph):
            items = _items(block, blocks, at)
            at += len(items)
            yield from _sentences(block, items, outline)


def _with_bare_numbers(blocks: Sequence[Block]) -> Sequence[Block]:
    """Steps copied from a table have numbers without a full stop, known by their counting up."""
    numbered: dict[int, Block] = {}
    for at, block in enumerate(blocks):
        if isinstance(block, Paragraph):
            number, _, text = f"{block.marker} {block.text}".strip().partition(" ")
            if number == str(len(numbered) + 1) and text[:1].isupper():
                numbered[at] = replace(block, marker=f"{number}.", text=text)
    return [numbered.get(at, b) for at, b in enumerate(blocks)] if len(numbered) > 2 else blocks


def _items(lead: Paragraph, blocks: Sequence[Block], start: int) -> tuple[str, ...]:
    """The fragments that complete a lead-in. Whole sentences and steps stand for themselves."""
    if not lead.text.endswith(":") or _label(lead):
        return ()
    items = []
    for at in range(start, len(blocks)):
        item = blocks[at]
        if not isinstance(item, Paragraph) or not item.marker:
            break
        if item.marker[0].isdigit() or (lead.marker == item.marker and item.indent <= lead.indent):
            break
        items.append(item.text)
    whole = sum(ends_sentence(item) and item[0].isupper() for item in items)
    return () if whole > len(items) / 2 else tuple(items)


def _label(paragraph: Paragraph) -> tuple[str, str] | None:
    """A label such as "Actors:", and what follows it in the paragraph."""
    if not paragraph.marker and is_flow(paragraph.text) and is_title(paragraph.text):
        return split_field(paragraph.text) or (paragraph.text, "")
    field = None if paragraph.marker[:1].isdigit() else split_field(paragraph.text)
    if field is None:
        return None
    name, rest = field
    titled = not rest and not paragraph.marker and len(name.split()) <= 2 and name.istitle()
    return field if titled or is_label(name) else None


def _sentences(block: Paragraph, items: tuple[str, ...], outline: Outline) -> Iterator[Requirement]:
    step, text = step_of(block)
    code = None
    if label := _label(block):
        outline.enter(Heading(label[0], LABEL, block.place))
        text = label[1]
    elif not step and (tag := leading_tag(text)) and tag.clear and tag.text:
        code, text = tag.id, tag.text
    if named(text, "use_cases.empty"):
        return
    found = sentences(text)
    for at, sentence in enumerate(found):
        own = items if at == len(found) - 1 else ()
        whole = " ".join((sentence, *own))
        place = outline.place(block.place)
        yield Requirement("", None if at else code, whole, place, items=own, step=step)
