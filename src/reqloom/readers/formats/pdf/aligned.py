"""Tables without upright rules, known by a header and the blank strips between their columns."""

import math
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from reqloom.readers.english import force, is_title
from reqloom.readers.formats.pdf.layout import Printed, printed, text_of
from reqloom.readers.formats.pdf.letters import Word
from reqloom.readers.formats.pdf.tables import Cell, PrintedTable
from reqloom.readers.lines import CAPTION, is_label
from reqloom.readers.markers import is_code, is_tag, leading_tag, split_marker
from reqloom.readers.words import named, rank

Item = Printed | PrintedTable

_CHAPTER = re.compile(r"(?i)[\d.]+|(?:appendix|annex|chapter|section|part) [\w.]+")
_SAMPLE = 14
_LONGEST_LABEL = 5
_LONGEST_SPANNING_ROW = 5


def with_tables(items: Sequence[Item]) -> Iterator[Item]:
    at = 0
    while at < len(items):
        table, end = _table(items, at)
        yield table or items[at]
        at = end if table else at + 1


def _lines_from(items: Sequence[Item], start: int, count: int) -> list[Printed]:
    ahead = takewhile(lambda item: isinstance(item, Printed), items[start : start + count])
    return [item for item in ahead if isinstance(item, Printed)]


def _table(items: Sequence[Item], start: int) -> tuple[PrintedTable | None, int]:
    ahead = _lines_from(items, start, _SAMPLE)
    if len(ahead) < 2 or not _is_header(ahead[0], ahead[1:]):
        return None, start
    header = [ahead[0], *takewhile(lambda line: _extends(ahead[0], line), ahead[1:3])]
    if not (sample := ahead[len(header) :]):
        return None, start
    labels = [text_of(span) for span in ahead[0].spans]
    key = next((at for at, label in enumerate(labels) if rank(label, "labels.id")), None)
    columns = _Columns(header, _edges(ahead[0], sample), key, sample[0])
    body, end = columns.body(items, start + len(header))
    if len(body) < (1 if key is not None else 2):
        return None, start
    columns = _Columns(header, _edges(ahead[0], body), key, sample[0])
    rows = list(columns.rows(body))
    if sum(sum(bool(cell.lines) for cell in row) > 1 for row in rows) < len(rows) / 2:
        return None, start
    return PrintedTable([columns.row(header), *rows]), end


def _is_header(line: Printed, below: Sequence[Printed]) -> bool:
    labels = [text_of(span) for span in line.spans]
    if len(labels) < 2 or force(line.text) or ":" in line.text or _opens(line):
        return False
    if _CHAPTER.fullmatch(labels[0]):
        return False
    if any(len(label.split()) > _LONGEST_LABEL or is_tag(label) for label in labels):
        return False
    if any(rank(label, "labels.id") for label in labels) or named(labels[0], "labels.term"):
        return line.names_columns or line.bold or below[0].ruled or len(labels) > 2
    # "Description" and then a text is a field of a record.
    if len(labels) == 2 and is_label(labels[0]) and not line.bold:
        return False
    between_rules = line.ruled and any(other.ruled for other in below[:3])
    return between_rules or (line.bold and not all(other.bold for other in below[:3]))


def _opens(line: Printed) -> bool:
    """Whether it begins as a clause, a list item or a requirement does."""
    return bool(split_marker(line.text)[0] or leading_tag(line.text))


def _extends(header: Printed, line: Printed) -> bool:
    """Whether it holds the second line of some labels."""
    close = line.page == header.page and line.base - header.base < 2.8 * header.size
    return close and header.bold and line.bold and not line.ruled and not _opens(line)


