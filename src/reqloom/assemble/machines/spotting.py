"""The states that a sentence calls so or lists as such, whether or not the encoder marked them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from reqloom.assemble.work import Work
from reqloom.model import Role
from reqloom.model.frames import Change, Frame, HasState, Name, Reading, Sort
from reqloom.text.numbers import SPELLED
from reqloom.text.phrases import is_function_word, phrase_after, phrase_before
from reqloom.text.words import can_be_adjective, is_participle

GUESSED = 0.5
"""The confidence of a state that the encoder passed over."""
_POINTING = re.compile(
    r"(?i)(?:(?:current|next|previous|last|new|old|proper|particular|specified|requested|selected"
    r"|different|various|possible|given|desired|appropriate|corresponding|certain|required|default"
    r"|enter|leave|exit)\b ?)+"
)
"""Words that say which one is meant, and do not name it."""
_CALLED = re.compile(r"(?i)(?<= )(?:mode|state)\b(?! of (?!operation)|-)")
_PLURAL = r"(?<!\bit )(?<!which )(?<!that )\b(?:sub-?)?(?:modes|states)\b(?! that)"
_LISTS = re.compile(
    rf"(?i){_PLURAL}[^.:;(]{{0,50}}?(?:: | \((?!e\.g|see)|\b(?:are|includes?|namely):? )"
    r"|\b(?:mode|state|status)\b(?: of [\w -]{2,30})? \((?=[\w -]+(?:/| or ))"
)
_LEADS = re.compile(rf"(?i){_PLURAL}(?:(?!following|\w{{3}}[^\Wsu]s\b(?<!follows))[^.])*$")
_COMMAND = re.compile(r"(?i)(?:en|dis)able|(?:de)?activate")
_PLACES = re.compile(r"(?i)\b(?:in|into|enter\w*|leav\w+|exit\w*|from|to) (?:the |an? )?[\"“]?$")
_JOINED = re.compile(r" (?:or|and) $")
TOPIC = re.compile(r"(?i)\b(?:modes|states)(?: of operation)?$")
_MEMBER = re.compile(
    r"(?i)(?:either |in |the |an? )*[\"“']?(?P<name>[^\W\d][\w-]*(?: [\w-]+){0,2}?)[\"”']?"
    r"(?P<kind> (?:mode|state)s?\b[^,;.()]*?)?(?: \([^()]*\))?"
    r"(?P<joint>[,;]? (?:and|or|as well as) |[,;] | ?/ ?|(?=[.)]|$))"
)
_LABEL = re.compile(
    r"(?i)(?:the )?(?P<name>[^\W\d][\w-]*(?: [\w-]+){0,2}?)(?: mode| state)?(?: \([^()]*\))?"
    r"(?::| [-–—] |[;,.]?(?: and| or)?$)"
)
_ASSIGNED = re.compile(
    r"(?i)[ _](?:mode|state|status) (?:=|(?:is set )?to|as|becomes) "
    r"(?:[\"“](?P<quoted>[^\W\d][\w -]{0,30})[,.]?[\"”]|(?P<word>[^\W\d][\w-]+)(?=[.,;]|$))"
)
_KIND_BEFORE = re.compile(
    r"(?i)[ _](?:mode|state|status)\b(?: of (?:(?:the|an?|that|this|each) )?(?P<of>[\w -]{2,30}?))?"
    r"(?: (?:is|=|to|as|becomes|is set to|shall be)\b| =| \([\w -]*?(?:/| or )?) ?[\"“']?$"
)


def with_spotted_states(work: Work, reading: Reading) -> Reading:
    """Each state has whole words, and an owner where the words before it tell one."""
    frames = [whole for frame in reading.frames for whole in _whole_frames(frame, reading)]
    frames = list(dict.fromkeys(frames))
    names = [frame.state for frame in frames if isinstance(frame, HasState)]
    owners = {frame.owner for frame in frames if isinstance(frame, HasState) and frame.owner}
    owner = owners.pop() if len(owners) == 1 else None
    for start, end in _spotted(work, reading):
        name = _name(reading, start, end, GUESSED)
        if name and not any(_overlap(name, other) for other in names):
            names.append(name)
            frames.append(HasState(evidence=name.evidence, state=name, owner=owner))
    others = (name for name in reading.names if name.sort is not Sort.STATE)
    reading = replace(reading, names=(*others, *dict.fromkeys(names)))
    owned = (_owned(frame, reading) if isinstance(frame, HasState) else frame for frame in frames)
    return replace(reading, frames=tuple(owned))


def _whole_frames(frame: Frame, reading: Reading) -> Iterator[Frame]:
    if isinstance(frame, HasState):
        yield from (replace(frame, state=name) for name in _whole(reading, frame.state))
    elif isinstance(frame, Change):
        sources, targets = _whole(reading, *frame.sources), _whole(reading, *frame.targets)
        yield replace(frame, sources=sources, targets=targets)
    else:
        yield frame


def _whole(reading: Reading, *names: Name) -> tuple[Name, ...]:
    """The "-up" of "Start-up" is all of it, and "on/off" is two."""
    found: list[Name | None] = []
    for name in names:
        start, end = (
            at - reading.evidence.start for at in (name.evidence.start, name.evidence.end)
        )
        if start < 0 or reading.text[start:end] != name.text:
            found.append(name)  # It is in the words before.
            continue
        start -= len(re.split(r"[^\w-]", reading.text[max(start - 20, 0) : start])[-1])
        end += len(re.split(r"[^\w-]", reading.text[end : end + 20])[0])
        pieces = re.compile(r"[^/\s](?:[^/]*[^/\s])?").finditer(reading.text, start, end)
        found += (_name(reading, *piece.span(), name.evidence.confidence) for piece in pieces)
    return tuple(dict.fromkeys(filter(None, found)))


def _name(reading: Reading, start: int, end: int, confidence: float) -> Name | None:
    """None for a number, a placeholder such as <DEFAULT>, or "the current mode"."""
    text, at = reading.text[start:end], reading.evidence.start
    is_mark = re.search(r"[<>=]|\w[\"”] ", reading.text[max(start - 1, 0) : end])
    is_pointing = (
        not text.istitle()
        and not text.isupper()
        and _POINTING.fullmatch(re.sub(r"^\w+-| mode$| state$", "", text))
    )
    if (
        is_mark
        or is_pointing
        or not any(map(str.isalpha, text))
        or re.match(rf"0x|{SPELLED}$", text)
    ):
        return None
    where = replace(reading.evidence, start=at + start, end=at + end, confidence=confidence)
    return Name(Sort.STATE, text, where)


def _overlap(one: Name, other: Name) -> bool:
    return one.evidence.start < other.evidence.end and other.evidence.start < one.evidence.end


def _spotted(work: Work, reading: Reading) -> Iterator[tuple[int, int]]:
    text = reading.text
    if is_entry(work, reading) and (label := _LABEL.match(text)) and _is_name(label["name"]):
        yield label.span("name")
    for opening in _LISTS.finditer(text):
        yield from members(text, opening.end())
    for value in _ASSIGNED.finditer(text):
        if value["quoted"] or is_participle(value["word"]) or can_be_adjective(value["word"]):
            yield value.span("quoted" if value["quoted"] else "word")
    for kind in _CALLED.finditer(text):
        # In "state count" and "direct mode equipment", the word qualifies another.
        if not phrase_after(text, kind.end()):
            yield from _called(work, text, kind.start(), kind[0].lower() == "mode")


def _called(work: Work, text: str, end: int, is_mode: bool) -> Iterator[tuple[int, int]]:
    """ "In *live* or *batch* mode". "The pump state" is a variable, and none of its values."""
    words = phrase_before(text, end)
    if not words or work.entities.named(words):
        return
    pointing = _POINTING.match(words)
    start = end - 1 - len(words) + (pointing.end() if pointing else 0)
    joint = _JOINED.search(text, max(start - 5, 0), start)
    first = phrase_before(text, joint.start() + 1) if joint else ""
    opening = joint.start() - len(first) if joint and first else start
    is_placed = _PLACES.search(text, max(opening - 20, 0), opening)
    if is_placed and first:
        yield opening, opening + len(first)
    if is_placed or (is_mode and text[start].isupper()):
        yield start, end - 1


def is_entry(work: Work, reading: Reading) -> bool:
    """It opens an item of a list of modes, or a paragraph of a section that is about them."""
    passage, lead = work.passage(reading), reading.lead
    if lead:
        return bool(_LEADS.search(passage.text[lead.start : lead.end]))
    is_topic = passage.place.headings and TOPIC.search(passage.place.headings[-1])
    is_labelled = reading.evidence.start == 0 and re.search(r":| [-–—] ", reading.text[:40])
    return bool(is_topic and is_labelled and passage.role is not Role.TABLE_ROW)


def listed(text: str) -> set[int]:
    """Where each member starts of the lists of modes within a sentence."""
    return {start for found in _LISTS.finditer(text) for start, _ in members(text, found.end())}


def members(text: str, start: int) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    is_called = False
    while (member := _MEMBER.match(text, start)) and _is_name(member["name"]):
        if is_called and not member["kind"]:
            break  # as in "test mode for trials and repairs"
        spans.append(member.span("name"))
        start, is_called = member.end(), bool(member["kind"])
    return spans if len(spans) > 1 else []


def _is_name(words: str) -> bool:
    is_phrase = any(map(is_function_word, words.split())) or _COMMAND.fullmatch(words)
    return words.lower() == "on" or not is_phrase


def _owned(said: HasState, reading: Reading) -> HasState:
    """ "The claim status is Rejected", "the state of a switch (on or off)"."""
    at = said.state.evidence.start - reading.evidence.start
    found = None if said.owner or at < 0 else _KIND_BEFORE.search(reading.text, max(at - 80, 0), at)
    if not found:
        return said
    words = found["of"] or phrase_before(reading.text.replace("_", " "), found.start() + 1)
    words = _POINTING.sub("", words)
    start = reading.evidence.start + found.start()
    is_state = any(name.sort is Sort.STATE and name.evidence.end == start for name in reading.names)
    if is_state and "(" not in found[0]:
        return said  # "From Idle mode to Run"
    where = replace(said.evidence, start=start, end=reading.evidence.start + found.end())
    return replace(said, owner=Name(Sort.PROPERTY, f"{words} state", where)) if words else said
