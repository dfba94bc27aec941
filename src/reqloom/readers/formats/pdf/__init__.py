"""PDF, which stores only where each letter is printed. All structure is inferred."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from reqloom.errors import InputError
from reqloom.model import Place, Skipped
from reqloom.readers.blocks import FIGURE, RUNNING, Block, Note
from reqloom.readers.english import BINDING, force, tidy
from reqloom.readers.formats.pdf import aligned, figures, footnotes, layout, margins, tables
from reqloom.readers.formats.pdf.aligned import Item
from reqloom.readers.formats.pdf.flow import Flow
from reqloom.readers.formats.pdf.layout import Printed
from reqloom.readers.formats.pdf.letters import Box, Word
from reqloom.readers.formats.pdf.pages import STAMP, Page, load
from reqloom.readers.formats.pdf.rules import bounds, encloses
from reqloom.readers.formats.pdf.tables import PrintedTable

_FEW_WORDS = 8
_LEFT_BLANK = re.compile(r"(?i)\bpage\b.*\bblank\b|\bblank page")


def read(data: bytes, name: str) -> Iterator[Block]:
    loaded = load(data, name)
    _require_text(loaded, name)
    pages = _bodies(loaded)
    shift = _shift_of_even_pages(pages)
    items: list[Item] = []
    labels = []
    for page in pages:
        found, drawn = figures.without_labels(_items(page, 0 if page.number % 2 else shift))
        labels.append(drawn)
        last, first = items[-1] if items else None, found[0] if found else None
        if isinstance(last, PrintedTable) and isinstance(first, PrintedTable):
            found = found[1:] if last.continue_with(first) else found
        items += found
    flow = Flow(pages, name)
    for _, run in groupby(aligned.with_tables(items), type):
        alike = list(run)
        yield from flow.blocks([item for item in alike if isinstance(item, Printed)])
        yield from (item.table(flow) for item in alike if isinstance(item, PrintedTable))
    yield from _unread(pages, labels, name)
    for test, fault in ((_is_scan, "are only images"), (_is_garbled, "have fonts without letters")):
        if numbers := ", ".join(str(page.number) for page in loaded if test(page)):
            yield Note(f"{name}: these pages {fault}, and are not read: {numbers}.", warning=True)


def _require_text(pages: Sequence[Page], name: str) -> None:
    stem = name.rpartition(".")[0] or name
    hint = f"Run it through OCR first, for example: ocrmypdf --force-ocr {name} {stem}-text.pdf"
    words = [word.text for page in pages for word in page.words]
    if not words or all(map(_is_scan, pages)):
        cause = "Every page is an image, as in a scan."
        raise InputError(f"{name} has no text to read", cause, hint)
    if sum("(cid:" in word for word in words) > len(words) / 2:
        cause = "Its fonts do not say which letters they show."
        raise InputError(f"{name} has no text to read", cause, hint)


def _is_scan(page: Page) -> bool:
    return bool(page.figures) and len(page.words) < _FEW_WORDS


def _is_garbled(page: Page) -> bool:
    return sum("(cid:" in word.text for word in page.words) > len(page.words) / 2


def _bodies(pages: Sequence[Page]) -> list[Page]:
    """The pages without their borders, line numbers, headers, footers and footnotes."""
    pages = [
        replace(page, grids=[grid for grid in page.grids if not tables.is_frame(grid, page.height)])
        for page in pages
    ]
    pages = margins.without_line_numbers(pages)
    size = layout.body_size(pages)
    found = []
    shown: set[str] = set()
    for page, running in zip(pages, margins.running_lines(pages), strict=True):
        new = [(line.text, RUNNING) for line in running if margins.pattern(line) not in shown]
        shown.update(map(margins.pattern, running))
        body = margins.without(page, [word for line in running for word in line.words])
        found.append(footnotes.taken_out(replace(body, left_out=(*page.left_out, *new)), size))
    return found


def _shift_of_even_pages(pages: Sequence[Page]) -> float:
    """A document made for binding has its margins mirrored."""
    lefts: tuple[Counter[int], Counter[int]] = (Counter(), Counter())
    for page in pages:
        if page.words:
            lefts[page.number % 2][round(min(word.left for word in page.words))] += 1
    if min(side.total() for side in lefts) < 2:
        return 0
    even, odd = (side.most_common(1)[0][0] for side in lefts)
    return (
        even - odd if 3 * (lefts[0][odd] + lefts[1][even]) < lefts[0][even] + lefts[1][odd] else 0
    )


def _items(page: Page, shift: float) -> list[Item]:
    """The page from top to bottom: the text above each table, the table, and the text below."""
    items: list[Item] = []
    words, grids = _unnested(page)
    for grid in sorted(grids, key=lambda grid: bounds(grid)[1]):
        box = bounds(grid)
        table = tables.ruled(grid, [word for word in words if word.within(box)], page.number)
        if table.rows:
            items += layout.in_reading_order([w for w in words if w.base < box[1]], page.number)
            items.append(table)
            words = [word for word in words if word.base >= box[1] and not word.within(box)]
    items += layout.in_reading_order(words, page.number)
    if len(items) == 1 and isinstance(items[0], Printed) and _LEFT_BLANK.search(items[0].text):
        return []
    return [_placed(item, page, shift) if isinstance(item, Printed) else item for item in items]


def _unnested(page: Page) -> tuple[list[Word], list[list[Box]]]:
    """A table within a cell of another becomes text of that cell."""
    words, outer = page.words, []
    for grid in sorted(page.grids, key=lambda grid: bounds(grid)[2] - bounds(grid)[0]):
        box = bounds(grid)
        if not any(encloses(bounds(other), box) for other in page.grids if other is not grid):
            outer.append(grid)
        elif (table := tables.ruled(grid, [w for w in words if w.within(box)], page.number)).rows:
            words = [*(word for word in words if not word.within(box)), *table.as_words()]
    return words, outer


def _placed(line: Printed, page: Page, shift: float) -> Printed:
    ruled = any(
        0.6 < (line.base - top) / line.size < 1.75
        and left < line.left + 2
        and right - left > max(0.9 * (line.right - left), page.height / 5)
        for left, top, right, _ in page.rules
    )
    return replace(line, margin=line.margin + shift, ruled=ruled)


def _unread(pages: Sequence[Page], labels: Sequence[str], name: str) -> Iterator[Skipped]:
    stamps = set()
    for page, drawn in zip(pages, labels, strict=True):
        place = Place(name, page=page.number)
        if page.figures or drawn:
            yield Skipped(place, tidy(drawn), FIGURE)
        for text, reason in page.left_out:
            if text and not (reason == STAMP and text in stamps):
                binds = reason in (STAMP, footnotes.FOOTNOTE) and force(text) == BINDING
                yield Skipped(place, tidy(text), reason, suspect=binds)
            stamps.add(text)
