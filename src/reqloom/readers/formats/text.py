"""Plain text, whose structure shows only in its layout."""

import logging
import re
from collections.abc import Iterator
from itertools import groupby

from bs4.dammit import UnicodeDammit

from reqloom.errors import InputError
from reqloom.model import Place
from reqloom.readers.blocks import Block, Heading, Paragraph
from reqloom.readers.english import is_title, tidy
from reqloom.readers.formats.drawn import GRID, drawn_table
from reqloom.readers.lines import Line, emphasised, grouped, paragraph, typed_lines
from reqloom.readers.markers import leading_tag, marker_kind

_RULE = re.compile(r"([-=~_*#])\1{2,}")
_BAR = re.compile(r"(?<!\S)\|(?!\S)")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
"""Text that was converted from Word or PDF keeps these where pictures, notes and cells were."""

# Its complaint about bytes that are no text would only precede our own message.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def decode(data: bytes, name: str, declared: str = "cp1252") -> str:
    """A user's plain text, saved as UTF-8, as UTF-16 or by Windows in Western Europe."""
    # It tries the encodings in order. A statistical detector can misread valid UTF-8.
    text = UnicodeDammit(data, user_encodings=["utf-8", declared, "cp1252"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError(
            f"{name} is not a text file",
            "It holds NUL bytes, as binary files do.",
            "Save it as UTF-8 text.",
        )
    return _CONTROL.sub(" ", text)


def as_seen(data: bytes, name: str) -> str:
    """Pasted text brings no-break spaces and colour codes, which would hide its layout."""
    return re.sub(r"\x1b\[[0-9;]*m", "", decode(data, name)).replace("\xa0", " ")


def read(data: bytes, name: str) -> list[Block]:
    return blocks(as_seen(data, name), name)


def blocks(text: str, name: str, first: int | None = 1) -> list[Block]:
    """`first` is the number of the first line, where the file's lines mean anything to a user."""
    found: list[Block] = []
    run: list[Line] = []
    levels: dict[str, int] = {}
    lines = typed_lines(text.replace("\f", ""), Place(name), first)
    at = 0
    while at < len(lines):
        line, underline = lines[at], _underline(lines, at)
        end = _end_of_table(lines, at)
        if underline or end > at or _RULE.fullmatch(line.text) or re.match(r"#+ ", line.text):
            found.extend(_prose(run))
            run = []
            if end > at:
                found.append(drawn_table(lines[at:end]))
            elif underline:
                level = levels.setdefault(underline, len(levels) + 1)
                found.append(Heading(tidy(line.text), level, line.place))
            elif title := line.text.strip("-=~_*# "):
                found.append(Heading(tidy(title), line.text.count("#", 0, 6), line.place))
        else:
            run.append(line)
        at = max(end, at + 1)
    return [*found, *_prose(run)]


def _underline(lines: list[Line], at: int) -> str:
    below = lines[at + 1] if at + 1 < len(lines) else None
    if below and not below.apart and _RULE.fullmatch(below.text) and is_title(lines[at].text):
        return "" if _RULE.fullmatch(lines[at].text) else below.text[0]
    return ""


def _end_of_table(lines: list[Line], start: int) -> int:
    end = start
    while end < len(lines) and re.match(r"\|.*\|$|\+[-=+]+\+$", lines[end].text):
        end += 1
    return max(end, _end_of_open_table(lines, start))


def _end_of_open_table(lines: list[Line], start: int) -> int:
    """With bars only between cells: at least three lines that have equally many."""
    end, bars = start + 1, len(_BAR.findall(lines[start].text))
    while bars and end < len(lines) and not lines[end].apart:
        text = lines[end].text
        if len(_BAR.findall(text)) != bars and not GRID.fullmatch(text):
            break
        end += 1
    return end if end - start >= 3 else start


def _prose(lines: list[Line]) -> Iterator[Block]:
    found = [(paragraph(group), group) for group in grouped(lines)]
    notes = _notes([block for block, _ in found])
    for at, (block, group) in enumerate(found):
        following = found[at + 1][0] if at + 1 < len(found) else None
        alone = len(group) == 1 and group[0].apart and at not in notes
        yield _as_heading(block, following) if alone else block


def _notes(found: list[Paragraph]) -> set[int]:
    """Three or more short statements in a row are notes, and not headings with nothing below."""

    def is_note(at: int) -> bool:
        block = found[at]
        small = sum(word.islower() for word in block.text.split())
        unmarked = not (block.marker or leading_tag(block.text))
        return unmarked and is_title(block.text.capitalize()) and small >= 2

    runs = (list(run) for noted, run in groupby(range(len(found)), is_note) if noted)
    return {at for run in runs if len(run) >= 3 for at in run}


def _as_heading(block: Paragraph, following: Paragraph | None) -> Block:
    """A short line after a blank one is a heading, unless it is one of a list."""
    if not is_title(block.text) or leading_tag(block.text) or block.text.endswith(":"):
        return block
    if following is None or (block.marker and not block.marker[0].isdigit()):
        return block
    if block.marker and marker_kind(following.marker) == marker_kind(block.marker):
        return block
    return emphasised(block, 1 if block.text.isupper() else 2)
