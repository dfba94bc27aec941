"""The line that a labeller writes, such as `T1 pump|do2 stop :: by1`, to a label and back."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reqloom.extract.encoder.scheme import (
    KINDS,
    MARKS,
    ROLES,
    STANDALONE,
    SYMMETRIC,
    Arc,
    Label,
    Passage,
    Span,
    Where,
)

_SEGMENT = re.compile(r"([A-Za-z]+)(\d+) +(\S.*)")
_ROLE = re.compile(r"([a-z]+)(\d+(?:,\d+)*)")
_INLINE = re.compile(r"\[(?P<name>[A-Za-z]+\d+) |(?: *::(?P<roles>[^\[\]]*))?\]")
_ARTICLE = re.compile(r"(?:[Tt]he|[Aa]n|a|[Ee]ach|[Ee]very|its|their) ")
_QUOTES = str.maketrans("‘’“”–—−", "''\"\"---")


class NotationError(ValueError):
    """What is wrong with one line."""


@dataclass(frozen=True)
class _Entry:
    number: int
    span: Span
    roles: str

    @property
    def name(self) -> str:
        return f"{self.span.kind}{self.number}"


def parse(line: str, passage: Passage) -> Label:
    """Read the label of `passage`, given without the sentence's number."""
    if line.strip() in ("-", "?"):
        return Label(broken=line.strip() == "?")
    entries: list[_Entry] = []
    for segment in line.split("|"):
        head, _, roles = segment.partition("::")
        kind, number, words = _split(head)
        span = _locate(kind, words, passage, [entry.span for entry in entries])
        entries.append(_Entry(number, span, roles))
    return _label(entries, passage)


def parse_written(line: str, heading: str = "") -> tuple[Passage, Label]:
    """Read a labeller's own sentence, with its spans in brackets and any context before `>>`."""
    marked_context, _, marked = (part.strip() for part in line.rpartition(">>"))
    is_lead = marked_context.endswith(":")
    context, outer = _unbracket(marked_context, "lead" if is_lead else "before")
    sentence, inner = _unbracket(marked, "sentence")
    if not sentence:
        raise NotationError("there is no sentence after >>")
    passage = Passage(sentence, heading, *((context, "") if is_lead else ("", context)))
    return passage, _label(outer + inner, passage)


def write(label: Label, passage: Passage) -> str:
    """The label as a labeller would write it."""
    segments = []
    for index, span in enumerate(label.spans):
        roles = [f"{arc.role}{arc.tail + 1}" for arc in label.arcs if arc.head == index]
        tail = " ".join((*span.marks, *roles))
        head = f"{span.kind}{index + 1} {_address(span, passage, label.spans[:index])}"
        segments.append(f"{head} :: {tail}" if tail else head)
    return "|".join(segments) or ("?" if label.broken else "-")


def _address(span: Span, passage: Passage, earlier: Sequence[Span]) -> str:
    words = span.words(passage)
    found = list(_occurrences(span.kind, words, passage, span.where != "sentence"))
    places = [each.place for each in found]
    address = words if span.where == "sentence" else f"^{words}"
    if span.place not in places or _next_free(found, earlier).place == span.place:
        return address
    return f"{address}#{places.index(span.place) + 1}"


def _split(head: str) -> tuple[str, int, str]:
    match = _SEGMENT.fullmatch(head.strip())
    if not match:
        raise NotationError(f"'{head.strip()}' is not a kind, a number and words, as in 'T1 pump'")
    if match[1] not in KINDS:
        raise NotationError(f"'{match[1]}' is no kind of span; the kinds are {' '.join(KINDS)}")
    return match[1], int(match[2]), match[3]


def _locate(kind: str, address: str, passage: Passage, earlier: Sequence[Span]) -> Span:
    nth = re.search(r" ?#([1-9])$", address)
    words = address[: nth.start() if nth else None].removeprefix("^").strip()
    in_context = address.startswith("^")
    found = list(_occurrences(kind, words, passage, in_context))
    if not found:
        searched = "the lead-in or the sentence before" if in_context else "the sentence"
        raise NotationError(f"'{words}' is not in {searched}, as whole words in that letter case")
    if not nth:
        return _next_free(found, earlier)
    if int(nth[1]) > len(found):
        raise NotationError(f"'{words}' occurs only {len(found)} time(s)")
    return found[int(nth[1]) - 1]


def _occurrences(kind: str, words: str, passage: Passage, in_context: bool) -> Iterator[Span]:
    ends = [re.escape(end.strip()) for end in re.split(r"\.{2,}", words.translate(_QUOTES))]
    if not all(ends):
        return
    pattern = ".*?".join(rf"(?<![^\W_]){end}(?![^\W_])" for end in ends)
    places: tuple[Where, ...] = ("lead", "before") if in_context else ("sentence",)
    for where in places:
        for match in re.finditer(pattern, passage.text(where).translate(_QUOTES)):
            yield Span(kind, match.start(), match.end(), where)


