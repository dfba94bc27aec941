"""A PDF page as upright words with positions, and the rules drawn between them."""

import io
import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError

from reqloom import progress
from reqloom.errors import InputError
from reqloom.readers import limits
from reqloom.readers.blocks import STRUCK
from reqloom.readers.formats.containers import damaged, protected
from reqloom.readers.formats.pdf import overlays
from reqloom.readers.formats.pdf.letters import Box, Letter, Word, words
from reqloom.readers.formats.pdf.rules import THIN, ruling

STAMP = "a watermark, or text printed at an angle"

_LEAST_FIGURE = 60
_DESCENT = 0.21

_Shape = dict[str, Any]

# It logs each flaw in a font or colour, none of which a user can mend.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())


@dataclass(frozen=True, slots=True)
class Page:
    """What reads in one direction. A page with a table printed sideways gives two."""

    number: int
    height: float
    words: list[Word]
    rules: list[Box]
    """The horizontal ones."""
    grids: list[list[Box]]
    """The cells of each ruled table."""
    figures: int
    left_out: tuple[tuple[str, str], ...]
    """Texts that are not read, each with the reason."""


def load(data: bytes, name: str) -> list[Page]:
    try:
        with pdfplumber.open(io.BytesIO(data)) as document:
            if len(document.pages) > limits.PAGES:
                raise limits.too_large(name, f"The limit is {limits.PAGES:,} pages.")
            pages: list[Page] = []
            with progress.task(f"Reading {name}", len(document.pages)) as advance:
                for page in document.pages:
                    pages += _upright(page)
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


def _upright(page: Any) -> Iterator[Page]:
    by_turn: dict[int | None, list[_Shape]] = defaultdict(list)
    stamped = overlays.watermark(page.chars)
    for at, char in enumerate(page.chars):
        by_turn[None if at in stamped else _turn(char)].append(char)
    # A few words at another angle label a column or an axis, or are a stamp in the margin.
    turns = [turn for turn in (1, 2, 3) if len(by_turn[turn]) > len(page.chars) / 4]
    stray = "".join(
        c["text"] for turn in (None, 1, 2, 3) if turn not in turns for c in by_turn[turn]
    )
    figures = sum(min(image["width"], image["height"]) > _LEAST_FIGURE for image in page.images)
    descents = _descents(by_turn[0])
    for turn in (0, *turns):
        lines = [line for shape in _drawn(page) for line in _lines(shape, turn, page)]
        letters = [_letter(char, _box(char, turn, page), descents) for char in by_turn[turn]]
        strokes = [line for line in lines if line[3] - line[1] < 2]
        strokes += [] if turn else overlays.strike_outs(page)
        found, struck = words([letter for letter in letters if letter.size > 0], strokes)
        height = page.width if turn % 2 else page.height
        left_out = ((struck, STRUCK), ("" if turn else stray.strip(), STAMP))
        yield Page(
            page.page_number, height, found, *ruling(lines), 0 if turn else figures, left_out
        )


def _turn(char: _Shape) -> int | None:
    """By how many right angles, anticlockwise, it is turned. None if it is slanted."""
    across, up = (part * (-1 if char["adv"] < 0 else 1) for part in char["matrix"][:2])
    if abs(up) < 0.1 * abs(across):
        return 0 if across > 0 else 2
    if abs(across) < 0.1 * abs(up):
        return 1 if up > 0 else 3
    return None


def _box(shape: _Shape, turn: int, page: Any) -> Box:
    left, top = shape["x0"] - page.bbox[0], shape["top"] - page.bbox[1]
    right, bottom = left + shape["width"], top + shape["height"]
    width, height = page.width, page.height
    for _ in range(turn):
        left, top, right, bottom = height - bottom, left, height - top, right
        width, height = height, width
    return left, top, right, bottom


def _descents(upright: Sequence[_Shape]) -> dict[str, float]:
    """How far each font's boxes reach below the baseline, as a share of their height."""
    shares = defaultdict(list)
    for char in upright:
        if char["height"] > 0:
            shares[char["fontname"]].append((char["matrix"][5] - char["y0"]) / char["height"])
    return {font: max(median(own), 0) for font, own in shares.items()}


def _letter(char: _Shape, box: Box, descents: dict[str, float]) -> Letter:
    left, top, right, bottom = box
    # A bitmap font may give a size that has nothing to do with its letters.
    size = bottom - top if right - left < 4 * (bottom - top) else 2 * (right - left)
    base = bottom - descents.get(char["fontname"], _DESCENT) * (bottom - top)
    return Letter(char["text"], left, right, base, size, char["fontname"])


def _drawn(page: Any) -> Sequence[_Shape]:
    return [*page.lines, *page.rects, *page.curves]


def _lines(shape: _Shape, turn: int, page: Any) -> list[Box]:
    """The edges of a cell's shading are no borders, nor are the curves of a drawing."""
    left, top, right, bottom = box = _box(shape, turn, page)
    if min(right - left, bottom - top) < THIN:
        return [box] if max(right - left, bottom - top) > 2 else []
    if shape["object_type"] != "rect" or not shape["stroke"]:
        return []
    return [
        *((left, y, right, y) for y in (top, bottom)),
        *((x, top, x, bottom) for x in (left, right)),
    ]
