"""The sentences that bind, each with its conditions set apart from what it demands."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from reqloom.assemble.claims.states import States
from reqloom.assemble.work import Work
from reqloom.model import Condition, Evidence, Graph, InState, Junction, Record, Requirement, Role
from reqloom.model.frames import Deed, Frame, Name, Reading, Said, Timing
from reqloom.text.conditions import event_in, read_condition

OBLIGES = re.compile(r"(?i)\b(?:shall|must)\b")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NO_CONDITION = re.compile(
    r"(?i)\b(?:in (?:all|any|every) (?:operating )?(?:mode|state|case)s?\b"
    r"(?!,? (?:except|other|but))|at (?:all|any) times?|(?:regardless|irrespective) of [^,]*)"
)
_PURPOSE = re.compile(
    r"(?i)^(?:in order )?to [^,]+,|,? (?:so that|in order to|so as to|because) .*"
)
_CONDITION = re.compile(
    r"(?i)^(?:if|when|whenever|while|unless|in|on|upon|during|between|above|below|at)\b[^,]*(?=,)"
    r"|(?<=\s)in (?:all|any|every) (?:mode|state)s? (?:except|other than|but) [\w ]+"
    r"|(?<=\s)(?:only )?(?:if|when|whenever|while|unless|until|during)\b.*?(?=[\s.;,]*$)"
)
_BOUNDARY = re.compile(r"[;•]|,(?!\d)| (?:and|or|but|then) ")
_MODAL = re.compile(r"(?i)\b(?:shall|must|will|should|may|can(?:not)?)\b")
_NOTE = re.compile(
    r"(?i)(?<!/ )\b(?:notes?|rationale|comment|example)\s*:|\bfor (?:example|instance)\b"
)
_WAIVER = re.compile(r"(?i)\bneed not|not (?:be )?(?:required|necessar|obliged)|\bnot have to")


@dataclass(frozen=True)
class Statement:
    work: Work
    reading: Reading
    cited: Mapping[str, list[Record]]
    """The records that cite each requirement."""
    mode: str
    """The one that its section is about."""
    is_commentary: bool
    """It has no "shall", beside a sentence that has one."""
    is_plain: bool
    """It has no modal verb, in a document that gives its demands one."""

    @property
    def passage(self) -> Requirement:
        return self.work.passage(self.reading)

    @cached_property
    def frames(self) -> list[Frame]:
        return [frame for frame in self.reading.frames if not frame.within]

    @cached_property
    def deeds(self) -> list[Deed]:
        return [frame for frame in self.frames if isinstance(frame, Deed)]

    @cached_property
    def main(self) -> str:
        """The sentence, blank where it has a condition, a purpose or brackets."""
        text = self.reading.text
        marked = [self.span(c.evidence) for f in self.frames for c in f.circumstances]
        found = (
            m.span()
            for pattern in (_ASIDE, _PURPOSE, _NO_CONDITION)
            for m in pattern.finditer(text)
        )
        return blanked(text, [*marked, *found, *(m.span() for m in self._unmarked)])

    @cached_property
    def _unmarked(self) -> list[re.Match[str]]:
        """The conditions that the words plainly have, and no frame has."""
        marked = [self.span(c.evidence) for f in self.frames for c in f.circumstances]
        return [
            found
            for found in _CONDITION.finditer(self.reading.text)
            if not (_NO_CONDITION.fullmatch(found[0]) or OBLIGES.search(found[0]))
            and not any(start < found.end() and found.start() < end for start, end in marked)
        ]

    def span(self, evidence: Evidence) -> tuple[int, int]:
        """In the sentence. It is empty for words of the lead-in or the sentence before."""
        own = self.reading.evidence
        is_own = evidence.requirement == own.requirement and own.start <= evidence.start < own.end
        return (evidence.start - own.start, evidence.end - own.start) if is_own else (0, 0)

    def evidence(self, start: int, end: int, confidence: float) -> Evidence:
        own = self.reading.evidence
        return replace(own, start=own.start + start, end=own.start + end, confidence=confidence)

    def manner(self, start: int, end: int, without: Iterable[tuple[int, int]], alone: bool) -> str:
        """The other words of the sentence or, unless it says this `alone`, of its clause."""
        main, spans = self.main, list(without)
        if not alone:
            joints = list(_BOUNDARY.finditer(blanked(main, spans, "_")))
            first = max((joint.end() for joint in joints if joint.end() <= start), default=0)
            last = min((joint.start() for joint in joints if joint.start() >= end), default=None)
            spans += [(0, first), (len(main) if last is None else last, len(main))]
        return " ".join(re.findall(r"[^\s,;:]*\w[^\s,;:.]*", blanked(main, spans)))

    def subject(self, without: Iterable[tuple[int, int]]) -> str:
        """The words before the modal verb, which every verb of the sentence shares."""
        modal = _MODAL.search(self.main)
        return " ".join(blanked(self.main, without)[: modal.start() if modal else 0].split())

    def case(self, *frames: Said | None, more: Iterable[Condition] = ()) -> dict[str, Any]:
        """The `condition` and `event` of a claim that rests on these frames."""
        said = [c for frame in frames if frame for c in frame.circumstances]
        if not any(frames):
            said = [c for frame in self.frames for c in frame.circumstances]
        said = [c for c in dict.fromkeys(said) if c.timing is not Timing.OTHERWISE]
        said = [c for c in said if not _NO_CONDITION.fullmatch(c.condition.words)]
        unmarked = [c for m in self._unmarked if (c := read_condition(m[0]))]
        parts = [*more, *(c.condition for c in said), *unmarked]
        if self.mode and self.mode.lower() not in self.reading.text.lower():
            parts.append(InState(f"in {self.mode}", self.mode))
        instants = [c.condition for c in said if c.timing in (Timing.TRIGGER, Timing.GUARD)]
        events = (event_in(condition) for condition in (*instants, *unmarked))
        return {"condition": _together(parts), "event": next(filter(None, events), "")}

    def thing(self, name: Name | None) -> str:
        """The ID of what a name stands for or, with no name, of what the section is about."""
        entities = self.work.entities
        entity = entities.of(name) if name else entities.subject(self.reading)
        entity = entity or (entities.named(name.text) if name else None)
        return entity.id if entity else ""

    def record_of(self, frame: Frame | None) -> list[Record]:
        near = self.cited.get(self.passage.key, ()) if frame else ()
        return [record for record in near if frame and frame.evidence in record.evidence]


def statements(work: Work, graph: Graph, states: States) -> Iterator[Statement]:
    cited = defaultdict(list)
    for record in (*graph.elements, *graph.relations):
        for key in record.requirements:
            cited[key].append(record)
    requirements = work.specification.requirements
    is_formal = 3 * sum(bool(OBLIGES.search(r.text)) for r in requirements) > len(requirements)
    headings = {heading for p in work.specification.passages for heading in p.place.headings}
    modes = {heading: states.of_heading(heading) for heading in headings}
    for reading in work.readings:
        passage = work.passage(reading)
        obliges = bool(OBLIGES.search(passage.text if reading.lead else reading.text))
        is_stated = passage.role in (Role.REQUIREMENT, Role.TABLE_ROW) or not requirements
        is_aside = not obliges and _NOTE.search(passage.text, 0, reading.evidence.start + 20)
        if (is_stated or obliges) and not (is_aside or _WAIVER.search(reading.text)):
            mode = next(filter(None, map(modes.get, reversed(passage.place.headings))), "")
            is_later = passage.role is Role.REQUIREMENT and OBLIGES.search(passage.text)
            is_commentary = bool(is_formal and is_later and not obliges and not passage.step)
            is_plain = is_formal and not (obliges or passage.step or _MODAL.search(reading.text))
            yield Statement(work, reading, cited, mode or "", is_commentary, is_plain)


def blanked(text: str, spans: Iterable[tuple[int, int]], blank: str = " ") -> str:
    for start, end in spans:
        text = text[:start] + blank * len(text[start:end]) + text[end:]
    return text


def _together(parts: list[Condition]) -> Condition | None:
    if len(parts) < 2:
        return parts[0] if parts else None
    return Junction(" and ".join(part.words for part in parts), "and", tuple(parts))
