"""IDs within a paragraph, before or after their sentences. Each gets a paragraph of its own.

One code cannot tell whether it leads, trails or only refers to something. Its family decides.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from reqloom.readers.blocks import Heading, Paragraph, Record
from reqloom.readers.english import force, is_title, obliges
from reqloom.readers.markers import BRACKETED, bare, family, is_tag, leading_tag
from reqloom.readers.options import ReadOptions
from reqloom.readers.recognise.tables import Part
from reqloom.readers.words import words
from reqloom.text.sentences import sentences

_AFTER_STOP = re.compile(r"""[.!?]["”’)]*\s*$""")
_NEW_SENTENCE = re.compile(r"""[\s:–—-]*["“‘<]?[A-Z0-9]""")
_UNBRACKETED = re.compile(r"(?<=[.!?] )([A-Z][\w./-]{1,40}?)(?::| [-–—]|\.?(?= [A-Z])) ")
_VERB = re.compile(r"(?i)\b(?:shall|must|should|will)(?: not)? $")
_FIRST = re.compile(r"\D0*1$")
_NEARBY = 40


class _Position(Enum):
    OPENS = auto()
    BETWEEN = auto()
    """Between two sentences, to either of which it may belong."""
    CLOSES = auto()
    BEFORE_STOP = auto()
    AFTER_VERB = auto()
    """ "The pump shall [R-1] stop." """


@dataclass(frozen=True)
class _Mark:
    id: str
    part: int
    start: int
    end: int
    position: _Position


def separated(parts: Sequence[Part], options: ReadOptions) -> list[Part]:
    families: dict[str, list[_Mark]] = defaultdict(list)
    listed = _listed(parts)
    for at, part in enumerate(parts):
        for mark in (
            _marks(part.text, at) if isinstance(part, Paragraph) and at not in listed else ()
        ):
            if not options.id_pattern or re.fullmatch(options.id_pattern, mark.id):
                families[family(mark.id)].append(mark)
    owners = {
        at: code for at, part in enumerate(parts) if at not in listed and (code := _own_id(part))
    }
    defined = set(owners.values())
    begun = set(map(family, defined))
    leading: dict[int, list[_Mark]] = defaultdict(list)
    trailing: dict[int, list[_Mark]] = defaultdict(list)
    inner: dict[int, list[_Mark]] = defaultdict(list)
    for name, marks in families.items():
        after_verb = [mark for mark in marks if mark.position is _Position.AFTER_VERB]
        if len(after_verb) > len(marks) / 2:
            for mark in after_verb:
                inner[mark.part].append(mark)
        elif _trail(marks):
            for mark in _trailing(marks, owners, defined):
                trailing[mark.part].append(mark)
        else:
            for mark in _leading(marks, defined, begun=name in begun):
                leading[mark.part].append(mark)
    # A code after a sentence is a citation, unless that is how this document numbers.
    if sum(map(len, trailing.values())) <= len(owners) + sum(map(len, leading.values())):
        trailing.clear()
    found: list[Part] = []
    for at, part in enumerate(parts):
        if isinstance(part, Paragraph) and at in trailing:
            _add_trailing(found, part, sorted(trailing[at], key=lambda mark: mark.start))
        elif isinstance(part, Paragraph) and at in inner and at not in owners:
            found += _pieces(part, _moved_to_front(part.text, inner[at]))
        elif isinstance(part, Paragraph) and at in leading:
            found += _pieces(part, _cut_before(part.text, leading[at]))
        else:
            found.append(part)
    return found


def _listed(parts: Sequence[Part]) -> set[int]:
    """IDs with their titles, one after the other as in an index, state nothing."""
    tags = (leading_tag(part.text) if isinstance(part, Paragraph) else None for part in parts)
    titled = {at for at, tag in enumerate(tags) if tag and is_title(tag.text)}
    return {at for at in titled if at + 1 in titled or at - 1 in titled}


def _own_id(part: Part) -> str | None:
    if isinstance(part, Record):
        # A title in a list of requirements does not state the one that it names.
        return None if part.tabular or is_title(part.text) else part.id
    if isinstance(part, Paragraph) and is_tag(bare(part.marker)):
        return bare(part.marker)
    tag = leading_tag(part.text) if isinstance(part, Paragraph | Heading) else None
    return tag.id if tag and tag.clear else None


def _marks(text: str, part: int) -> Iterator[_Mark]:
    for found in BRACKETED.finditer(text):
        if is_tag(found[1]) and (position := _position(text, *found.span())):
            yield _Mark(found[1], part, *found.span(), position)
    # Without brackets, only a paragraph that opens with an ID goes on with others of its kind.
    for found in _UNBRACKETED.finditer(text):
        first = leading_tag(text)
        akin = first and first.clear and family(first.id) == family(found[1])
        if akin and is_tag(found[1]) and _position(text, *found.span()) is _Position.BETWEEN:
            yield _Mark(found[1], part, *found.span(), _Position.BETWEEN)


