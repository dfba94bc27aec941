"""From the network's scores to the likeliest spans and arcs that the scheme allows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from reqloom.extract.encoder.scheme import (
    KINDS,
    MARKS,
    ROLES,
    STANDALONE,
    SYMMETRIC,
    Arc,
    Label,
    Span,
)
from reqloom.extract.encoder.tokens import KIND_NUMBERS, Tokens
from reqloom.extract.runtime import softmax

Floats = NDArray[np.float32]

OUTSIDE, BEGINS, INSIDE, ENDS, SINGLE = range(5)
TAGS = 5
"""A token has two tags: one for names and cues, and one for the conditions that may hold them."""
ROLE_NAMES = tuple(sorted({role for roles in ROLES.values() for role in roles}))
MOST_SPANS = 64
ARC_THRESHOLD = 0.4

_OPEN = np.array([tag in (BEGINS, INSIDE) for tag in range(TAGS)])
_CONTINUES = np.array([tag in (INSIDE, ENDS) for tag in range(TAGS)])
_IN_SPAN = np.arange(TAGS) != OUTSIDE
_FOLLOWS = np.where(_OPEN[:, None] == _CONTINUES[None, :], 0.0, -np.inf)


@dataclass(frozen=True, slots=True)
class Found:
    """A span with its first and last token."""

    span: Span
    first: int
    last: int


def spans_of(tokens: Tokens, scores: Floats) -> list[Found]:
    """`scores` holds, for each token, those of its two tags and then those of the kinds."""
    names, conditions, kinds = np.split(scores[: len(tokens.ids)], [TAGS, 2 * TAGS], axis=1)
    kinds[:, KIND_NUMBERS["C"]] = -np.inf
    found = []
    for first, last, chance in _runs(tokens, softmax(names)):
        (odds,) = softmax(kinds[first : last + 1].mean(axis=0, keepdims=True))
        span = tokens.span(list(KINDS)[odds.argmax()], first, last)
        found.append(Found(replace(span, confidence=chance * float(odds.max())), first, last))
    for first, last, chance in _runs(tokens, softmax(conditions)):
        span = replace(tokens.span("C", first, last), confidence=chance)
        found.append(Found(span, first, last))
    return sorted(found, key=lambda f: (f.first, -f.last, f.span.kind != "C"))[:MOST_SPANS]


def _runs(tokens: Tokens, chances: Floats) -> Iterator[tuple[int, int, float]]:
    """The spans of the best sequence of tags, each with the chance of its least likely token."""
    scores = np.log(chances + 1e-9)
    starts, ends = tokens.offsets.T
    scores[starts == ends, BEGINS:] = -np.inf
    mid_word = _mid_word(tokens)
    scores[mid_word[:, None] & ~_CONTINUES & _IN_SPAN] = -np.inf
    scores[np.roll(mid_word, -1)[:, None] & ~_OPEN & _IN_SPAN] = -np.inf
    tags, first = _best_path(scores), 0
    for at, tag in enumerate(tags):
        first = at if tag in (BEGINS, SINGLE) else first
        if tag in (ENDS, SINGLE):
            yield first, at, float(min(chances[n, tags[n]] for n in range(first, at + 1)))


def _mid_word(tokens: Tokens) -> NDArray[np.bool_]:
    """A name is whole or absent, so none starts or ends between two letters."""
    flags = []
    for at, (start, end) in enumerate(tokens.offsets):
        text = tokens.passage.text(tokens.span("", at, at).where)
        flags.append(0 < start < end and text[start - 1 : start + 1].isalpha())
    return np.array(flags)


def _best_path(scores: Floats) -> list[int]:
    best, back = scores[0], []
    for row in scores[1:]:
        ways = best[:, None] + _FOLLOWS
        back.append(ways.argmax(axis=0))
        best = ways.max(axis=0) + row
    path = [OUTSIDE]  # the last token is a separator
    for pointers in reversed(back):
        path.append(int(pointers[path[-1]]))
    return path[::-1]


@cache
def _allowed_by_kind() -> NDArray[np.bool_]:
    allowed = np.zeros((len(KINDS), len(KINDS), len(ROLE_NAMES)), dtype=bool)
    for head, roles in ROLES.items():
        for role, tails in roles.items():
            for tail in tails:
                allowed[KIND_NUMBERS[head], KIND_NUMBERS[tail], ROLE_NAMES.index(role)] = True
    return allowed


def allowed_arcs(kinds: Sequence[int]) -> NDArray[np.bool_]:
    """By head, tail and role, for spans in the order of reading."""
    allowed: NDArray[np.bool_] = _allowed_by_kind()[np.ix_(kinds, kinds)]
    allowed &= ~np.eye(len(kinds), dtype=bool)[:, :, None]
    for role in SYMMETRIC:
        allowed[:, :, ROLE_NAMES.index(role)] &= np.tri(len(kinds), dtype=bool)
    return allowed


def label_of(spans: Sequence[Span], arc_scores: Floats, mark_scores: Floats) -> Label:
    """A span that needs an arc and has none is left out."""
    allowed = allowed_arcs([KIND_NUMBERS[span.kind] for span in spans])
    chances = allowed / (1 + np.exp(-arc_scores.clip(-30, 30)))
    chosen = np.argwhere(chances >= ARC_THRESHOLD).tolist()
    joined = {end for head, tail, _ in chosen for end in (head, tail)}
    kept = [
        at
        for at, span in enumerate(spans)
        if at in joined or (span.kind in STANDALONE and span.where == "sentence")
    ]
    arcs = (
        Arc(kept.index(head), ROLE_NAMES[role], kept.index(tail), float(chances[head, tail, role]))
        for head, tail, role in chosen
    )
    return Label(tuple(_marked(spans[at], mark_scores[at]) for at in kept), tuple(arcs))


def _marked(span: Span, scores: Floats) -> Span:
    marks = zip(MARKS.items(), scores, strict=True)
    return replace(span, marks=tuple(m for (m, on), s in marks if s > 0 and span.kind in on))