def _next_free(found: Sequence[Span], earlier: Sequence[Span]) -> Span:
    """The first free occurrence after the span written last, or else the first free one."""
    free = [span for span in found if not any(map(span.clashes, earlier))] or found
    last = next((span.start for span in reversed(earlier) if span.where == free[0].where), 0)
    return next((s for s in free if s.where == free[0].where and s.start >= last), free[0])


def _unbracket(marked: str, where: Where) -> tuple[str, list[_Entry]]:
    text, position = "", 0
    opened: list[tuple[str, int]] = []
    entries = []
    for match in _INLINE.finditer(marked):
        text += marked[position : match.start()]
        position = match.end()
        if match["name"]:
            opened.append((match["name"], len(text)))
            continue
        if not opened:
            raise NotationError("a ] closes no span; a span opens as in '[T1 pump]'")
        name, start = opened.pop()
        kind, number, _ = _split(f"{name} {text[start:]}")
        entries.append(_Entry(number, Span(kind, start, len(text), where), match["roles"] or ""))
    if opened:
        raise NotationError(f"[{opened[-1][0]} is not closed")
    return text + marked[position:], entries


def _label(entries: Sequence[_Entry], passage: Passage) -> Label:
    entries = sorted(entries, key=lambda entry: (entry.span.place[:3], entry.span.kind != "C"))
    _check_spans(entries, passage)
    arcs = {arc for head in range(len(entries)) for arc in _arcs(head, entries)}
    _check_used(entries, {end for arc in arcs for end in (arc.head, arc.tail)})
    spans = tuple(replace(entry.span, marks=_marks(entry)) for entry in entries)
    return Label(spans, tuple(sorted(arcs)))


def _check_spans(entries: Sequence[_Entry], passage: Passage) -> None:
    for index, entry in enumerate(entries):
        words = entry.span.words(passage)
        if entry.span.kind not in ("C", "O", "Q") and _ARTICLE.match(words):
            raise NotationError(f"{entry.name} '{words}' must not start with '{words.split()[0]}'")
        for other in entries[:index]:
            if other.number == entry.number:
                raise NotationError(f"{other.name} and {entry.name} have the same number")
            if other.span.clashes(entry.span):
                raise NotationError(
                    f"{other.name} '{other.span.words(passage)}' and {entry.name} '{words}' "
                    "overlap; only a C holds other spans, and #2 picks a second occurrence"
                )


def _check_used(entries: Sequence[_Entry], touched: set[int]) -> None:
    for index, entry in enumerate(entries):
        alone = entry.span.kind in STANDALONE and entry.span.where == "sentence"
        if index not in touched and not alone:
            raise NotationError(f"{entry.name} has no arc: give it a role, or leave it out")
    if entries and all(entry.span.where != "sentence" for entry in entries):
        raise NotationError("no span lies in the sentence itself")


def _marks(entry: _Entry) -> tuple[str, ...]:
    marks = sorted({word for word in entry.roles.split() if word in MARKS})
    for mark in marks:
        if entry.span.kind not in MARKS[mark]:
            raise NotationError(f"{entry.name} cannot be '{mark}', only {' '.join(MARKS[mark])}")
    return tuple(marks)


def _arcs(head: int, entries: Sequence[_Entry]) -> Iterator[Arc]:
    entry = entries[head]
    allowed = ROLES[entry.span.kind]
    for word in entry.roles.split():
        if word in MARKS:
            continue
        match = _ROLE.fullmatch(word)
        if not match or match[1] not in allowed:
            roles = " ".join(allowed) or "none"
            raise NotationError(f"{entry.name} cannot take '{word}'; its roles are: {roles}")
        for number in match[2].split(","):
            yield _arc(head, match[1], int(number), entries)


def _arc(head: int, role: str, number: int, entries: Sequence[_Entry]) -> Arc:
    entry = entries[head]
    tail = next((index for index, each in enumerate(entries) if each.number == number), head)
    if tail == head:
        raise NotationError(f"{entry.name} has {role}{number}, but no other span is {number}")
    kinds = ROLES[entry.span.kind][role]
    if entries[tail].span.kind not in kinds:
        raise NotationError(
            f"'{role}' of {entry.name} must reach {' or '.join(kinds)}, not {entries[tail].name}"
        )
    return Arc(tail, role, head) if role in SYMMETRIC and tail > head else Arc(head, role, tail)
