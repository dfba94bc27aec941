"""Printed letters become words. A PDF need not store its spaces, and may print a letter twice."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from statistics import median

from reqloom.readers.formats.signs import private_symbols, subscript, superscript

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_SPACE = 0.18
"""The least gap between words, as a share of the type size, unless a line is set tighter."""
_TIGHTEST_SPACE = 0.08
_BOLD = re.compile(r"(?i)bold|black|heavy|demi|cmbx|sfbx|sfsx|-medi")
_PICTOGRAMS = re.compile(r"(?i)wingding|webding|dingbat")
# Printed, a soft or unbreakable hyphen is a hyphen like any other.
_HYPHENS = str.maketrans("\xad\u2010\u2011", "---")


@dataclass(slots=True)
class Letter:
    text: str
    left: float
    right: float
    base: float
    """Of its baseline, from the top of the page."""
    size: float
    font: str
    doubled: bool = False
    struck: bool = False


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    left: float
    right: float
    base: float
    size: float
    bold: bool

    def within(self, box: Box) -> bool:
        middle = self.base - self.size / 3
        return box[0] <= (self.left + self.right) / 2 < box[2] and box[1] <= middle < box[3]


def words(letters: Sequence[Letter], strokes: Sequence[Box]) -> tuple[list[Word], str]:
    """The words that stand, and the text that horizontal `strokes` strike out."""
    letters = list(_once(letters))
    _strike(letters, strokes)
    has_spaces = sum(letter.text.isspace() for letter in letters) > len(letters) / 20
    groups = [
        group
        for line in _lines(letters)
        for group in _split(line, _SPACE if has_spaces else _space(line))
    ]
    struck = ("".join(letter.text for letter in group if letter.struck) for group in groups)
    return _standing(groups), " ".join(filter(None, struck))


def _standing(groups: Sequence[Sequence[Letter]]) -> list[Word]:
    found: list[Word] = []
    for group in groups:
        word = _word(group)
        if found and group[0].struck and word.text in (".", ",", ";", ":"):
            found[-1] = replace(found[-1], text=found[-1].text + word.text)
        elif word.text:
            found.append(word)
    return found


def _once(letters: Sequence[Letter]) -> Iterator[Letter]:
    """Some printers make bold, or a shadow, by printing again a little to the side."""
    seen: dict[tuple[str, int], list[Letter]] = defaultdict(list)
    for letter in letters:
        row = round(letter.base / 4)
        near = min(0.4 * (letter.right - letter.left), 0.12 * letter.size)
        others = (other for at in (row, row - 1, row + 1) for other in seen[letter.text, at])
        for other in others:
            if abs(other.left - letter.left) <= near and abs(other.base - letter.base) < 1.5:
                other.doubled = True
                break
        else:
            seen[letter.text, row].append(letter)
            yield letter


def _strike(letters: Sequence[Letter], strokes: Sequence[Box]) -> None:
    by_height: dict[int, list[Box]] = defaultdict(list)
    for stroke in strokes:
        for at in range(int(stroke[1]), int(stroke[1]) + 12):
            by_height[at].append(stroke)
    for letter in letters:
        letter.struck = any(
            0.18 < (letter.base - (top + bottom) / 2) / letter.size < 0.45
            and left < (letter.left + letter.right) / 2 < right
            and right - left > 0.8 * (letter.right - letter.left)
            for left, top, right, bottom in by_height.get(int(letter.base), ())
        )


def _lines(letters: Sequence[Letter]) -> Iterator[list[Letter]]:
    """Letters printed one after the other, from left to right."""
    line: list[Letter] = []
    for letter in letters:
        if line:
            size = max(letter.size, line[-1].size)
            if letter.left < line[-1].right - size or abs(letter.base - line[-1].base) > 0.7 * size:
                yield line
                line = []
        line.append(letter)
    if line:
        yield line


def _gap(before: Letter, letter: Letter) -> float:
    return (letter.left - before.right) / max(before.size, letter.size)


def _space(line: Sequence[Letter]) -> float:
    gaps = [gap for pair in pairwise(line) if (gap := _gap(*pair)) > _TIGHTEST_SPACE]
    return min(_SPACE, max(_TIGHTEST_SPACE, 0.6 * median(gaps))) if len(gaps) > 2 else _SPACE


def _split(line: Sequence[Letter], space: float) -> Iterator[list[Letter]]:
    for blank, run in groupby(line, lambda letter: letter.text.isspace()):
        if blank:
            continue
        groups: list[list[Letter]] = []
        for letter in run:
            if not groups or _gap(groups[-1][-1], letter) > space:
                groups.append([])
            groups[-1].append(letter)
        for single, alike in groupby(groups, lambda group: len(group) == 1):
            found = list(alike)
            yield from _spaced_out([group[0] for group in found]) if single else found


def _spaced_out(letters: Sequence[Letter]) -> list[list[Letter]]:
    """S P A C E D letters are a word. The gaps between such words are wider still."""
    gaps = [_gap(*pair) for pair in pairwise(letters)]
    worded = sum(letter.text.isalpha() for letter in letters)
    if worded < 3 or min(gaps) > (0.5 if worded > 4 else 0.22):
        return [[letter] for letter in letters]
    groups, usual = [[letters[0]]], sorted(gaps)[len(gaps) // 3]
    for gap, letter in zip(gaps, letters[1:], strict=True):
        if gap > usual + 0.1:
            groups.append([])
        groups[-1].append(letter)
    return groups


def _word(letters: Sequence[Letter]) -> Word:
    main = max(letters, key=lambda letter: letter.size)
    text = "".join(_sign(letter, main) for letter in letters if not letter.struck)
    bold = main.doubled or bool(_BOLD.search(main.font))
    return Word(text, letters[0].left, letters[-1].right, main.base, main.size, bold)


def _sign(letter: Letter, main: Letter) -> str:
    sign = letter.text
    if not sign.isascii() or letter.font != main.font or letter is main:
        sign = "•" if _PICTOGRAMS.search(letter.font) else private_symbols(sign).translate(_HYPHENS)
    if "\ufb00" <= sign <= "\ufb06":
        sign = unicodedata.normalize("NFKC", sign)
    return _shifted(sign, letter.size / main.size, (main.base - letter.base) / main.size)


def _shifted(text: str, scale: float, lift: float) -> str:
    if scale >= 0.85 or abs(lift) <= 0.08:
        return text
    shifted = superscript(text) if lift > 0 else subscript(text)
    return shifted if len(shifted) == len(text) else text


def joined(line: Sequence[Word]) -> tuple[Word, ...]:
    """The words of a line, with the pieces that were printed out of turn put in their place."""
    found = [line[0]]
    for word in line[1:]:
        last = found[-1]
        gap = (word.left - last.right) / last.size
        text = _shifted(word.text, word.size / last.size, (last.base - word.base) / last.size)
        if -0.1 < gap < (0.05 if text == word.text else 0.5):
            found[-1] = replace(last, text=last.text + text, right=word.right)
        else:
            found.append(word)
    return tuple(found)
