"""Makes a frame of each cue, and of each arc that needs none."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product
from typing import Any

from reqloom.extract.encoder.scheme import CUES, Label, Span
from reqloom.extract.logic.amounts import count_of, quantity_of
from reqloom.extract.logic.circumstances import circumstance_of
from reqloom.extract.logic.marked import SORTS, Marked
from reqloom.extract.logic.modality import modality_of
from reqloom.extract.sentences import Sentence, Words
from reqloom.model import Evidence, frames
from reqloom.model.frames import Frame, Reading

_ORDER = {"after": "after", "alongside": "with", "instead_of": "or"}
_DEEDS: dict[str, tuple[type[frames.Deed], dict[str, str], dict[str, str]]] = {
    "send": (
        frames.Transfer,
        {"sources": "from", "targets": "to", "items": "item", "via": "via"},
        {},
    ),
    "do": (frames.Act, {"performers": "by", "objects": "obj"}, {}),
    "goal": (
        frames.Goal,
        {"actors": "by", "objects": "obj", "systems": "in", "sources": "from", "targets": "to"},
        {"includes": "include", "extends": "extend", "specialises": "kind"},
    ),
    "go": (
        frames.Change,
        {"owners": "of", "sources": "from", "targets": "to", "excepted": "except"},
        {"effects": "effect"},
    ),
}
"""For each cue: its frame, and the roles of the fields that hold names and those that hold cues."""
_OR = re.compile(r"(?i)(?<!/)\bor\b")
_PREPOSITION = re.compile(r"(?: (?:to|with|on|in|by|for|of|from|at|into|over|as)\b)?")


def reading_of(sentence: Sentence, label: Label, engine: str) -> Reading:
    marked = Marked(sentence, label, engine)
    sureness = min([1.0, *(s.confidence for s in label.spans), *(a.confidence for a in label.arcs)])

    def whole(words: Words) -> Evidence:
        end = words.start + len(words.text)
        return Evidence(words.key, words.start, end, engine, round(sureness, 2))

    own = [span for span in marked.spans if span.where == "sentence"]
    return Reading(
        whole(sentence.own),
        sentence.own.text,
        tuple(marked.name(span) for span in own if span.kind in SORTS),
        tuple(frame for span in marked.spans for frame in _frames(marked, span)),
        whole(sentence.lead) if sentence.lead else None,
    )


def _frames(marked: Marked, span: Span) -> Iterator[Frame]:
    if span.kind == "link":
        yield from _relations(marked, span)
    elif span.kind == "Q":
        yield from _bounds(marked, span)
    elif span.kind in SORTS:
        yield from _facts(marked, span)
    elif span.kind in CUES and span.where != "before":
        yield _deed(marked, span)


def _said(marked: Marked, head: Span, tails: list[Span], judged: Span) -> dict[str, Any]:
    holder = marked.holder(judged)
    return {
        "evidence": marked.evidence(head, *tails),
        "modality": modality_of(marked, judged),
        "circumstances": tuple(circumstance_of(marked, c) for c in marked.tails(head, "if")),
        "within": circumstance_of(marked, holder) if holder else None,
    }


def _deed(marked: Marked, cue: Span) -> Any:
    frame, named, cued = _DEEDS[cue.kind]
    fillers = marked.tails(cue, *named.values())
    later = (f.end for f in fillers if f.where == cue.where and f.start > cue.start)
    flags = {"do": {"final": "final" in cue.marks}, "go": {"from_any": "any" in cue.marks}}
    fields: dict[str, Any] = {
        **{field: marked.names(cue, role) for field, role in named.items()},
        **{f: tuple(map(marked.cue, marked.tails(cue, r))) for f, r in (cued | _ORDER).items()},
        **flags.get(cue.kind, {}),
    }
    return frame(
        **_said(marked, cue, fillers, cue),
        **fields,
        cue=marked.cue(cue),
        verb=marked.words(cue),
        predicate=marked.text(cue)[cue.start : max(later, default=cue.end)],
        either=any(_are_alternatives(marked, marked.tails(cue, role)) for role in named.values()),
        again="again" in cue.marks,
    )


def _are_alternatives(marked: Marked, fillers: list[Span]) -> bool:
    pairs = ((a, b) for a, b in pairwise(fillers) if a.where == b.where)
    return any(_OR.search(marked.text(a), a.end, b.start) for a, b in pairs)


def _relations(marked: Marked, cue: Span) -> Iterator[Frame]:
    preposition = _PREPOSITION.match(marked.text(cue), cue.end)
    for source, target in product(marked.tails(cue, "from"), marked.tails(cue, "to")):
        yield frames.Relate(
            **_said(marked, cue, [source, target], cue),
            source=marked.name(source, cue),
            target=marked.name(target, cue),
            label=marked.words(cue) + (preposition[0] if preposition else ""),
            count=count_of(marked, target),
        )


def _bounds(marked: Marked, amount: Span) -> Iterator[Frame]:
    properties = marked.tails(amount, "prop")
    if not (owners := marked.tails(amount, "of")) and not properties:
        return
    none: list[Span | None] = [None]
    for owner, measured in product(owners or none, properties or none):
        is_deed = owner is not None and owner.kind in CUES
        yield frames.Bounds(
            **_said(marked, amount, [s for s in (owner, measured) if s], amount),
            quantity=quantity_of(marked, amount),
            owner=marked.name(owner, amount) if owner and not is_deed else None,
            property=marked.name(measured, amount) if measured else None,
            deed=marked.cue(owner) if owner and is_deed else None,
        )


def _facts(marked: Marked, span: Span) -> Iterator[Frame]:
    """Those of the arcs that leave a name."""
    name = marked.name(span)
    for role in ("part", "kind", "same", "has"):
        for tail in marked.tails(span, role):
            said, other = _said(marked, span, [tail], tail), marked.name(tail, span)
            if role == "part":
                yield frames.HasPart(**said, whole=name, part=other, count=count_of(marked, tail))
            elif role == "kind":
                yield frames.IsKind(**said, special=name, general=other)
            elif role == "same":
                yield frames.IsSame(**said, first=other, second=name)
            else:
                yield frames.HasField(**said, owner=name, field=other)
    if span.kind == "S" and span.where == "sentence":
        state = frames.HasState(
            **_said(marked, span, [], span),
            state=name,
            initial="initial" in span.marks,
            final="final" in span.marks,
            alongside=marked.names(span, "with"),
        )
        owners = marked.heads(span, "state")
        yield from [replace(state, owner=marked.name(owner)) for owner in owners] or [state]