def _edges(header: Printed, lines: Sequence[Printed]) -> list[float]:
    """Between each two labels, the place that the fewest lines cross."""
    sample = lines[:: len(lines) // 200 + 1]
    edges = []
    for before, label in pairwise(header.spans):
        low, high = (x - header.margin for x in (before[-1].right, label[0].left))
        trials = [low + 1 + step for step in range(0, max(1, round(high - low - 1)), 2)]
        crossings = [sum(_crosses(line, at, 0) for line in sample) for at in trials]
        clear = [at for at, count in zip(trials, crossings, strict=True) if count == min(crossings)]
        # Later rows may be fuller, so the edge lies as far right as the first clear strip goes.
        edges.append(next((a for a, b in pairwise(clear) if b - a > 2.5), clear[-1]))
    return edges


def _crosses(line: Printed, edge: float, depth: float) -> bool:
    """Whether words with no more than spaces between them reach `depth` to both sides of it."""
    edge += line.margin
    start = end = line.left
    for word in line.words:
        start = word.left if word.left - end > 0.55 * word.size else start
        end = word.right
        if start + depth < edge < end - depth:
            return True
    return False


@dataclass(frozen=True)
class _Columns:
    header: Sequence[Printed]
    edges: Sequence[float]
    key: int | None
    """The column of IDs."""
    first: Printed

    def body(self, items: Sequence[Item], start: int) -> tuple[list[Printed], int]:
        """The lines of the table's rows, and the index after them."""
        found: list[Printed] = []
        repeated = {line.text for line in self.header}
        at = start
        while at < len(items):
            if isinstance(line := items[at], PrintedTable):
                if self.key is None or not found or line.left - found[-1].margin < self.edges[0]:
                    break
                nested = printed(line.as_words(), line.page)
                found += (replace(row, margin=found[-1].margin) for row in nested)
                at += 1
                continue
            taken = [line]
            if line.text in repeated:
                at += 1
                continue
            if self._ends(found[-1] if found else self.header[-1], line):
                break
            if self._spans(line) and not (taken := _between_rules(items, at)):
                break
            found += taken
            at += len(taken)
        return found, at

    def _ends(self, last: Printed, line: Printed) -> bool:
        marker, text = split_marker(line.text)
        titled = line.bold and marker[:1].isdigit() and is_title(text) and not self.first.bold
        larger = line.size > max(self.first.size, self.header[0].size) + 1
        if titled or larger or CAPTION.match(line.text) or line.names_columns:
            return True
        if self.key is not None:
            return False
        far = line.page == last.page and line.base - last.base > 3 * line.size
        return far or (_opens(line) and not _opens(self.first))

    def _spans(self, line: Printed) -> bool:
        if is_code(line.words[0].text) and line.left - line.margin < self.edges[0]:
            return self.key is None and _crosses(line, self.edges[0], 0)
        deep = 3 * line.size
        return _crosses(line, self.edges[0], 2) or any(_crosses(line, x, deep) for x in self.edges)

    def rows(self, lines: Sequence[Printed]) -> Iterator[list[Cell]]:
        keys = [at for at, line in enumerate(lines) if self._is_keyed(line)]
        if sum(line.ruled for line in lines[1:]) > 0.5 * max(len(keys) - 1, 1):
            starts = self._at_rules(lines, set(keys))
        elif self._is_centred([lines[at] for at in keys]):
            starts = _around(lines, keys)
        else:
            starts = keys
        for start, end in pairwise(sorted({0, *starts, len(lines)})):
            yield self.row(lines[start:end])

    def _is_centred(self, keyed: Sequence[Printed]) -> bool:
        """IDs that stand beside the middle of their text are alone, or beside half a sentence."""
        beside = [max(map(text_of, self._split(line)), key=len) for line in keyed]
        inner = sum(text[0].islower() or is_code(text) for text in beside)
        return self.key is not None and inner > 0.3 * len(keyed)

    def _is_keyed(self, line: Printed) -> bool:
        parts = self._split(line)
        text = text_of(parts[self.key or 0])
        if self.key is not None:
            return bool(text) and (is_code(text.split()[0]) or sum(map(bool, parts)) == 1)
        return bool(text) and not text[0].islower() and sum(map(bool, parts)) > 1

    def _at_rules(self, lines: Sequence[Printed], keys: set[int]) -> list[int]:
        starts, has_key = [0], False
        for at, (last, line) in enumerate(pairwise([lines[0], *lines])):
            # The rule at the top of a page may lie in the middle of a row.
            ruled = line.ruled and (line.page == last.page or at in keys or self._spans(line))
            if ruled or (at in keys and has_key and is_code(line.words[0].text)):
                starts.append(at)
                has_key = False
            has_key = has_key or at in keys
        return starts

    def row(self, lines: Sequence[Printed]) -> list[Cell]:
        if lines[0].ruled and lines is not self.header and self._spans(lines[0]):
            return [Cell(tuple(lines), lines[0].limit), *(Cell() for _ in self.edges)]
        columns = zip(*map(self._split, lines), strict=True)
        cells = []
        for parts in columns:
            pieces = zip(parts, lines, strict=True)
            own = tuple(piece for words, line in pieces for piece in printed(words, line.page))
            cells.append(Cell(own, max((line.right for line in own), default=0)))
        return cells

    def _split(self, line: Printed) -> list[list[Word]]:
        columns: list[list[Word]] = [[] for _ in range(len(self.edges) + 1)]
        for word in line.words:
            start = word.left + min(word.right - word.left, word.size) / 2
            columns[bisect(self.edges, start - line.margin)].append(word)
        return columns


def _between_rules(items: Sequence[Item], start: int) -> list[Printed]:
    """The lines of a row that spans the columns, if rules show that it is one."""
    lines = _lines_from(items, start, _LONGEST_SPANNING_ROW + 1)
    ends = (at for at, line in enumerate(lines) if at and line.ruled)
    return lines[: next(ends, 0)] if lines[0].ruled else []


def _around(lines: Sequence[Printed], keys: Sequence[int]) -> list[int]:
    """Rows with their ID in the middle part at the widest gap, or as far below it as they began."""
    starts = [0]
    for key, following in pairwise(keys):
        merits = {at: _merit(lines, starts[-1], key, at) for at in range(following, key, -1)}
        starts.append(max(merits, key=merits.__getitem__))
    return starts


def _merit(lines: Sequence[Printed], start: int, key: int, end: int) -> tuple[float, float]:
    first, middle, last, after = lines[start], lines[key], lines[end - 1], lines[end]
    if last.page != after.page:
        return (0 if after.text[0].islower() else math.inf), 0
    lopsided = abs(last.base + first.base - 2 * middle.base) if first.page == last.page else 0
    return round((after.base - last.base) / 2), -lopsided
