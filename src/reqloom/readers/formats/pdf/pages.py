"""A PDF page as words with positions, and the ruled tables among them."""

import io
import logging
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError

from reqloom import progress
from reqloom.errors import InputError
from reqloom.readers import limits
from reqloom.readers.formats.containers import damaged, protected
from reqloom.readers.formats.signs import private_symbols, subscript, superscript

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
Grid = list[list[Box | None]]
"""A table's cells by row and column. None is covered by a merged cell."""

_RULE_WIDTH = 3
_LEAST_FIGURE = 60

# It logs each flaw in a font or colour, none of which a user can mend.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    left: float
    right: float
    base: float
    """Of its baseline, from the top of the page."""
    size: float
    bold: bool

    def within(self, box: Box) -> bool:
        middle = self.base - self.size / 3
        return box[0] <= (self.left + self.right) / 2 < box[2] and box[1] <= middle < box[3]


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    height: float
    words: list[Word]
    grids: list[Grid]
    figures: int
    struck: str


def load(data: bytes, name: str) -> list[Page]:
    try:
        with pdfplumber.open(io.BytesIO(data)) as document:
            if len(document.pages) > limits.PAGES:
                raise limits.too_large(name, f"The limit is {limits.PAGES:,} pages.")
            pages = []
            with progress.task(f"Reading {name}", len(document.pages)) as advance:
                for page in document.pages:
                    pages.append(_page(page))
                    page.close()
                    advance(1)
    except InputError:
        raise
    except Exception as error:  # pdfminer lets any error out of a malformed file
        if any(isinstance(cause, PDFEncryptionError) for cause in (error, *error.args)):
            raise protected(name) from error
        raise damaged(name) from error
    if not pages or b"%%EOF" not in data.rstrip(b"\0")[-4096:]:
        raise damaged(name)
    return pages


def _page(page: Any) -> Page:
    # Slanted letters are a watermark or a stamp in the margin.
    letters = [c for c in page.chars if abs(c["matrix"][1]) < 0.1 * abs(c["matrix"][0])]
    strokes = [s for s in (*page.lines, *page.rects) if s["height"] < 2 < s["width"]]
    words: list[Word] = []
    struck: list[Word] = []
    for word in _words(letters):
        (struck if _is_struck(word, strokes) else words).append(word)
    figures = sum(min(image["width"], image["height"]) > _LEAST_FIGURE for image in page.images)
    text = " ".join(word.text for word in struck)
    return Page(page.page_number, page.height, words, _grids(page), figures, text)


def _grids(page: Any) -> list[Grid]:
    rules = page.filter(_is_rule)
    uprights = [edge for edge in rules.vertical_edges if edge["height"] > _RULE_WIDTH]
    if not uprights:
        return []
    # A row that the page break cuts has no rule on that side.
    ends = [min(edge["top"] for edge in uprights), max(edge["bottom"] for edge in uprights)]
    tables = rules.find_tables({"explicit_horizontal_lines": ends})
    return [[list(row.cells) for row in table.rows] for table in tables if len(table.cells) > 1]


def _is_rule(shape: dict[str, Any]) -> bool:
    """The edges of a cell's shading are no borders, nor are the curves of a drawing."""
    kind = shape["object_type"]
    if kind not in ("line", "rect", "curve"):
        return False
    thin = min(shape["width"], shape["height"]) < _RULE_WIDTH
    return bool(thin or (kind == "rect" and shape["stroke"]))


def _is_struck(word: Word, strokes: Sequence[dict[str, Any]]) -> bool:
    return any(
        0.18 < (word.base - stroke["top"]) / word.size < 0.45
        and stroke["x0"] - 1 < word.left
        and word.right < stroke["x1"] + word.size / 2
        for stroke in strokes
    )


def _words(letters: Sequence[dict[str, Any]]) -> Iterator[Word]:
    run: list[dict[str, Any]] = []
    seen = set()
    for letter in letters:
        # Some printers make bold by printing twice.
        spot = (letter["text"], round(letter["x0"]), round(letter["top"]))
        if spot in seen or letter["size"] <= 0:
            continue
        seen.add(spot)
        if run and (letter["text"].isspace() or not _adjoins(run[-1], letter)):
            yield _word(run)
            run = []
        if not letter["text"].isspace():
            run.append(letter)
    if run:
        yield _word(run)


def _base(letter: dict[str, Any]) -> float:
    return float(letter["bottom"] - 0.21 * letter["size"])


def _adjoins(last: dict[str, Any], letter: dict[str, Any]) -> bool:
    size = max(last["size"], letter["size"])
    gap = letter["x0"] - last["x1"]
    return bool(-size < gap < 0.14 * size and abs(_base(last) - _base(letter)) < 0.7 * size)


def _word(run: list[dict[str, Any]]) -> Word:
    main = max(run, key=lambda letter: letter["size"])
    text = ""
    for letter in run:
        sign = private_symbols(letter["text"])
        if "\ufb00" <= sign <= "\ufb06":
            sign = unicodedata.normalize("NFKC", sign)
        lift = (_base(main) - _base(letter)) / main["size"]
        if letter["size"] < 0.85 * main["size"] and abs(lift) > 0.08:
            shifted = superscript(sign) if lift > 0 else subscript(sign)
            sign = shifted if len(shifted) == len(sign) else sign
        text += sign
    bold = any(weight in main["fontname"].lower() for weight in ("bold", "black", "cmbx"))
    return Word(text, run[0]["x0"], run[-1]["x1"], _base(main), main["size"], bold)
