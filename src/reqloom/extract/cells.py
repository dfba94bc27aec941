"""A table row's cells, each with what its column's header says that it holds."""

import re
import tomllib
from dataclasses import dataclass
from importlib.resources import files

from reqloom.model import Requirement, Role
from reqloom.text.names import name_key

_COLUMNS = {
    name_key(header): column
    for column, headers in tomllib.loads(
        (files(__package__) / "columns.toml").read_text("utf-8")
    ).items()
    for header in headers.split()
}
_BRACKETED = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_BLANK = re.compile(r"(?i)[\s–—-]*|n/?a|none|nil")
_SEPARATOR = re.compile(r"\s*(?:[;•]|,(?!\d)| / |\b(?:or|and) )\s*")
_LONGEST_NAME = 6
"""Words."""


@dataclass(frozen=True, slots=True)
class Cell:
    """`text` lies in its passage from the character `start`."""

    column: str
    header: str
    start: int
    text: str

    @property
    def is_name(self) -> bool:
        return len(self.text.split()) <= _LONGEST_NAME and any(map(str.isalpha, self.text))

    @property
    def unit(self) -> str:
        """That of a header such as "Mass (kg)"."""
        return found[1] if (found := _BRACKETED.search(self.header)) else ""

    @property
    def title(self) -> "Cell":
        """Its header, which stands before it in the passage."""
        start = self.start - len(f"{self.header}: ")
        return Cell("", "", start, _BRACKETED.split(self.header)[0])

    def piece(self, start: int, end: int) -> "Cell":
        return Cell(self.column, self.header, self.start + start, self.text[start:end])

    def pieces(self, separator: re.Pattern[str] = _SEPARATOR) -> list["Cell"]:
        """The members of its list, without what is in brackets."""
        text = _BRACKETED.sub(lambda aside: " " * len(aside[0]), self.text)
        edges = [0, *(at for cut in separator.finditer(text) for at in cut.span()), len(text)]
        words = re.compile(r"[^\s`*\"“].*?(?=[\s`*\"”.]*$)")
        found = (words.search(text, a, b) for a, b in zip(edges[::2], edges[1::2], strict=True))
        return [self.piece(*member.span()) for member in found if member]


def cells_of(passage: Requirement) -> list[Cell] | None:
    """None unless its text is a row that is spelt out cell by cell."""
    cells, at = [], 0
    for header, text in passage.attributes:
        written = f"{header}: {text}"
        if (start := passage.text.find(written, at)) >= 0:
            at = start + len(written)
            cells.append(Cell(_column(header), header, at - len(text), text))
        elif passage.role is Role.TABLE_ROW and (start := passage.text.find(text, at)) >= 0:
            at = start + len(text)
            cells.append(Cell("", "", start, text))
    if not cells or at < len(passage.text.rstrip(". ")):
        return None
    is_whole = passage.role is Role.TABLE_ROW or cells[0].title.start == 0
    return [cell for cell in cells if not _BLANK.fullmatch(cell.text)] if is_whole else None


def _column(header: str) -> str:
    """Of "Event / Trigger", the first half that is known tells."""
    bare = _BRACKETED.sub("", header)
    keys = (name_key(words) for words in (bare, *bare.split("/")))
    known = (_COLUMNS.get(tuple(word for word in key if word != "name")) for key in keys)
    return next(filter(None, known), "item" if name_key(bare) == ("name",) else "")
