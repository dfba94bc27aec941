"""Words become printed lines, in reading order."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import median

from reqloom.readers.formats.pdf.letters import Word, joined
from reqloom.readers.formats.pdf.pages import Page
from reqloom.readers.lines import is_label
from reqloom.readers.markers import is_mark, is_tag

_TAB = 0.9
"""A gap wider than any space, as a share of the type size."""


@dataclass(frozen=True)
class Printed:
    """A line of print."""

    words: tuple[Word, ...]
    page: int
    margin: float = 0
    """How far its column of text lies to the right of the document's first."""
    limit: float = 0
    """Where that column ends."""
    ruled: bool = False
    """A rule runs just above it."""

    @cached_property
    def text(self) -> str:
        return text_of(self.words)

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
    def base(self) -> float:
        return self.main.base

    @property
    def size(self) -> float:
        return self.main.size

    @property
    def bold(self) -> bool:
        return all(word.bold for word in self.words if any(map(str.isalnum, word.text)))

    @cached_property
    def spans(self) -> list[list[Word]]:
        """Its runs of words, parted by gaps wider than any space."""
        spans = [[self.words[0]]]
        for word in self.words[1:]:
            if word.left - spans[-1][-1].right > _TAB * word.size:
                spans.append([])
            spans[-1].append(word)
        return spans

    @property
    def mark(self) -> str:
        """An (M) or an ID in a column of its own, which is said of the whole paragraph."""
        last = self.words[-1]
        if len(self.words) == 1 or last.left < self.limit or not _is_marginal(last.text):
            return ""
        return f"[{last.text}]" if last.text[0].isalpha() else last.text

    @property
    def names_columns(self) -> bool:
        labels = [text_of(span) for span in self.spans]
        return sum(is_label(label) and ":" not in label for label in labels) >= 2


def text_of(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def printed(words: Iterable[Word], page: int) -> list[Printed]:
    rows: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.base):
        if rows and _is_level(word, max(rows[-1], key=lambda other: other.size)):
            rows[-1].append(word)
        else:
            rows.append([word])
    lines = [joined(sorted(row, key=lambda word: word.left)) for row in rows]
    limit = max((line[-1].right for line in lines), default=0)
    # Marks in a column of their own lie beyond the end of the text.
    limit = min([limit, *(line[-1].left - 2 for line in lines if _ends_in_margin(line, limit))])
    return [Printed(line, page, 0, limit) for line in lines]


def _ends_in_margin(line: Sequence[Word], limit: float) -> bool:
    last = line[-1]
    if len(line) < 2 or last.left < 0.7 * limit or not _is_marginal(last.text):
        return False
    *spaces, gap = (word.left - before.right for before, word in pairwise(line))
    return gap > max(0.7 * last.size, 1.5 * median(spaces or [0]))


def _is_marginal(text: str) -> bool:
    return is_mark(text) or is_tag(text.strip("[]()"))


def _is_level(word: Word, other: Word) -> bool:
    return word.base - other.base < 0.5 * max(word.size, other.size)


def body_size(pages: Sequence[Page]) -> float:
    sizes = Counter(round(word.size, 1) for page in pages for word in page.words)
    return max(sizes, key=sizes.__getitem__, default=10)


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
    if sum(len(line.spans) > 1 for line in lines) < 2 or any(line.names_columns for line in lines):
        return None
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    trials = [left + (right - left) * share / 100 for share in range(40, 68)]
    crossings = {at: sum(_crosses(line, at) for line in lines) for at in reversed(trials)}
    at = min(crossings, key=crossings.__getitem__)
    clear = [line.words for line in lines if not _crosses(line, at)]
    before = [count for words in clear if (count := sum(word.left < at for word in words))]
    after = [found for words in clear if (found := [word for word in words if word.left > at])]
    starts = Counter(round(words[0].left / 3) for words in after if len(words) >= 3)
    if max(starts.values(), default=0) < 2 or crossings[at] >= 2 * starts.total():
        return None
    return at if before and min(median(before), median(map(len, after))) >= 4 else None
