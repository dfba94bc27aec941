"""Printed lines become paragraphs and headings, with hyphenated words made whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from statistics import median_low

from reqloom.model import Place
from reqloom.readers.blocks import BULLET, Block, as_lines
from reqloom.readers.english import ends_sentence, is_title
from reqloom.readers.formats.pdf.layout import Printed, body_size, text_of
from reqloom.readers.formats.pdf.pages import Page
from reqloom.readers.lines import (
    LEADER,
    SOFT_HYPHEN,
    Line,
    emphasised,
    grouped,
    is_label,
    paragraph,
    paragraphs,
)
from reqloom.readers.markers import ODD_CODE, is_code, split_marker
from reqloom.readers.words import words

_LONGEST_TITLE = 14
_LONGEST_LEAD = 5
_FEWEST_WORDS = 5
_BROKEN = re.compile(r"([^\s\d]*[a-z])-$")
_UNNAMED_BULLET = re.compile(r"^\(cid:\d+\) ")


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
        unmarked = [replace(line, words=line.words[:-1]) if line.mark else line for line in run]
        for group in grouped(self._lines(unmarked)):
            found, first = paragraph(group), run[at]
            sources, at = run[at : at + len(group)], at + len(group)
            if marks := [line.mark for line in sources if line.mark]:
                found = replace(found, text=" ".join((found.text, *marks)))
            larger = first.size > self.size + 1
            short = len(found.text.split()) <= _LONGEST_TITLE and not ends_sentence(found.text)
            bold = is_title(found.text) and all(line.bold for line in sources)
            if bold or (larger and short and not found.text[:1].islower()):
                # Without a number, the larger a heading the higher it stands.
                yield emphasised(found, max(1, min(8, round(8 + self.size - first.size))))
            else:
                yield replace(found, lead=next(filter(found.text.startswith, _leads(first)), ""))

    def cell(self, run: Sequence[Printed], limit: float) -> str:
        lines = self._lines([replace(line, limit=limit) for line in run])
        # A narrow column breaks an ID wherever it must.
        whole = "".join(line.text for line in run)
        if is_code(whole) and not whole.isdecimal() and _are_pieces(run):
            return whole
        return as_lines(list(paragraphs(lines)))

    def _lines(self, run: Sequence[Printed]) -> list[Line]:
        gaps = [b.base - a.base for a, b in pairwise(run) if b.text[0].islower()]
        gaps = [gap for gap in gaps if gap > 0]
        pitch = median_low(gaps) / self.size if gaps else 1.25
        lines = []
        for at, line in enumerate(run):
            before = run[at - 1] if at else None
            after = run[at + 1] if at + 1 < len(run) else line
            needed = after.words[0].right - after.words[0].left + 2 * line.size
            lines.append(
                Line(
                    self._hyphen_marked(_typed(line), after.text),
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


def _are_pieces(lines: Sequence[Printed]) -> bool:
    """Of one ID, and no list of IDs."""
    return not (lines and is_code(lines[0].text)) or all(len(line.text) < 4 for line in lines[1:])


def _typed(line: Printed) -> str:
    """A label that only its type or a tab sets off gets the colon that says so."""
    if label := _label(line):
        return f"{label}:{line.text[len(label) :]}"
    if _is_counted(line):
        return line.text.replace(" ", "\t", 1)
    return _UNNAMED_BULLET.sub(f"{BULLET} ", line.text)


def _is_counted(line: Printed) -> bool:
    """Only the tab shows that "0010" numbers the sentence after it."""
    if len(line.spans) != 2 or len(line.spans[1]) < _FEWEST_WORDS:
        return False
    return text_of(line.spans[0]).isdecimal() and line.spans[1][0].text[0].isupper()


def _leads(line: Printed) -> Iterator[str]:
    """The first few words, where a tab or bold type sets them off from the rest."""
    for lead in (line.spans[0], list(takewhile(lambda word: word.bold, line.words))):
        if 0 < len(lead) < min(len(line.words), _LONGEST_LEAD + 1):
            yield text_of(lead)


def _label(line: Printed) -> str:
    for lead in _leads(line):
        if (
            re.match(r"[A-Z][^:\d]*$", lead)
            and re.match(r" [A-Z\d]", line.text[len(lead) :])
            and is_label(lead)
        ):
            return lead
    return ""


def _is_tabbed_alike(before: Printed, line: Printed) -> bool:
    """As the entries of a glossary are. The line before may be the end of a wrapped one."""
    return len(line.spans) == 2 and abs(line.spans[1][0].left - before.spans[-1][0].left) < 0.5


def _apart(before: Printed, line: Printed, pitch: float) -> bool:
    if _hangs(before, line) or _is_entry(before) or _label(line) or _is_counted(line):
        return True
    if _is_tabbed_alike(before, line):
        return True
    if _is_cut(before) and line.text[0].islower() and not split_marker(line.text)[0]:
        return False
    if abs(before.size - line.size) > 1.1 and not line.text[0].islower():
        return True
    if before.bold != line.bold and is_title((before if before.bold else line).text):
        # Bold words in the middle of a sentence may fill a line.
        inner = line.bold and not split_marker(line.text)[0] and _is_cut(before)
        if not (inner or line.text[0].islower()):
            return True
    gap = line.base - before.base
    if before.page != line.page or gap < 0:
        return False
    return gap > (pitch + 0.25) * line.size


def _is_cut(line: Printed) -> bool:
    full = line.limit - line.right < 6 * line.size and len(line.words) > 6
    return full and not ends_sentence(line.text)


def _hangs(before: Printed, line: Printed) -> bool:
    """Its number or ID stands out to the left of the text, or a tab follows it."""
    code = line.words[0].text.rstrip(":.")
    if code.isdecimal() or not (is_code(code) or ODD_CODE.fullmatch(code)):
        return False
    if len(line.words) > 1 and line.words[1].text[0].islower() and len(line.spans) == 1:
        return False
    out = line.left - line.margin < before.left - before.margin - 2 * line.size
    tabbed = len(line.spans) == 2 and len(line.spans[0]) == 1
    return tabbed or (
        out and (len(before.spans) > 1 or before.text[0].islower() or not _is_cut(before))
    )


def _is_entry(line: Printed) -> bool:
    """Of a table of contents."""
    last = line.spans[-1]
    paged = len(line.spans) > 1 and len(last) == 1 and last[0].text.isdecimal()
    far = paged and last[0].left - line.spans[-2][-1].right > 4 * line.size
    return far or bool(LEADER.search(line.text[-30:]))
