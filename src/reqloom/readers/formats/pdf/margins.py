"""What is printed around the text: running headers and footers, and line numbers.

One page cannot tell its header from its first line. What repeats from page to page does.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from reqloom.readers.english import ends_sentence, obliges
from reqloom.readers.formats.pdf.layout import Printed, body_size, printed
from reqloom.readers.formats.pdf.letters import Word
from reqloom.readers.formats.pdf.pages import Page
from reqloom.readers.formats.pdf.rules import bounds
from reqloom.readers.markers import leading_tag, split_field, split_marker, trailing_tag
from reqloom.readers.words import rank

_MARGIN = 0.22
_OUTER_MARGIN = 0.075
"""Shares of the page's height: where a header may lie, and where text hardly ever does."""
_DRIFT = 4
_PAGE_NUMBER = re.compile(
    r"(?i)\bpage (\w{1,2}- ?)?\d+( ?(of|/) ?\d+)?$|^[-– ]*(\d+|[ivx]+)( ?/ ?\d+)?[-– ]*$"
)


@dataclass(frozen=True)
class _Outer:
    """A line near the top or the bottom of its page."""

    line: Printed
    top: bool
    depth: float
    """From that edge."""
    outermost: bool
    """It lies where text hardly ever does."""
    apart: bool
    """A blank space parts it from the next line inwards."""
    tabled: bool
    """It lies in a table that reaches beyond the margin, unlike a box around the header."""

    @cached_property
    def pattern(self) -> str:
        return pattern(self.line)

    @cached_property
    def is_prose(self) -> bool:
        text = self.line.text
        sentence = ends_sentence(text) or text[0].islower() or obliges(text)
        return sentence and not _PAGE_NUMBER.search(text)


def pattern(line: Printed) -> str:
    """The same on every page, though the numbers change and left and right may swap."""
    text = line.text
    if obliges(text):
        return re.sub(r"(?i)\bpage \d+| \d+$", "", text)
    blanked = sorted(re.sub(r"\d+|\b[ivx]+\b", "#", text).split())
    return " ".join((*blanked, _code(text)))


def _code(text: str) -> str:
    """A document's number is the same on each page, unlike the ID of a requirement to a page."""
    field = split_field(text)
    if field and rank(field[0], "labels.id"):
        return field[1].partition(" ")[0]
    tag = leading_tag(text) or trailing_tag(text)
    return tag.id if tag else split_marker(text)[0].strip("-–")


def running_lines(pages: Sequence[Page]) -> list[list[Printed]]:
    """The header and footer of each page."""
    lines = [printed(page.words, page.number) for page in pages]
    edges = [
        (list(_outer(page, own, top=True)), list(_outer(page, own[::-1], top=False)))
        for page, own in zip(pages, lines, strict=True)
    ]
    outer = [line for both in edges for edge in both for line in edge]
    running = _Running(outer, Counter(pattern(line) for own in lines for line in own), pages)
    return [[line for edge in both for line in running.among(edge)] for both in edges]


def _outer(page: Page, inwards: Sequence[Printed], *, top: bool) -> Iterator[_Outer]:
    boxes = [box for box in map(bounds, page.grids) if box[3] - box[1] > _MARGIN * page.height]
    for at, line in enumerate(inwards):
        depth = line.base if top else page.height - line.base
        if depth > _MARGIN * page.height or _heads_table(line):
            return
        tabled = any(line.main.within(box) for box in boxes)
        apart = at + 1 == len(inwards) or abs(inwards[at + 1].base - line.base) > 1.7 * line.size
        yield _Outer(line, top, depth, depth < _OUTER_MARGIN * page.height, apart, tabled)


def _heads_table(line: Printed) -> bool:
    """Unlike "Author  Status  Page 3"."""
    return line.names_columns and not re.search(r"\d", line.text)


