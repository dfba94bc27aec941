"""PDF, which stores only where each letter is printed. All structure is inferred."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from reqloom.errors import InputError
from reqloom.model import Place, Skipped
from reqloom.readers.blocks import FIGURE, Block, Note
from reqloom.readers.english import tidy
from reqloom.readers.formats.pdf import layout, tables
from reqloom.readers.formats.pdf.flow import Flow
from reqloom.readers.formats.pdf.layout import Printed
from reqloom.readers.formats.pdf.pages import Page, Word, load
from reqloom.readers.formats.pdf.tables import PrintedTable

_Item = Printed | PrintedTable
_FEW_WORDS = 8


def read(data: bytes, name: str) -> Iterator[Block]:
    pages = load(data, name)
    _require_text(pages, name)
    running = layout.running_lines(pages)
    unwanted = {id(word) for line in running for word in line.words}
    items: list[_Item] = []
    for page in pages:
        found = _items(page, [word for word in page.words if id(word) not in unwanted])
        last, first = items[-1] if items else None, found[0] if found else None
        if isinstance(last, PrintedTable) and isinstance(first, PrintedTable):
            found = found[1:] if last.continue_with(first) else found
        items += found
    flow = Flow(pages, name)
    for _, run in groupby(tables.with_aligned(items), type):
        alike = list(run)
        yield from flow.blocks([item for item in alike if isinstance(item, Printed)])
        yield from (item.table(flow) for item in alike if isinstance(item, PrintedTable))
    yield from _unread(pages, running, name)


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


def _items(page: Page, words: list[Word]) -> list[_Item]:
    """The page from top to bottom: the text above each table, the table, and the text below."""
    items: list[_Item] = []
    for grid in sorted(page.grids, key=lambda grid: tables.bounds(grid)[1]):
        box = tables.bounds(grid)
        table = tables.ruled(grid, [word for word in words if word.within(box)], page.number)
        if table.rows:
            items += layout.in_reading_order([w for w in words if w.base < box[1]], page.number)
            items.append(table)
            words = [word for word in words if word.base >= box[1] and not word.within(box)]
    return items + list(layout.in_reading_order(words, page.number))


def _unread(pages: Sequence[Page], running: Sequence[Printed], name: str) -> Iterator[Block]:
    shown = set()
    for line in running:
        if (pattern := re.sub(r"\d+|\b[ivx]+\b", "", line.text)) not in shown:
            shown.add(pattern)
            yield Skipped(Place(name, page=line.page), tidy(line.text), "a page's header or footer")
    for page in pages:
        place = Place(name, page=page.number)
        if page.figures:
            yield Skipped(place, "", FIGURE)
        if page.struck:
            yield Skipped(place, tidy(page.struck), "struck out")
    if scans := [str(page.number) for page in pages if _is_scan(page)]:
        text = f"{name}: these pages are only images, and are not read: {', '.join(scans)}."
        yield Note(text, warning=True)
