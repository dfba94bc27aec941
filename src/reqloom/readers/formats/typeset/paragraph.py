"""Runs of formatted text become the blocks of one paragraph."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from reqloom.model import Place, Skipped
from reqloom.readers.blocks import (
    BULLET,
    CONTENTS,
    FIGURE,
    STRUCK,
    Block,
    Heading,
    Paragraph,
    as_lines,
)
from reqloom.readers.english import is_title, obliges, tidy
from reqloom.readers.formats.signs import UNKNOWN_SIGN, in_font, subscript, superscript
from reqloom.readers.lines import emphasised, paragraphs, typed_lines
from reqloom.readers.markers import bare, is_tag, leading_tag

EQUATION = "an equation, which is not read"
UNFILLED = "the prompt of a field that is not filled in"
_CONTENTS_STYLE = re.compile(r"(?i)toc ?\d|toc ?heading|contents (?:\d|heading)|table of figures")
_HEADING_STYLE = re.compile(r"(?i)heading ?([1-9])")
_PICTURE = "\ufffc"
_WITHIN_SENTENCE = re.compile(rf"(?<=[a-z,=<>≤≥] ){_PICTURE}+(?=\s*[a-z.,;])")
_SHIFTS = {"superscript": superscript, "subscript": subscript}
# What an author nudges up or down by hand to make an exponent or an index.
_SCRIPT = re.compile(r"\s*(?:[-+−–]? ?[\d.]{1,5}|[^\W\d]{1,3})\s*")


@dataclass(frozen=True, slots=True)
class Look:
    bold: bool = False
    struck: bool = False
    hidden: bool = False
    font: str = ""
    position: str = ""
    """ "superscript", "subscript", or anything else for the baseline."""
    lift: float = 0
    """Points by which the text is moved above the baseline."""


PLAIN = Look()


@dataclass(frozen=True, slots=True)
class Setting:
    """How a paragraph is set."""

    style: str = ""
    label: str = ""
    """Its automatic number or bullet."""
    indent: float = 0
    level: int | None = None
    """In the outline, from 1."""
    in_contents: bool = False


@dataclass(frozen=True, slots=True)
class Box:
    """What is set apart from the paragraph that anchors it, as a text box is."""

    blocks: tuple[Block, ...]


Item = Block | Box


def unboxed(items: Iterable[Item]) -> Iterator[Block]:
    for item in items:
        yield from item.blocks if isinstance(item, Box) else (item,)


def states_requirement(block: Item) -> bool:
    """Whether it is a paragraph that has an ID and obliges."""
    if not isinstance(block, Paragraph) or not obliges(block.text):
        return False
    return bool(leading_tag(block.text)) or is_tag(bare(block.marker))


@dataclass
class Runs:
    """One paragraph while its runs are being collected."""

    place: Place
    pieces: list[tuple[str, Look]] = field(default_factory=list)
    aside: list[Item] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(text for text, look in self.pieces if not look.hidden)

    def add(self, text: str, look: Look = PLAIN) -> None:
        if text:
            self.pieces.append((in_font(text, look.font), look))

    def skip(self, text: str, reason: str) -> None:
        self.aside.append(Skipped(self.place, tidy(text), reason))

    def figure(self, title: str, *, inline: bool) -> None:
        if inline:
            self.add(_PICTURE)
        self.skip(title, FIGURE)

    def embedded(self, program: str) -> None:
        if program.startswith("Equation"):
            self.equation(None)
        else:
            self.skip(program, "an embedded file, which is not read")

    def box(self, items: Iterable[Item]) -> None:
        self.aside.append(Box(tuple(unboxed(items))))

    def note(self, items: Iterable[Item], kind: str) -> None:
        """A footnote or endnote is listed, unless it states a requirement of its own."""
        blocks = list(unboxed(items))
        if any(map(states_requirement, blocks)):
            self.box(blocks)
        else:
            self.skip(as_lines(blocks), kind)

    def equation(self, linear: str | None, look: Look = PLAIN, letters: str = "") -> None:
        """`linear` is None for an equation that cannot be written on a line."""
        space = " " if re.search(r"[a-z]{2}$|:$", self.pieces[-1][0] if self.pieces else "") else ""
        self.add(space + (linear or "[equation]"), Look(struck=look.struck, hidden=look.hidden))
        if not linear:
            self.skip(letters, EQUATION)

    def items(self, setting: Setting) -> Iterator[Item]:
        shown = [piece for piece in self.pieces if not (piece[1].hidden or piece[1].struck)]
        struck = tidy("".join(text for text, look in self.pieces if look.struck > look.hidden))
        hidden = tidy("".join(text for text, look in self.pieces if look.hidden))
        text = _written(shown)
        if struck and self._is_withdrawn(tidy(text), setting.label):
            text, struck = "", tidy(self.text)
        if tidy(text):
            if code := self._hidden_id():
                text, hidden = f"{code}: {text}", ""
            bold = all(look.bold or not any(map(str.isalpha, piece)) for piece, look in shown)
            yield from self._blocks(text, setting, bold=bold)
        elif setting.label not in ("", BULLET) and not (struck or hidden):
            # A table's column of IDs is often empty paragraphs, numbered automatically.
            yield Paragraph("", self.place, setting.label)
        if struck:
            yield Skipped(self.place, struck, STRUCK)
        if len(hidden.split()) > 2:
            yield Skipped(self.place, hidden, "hidden text")
        yield from self.aside

    def _is_withdrawn(self, left: str, label: str) -> bool:
        """Whether the ID is struck out and not replaced, or all but the ID."""
        if tag := leading_tag(left):
            return not tag.text and obliges(self.text)
        return not label and bool(leading_tag(tidy(self.text)))

    def _hidden_id(self) -> str:
        """RequisitePro and others keep an ID in hidden text before the first word."""
        before = ""
        for text, look in self.pieces:
            if not look.hidden and text.strip():
                break
            before += text
        visible = leading_tag(tidy(self.text))
        hidden_id = is_tag(tidy(before).strip("[]")) and not (visible and visible.clear)
        return tidy(before) if hidden_id else ""

    def _blocks(self, text: str, setting: Setting, *, bold: bool) -> Iterator[Block]:
        style, label, line = setting.style, setting.label, tidy(text)
        heading = _HEADING_STYLE.fullmatch(style)
        level = int(heading[1]) if heading else setting.level
        if setting.in_contents or _CONTENTS_STYLE.fullmatch(style):
            yield Skipped(self.place, line, CONTENTS)
        elif style.lower() == "title":
            yield Heading(line, 0, self.place)
        elif level:
            yield Heading(line, level, self.place, label, style)
        else:
            for at, found in enumerate(paragraphs(typed_lines(text, self.place))):
                if at == 0 and label:
                    found = Paragraph(f"{found.marker} {found.text}".strip(), self.place, label)
                found = replace(found, indent=setting.indent + bool(at), style=style)
                yield emphasised(found) if bold and is_title(line) else found


def _written(pieces: list[tuple[str, Look]]) -> str:
    """Runs at one height are taken together, since an editor splits "-7" as it likes."""
    parts: list[str] = []
    lift_before = 0.0
    for (position, lift), run in groupby(pieces, lambda piece: (piece[1].position, piece[1].lift)):
        text = "".join(piece for piece, _ in run)
        attached = bool(parts) and parts[-1][-1:].strip() and abs(lift - lift_before) >= 1
        if position not in _SHIFTS and lift and attached and _SCRIPT.fullmatch(text):
            position = "superscript" if lift > lift_before else "subscript"
        else:
            lift_before = lift
        parts.append(_SHIFTS[position](text) if position in _SHIFTS else text)
    # RTF writes a character beyond the first 65,536 in two halves.
    text = "".join(parts).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    # A picture in mid-sentence stands for words, so its place is marked.
    text = _WITHIN_SENTENCE.sub("[picture]", text).replace(_PICTURE, "")
    # A sign of a picture font before the first word is a bullet.
    return re.sub(rf"(?m)^[ \t]*{re.escape(UNKNOWN_SIGN)}(?=\s+\S)", BULLET, text)


def as_label(shown: str) -> str:
    """The label of a list item, in formats that store it as text. Word draws one bullet as "o"."""
    label = tidy(shown.replace(_PICTURE, BULLET))
    counts = any(map(str.isalnum, label)) and label not in ("o", UNKNOWN_SIGN)
    return label if counts or not label else BULLET
