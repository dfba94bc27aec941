"""Requirements that repeat another or are unfinished."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from reqloom.findings.subject import Subject, listing
from reqloom.findings.vocabulary import listed
from reqloom.model import Fault, Finding, Mark, Requirement, Role, Severity, SystemModel
from reqloom.text.content import content_words

UNFINISHED = re.compile(
    rf"\b(?:{'|'.join(sorted(listed('unfinished')))}|tb[dc]|TODO|FIXME)\b|\?\?+"
    r"|(?i:(?:(?<=still )|(?<=yet )|(?<=remains )|(?<=[(\[<]))to be (?:determined|defined|confirmed"
    r"|decided|specified|agreed)|\bto be (?:determined|confirmed|decided)(?=[.;)\]]|$)"
    r"|[<\[](?:insert|enter|add|fill in|placeholder)\b[^>\]]*[>\]])"
    r"|(?<![\w.-])(?:[Xx]{2,4}|_{2,}|<\w+>|\[\s*\])(?= ?(?:[mk]?[smgVAW]|Hz|%|°|sec|min|hour)s?\b)"
)
_EXPLAINS = re.compile(r"(?i)\bTB[A-Z]\W{1,4}to be \w+\W*$|\bto be \w+ \(TB[A-Z]\)")
OBLIGES = re.compile(r"(?i)\b(?:shall|must|will|should)\b")
_REACTS = re.compile(r"(?i)(?:upon|on|when|if|after)\b")
_LEANS = re.compile(
    r"(?i)^(?:it|this|these|they|such|otherwise)\b|\b(?:following|below|above)\b|:$"
)
_NAMES_ITS_DOER = re.compile(r"\w[A-Z]|\w [A-Z]|(?i:\b(?:system|software)\b)")
FEWEST_PARALLELS = 3
"""So many pairs between two chapters, or copies of one sentence, are a pattern and no slip."""


def duplicate_requirements(subject: Subject) -> Iterator[Finding]:
    model = subject.model
    by_words: dict[tuple[object, ...], list[Requirement]] = defaultdict(list)
    by_id: dict[str, list[Requirement]] = defaultdict(list)
    for requirement in model.specification.requirements:
        if not requirement.step:
            scope = _scope(model, requirement)
            by_words[scope, *content_words(requirement.text)].append(requirement)
        if requirement.id:
            by_id[requirement.id].append(requirement)
    fault = Fault.DOCUMENT if subject.is_numbered else Fault.READING
    reused = {id: same for id, same in by_id.items() if len(same) > 1}
    if reused:
        keys = tuple(requirement.key for same in reused.values() for requirement in same)
        said = f"The ID {listing(reused)} is used {len(keys)} times."
        said = (
            said if len(reused) == 1 else f"The IDs {listing(reused)} are each used more than once."
        )
        message = f"{said} Give each requirement its own."
        yield Finding("duplicate_requirement", keys, message, fault=fault, severity=Severity.MAJOR)
    pairs = [same for same in by_words.values() if len(same) == 2]
    parallels = Counter(map(_chapters, pairs))
    for first, second in pairs:
        chapters = _chapters((first, second))
        is_pattern = len(chapters) > 1 and parallels[chapters] >= FEWEST_PARALLELS
        if not (is_pattern or _are_about_two_things(first, second)):
            yield Finding(
                "duplicate_requirement",
                (first.key, second.key),
                f"{first.key} and {second.key} say the same. "
                "Keep one, or say how their cases differ.",
                fault=Fault.DOCUMENT if _have_one_subject(first, second) else Fault.READING,
                marks=tuple(Mark(r.key, 0, len(r.text)) for r in (first, second)),
                group="Requirements that say the same",
            )


def _are_about_two_things(one: Requirement, other: Requirement) -> bool:
    """ "The valve" is one thing under "Inlet valve", and another under "Drain valve"."""
    for noun in re.findall(r"(?i)\bthe (\w+)", one.text):
        ours, theirs = (_kinds_of(noun, each.place.headings) for each in (one, other))
        if ours - theirs and theirs - ours:
            return True
    return False


def _kinds_of(noun: str, headings: Sequence[str]) -> set[str]:
    return set(re.findall(rf"([a-z]\w*) {noun.lower()}s?\b", "\n".join(headings).lower()))


def _have_one_subject(one: Requirement, other: Requirement) -> bool:
    """In another section, "the unit" may be another unit. A name means the same everywhere."""
    doer = OBLIGES.split(one.text)[0]
    return one.place.headings == other.place.headings or bool(_NAMES_ITS_DOER.search(doer))


def _chapters(same: Sequence[Requirement]) -> frozenset[str]:
    """By their IDs: "6" of 6.2.2, and "GUI." of GUI.16."""
    return frozenset(re.sub(r"^(\d+|\D*).*", r"\1", requirement.key) for requirement in same)


def _scope(model: SystemModel, requirement: Requirement) -> object:
    """The same words under two parents or modes, or in two lists, are about two things."""
    text, headings = requirement.text, requirement.place.headings
    if (parent := requirement.key.rpartition(".")[0]) in model.specification.by_key:
        return parent
    if _LEANS.search(text):
        return requirement.key
    if not OBLIGES.search(text):
        return requirement.key if len(text.split()) < 5 or requirement.attributes else headings
    modes = (heading for heading in headings if re.search(r"(?i)\b(?:mode|state|phase)\b", heading))
    # What is done "upon a command" is done by whoever the chapter is about.
    return *modes, _REACTS.match(text) and _chapters([requirement])


def placeholders(subject: Subject) -> Iterator[Finding]:
    """Each requirement has a finding, and all the prose around them has one."""
    prose: list[Mark] = []
    for passage in subject.model.specification.passages:
        key, found = passage.key, list(UNFINISHED.finditer(passage.text))
        marks = tuple(Mark(key, *gap.span()) for gap in found)
        if not found or (len(found) < 3 and _EXPLAINS.search(passage.text)):
            continue
        if passage.role is Role.REQUIREMENT:
            message = f"{key} still holds a {found[0][0]}. Fill it in."
            message = (
                message
                if found[0][0].isupper()
                else f'{key} still holds "{found[0][0]}". Fill it in.'
            )
            group = "Requirements that are unfinished"
            yield Finding(
                "vague_requirement",
                (key,),
                message,
                severity=Severity.MAJOR,
                marks=marks,
                group=group,
            )
        else:
            prose += marks
    if keys := tuple(dict.fromkeys(mark.requirement for mark in prose)):
        first = subject.text(keys[0])[max(prose[0].start - 50, 0) : prose[0].end]
        count = f"{len(prose)} placeholders, such as" if prose[1:] else "a placeholder:"
        message = (
            f'Outside its requirements, the document still holds {count} "{first}". Fill each in.'
        )
        yield Finding("placeholder", keys, message, marks=tuple(prose))