class _Running:
    def __init__(self, outer: Sequence[_Outer], anywhere: Counter[str], pages: Sequence[Page]):
        self.size = body_size(pages)
        self.pages = len({page.number for page in pages})
        self.counts = Counter(line.pattern for line in outer)
        self.smallest = {o.pattern: o.line.size for o in sorted(outer, key=lambda o: -o.line.size)}
        self.level: dict[tuple[bool, int], list[_Outer]] = defaultdict(list)
        places = Counter[tuple[str, bool, int]]()
        for line in (line for line in outer if not line.tabled):
            for depth in range(round(line.depth) - _DRIFT, round(line.depth) + _DRIFT + 1):
                self.level[line.top, depth].append(line)
                places[line.pattern, line.top, depth] += 1
        # "Priority: High" may end many pages, but is as common in the middle of them.
        least = max(2, min(0.35 * self.pages, 4))
        self.repeated = {
            text
            for (text, _, _), count in places.items()
            if count >= max(least, 0.3 * self.counts[text])
            and anywhere[text] - self.counts[text] <= 0.5 * count
        }
        self.common = {text for text, count in self.counts.items() if anywhere[text] - count > 2}
        self.bands = {place for place, lines in self.level.items() if self._is_band(lines)}

    def among(self, inwards: Sequence[_Outer]) -> list[Printed]:
        """The suspects at the page's edge, as far as one that is surely no part of the text."""
        count = 0
        for at, line in enumerate(inwards):
            if not self._is_suspect(line):
                break
            everywhere = self.counts[line.pattern] >= max(2, 0.7 * self.pages)
            if line.apart or (everywhere and not line.is_prose) or self._is_small_print(line):
                count = at + 1
        return [line.line for line in inwards[:count]]

    def _is_suspect(self, line: _Outer) -> bool:
        if line.line.size > max(self.smallest[line.pattern], self.size) + 1:
            return False  # the chapter's title, which the headers after it repeat in small
        if line.tabled:
            return line.pattern in self.repeated
        if self._is_small_print(line):
            return True
        if line.line.text[0].islower() and ends_sentence(line.line.text) and not line.outermost:
            return False
        if line.pattern in self.repeated:
            return self.counts[line.pattern] > 0.7 * self.pages or not _opens_clause(line.line)
        ordinary = line.line.size < self.size + 0.6 and not line.is_prose
        return ordinary and (line.top, round(line.depth)) in self.bands

    def _is_small_print(self, line: _Outer) -> bool:
        text = line.line.text
        if _PAGE_NUMBER.search(text) and not obliges(text):
            return line.outermost or (line.apart and not line.top and len(text) < 20)
        small = line.line.size < self.size - 0.9
        return line.outermost and small and line.apart and not _opens_clause(line.line)

    def _is_band(self, lines: Sequence[_Outer]) -> bool:
        """A height at which no page has running text, for a header that names the section."""
        if len(lines) < max(3, 0.25 * self.pages):
            return False
        plain = sum(
            not line.is_prose and (line.apart or line.pattern in self.repeated) for line in lines
        )
        texts = Counter(
            line.pattern if line.pattern in self.repeated else line.line.text
            for line in lines
            if line.pattern not in self.common
        )
        again = sum(count for count in texts.values() if count > 1)
        return plain > 0.9 * len(lines) and again > 0.5 * len(lines)


def _opens_clause(line: Printed) -> bool:
    text = line.text
    return bool(split_marker(text)[0] or leading_tag(text)) and obliges(text)


def without_line_numbers(pages: Sequence[Page]) -> Sequence[Page]:
    """Unlike the numbers of a list, they also stand before lines in the middle of a sentence."""
    counted = [_counted_lines(page) for page in pages]
    openings = [opening for own in counted for _, opening in own]
    if not openings or sum(opening[:1].islower() for opening in openings) < 0.1 * len(openings):
        return pages
    if sum(map(bool, counted)) < sum(bool(page.words) for page in pages) / 3:
        return pages
    return [
        without(page, [number for number, _ in own])
        for page, own in zip(pages, counted, strict=True)
    ]


def _counted_lines(page: Page) -> list[tuple[Word, str]]:
    """Evenly rising numbers beside all the text, each with the first word of its line."""
    others = [word for word in page.words if not word.text.isdecimal()]
    left = min((word.left for word in others), default=0)
    right = max((word.right for word in others), default=0)
    found = []
    for line in printed(page.words, page.number):
        first, last = line.words[0], line.words[-1]
        if first.right < left:
            found.append((first, line.words[1].text if len(line.words) > 1 else ""))
        elif last.left > right:
            found.append((last, first.text))
    found = [(number, opening) for number, opening in found if number.text.isdecimal()]
    steps = Counter(int(b.text) - int(a.text) for (a, _), (b, _) in pairwise(found))
    even = max(steps[1], steps[5], steps[10]) >= max(2, 0.8 * steps.total())
    return found if even else []


def without(page: Page, unwanted: Sequence[Word]) -> Page:
    """A word of a line may be joined from pieces, so they are known by their place."""
    spans = defaultdict(list)
    for word in unwanted:
        for base in range(round(word.base - word.size / 2), round(word.base + word.size / 2) + 1):
            spans[base].append((word.left, word.right))
    kept = [
        word
        for word in page.words
        if not any(left <= word.left < right for left, right in spans.get(round(word.base), ()))
    ]
    return replace(page, words=kept)
