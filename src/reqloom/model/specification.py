"""What a document says, and where."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

_REASON = re.compile(r"(?i)\b(?:rationale|justification)\b")


class Role(StrEnum):
    """Why a passage was kept. All but requirements are context for extraction."""

    REQUIREMENT = "requirement"
    DESCRIPTION = "description"
    DEFINITION = "definition"  # from a glossary or abbreviation list; the text is "term: meaning"
    TABLE_ROW = "table_row"  # of a mode, transition or signal table
    RATIONALE = "rationale"  # a requirement's attribute, as a passage of its own


@dataclass(frozen=True, slots=True)
class Place:
    file: str
    headings: tuple[str, ...] = ()
    page: int | None = None
    sheet: str | None = None
    row: int | None = None
    line: int | None = None
    identifier: str | None = None
    """That of its object in a ReqIF file, by which the tool that wrote the file knows it."""

    def __str__(self) -> str:
        parts = {"page": self.page, "sheet": self.sheet, "row": self.row, "line": self.line}
        return ", ".join((self.file, *(f"{name} {at}" for name, at in parts.items() if at)))


@dataclass(frozen=True, slots=True)
class Link:
    """A link that the document draws from one requirement to the one with the ID `target`."""

    kind: str
    target: str


@dataclass(frozen=True, slots=True)
class Requirement:
    """A requirement or, by its role, another passage that evidence may point into."""

    key: str
    """Unique in the specification: the document's ID wherever that is present and unique."""
    id: str | None
    text: str
    place: Place
    role: Role = Role.REQUIREMENT
    items: tuple[str, ...] = ()
    """The items of a list under a lead-in. `text` ends with them, in this order."""
    attributes: tuple[tuple[str, str], ...] = ()
    """Other columns, by header. For a table row: its cells, each of which occurs in `text`."""
    links: tuple[Link, ...] = ()
    step: str | None = None
    """Its number as a step of a procedure or use case description: "3", or "3a" for a branch."""

    @property
    def item_starts(self) -> list[int]:
        """Found from the back, since the lead-in may use an item's words too."""
        starts, end = [], len(self.text)
        for item in reversed(self.items):
            if (start := self.text.rfind(item, 0, end)) >= 0:
                starts.append(end := start)
        return starts[::-1]

    @property
    def rationale(self) -> "Requirement | None":
        """Its column or field of that name, in a form that evidence can point into."""
        cells = (cell for header, cell in self.attributes if _REASON.search(header))
        text = " ".join(cell for cell in cells if cell not in self.text)
        key = f"{self.key} (rationale)"
        return Requirement(key, None, text, self.place, Role.RATIONALE) if text else None


@dataclass(frozen=True, slots=True)
class Skipped:
    """Part of a document that was not read."""

    place: Place
    text: str
    reason: str
    suspect: bool = False
    """It may be a requirement that was lost, so the user should look at it."""


@dataclass(frozen=True)
class Specification:
    title: str
    passages: tuple[Requirement, ...]
    """Requirements and their context, in reading order."""
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    """Choices made in reading, such as which column holds the IDs."""
    warnings: tuple[str, ...] = ()
    outline: tuple[Place, ...] = ()
    """The place of each heading, which is the last of its `headings`, in reading order."""
    left_out: tuple[str, ...] = ()
    """The IDs of the requirements outside the sections that were chosen."""

    @cached_property
    def requirements(self) -> tuple[Requirement, ...]:
        return tuple(passage for passage in self.passages if passage.role is Role.REQUIREMENT)

    @cached_property
    def citable(self) -> tuple[Requirement, ...]:
        """All that evidence may point into: the passages, each followed by its rationale."""
        return tuple(filter(None, (one for p in self.passages for one in (p, p.rationale))))

    @cached_property
    def by_key(self) -> dict[str, Requirement]:
        return {passage.key: passage for passage in self.citable}

    @cached_property
    def position(self) -> dict[str, int]:
        """Each key's place in reading order. A rationale has that of its requirement."""
        own = {passage.key: index for index, passage in enumerate(self.passages)}
        return own | {p.rationale.key: own[p.key] for p in self.passages if p.rationale}


CARRIED = "name search"
"""The engine of evidence that is no more than a mention of a name which the engineer gave."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """The characters `start` to `end` of the passage whose key is `requirement`."""

    requirement: str
    start: int
    end: int
    engine: str
    confidence: float

    def overlaps(self, other: "Evidence") -> bool:
        is_same = self.requirement == other.requirement
        return is_same and self.start < other.end and other.start < self.end
