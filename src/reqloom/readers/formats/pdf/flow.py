"""Printed lines become paragraphs and headings, with hyphenated words made whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median_low

from reqloom.model import Place
from reqloom.readers.blocks import Block, as_lines
from reqloom.readers.english import is_title
from reqloom.readers.formats.pdf.layout import Printed, body_size
from reqloom.readers.formats.pdf.pages import Page
from reqloom.readers.lines import SOFT_HYPHEN, Line, emphasised, grouped, paragraph, paragraphs
from reqloom.readers.words import words

_BROKEN = re.compile(r"([^\s\d]*[a-z])[-‐]$")


class Flow:
    def __init__(self, pages: Sequence[Page], name: str) -> None:
        self.name = name
        self.size = body_size(pages)
        self.vocabulary = {_stem(word.text) for page in pages for word in page.words}
        self.unbroken = {
            _stem(word.text)
            for page in pages
            for before, word in pairwise(page.words)
            if not before.text.endswith("-") and not word.text.endswith("-")
        }

    def blocks(self, run: Sequence[Printed]) -> Iterator[Block]:
        at = 0
        for group in grouped(self._lines(run)):
            found, first = paragraph(group), run[at]
            sources, at = run[at : at + len(group)], at + len(group)
            larger = first.main.size > self.size + 1
            if is_title(found.text) and (larger or all(line.bold for line in sources)):
                # Without a number, the larger a heading the higher it stands.
                yield emphasised(found, max(1, min(8, round(8 + self.size - first.main.size))))
            else:
                yield found

    def cell(self, run: Sequence[Printed], limit: float) -> str:
        lines = self._lines([replace(line, limit=limit) for line in run])
        return as_lines(list(paragraphs(lines)))

    def _lines(self, run: Sequence[Printed]) -> list[Line]:
        gaps = [b.main.base - a.main.base for a, b in pairwise(run) if b.text[0].islower()]
        gaps = [gap for gap in gaps if gap > 0]
        pitch = median_low(gaps) / self.size if gaps else 1.25
        lines = []
        for at, line in enumerate(run):
            before = run[at - 1] if at else None
            after = run[at + 1] if at + 1 < len(run) else line
            needed = after.words[0].right - after.words[0].left + 2 * line.main.size
            lines.append(
                Line(
                    self._hyphen_marked(line.text, after.text),
                    Place(self.name, page=line.page),
                    indent=round((line.left - line.margin) / 6),
                    apart=before is None or _apart(before, line, max(pitch, 1.15)),
                    full=line.limit - line.right < needed,
                )
            )
        return lines

    def _hyphen_marked(self, line: str, following: str) -> str:
        """Only the typesetter's hyphen goes: "concen-tration", but "three-phase"."""
        broken = _BROKEN.search(line[-40:])
        if not broken or not following[0].islower():
            return line
        start, end = _stem(broken[1]), _stem(following.split()[0])
        compound = start + end not in self.vocabulary and (
            f"{start}-{end}" in self.vocabulary
            or "-" in start + end
            or start in words("hyphens.first")
            or end in words("hyphens.last")
            or (self._is_word(end) and (self._is_word(start) or len(start) > 6))
        )
        return line if compound else line[:-1] + SOFT_HYPHEN

    def _is_word(self, part: str) -> bool:
        return len(part) > 3 and part in self.unbroken


def _stem(word: str) -> str:
    return word.lower().strip(".,;:()[]\"“”'")


def _apart(before: Printed, line: Printed, pitch: float) -> bool:
    if abs(before.main.size - line.main.size) > 1.1 and not line.text[0].islower():
        return True
    if before.bold != line.bold and is_title((before if before.bold else line).text):
        return not line.text[0].islower()
    gap = line.main.base - before.main.base
    if before.page != line.page or gap < 0:
        return False
    return gap > (pitch + 0.25) * line.main.size
