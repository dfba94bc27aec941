"""A labelled sentence as what the network should answer."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reqloom.extract.encoder import decoding
from reqloom.extract.encoder.decoding import ROLE_NAMES, allowed_arcs
from reqloom.extract.encoder.scheme import MARKS, SYMMETRIC, Label
from reqloom.extract.encoder.tokens import KIND_NUMBERS, Integers, Tokens

IGNORED = -100


@dataclass(frozen=True)
class Lesson:
    tokens: Tokens
    tags: Integers
    """For each token: its two tags, and its span's kind."""
    spans: Integers
    arcs: Integers
    """By head, tail and role: 1, 0, or IGNORED where the scheme allows no such arc."""
    marks: Integers


def lesson_of(tokens: Tokens, label: Label) -> Lesson:
    """Spans in a part of the context that the encoder does not see are left out."""
    covers = {at: cover for at, span in enumerate(label.spans) if (cover := tokens.cover(span))}
    order = sorted(covers, key=lambda n: (covers[n][0], -covers[n][1], label.spans[n].kind != "C"))
    order = order[: decoding.MOST_SPANS]
    spans = [label.spans[at] for at in order]
    kinds = [KIND_NUMBERS[span.kind] for span in spans]
    table = np.array([(*covers[at], kind, 1) for at, kind in zip(order, kinds, strict=True)])
    table = table.reshape(-1, 4).astype(np.int64)
    arcs = np.where(allowed_arcs(kinds), 0, IGNORED) if kinds else np.zeros((0, 0, len(ROLE_NAMES)))
    for arc in label.arcs:
        if arc.head in order and arc.tail in order:
            ends = [order.index(arc.head), order.index(arc.tail)]
            head, tail = sorted(ends, reverse=True) if arc.role in SYMMETRIC else ends
            arcs[head, tail, ROLE_NAMES.index(arc.role)] = 1
    marks = [[m in s.marks if s.kind in on else IGNORED for m, on in MARKS.items()] for s in spans]
    shaped = np.array(marks, dtype=np.int64).reshape(-1, len(MARKS))
    return Lesson(tokens, _tags(tokens, table), table, arcs.astype(np.int64), shaped)


def _tags(tokens: Tokens, spans: Integers) -> Integers:
    tags = np.full((len(tokens.ids), 3), IGNORED, dtype=np.int64)
    tags[tokens.offsets[:, 0] < tokens.offsets[:, 1], :2] = decoding.OUTSIDE
    for first, last, kind, _ in spans:
        layer = int(kind == KIND_NUMBERS["C"])
        tags[first : last + 1, layer] = decoding.INSIDE
        tags[last, layer] = decoding.ENDS
        tags[first, layer] = decoding.BEGINS if first < last else decoding.SINGLE
        if not layer:
            tags[first : last + 1, 2] = kind
    return tags


def batches(lessons: Sequence[Lesson], size: int, chance: random.Random) -> list[list[Lesson]]:
    """Sentences of about one length go together, so that little time is spent on padding."""
    found: list[list[Lesson]] = []
    for lesson in sorted(lessons, key=lambda each: len(each.tokens.ids) + 3 * chance.random()):
        if not found or (len(found[-1]) + 1) * len(lesson.tokens.ids) > size:
            found.append([])
        found[-1].append(lesson)
    chance.shuffle(found)
    return found


def stacked(arrays: Sequence[Integers], filling: int | Sequence[int]) -> NDArray[np.int64]:
    """As one array, each filled up to the largest size in every dimension, and at least to 1."""
    shape = np.max([array.shape for array in arrays], axis=0).clip(min=1)
    whole = np.full((len(arrays), *shape), filling, dtype=np.int64)
    for row, array in zip(whole, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return whole
