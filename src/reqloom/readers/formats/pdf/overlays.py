"""What is laid over a page's text: a watermark, and the strokes of a reviewer's deletions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

from pdfminer.pdftypes import resolve1

from reqloom.readers.formats.pdf.letters import Box

_Char = dict[str, Any]

_LARGER_THAN_TITLES = 34
_FEWEST_COVERED = 3


def watermark(chars: Sequence[_Char]) -> set[int]:
    """The letters, by index, of large type that is huge, pale or printed across the text."""
    usual = median([char["size"] for char in chars] or [0])
    large = defaultdict(list)
    text = defaultdict(list)
    for at, char in enumerate(chars):
        if char["size"] > 1.4 * usual:
            large[char["fontname"], round(char["size"]), _is_pale(char)].append(at)
        elif char["size"] > 0.85 * usual and not char["text"].isspace():
            text[round((char["top"] + char["bottom"]) / 2)].append(char["x0"])
    return {
        at
        for (_, size, pale), alike in large.items()
        if (pale and size > 2 * usual)
        or size >= max(_LARGER_THAN_TITLES, 3 * usual)
        or sum(_covers(chars[at], text) for at in alike) >= _FEWEST_COVERED
        for at in alike
    }


def _is_pale(char: _Char) -> bool:
    colour = [part for part in char["non_stroking_color"] or () if isinstance(part, float | int)]
    return len(colour) in (1, 3) and 0.55 < min(colour) < 1


def _covers(char: _Char, text: dict[int, list[float]]) -> bool:
    rows = (lefts for middle, lefts in text.items() if char["top"] < middle < char["bottom"])
    inside = (char["x0"] < left < char["x1"] - 1 for lefts in rows for left in lefts)
    return not char["text"].isspace() and any(inside)


def strike_outs(page: Any) -> Iterator[Box]:
    """A viewer draws these across the text, though they are no part of the page."""
    annotations = resolve1(page.page_obj.annots)
    if page.rotation or not isinstance(annotations, list):
        return
    left, _, _, top = page.page_obj.mediabox
    for annotation in map(resolve1, annotations):
        kind = resolve1(annotation.get("Subtype")) if isinstance(annotation, dict) else None
        if getattr(kind, "name", None) == "StrikeOut":
            corners = list(map(resolve1, resolve1(annotation.get("QuadPoints")) or ()))
            for start in range(0, len(corners) - 7, 8):
                xs, ys = corners[start : start + 8 : 2], corners[start + 1 : start + 8 : 2]
                middle = top - (min(ys) + max(ys)) / 2
                yield min(xs) - left, middle, max(xs) - left, middle
