"""What every format is reduced to: the parts of a page as a reader sees them."""

from dataclasses import dataclass, field

from reqloom.errors import InputError
from reqloom.model import Link, Place, Skipped

BULLET = "•"
CONTENTS = "table of contents"
FIGURE = "a figure, which is not read"
RUNNING = "a page's header or footer"
STRUCK = "struck out"
UNSAVED = "(unsaved formula)"
"""In place of a cell whose formula was saved without its value."""


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    level: int
    """1 for a chapter, and 0 for the document's title."""
    place: Place
    number: str = ""
    style: str = ""


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    place: Place
    marker: str = ""
    """What stands before it in a list: `BULLET`, "a)", "3.1.2" or an automatic "REQ-7"."""
    indent: float = 0
    """In any unit. It is only compared with that of its neighbours."""
    style: str = ""
    lead: str = ""
    """Its first words, if a tab or bold type sets them off as in a glossary."""


@dataclass(frozen=True, slots=True)
class Row:
    cells: tuple[str, ...]
    """Each cell's text, with a line for each paragraph and list item, markers included."""
    place: Place
    merged_up: frozenset[int] = frozenset()
    """The columns whose cell is merged with the one above, and repeats its text."""
    styles: frozenset[str] = frozenset()
    struck: tuple[tuple[int, str], ...] = ()
    """The cells that are empty because all their text is struck out: the column, and that text."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True, slots=True)
class Table:
    rows: tuple[Row, ...]
    place: Place
    standalone: bool = False
    """A sheet or CSV file, as opposed to a table within a text."""
    alone: bool = True
    """False for one of several sheets or of several tables on a sheet."""


@dataclass(frozen=True, slots=True)
class Record:
    """Something that the document itself declares to be a requirement."""

    id: str | None
    text: str
    """In lines, like a cell."""
    place: Place
    attributes: tuple[tuple[str, str], ...] = ()
    links: tuple[Link, ...] = ()
    informative: bool = False
    """Declared to be an explanation instead."""
    tentative: bool = False
    """Taken for a requirement only by its wording, like a sentence without an ID."""
    step: str | None = None
    tabular: bool = False
    """A row of a signal, transition or like table, whose ID says nothing of the prose's."""


@dataclass(frozen=True, slots=True)
class Note:
    """A choice made in reading, or a doubt about it, that the user should see."""

    text: str
    warning: bool = False
    refusal: InputError | None = field(default=None, compare=False)
    """What to tell the user if, but for the part in doubt, there is no requirement."""


Block = Heading | Paragraph | Table | Record | Skipped | Note


def as_lines(blocks: list[Block]) -> str:
    """The blocks as the text of one cell."""
    lines = []
    for block in blocks:
        if isinstance(block, Paragraph):
            lines.append(f"{block.marker} {block.text}".strip())
        elif isinstance(block, Heading):
            lines.append(f"{block.number} {block.text}".strip())
        elif isinstance(block, Table):
            lines.extend(" ".join(" ".join(row.cells).split()) for row in block.rows)
    return "\n".join(line for line in lines if line)
