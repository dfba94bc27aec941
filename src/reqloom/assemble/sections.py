"""A document's readings by section, each with the use case description that it is part of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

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
_FIELD = re.compile(
    r"(?i)(?:(?:pre|post)[- ]?|(?:entry|exit|success end|failed end) )conditions?|assumptions?"
    r"|(?:(?:primary|secondary|supporting) )?actors?|triggers?|(?:minimal|success) guarantees?"
    r"|(?:used|called|included|extended) by|uses|includes|extends|references|see also"
    r"|(?:related|included) (?:use.cases|requirements)"
)
_CONTROL = re.compile(r"(?i)end of (?:the )?use.case|(?:the )?use.case (?:ends|continues)")
SCENARIO = re.compile(r"(?i)^scenario \w{1,3} ?[:–—-] ?((?:\S+ ){0,7}\S+?)\.?$")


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

    @property
    def is_field(self) -> bool:
        """It lists what holds or is related, such as "Preconditions", and tells no steps."""
        return bool(_FIELD.fullmatch(self.title))


def sections(work: Work) -> list[Section]:
    runs = groupby(_placed(work), lambda placed: placed[1:])
    found = (
        Section(tuple(map(unnumbered, headings)), tuple(placed[0] for placed in run), description)
        for (headings, description), run in runs
    )
    return [
        part for section in found for own in _scenarios(section) for part in _unfielded(work, own)
    ]


def _scenarios(section: Section) -> Iterator[Section]:
    """In a use case, a line such as "Scenario 2: Refund" is a heading."""
    readings = section.readings
    lines = [at for at, r in enumerate(readings) if section.description and SCENARIO.match(r.text)]
    for start, end in pairwise(sorted({0, *lines, len(readings)})):
        own = (*_above_fields(section), readings[start].text) if start in lines else None
        yield replace(section, headings=own or section.headings, readings=readings[start:end])


def _unfielded(work: Work, section: Section) -> list[Section]:
    """A field that has had its say ends where steps begin, though no heading closes it."""
    readings = section.readings
    first = next((at for at, r in enumerate(readings) if work.passage(r).step == "1"), 0)
    is_over = first and not readings[first - 1].text.endswith(":")
    if not section.is_field or not (is_over or any(_CONTROL.match(r.text) for r in readings)):
        return [section]
    steps = replace(section, headings=_above_fields(section), readings=readings[first:])
    return [replace(section, readings=readings[:first]), steps] if first else [steps]


def _above_fields(section: Section) -> tuple[str, ...]:
    return tuple(heading for heading in section.headings if not _FIELD.fullmatch(heading))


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
