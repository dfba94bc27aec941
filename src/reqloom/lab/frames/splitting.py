"""Finds the sentences of a raw text, each with its heading, lead-in and predecessor.

The product's readers are not used, so that they may change without moving a label.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from reqloom.lab.frames.sources import Address, Ranges

_Word = re.Match[str]

_WORD = re.compile(r"[^\s|]+")
_BULLET = re.compile(r"[-–−*•▪➢☑·●○■o.\ue000-\uf8ff]|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})[.)]")
_SECTION = re.compile(r"#+|\d+(?:\.\d+)+[a-z]?\.?")
_IDENTIFIER = re.compile(r"[\[(]?[A-Z][A-Za-z]*[-_.A-Z]*\d[-\w.]*[\])]?:?|\([A-Z]\)")
_END = re.compile(r"[.!?][\"”’)]*$")
_ABBREVIATION = re.compile(r"\W*(?:(?:\w\.){2,}|(?:vs|Fig|No|Mr|Ms|Mrs|Dr|Inc|cf|approx|Ref)\.)")
_FULL_LINE = 55


@dataclass
class _Block:
    """A paragraph, list item, heading or table cell."""

    bullet: str = ""
    numbered: bool = False
    words: list[_Word] = field(default_factory=list)

    @property
    def finished(self) -> bool:
        last = self.words[-1][0]
        return bool(_END.search(last)) or last.endswith(":")

    @property
    def in_table(self) -> bool:
        return self.words[0].string[self.words[0].pos - 1] == "|"

    @property
    def title(self) -> bool:
        if self.finished or len(self.words) > 8 or not self.words[0][0][0].isupper():
            return False
        long = [word[0] for word in self.words if len(word[0]) > 3]
        return self.numbered or (bool(long) and all(word.istitle() for word in long))


def split(document: str, raw: str, *, wrapped: bool) -> Iterator[Address]:
    """`wrapped` says that lines were broken to fit a page."""
    heading: Ranges = ()
    before: Ranges = ()
    leads: dict[str, Ranges] = {}
    for block in _without_furniture(_blocks(raw, wrapped)):
        if not block.bullet:
            leads = {}
        elif before and raw[before[-1][1] - 1] == ":":
            leads[block.bullet] = before
        lead = leads.get(block.bullet, ())
        if block.title and not lead:
            if not block.in_table and block.words[0][0] not in ("Figure", "Table"):
                heading = _ranges(block.words)
            before = ()
            continue
        for sentence in map(_ranges, _sentences(block.words)):
            yield Address(document, sentence, heading, lead, () if before == lead else before)
            before = sentence


def _without_furniture(blocks: list[_Block]) -> Iterator[_Block]:
    """Drop page numbers, and the short lines that recur: running heads and column titles."""
    shapes = [_shape("".join(word[0] for word in block.words)) for block in blocks]
    repeats = Counter(shapes)
    for block, shape in zip(blocks, shapes, strict=True):
        if len(shape) > 1 and (repeats[shape] <= 8 or block.finished or block.bullet):
            yield block


def _blocks(raw: str, wrapped: bool) -> list[_Block]:
    blocks = [_Block()]
    width = 0
    for line in _lines(raw, wrapped):
        if line is None:
            blocks.append(_Block())
        elif not line:
            width = 0
        else:
            block, last = _start(line), blocks[-1]
            marked = len(block.words) < len(line)
            if not marked and (not last.words or (wrapped and _continues(last, line, width))):
                last.words += line
            else:
                blocks.append(block)
            width = line[-1].end() - line[0].start()
    return blocks


def _start(line: list[_Word]) -> _Block:
    first = line[0][0]
    if _BULLET.fullmatch(first):
        return _Block(bullet=re.sub(r"[a-z]+", "a", re.sub(r"\d+", "1", first)), words=line[1:])
    opens = len(line) == 1 or line[1][0][0].isupper()
    chapter = first.isdigit() and len(first) < 3 and 1 < len(line) < 8
    if opens and (chapter or _SECTION.fullmatch(first)):
        return _Block(numbered=True, words=line[1:])
    return _Block(words=line[1:] if opens and _IDENTIFIER.fullmatch(first) else line)


def _continues(block: _Block, line: list[_Word], width_before: int) -> bool:
    if block.finished:
        return False
    hanging = block.words[-1][0].islower() and not block.title and width_before > 0
    return line[0][0][0].islower() or width_before >= _FULL_LINE or (hanging and not block.bullet)


def _lines(raw: str, wrapped: bool) -> Iterator[list[_Word] | None]:
    """Each line's words, a table's column by column. None stands where no sentence can cross."""
    lines = list(re.finditer(r"^.*$", raw, re.MULTILINE))
    repeats = Counter(_shape(line[0]) for line in lines)
    row: list[list[list[_Word]]] = []
    for line in lines:
        cells = _cells(raw, line)
        if row and (not cells or cells[0]):
            yield from _columns(row)
            row = []
        if cells:
            row.append(cells)
        elif wrapped and repeats[_shape(line[0])] > 8 and re.search(r"(?i)\bpage\b", line[0]):
            yield None
        else:
            yield list(_WORD.finditer(raw, *line.span()))
    yield from _columns(row)


def _shape(line: str) -> str:
    return re.sub(r"[\d\s]+", "", line)


def _cells(raw: str, line: re.Match[str]) -> list[list[_Word]]:
    if not line[0].lstrip().startswith("|"):
        return []
    cells = re.compile(r"(?<=\|)[^|]*(?=\|)").finditer(raw, *line.span())
    return [list(_WORD.finditer(raw, *cell.span())) for cell in cells]


def _columns(row: list[list[list[_Word]]]) -> Iterator[list[_Word] | None]:
    for column in zip_longest(*row):
        yield None
        yield [word for cell in column for word in cell or ()]
    yield None


def _sentences(words: Sequence[_Word]) -> Iterator[Sequence[_Word]]:
    start = 0
    for index, word in enumerate(words[:-1]):
        opens = words[index + 1][0].lstrip('("“[')[:1].isupper()
        if opens and _END.search(word[0]) and not _ABBREVIATION.fullmatch(word[0]):
            yield from _untagged(words[start : index + 1])
            start = index + 1
    yield from _untagged(words[start:])


def _untagged(words: Sequence[_Word]) -> Iterator[Sequence[_Word]]:
    """The sentence without a leading tag such as `[SRS12]` or `(M)`, if anything else is left."""
    tagged = words[0][0][0] in "[(" and _IDENTIFIER.fullmatch(words[0][0])
    if rest := words[1:] if tagged else words:
        yield rest


def _ranges(words: Sequence[_Word]) -> Ranges:
    ranges = [words[0].span()]
    for word in words[1:]:
        start, end = ranges[-1]
        if word.string[end : word.start()].isspace():
            ranges[-1] = start, word.end()
        else:
            ranges.append(word.span())
    return tuple(ranges)
