"""A document's readings by section, each with the use case description that it is part of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from reqloom.assemble.survey import unnumbered
from reqloom.assemble.work import Work
from reqloom.model import Evidence, Role
from reqloom.model.frames import Reading

_NUMBER = re.compile(r"^(?:[A-Z]\.)?\d[\d.]*\s+")
_CODE = r"(?:UC|EC)[-_ ]?\d[\w.-]*"
_TITLES = (
    re.compile(rf"(?i:use.case|exception case)(?: {_CODE}| #?\d[\w.]*)? ?(?:name)?[:–—-] ?(.+)"),
    re.compile(rf"(?:(?i:use.case) (?:{_CODE}|#?\d[\w.]*)|{_CODE})[:\s–—-]+(.+)"),
    re.compile(r"(\w+ .+) Use Case"),
)
_LONGEST_TITLE = 8


@dataclass(frozen=True)
class Description:
    """Of a use case, or of an exception to one."""

    title: str
    evidence: Evidence
    is_exception: bool


@dataclass(frozen=True)
class Section:
    headings: tuple[str, ...]
    """Without their numbers."""
    readings: tuple[Reading, ...]
    description: Description | None

    @property
    def title(self) -> str:
        return self.headings[-1] if self.headings else ""


def sections(work: Work) -> list[Section]:
    runs = groupby(_placed(work), lambda placed: placed[1:])
    return [
        Section(tuple(map(unnumbered, headings)), tuple(placed[0] for placed in run), description)
        for (headings, description), run in runs
    ]


def _placed(work: Work) -> Iterator[tuple[Reading, tuple[str, ...], Description | None]]:
    """A title that stands as a line of text holds until the next numbered heading."""
    headed: dict[tuple[str, ...], Description | None] = {}
    line: Description | None = None
    chapter: list[str] = []
    for reading in work.readings:
        passage = work.passage(reading)
        headings = passage.place.headings
        if chapter != (chapter := list(filter(_NUMBER.match, headings))):
            line = None
        if passage.role is Role.DEFINITION:
            continue
        if opened := _description(reading.text, reading):
            line = opened
            continue
        for depth, heading in enumerate(headings, 1):
            if headings[:depth] not in headed:
                headed[headings[:depth]] = _description(heading, reading)
        above = (headed[headings[:depth]] for depth in range(len(headings), 0, -1))
        yield reading, headings, line or next(filter(None, above), None)


def _description(line: str, first: Reading) -> Description | None:
    line = re.sub(rf"\s*\({_CODE}\)$", "", unnumbered(line))
    title = next((found[1] for form in _TITLES if (found := form.fullmatch(line))), "").strip(" .")
    if not 0 < len(title.split()) <= _LONGEST_TITLE:
        return None
    return Description(title, first.evidence, line.lower().startswith(("exception", "ec")))
