"""Words become printed lines in reading order, without the running headers and footers."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from reqloom.readers.english import ends_sentence, obliges
from reqloom.readers.formats.pdf.pages import Page, Word
from reqloom.readers.lines import is_label
from reqloom.readers.markers import is_tag, leading_tag, split_marker

_MARGIN = 0.13
_OUTER_MARGIN = 0.075
_PAGE_NUMBER = re.compile(r"(?i)\bpage \d+( ?(of|/) ?\d+)?$|^[-– ]*(\d+|[ivx]+)( ?/ ?\d+)?[-– ]*$")


@dataclass(frozen=True)
class Printed:
    """A line of print."""

    words: tuple[Word, ...]
    page: int
    margin: float = 0
    """Where its column of text begins."""
    limit: float = 0
    """Where that column ends."""

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @cached_property
    def main(self) -> Word:
        return max(self.words, key=lambda word: len(word.text))

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def bold(self) -> bool:
        return all(word.bold for word in self.words if any(map(str.isalnum, word.text)))

    def spans(self) -> list[list[Word]]:
        """Its runs of words, parted by gaps wider than any space."""
        spans = [[self.words[0]]]
        for word in self.words[1:]:
            if word.left - spans[-1][-1].right > 0.9 * word.size:
                spans.append([])
            spans[-1].append(word)
        return spans


def printed(words: Iterable[Word], page: int) -> list[Printed]:
    rows: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.base):
        if rows and word.base - rows[-1][0].base < 0.5 * max(word.size, rows[-1][0].size):
            rows[-1].append(word)
        else:
            rows.append([word])
    lines = [tuple(sorted(row, key=lambda word: word.left)) for row in rows]
    limit = max((line[-1].right for line in lines), default=0)
    return [Printed(line, page, 0, limit) for line in lines]


def body_size(pages: Sequence[Page]) -> float:
    return Counter(round(word.size, 1) for page in pages for word in page.words).most_common(1)[0][
        0
    ]


def running_lines(pages: Sequence[Page]) -> list[Printed]:
    """Lines near the edge that are small print, a page number, or repeated on other pages."""
    size = body_size(pages)
    lines = {page.number: printed(page.words, page.number) for page in pages}
    found, alike = [], defaultdict(list)
    for page in pages:
        for line in lines[page.number]:
            edge = min(line.main.base, page.height - line.main.base) / page.height
            if edge > _MARGIN or _is_table_header(line):
                continue
            if edge < _OUTER_MARGIN and _is_small_print(line, size):
                found.append(line)
            else:
                alike[_pattern(line), round(line.main.base / 6)].append(line)
    least = max(2, min(0.35 * len(pages), 8))
    repeated = [line for group in alike.values() if len(group) >= least for line in group]
    suspects = {id(line) for line in (*found, *repeated)}
    for own in lines.values():
        found += [*_set_apart(own, suspects), *_set_apart(own[::-1], suspects)]
    return sorted({id(line): line for line in found}.values(), key=lambda line: line.page)


def _is_small_print(line: Printed, body: float) -> bool:
    numbered = split_marker(line.text)[0] or leading_tag(line.text)
    small = line.main.size < body - 0.9 and not (numbered and obliges(line.text))
    return small or bool(_PAGE_NUMBER.search(line.text))


def _pattern(line: Printed) -> str:
    """A header differs from page to page in its numbers. So do requirements, which must stay."""
    field = is_label(line.words[0].text) and is_tag(line.words[-1].text)
    if field or obliges(line.text) or split_marker(line.text)[0] or _is_prose(line):
        return line.text
    return re.sub(r"\d+|\b[ivx]+\b", "#", line.text)


def _set_apart(from_edge: Sequence[Printed], suspects: set[int]) -> Sequence[Printed]:
    """The suspects at the page's edge, as far as a blank space parts them from the body."""
    count = 0
    for at, line in enumerate(from_edge):
        if id(line) not in suspects:
            break
        inner = from_edge[at + 1].main.base if at + 1 < len(from_edge) else math.inf
        if abs(inner - line.main.base) > 1.9 * line.main.size:
            count = at + 1
    return from_edge[:count]


def _is_prose(line: Printed) -> bool:
    return ends_sentence(line.text) and not re.search(r"(?i)\bpage\b", line.text)


def _is_table_header(line: Printed) -> bool:
    labels = [" ".join(word.text for word in span) for span in line.spans()]
    return sum(map(is_label, labels)) >= 2


def in_reading_order(words: Sequence[Word], page: int) -> list[Printed]:
    """Down the left column and then the right, between any lines that span both."""
    lines = printed(words, page)
    gutter = _gutter(lines)
    if gutter is None:
        return lines
    ordered: list[Printed] = []
    band: list[Word] = []
    shift = min(word.left for word in words if word.left > gutter) - min(w.left for w in words)

    def close_band() -> None:
        ordered.extend(printed((word for word in band if word.left < gutter), page))
        right = printed((word for word in band if word.left >= gutter), page)
        ordered.extend(replace(line, margin=shift) for line in right)
        band.clear()

    for line in lines:
        if _crosses(line, gutter):
            close_band()
            ordered.append(line)
        else:
            band.extend(line.words)
    close_band()
    return ordered


def _crosses(line: Printed, at: float) -> bool:
    return any(word.left - 4 < at < word.right + 4 for word in line.words)


def _gutter(lines: Sequence[Printed]) -> float | None:
    """A strip near the middle that few lines cross, with running text on both sides."""
    if len(lines) < 3 or any(map(_is_table_header, lines)):
        return None
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    trials = [left + (right - left) * share / 100 for share in range(40, 68)]
    crossings = {at: sum(_crosses(line, at) for line in lines) for at in reversed(trials)}
    at = min(crossings, key=crossings.__getitem__)
    clear = [line.words for line in lines if not _crosses(line, at)]
    before = sum(sum(word.left < at for word in words) >= 4 for words in clear)
    after = [[word for word in words if word.left > at] for words in clear]
    starts = Counter(round(words[0].left / 3) for words in after if len(words) >= 3)
    aligned = max(starts.values(), default=0)
    return at if aligned >= 2 and before >= 2 and crossings[at] < 2 * starts.total() else None
