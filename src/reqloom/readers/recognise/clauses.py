"""Where numbers such as 3.1.2 are the IDs: those of paragraphs, of sections or of one list."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from reqloom.readers.blocks import Heading, Paragraph, Record
from reqloom.readers.english import BINDING, force, is_sentence, obliges
from reqloom.readers.lines import is_flow
from reqloom.readers.markers import CLAUSE, Tag, bare, marker_kind
from reqloom.readers.recognise import fields
from reqloom.readers.recognise.marks import Marks, unmarked
from reqloom.readers.recognise.outline import Outline
from reqloom.readers.recognise.series import member
from reqloom.readers.recognise.tables import Part
from reqloom.text.sentences import sentences

Tags = dict[int, Tag]

_FEWEST_SECTIONS = 10
_FEWEST_RECORDS = 2
_FEW = 5
_MANY = 20


def find(parts: Sequence[Part], tags: Tags, marks: Marks) -> Tags:
    """`tags` are the IDs of other kinds."""
    coded = len(tags) + sum(isinstance(p, Record) and bool(p.id) and not p.tabular for p in parts)
    clauses = _paragraphs(parts, tags, marks)
    if coded >= _FEWEST_SECTIONS and sum(obliges(tag.text) for tag in clauses.values()) < coded / 4:
        clauses = {}
    # In "3.2 RS-232 Port", one of many such sections, the code is a part of the title.
    titles = {at for at in tags if isinstance(part := parts[at], Heading) and part.number}
    others = {at: tag for at, tag in tags.items() if len(titles) > _FEW or at not in titles}
    headed = _sections(parts, clauses | others)
    sections = [section for section in headed if section.states]
    if _are_requirements(sections) and len(sections) > max(coded + len(clauses), 2 * len(titles)):
        return clauses | _with_siblings(headed)
    if len(counted := _counted(parts)) > 4 * (len(clauses) + len(tags)):
        return clauses | counted
    if len(clauses) > max(coded, len(sections)):
        # A "shall" directly under a heading, among numbered clauses, has the heading's number.
        chapters = {_chapter(tag.id) for tag in clauses.values()}
        return clauses | {
            section.at: section.tag
            for section in sections
            if _chapter(section.tag.id) in chapters and section.binds and section.at not in tags
        }
    return clauses if len(clauses) > coded / 4 else {}


def _chapter(number: str) -> str:
    return number.partition(".")[0]


def _stem(number: str) -> str:
    found = member(number)
    return found.stem if found else number


def _paragraphs(parts: Sequence[Part], tags: Tags, marks: Marks) -> Tags:
    """Numbered paragraphs, where they or their siblings oblige."""
    siblings: dict[str, Tags] = defaultdict(dict)
    outline, aside = Outline(), set()
    for at, part in enumerate(parts):
        if isinstance(part, Heading):
            outline.enter(part)
        elif isinstance(part, Paragraph) and at not in tags:
            if outline.in_front_matter or outline.in_use_case or is_flow(outline.nearest):
                aside.add(at)
            if CLAUSE.fullmatch(number := bare(part.marker)):
                siblings[_stem(number)][at] = Tag(number, part.text, clear=True)
    found = _obliging(list(siblings.values()), marks)
    # Sentences numbered like those are requirements in any wording, as are all where none obliges.
    shapes = {(marker_kind(tag.id), _chapter(tag.id)) for tag in found.values()}
    kinds = {kind for kind, _ in shapes}
    alone = not (found or tags or any(map(_states_requirement, parts)))
    parents = {f"{tag.id}." for tag in found.values()}
    for stem, members in siblings.items():
        number = next(iter(members.values())).id
        kind = marker_kind(number)
        alike = (kind, _chapter(number)) in shapes if len(found) >= _MANY else kind in kinds
        worded = sum(is_sentence(tag.text) for at, tag in members.items() if at not in aside)
        if stem in parents or ((alone or alike) and worded > len(members) / 2):
            found |= members
    return found


def _obliging(groups: Sequence[Tags], marks: Marks) -> Tags:
    """Where clauses say "shall", a chapter that only says "will" or "may" is description."""
    clauses = [tag for members in groups for tag in members.values()]
    stating = [tag for tag in clauses if obliges(tag.text)]
    by_convention = len(stating) >= max(_MANY, len(clauses) / 3)
    chapters = {_chapter(tag.id) for tag in (stating if by_convention else clauses)}

    def counts(tag: Tag) -> bool:
        return bool(marks.on(tag.text) or (force(tag.text) and _chapter(tag.id) in chapters))

    return {
        at: tag
        for members in groups
        if sum(map(counts, members.values())) >= 0.3 * len(members)
        for at, tag in members.items()
    } | {
        at: t
        for members in groups
        for at, t in members.items()
        if by_convention and obliges(t.text)
    }


def _states_requirement(part: Part) -> bool:
    if isinstance(part, Record):
        return not part.tabular
    return isinstance(part, Paragraph) and obliges(part.text)


@dataclass
class _Section:
    """A numbered heading, and the text between it and the next heading or ID."""

    at: int
    tag: Tag
    texts: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    """Those of "Description", "Inputs", "Processing" and the like that it has."""
    introduces: bool = False
    """An ID follows its text."""

    @property
    def is_record(self) -> bool:
        return len(self.labels) > 1 and any(map(fields.is_step, self.labels))

    @property
    def states(self) -> bool:
        return not self.introduces and (self.is_record or any(map(obliges, self.texts)))

    @property
    def binds(self) -> bool:
        return any(force(text) == BINDING for text in self.texts)

    @property
    def is_single(self) -> bool:
        stating = [text for text in self.texts if obliges(text)]
        return len(stating) == 1 and sum(map(obliges, sentences(stating[0]))) <= 2


def _sections(parts: Sequence[Part], tags: Tags) -> list[_Section]:
    outline, section, found = Outline(), None, []
    for at, part in enumerate(parts):
        if at in tags:
            if section and section.texts:
                section.introduces = not unmarked(section.texts[-1]).endswith(".")
            section = None
        elif section and isinstance(part, Paragraph | Heading) and fields.names_content(part):
            section.labels.append(part.text.partition(":")[0])
            section.texts.append(part.text)
        elif isinstance(part, Heading):
            outline.enter(part)
            number, section = bare(part.number), None
            if CLAUSE.fullmatch(number) and not (outline.in_front_matter or outline.in_use_case):
                found.append(section := _Section(at, Tag(number, part.text, clear=True)))
        elif section and isinstance(part, Paragraph):
            section.texts.append(part.text)
    return found


def _are_requirements(sections: Sequence[_Section]) -> bool:
    """Each says one thing, as a requirement under its title does. A chapter of prose says many."""
    records = sum(section.is_record for section in sections)
    single = sum(section.is_single or section.is_record for section in sections)
    enough = (
        sum(section.binds for section in sections) >= _FEWEST_SECTIONS or records >= _FEWEST_RECORDS
    )
    return enough and single >= 0.75 * len(sections)


def _with_siblings(sections: Sequence[_Section]) -> Tags:
    """Among sections that oblige, one that states something in other words counts too."""
    siblings = defaultdict(list)
    for section in sections:
        if section.texts and is_sentence(section.texts[0]):
            siblings[_stem(section.tag.id)].append(section)
    alike = (
        section
        for members in siblings.values()
        if sum(section.states for section in members) > len(members) / 2
        for section in members
        if len(section.texts) == 1
    )
    stating = (section for section in sections if section.states)
    return {section.at: section.tag for section in (*stating, *alike)}


def _counted(parts: Sequence[Part]) -> Tags:
    """1, 2, 3 are IDs only if they run on through the document, and complete no lead-in."""
    stating = [
        (sum(obliges(tag.text) for tag in members.values()), members)
        for members in _lists(parts)
        if not _follows_lead_in(parts, min(members))
    ]
    most, longest = max(stating, key=lambda pair: pair[0], default=(0, {}))
    others = sum(count for count, _ in stating) - most
    return longest if most >= len(longest) / 2 and 10 * others < most else {}


def _lists(parts: Sequence[Part]) -> list[Tags]:
    """Numbered lists. After a list within one of its items, a list goes on where it left off."""
    lists: list[Tags] = []
    by_last: dict[int, Tags] = {}
    last = 0
    for at, part in enumerate(parts):
        if isinstance(part, Paragraph) and (code := bare(part.marker)).isdecimal():
            number = int(code)
            own = by_last.pop(number - 1, None) or (by_last.pop(last) if 0 < last < number else {})
            if not own:
                lists.append(own)
            own[at] = Tag(code, part.text, clear=True)
            by_last[number], last = own, number
    return lists


def _follows_lead_in(parts: Sequence[Part], at: int) -> bool:
    before = parts[at - 1] if at else None
    return isinstance(before, Paragraph) and before.text.endswith(":") and obliges(before.text)
