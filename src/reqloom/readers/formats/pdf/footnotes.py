"""Footnotes, whose text would cut the sentence above them and whose marks would read as powers."""

import re
from collections.abc import Sequence
from dataclasses import replace

from reqloom.readers.formats.pdf.layout import Printed, printed
from reqloom.readers.formats.pdf.letters import Word
from reqloom.readers.formats.pdf.pages import Page
from reqloom.readers.formats.signs import superscript

FOOTNOTE = "a footnote"

_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_NUMBER = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+|\d{1,3}(?![\d.])|[*†‡]{1,3}")
_RAISED = re.compile(r"(?<!⁻)[⁰¹²³⁴⁵⁶⁷⁸⁹]+|(?<=[^*†‡])[*†‡]{1,3}(?=[.,;:)]*$)")
_TAKES_POWER = re.compile(r"(?:(?<![\d.])(?:10|2)|(?<![A-Za-z])(?:[cdkmµ]?m|s|ft|in|[a-zA-Z]))$")


def taken_out(page: Page, size: float) -> Page:
    """`size` is that of the document's text."""
    lines = printed(page.words, page.number)
    marks = {mark for line in lines for word in line.words for mark in _RAISED.findall(word.text)}
    start = _first_note(lines, marks, size)
    if start is None:
        return page
    words = [word for line in lines[:start] for word in line.words]
    notes: list[str] = []
    for line in lines[start:]:
        if (mark := _mark(line)) in marks:
            words = _unmarked(words, mark)
            notes.append(line.text)
        else:
            notes[-1] += f" {line.text}"
    return replace(page, words=words, left_out=(*page.left_out, *((n, FOOTNOTE) for n in notes)))


def _mark(line: Printed) -> str:
    number = _NUMBER.match(line.text)
    if not number or not number[0].isdigit():
        return number[0] if number else ""
    return superscript(number[0].translate(_DIGITS))


def _first_note(lines: Sequence[Printed], marks: set[str], size: float) -> int | None:
    """The highest line in the small print at the foot that begins with a mark of this page."""
    start = None
    for at in range(len(lines) - 1, 0, -1):
        line = lines[at]
        small = line.size < size - 0.4
        raised = line.words[0].size < 0.85 * line.size or bool(_RAISED.match(line.text))
        if _mark(line) in marks and (small or raised):
            start = at
        elif not small and (line.size > size + 0.4 or len(lines) - at > 6):
            break
    return start


def _unmarked(words: list[Word], mark: str) -> list[Word]:
    """Of "16²" and "m²", the one that is least like a power is the mark of footnote 2."""
    found = [
        (bool(_TAKES_POWER.search(word.text[: raised.start()])), at, raised)
        for at, word in enumerate(words)
        for raised in _RAISED.finditer(word.text)
        if raised[0] == mark
    ]
    if not found:
        return words
    _, at, raised = min(found, key=lambda candidate: candidate[:2])
    text = words[at].text[: raised.start()] + words[at].text[raised.end() :]
    return [*words[:at], *([replace(words[at], text=text)] if text else []), *words[at + 1 :]]
