"""References that lead nowhere, and demands that have no ID to be traced by."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from reqloom.findings.subject import LONGEST_QUOTE, Subject, listing
from reqloom.model import Fault, Finding, Mark, Requirement, Role, Severity, Specification
from reqloom.model.claims import Duty

_CODED = re.compile(r"(?P<prefix>[^\W\d].*?[\W_]?)(?P<number>\d+(?:[.-]\d+)*)[a-z]?")
_BY_NUMBER = re.compile(
    r"\b(?:requirements?|Requirement) (?P<id>\d+(?:\.\d+)+)\b(?! of\b| in\b| [A-Z])"
)
_GONE = re.compile(r"withdrawn|struck|revision")
_RUN_IN = re.compile(r"(?<=[.:;)] )\S*\d\S*(?= [A-Z][a-z]*\b[^.]*\bshall\b)")
"""The ID of a requirement that was read as the end of the one before."""
_REFERS = re.compile(r"(?i)(?:\b(?:see|in|per|by|to|of|with|also|requirement) |\()$")
_SHALL = re.compile(r"\bshall\b")
_NO_DEMAND = re.compile(
    r"(?i)[\"“‘'][^\"”]{0,60}\bshall\b|\bfor example\b|\bfollowing\b|:\W*$"
    r"|\bshall be (?:referred|called|known|used to)"
)
MOST_MISSING = 8
FEWEST_ALIKE = 2
"""IDs with one prefix. Fewer make no scheme by which a reference could be known."""


def broken_references(subject: Subject) -> Iterator[Finding]:
    specification = subject.model.specification
    known = _known(specification)
    missing: dict[str, list[Mark]] = defaultdict(list)
    for passage, id, mark in _references(specification):
        if id == passage.id and _REFERS.search(passage.text, 0, mark.start):
            message = f"{id} refers to itself. Name the requirement that is meant."
            yield Finding(
                "broken_reference", (passage.key,), message, marks=(mark,), severity=Severity.MAJOR
            )
        elif _plain(id) not in known:
            missing[id].append(mark)
    lost, had = (
        Counter(map(_prefix, missing)),
        Counter(_prefix(p.id or "") for p in specification.passages),
    )
    for id, marks in missing.items():
        # Where many of its kind are missing, they number something else, or we lost them.
        if lost[_prefix(id)] > max(1, min(had[_prefix(id)] / 3, MOST_MISSING)):
            continue
        keys = tuple(dict.fromkeys(mark.requirement for mark in marks))
        yield Finding(
            "broken_reference",
            keys,
            f"{listing(keys)} {'refer' if keys[1:] else 'refers'} to {id}, which the document does "
            "not have. Name the requirement that is meant, or restore it.",
            severity=Severity.MAJOR,
            marks=tuple(marks),
            fault=Fault.DOCUMENT if subject.is_numbered else Fault.READING,
            group="References to missing requirements",
        )


def _references(specification: Specification) -> Iterator[tuple[Requirement, str, Mark]]:
    counts = Counter(filter(None, (_prefix(p.id or "") for p in specification.passages)))
    # "S1" may as well be a switch, unless a word says that it is referred to.
    prefixes = [
        re.escape(prefix) if len(prefix) > 1 else rf"(?:(?<=see )|(?<=per )|(?<=ment )){prefix}"
        for prefix, count in counts.items()
        if count >= FEWEST_ALIKE
    ]
    pattern = re.compile(rf"(?<![\w.-])(?P<id>(?:{'|'.join(prefixes)})\d+(?:\.\d+)*)(?!\w|-\d)")
    is_numbered = any((p.id or "")[:1].isdigit() for p in specification.requirements)
    patterns = [pattern] * bool(prefixes) + [_BY_NUMBER] * is_numbered
    for passage in specification.passages:
        for found in (match for each in patterns for match in each.finditer(passage.text)):
            yield passage, found["id"], Mark(passage.key, *found.span("id"))


def _prefix(id: str) -> str:
    coded = _CODED.fullmatch(id)
    return coded["prefix"] if coded else ""


def _known(specification: Specification) -> set[str]:
    """Also those that head a section, or something that we did not read, and all their parents."""
    heads = [
        *(passage.id or passage.text for passage in specification.passages),
        *(heading for place in specification.outline for heading in place.headings[-1:]),
        *(s.text for s in specification.skipped if not s.suspect and not _GONE.search(s.reason)),
        *specification.left_out,
        *(found[0] for p in specification.passages for found in _RUN_IN.finditer(p.text)),
    ]
    ids = {_plain(word) for head in heads for word in (head, *head.split()[:2])}
    return ids | {id[: dot.start()] for id in ids if len(id) < 40 for dot in re.finditer(r"\.", id)}


def _plain(id: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", id.strip(".:;,()[]*"))


def unnumbered_requirements(subject: Subject) -> Iterator[Finding]:
    """One finding for them all, since one sitting mends them."""
    specification = subject.model.specification
    obliging = [p for p in specification.passages if _SHALL.search(p.text)]
    lacking = [
        passage
        for passage in obliging
        if not (passage.id or passage.step or _NO_DEMAND.search(passage.text))
        and passage.role in (Role.REQUIREMENT, Role.DESCRIPTION)
    ]
    if lacking and 2 * sum(bool(passage.id) for passage in obliging) > len(obliging):
        system = subject.model.system.id if subject.model.system else None
        obliged = {d.requirement for d in subject.every(Duty) if d.performer and d.thing == system}
        first = next((p for p in lacking if p.key in obliged), lacking[0]).text
        first = first if len(first) < LONGEST_QUOTE else f"{first[:LONGEST_QUOTE]}…"
        said = 'One passage says "shall" but has no ID, so no trace or test will cover it:'
        if len(lacking) > 1:
            said = f'{len(lacking)} passages say "shall" but have no ID to be traced by, such as'
        yield Finding(
            "missing_id",
            tuple(passage.key for passage in lacking),
            f'{said} "{first}" Give each demand an ID, or word it as a description.',
            marks=tuple(Mark(p.key, *m.span()) for p in lacking for m in _SHALL.finditer(p.text)),
        )
