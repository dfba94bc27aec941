"""A specification's sentences and list items, each with its heading, lead-in and predecessor."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from reqloom.extract.cells import Cell, cells_of
from reqloom.extract.encoder.scheme import Passage, Where
from reqloom.extract.tables import prose_cells
from reqloom.model import Requirement, Role, Specification
from reqloom.text.sentences import sentence_ranges

LONGEST = 700
"""Characters. The encoder sees about as many, so a longer sentence is read in pieces."""

_NUMBERING = re.compile(r"^[\d.]+\s+")


@dataclass(frozen=True, slots=True)
class Words:
    """Part of the text of the passage `key`, from the character `start`."""

    key: str
    start: int
    text: str


@dataclass(frozen=True, slots=True)
class Sentence:
    own: Words
    heading: str = ""
    lead: Words | None = None
    before: Words | None = None

    @property
    def passage(self) -> Passage:
        lead, before = (words.text if words else "" for words in (self.lead, self.before))
        return Passage(self.own.text, self.heading, lead, before)

    def words(self, where: Where) -> Words:
        return {"lead": self.lead, "before": self.before}.get(where) or self.own


def sentences_of(specification: Specification) -> Iterator[Sentence]:
    before: Words | None = None
    for earlier, passage in pairwise((None, *specification.passages)):
        assert passage is not None
        if earlier and earlier.place.headings != passage.place.headings:
            before = None
        heading = _NUMBERING.sub("", ("", *passage.place.headings)[-1])
        lead: Words | None = None
        if (cells := prose_cells(passage)) is not None:
            yield from _in_cells(passage, cells, heading)
            before = None
            continue
        for is_item, start, end in _parts(passage):
            for own in _sentences(passage, start, end):
                yield Sentence(own, heading, lead if is_item else None, before)
                lead, before = lead if is_item else own, own


def reasons_of(specification: Specification) -> Iterator[Sentence]:
    """The sentences of the rationales. They have no context, so one that recurs is read once."""
    for passage in specification.citable:
        if passage.role is Role.RATIONALE:
            yield from map(Sentence, _sentences(passage, 0, len(passage.text)))


def _in_cells(passage: Requirement, cells: list[Cell], heading: str) -> Iterator[Sentence]:
    """A cell such as "holds the drug" completes the name in the row's first cell."""
    first = next(iter(cells_of(passage) or ()), None)
    subject = Words(passage.key, first.start, first.text) if first and first.is_name else None
    for cell in cells:
        before = None if cell == first else subject
        lead = before if cell.text[0].islower() else None
        for own in _sentences(passage, cell.start, cell.start + len(cell.text)):
            yield Sentence(own, heading, lead, before)
            before = own


def _parts(passage: Requirement) -> Iterator[tuple[bool, int, int]]:
    """The text before any list, and then each item."""
    starts = passage.item_starts
    for index, (start, end) in enumerate(pairwise((0, *starts, len(passage.text)))):
        yield index > 0, start, end


def _sentences(passage: Requirement, start: int, end: int) -> Iterator[Words]:
    for first, last in sentence_ranges(passage.text[start:end].rstrip()):
        at, stop = start + first, start + last
        while stop - at > LONGEST:
            cuts = (passage.text.rfind(mark, at + LONGEST // 2, at + LONGEST) for mark in ";, ")
            cut = next((found + 1 for found in cuts if found > 0), at + LONGEST)
            yield Words(passage.key, at, passage.text[at:cut])
            at = cut
        yield Words(passage.key, at, passage.text[at:stop])