def _position(text: str, start: int, end: int) -> _Position | None:
    """None for a code that is a part of its sentence, as in "see [R-1]"."""
    before, after = text[max(start - _NEARBY, 0) : start], text[end : end + _NEARBY]
    if not before:
        return _Position.OPENS
    if _VERB.search(before):
        return _Position.AFTER_VERB
    if before.rstrip(". ").rpartition(" ")[2].lower() in words("identifiers.referring"):
        return None
    if not _AFTER_STOP.search(before):
        if not after:
            return _Position.CLOSES
        return _Position.BEFORE_STOP if re.match(r"\.(?: |$)", after) else None
    if not after.strip(". "):
        return _Position.CLOSES
    return _Position.BETWEEN if _NEW_SENTENCE.match(after) else None


def _trail(marks: Sequence[_Mark]) -> bool:
    """Whether more IDs end a paragraph than open one. A tie goes by the first of them."""
    opening = {mark.id for mark in marks if mark.position is _Position.OPENS}
    between = {mark.id for mark in marks if mark.position is _Position.BETWEEN}
    closing = {mark.id for mark in marks} - opening - between
    tie = marks[0].position is not _Position.OPENS and marks[-1].id in closing
    return len(closing) + tie > len(opening)


def _leading(marks: Sequence[_Mark], defined: set[str], *, begun: bool) -> list[_Mark]:
    inner = [m for m in marks if m.position is _Position.BETWEEN and m.id not in defined]
    return inner if _are_unique(inner) and (begun or len(inner) > 1) else []


def _trailing(marks: Sequence[_Mark], owners: dict[int, str], defined: set[str]) -> list[_Mark]:
    # A line that is wrapped just before an ID looks like a paragraph that opens with it.
    wrapped = {mark.part for mark in marks if mark.position is _Position.OPENS}
    own = [
        mark
        for mark in marks
        if mark.position is _Position.OPENS
        or (mark.id not in defined and (mark.part in wrapped or mark.part not in owners))
    ]
    # "(RS-232)." and "(RS-485)." are no series.
    series = any(m.position is not _Position.BEFORE_STOP or _FIRST.search(m.id) for m in own)
    closing = any(mark.position is not _Position.OPENS for mark in own)
    return own if closing and len(own) > (1 if series else 3) and _are_unique(own) else []


def _are_unique(marks: Sequence[_Mark]) -> bool:
    """Nearly, since an ID that is repeated by mistake must be reported."""
    return len({mark.id for mark in marks}) > 0.6 * len(marks)


def _cut_before(text: str, marks: Sequence[_Mark]) -> list[str]:
    cuts = [0, *sorted(mark.start for mark in marks), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def _moved_to_front(text: str, marks: Sequence[_Mark]) -> list[str]:
    """Each sentence with an ID after its verb opens a requirement, up to the next such."""
    codes, texts = {mark.id for mark in marks}, [""]
    for sentence in sentences(text):
        own = [found for found in BRACKETED.finditer(sentence) if found[1] in codes]
        for found in reversed(own):
            sentence = sentence[: found.start()] + sentence[found.end() :].lstrip()
        # A sentence that says "shall" twice is the text of both IDs.
        texts += (f"[{found[1]}] {sentence}" for found in own)
        texts[-1] += "" if own else f" {sentence}"
    return texts


def _add_trailing(found: list[Part], part: Paragraph, marks: Sequence[_Mark]) -> None:
    texts: list[str] = []
    start = 0
    for mark in marks:
        stop = "." * (mark.position is _Position.BEFORE_STOP)
        said = part.text[start : mark.start].strip(" ").removeprefix(". ") + stop
        start = mark.end + len(stop)
        lead = _lead_in(found, part) if not texts and (len(marks) == 1 or not said) else None
        if lead is not None and isinstance(first := found[lead], Paragraph):
            found[lead] = replace(first, text=f"[{mark.id}] {first.text}")
            texts.append(said)
        elif said:
            texts += _labelled(mark.id, said, whole=len(marks) == 1 or bool(texts))
        elif found and isinstance(last := found[-1], Paragraph) and not _own_id(last):
            found[-1] = replace(last, text=f"[{mark.id}] {last.text}")
        else:
            texts.append(f"[{mark.id}]")
    found += _pieces(part, [*texts, part.text[start:].lstrip(". ")])


def _lead_in(found: Sequence[Part], part: Paragraph) -> int | None:
    """The earlier paragraph in which the requirement that ends here begins, if there is one."""
    at = len(found) - 1
    while part.marker and at > 0 and _is_unowned(found[at], listed=True):
        at -= 1
    if at < 0 or not isinstance(first := found[at], Paragraph) or not obliges(first.text):
        return None
    whole = bool(part.marker) and (obliges(part.text) or not first.text.endswith(":"))
    return at if _is_unowned(first, listed=False) and not whole else None


def _is_unowned(part: Part, *, listed: bool) -> bool:
    return isinstance(part, Paragraph) and bool(part.marker) == listed and not _own_id(part)


def _labelled(code: str, text: str, *, whole: bool) -> list[str]:
    """The text with its ID before it, after any description that opens the paragraph."""
    said = sentences(text)
    first = 0 if whole else next((at for at, s in enumerate(said) if force(s)), len(said) - 1)
    return [" ".join(said[:first]), " ".join([f"[{code}]", *said[first:]])]


def _pieces(part: Paragraph, texts: Sequence[str]) -> list[Paragraph]:
    kept = filter(None, map(str.strip, texts))
    return [replace(part, text=t, marker="" if at else part.marker) for at, t in enumerate(kept)]
