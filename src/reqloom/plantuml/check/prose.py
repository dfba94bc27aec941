"""Explanations that PlantUML takes for part of the diagram."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from reqloom.model import ElementKind, Message
from reqloom.plantuml.check.fault import Fault, FaultKind, quoted
from reqloom.plantuml.parse import Note, Reading

SENTENCE_WORDS = 5
LONGEST_NAME = 7

_GRAMMAR_WORDS = re.compile(
    r"\b(?:the|this|these|that|it|its|is|are|was|be|been|has|have|should|will|we|you|i|an?)\b", re.I
)
_HEADINGS = re.compile(
    r"notes?|nb|summary|explanation|description|overview|comments?|assumptions?|remarks?|tip"
    r"|answer|output|result|important|disclaimer|caveat|diagram|todo|hint|reminder",
    re.I,
)


@cache
def _chatter() -> re.Pattern[str]:
    rows = files(__package__).joinpath("chatter.txt").read_text(encoding="utf-8").splitlines()
    return re.compile("|".join(rf"\b(?:{row})\b" for row in rows if row[:1] not in "#"), re.I)


def is_chatter(text: str) -> bool:
    """Whether it speaks of the diagram or to its reader, rather than of the system."""
    return bool(_chatter().search(text))


def _is_sentence(text: str) -> bool:
    words = text.split()
    ends = text.endswith((".", "!", "?", ":"))
    grammar = len(_GRAMMAR_WORDS.findall(text))
    return len(words) >= SENTENCE_WORDS and (ends or (grammar > 1 and len(words) > SENTENCE_WORDS))


def swallowed(reading: Reading) -> Iterator[Fault]:
    """Lines of prose that follow one another are reported once, at the first."""
    found = {note.line: note.text for note in _prose(reading)}
    for line in sorted(found):
        if line - 1 not in found:
            message = f"The prose {quoted(found[line])} becomes part of the diagram."
            hint = "Remove it, or make it a comment (') or a note."
            yield Fault(FaultKind.PROSE_SWALLOWED, line, message, hint)


def _prose(reading: Reading) -> Iterator[Note]:
    diagram = reading.diagram
    yield from _in_free_text(reading)
    named = diagram.of_kind(ElementKind.USE_CASE, ElementKind.ACTOR, ElementKind.STATE)
    yield from (Note(reading.lines[e.id], e.name) for e in named if is_chatter(e.name))
    yield from (note for note in reading.unread if is_chatter(note.text))
    unclosed = {note.line for note in reading.unclosed}
    for relation in diagram.relations:
        if is_chatter(relation.label) and _is_sentence(relation.label):
            yield Note(reading.lines[relation.id], relation.label)
        # A sentence that begins with "Loop" or "Break" opens a fragment.
        for fragment in relation.fragments if isinstance(relation, Message) else ():
            line, guard = reading.lines[fragment.group], fragment.guard
            if is_chatter(guard) or (line in unclosed and _is_sentence(guard) and guard[-1] == "."):
                yield Note(line, guard)


def _in_free_text(reading: Reading) -> Iterator[Note]:
    strays, worded = _strays(reading), _worded_lines(reading)
    actions = {reading.lines[action.id] for action in reading.diagram.of_kind(ElementKind.ACTION)}
    for note in reading.texts:
        text, stray = note.text, strays.get(note.line)
        if note.line in worded or text.startswith("{"):
            continue
        runs_on = note.detail == "open action" and (note.line not in actions or text[-1:] == ".")
        if (
            is_chatter(text)
            or (stray and _HEADINGS.fullmatch(stray))
            or ((stray or runs_on) and _is_sentence(text))
            or (note.detail == "member" and _is_sentence_member(text))
        ):
            yield note


def _strays(reading: Reading) -> dict[int, str]:
    """By line, elements that nothing else mentions. `Summary: it has...` makes one."""
    diagram = reading.diagram
    joined = {end for r in diagram.relations for end in (r.source, r.target)}
    joined |= {*reading.declared, *reading.entries, *reading.attached}
    candidates = diagram.of_kind(ElementKind.STATE, ElementKind.BLOCK)
    return {reading.lines[e.id]: e.name for e in candidates if e.id not in joined}


def _worded_lines(reading: Reading) -> set[int]:
    """Those in blocks that are meant to hold sentences."""
    return {
        reading.lines[member.id]
        for block in reading.diagram.of_kind(ElementKind.BLOCK)
        if re.search("requirement|rationale|problem|constraint|comment", block.stereotype, re.I)
        for member in reading.diagram.owned_by(block.id)
    }


def _is_sentence_member(text: str) -> bool:
    """A property may have a sentence as its value or comment, but not as its name."""
    name, *rest = re.split(r"[:=({\"]|//", text, maxsplit=1)
    if rest and name[:1].isupper() and _HEADINGS.fullmatch(name.strip()) and "=" not in text:
        return _is_sentence(rest[0])
    if not rest and name[:1].isupper() and name[1:].islower() and len(name.split()) > LONGEST_NAME:
        return True
    ending = text[-1] if rest and text[-1] in ".!:" else ""
    return _is_sentence(name.strip() + ending)
