"""What the decision trees are told about a span, and about a pair of entities."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from reqloom.extract.problem.annotation import ENTITY_TYPES, Entity, bare, places
from reqloom.extract.problem.encoding import Floats, Sentence
from reqloom.extract.problem.syntax import ROLES

FARTHEST_PAIR = 20
"""In entities. It keeps the work on a very long list linear."""


@dataclass(frozen=True, slots=True)
class Row:
    numbers: Floats
    words: list[str]
    """Each starts with the place where it was seen."""


@dataclass(frozen=True, slots=True)
class Pair:
    first: Entity
    second: Entity
    row: Row


def span_rows(sentence: Sentence, directions: Floats) -> list[Row]:
    """`directions` shortens word vectors, so that trees can group words with like meanings."""
    parse = sentence.parse
    if not len(sentence.words):
        return []
    meanings = np.array([word.vector for word in parse]) @ directions
    lower = [word.lower_ for word in parse] + ["", ""]
    rows = []
    for span, form in zip(sentence.spans(), sentence.forms, strict=True):
        start, end, root = span.start, span.end, span.root
        anchor = _anchor(root)
        governor = anchor.head
        position = (start, len(parse) - end, len(parse))
        numbers = [form, meanings[root.i], meanings[governor.i, :8], position]
        words = [
            f"name {bare(span.text)}",
            f"first {lower[start]}",
            f"last {lower[end - 1]}",
            f"head {bare(lower[root.i])}",
            f"before {lower[start - 1]}",
            f"two before {lower[start - 2]} {lower[start - 1]}",
            f"after {lower[end]}",
            f"governor {lower[governor.i]}",
            f"above {lower[governor.head.i]}",
            f"role {anchor.dep_}",
        ]
        rows.append(Row(np.concatenate(numbers, dtype=np.float32), words))
    return rows


def pairs_of(parse: Any, entities: Sequence[Entity]) -> list[Pair]:
    """Every two entities that stand in the sentence, the earlier one first."""
    placed = [
        (entity, span)
        for entity, found in places(entities, parse.text).items()
        if (span := parse.char_span(*found[0], alignment_mode="expand"))
    ]
    placed.sort(key=lambda item: (item[1].start, -item[1].end, item[0].type))
    spans = [span for _, span in placed]
    names = [bare(entity.text) for entity, _ in placed]
    anchors = [_anchor(span.root) for span in spans]
    types = np.eye(len(ENTITY_TYPES))[[ENTITY_TYPES.index(entity.type) for entity, _ in placed]]
    context = [f"sentence {word.lower_}" for word in parse]
    pairs = []
    for i, j in combinations(range(len(placed)), 2):
        if j - i > FARTHEST_PAIR or placed[i][0].text == placed[j][0].text:
            continue
        path, path_words = _path(anchors[i], anchors[j])
        numbers = [*_types(types, i, j), _layout(spans, names, i, j), path]
        words = [
            *context,
            *path_words,
            *(f"first {word.lower_}" for word in spans[i]),
            *(f"second {word.lower_}" for word in spans[j]),
        ]
        row = Row(np.concatenate(numbers, dtype=np.float32), words)
        pairs.append(Pair(placed[i][0], placed[j][0], row))
    return pairs


def _anchor(word: Any) -> Any:
    """The first item of the list that a word is in: it alone has the list's role."""
    while word.dep_ in ("conj", "appos") and word.head.pos_ in ("NOUN", "PROPN"):
        word = word.head
    return word


def _types(types: Any, i: int, j: int) -> list[Any]:
    """The two types, and how many of each type stand before, between and after them."""
    around = [types[:i].sum(0), types[i + 1 : j].sum(0), types[j + 1 :].sum(0), types.sum(0)]
    return [np.outer(types[i], types[j]).ravel(), types[i], types[j], types[i] + types[j], *around]


def _layout(spans: Sequence[Any], names: Sequence[str], i: int, j: int) -> list[float]:
    one, other = spans[i], spans[j]
    between = one.doc[one.end : other.start].text
    return [
        other.start - one.end,
        j - i,
        i,
        len(spans) - j,
        len(spans),
        one.start,
        len(one),
        len(other),
        round(4 * math.log(len(one.doc))),
        between in (",", "and", "or", ", and", ", or", "/"),
        "," in between,
        names[i] == names[j],
        names[i] in names[:i],
        names[j] in names[:j],
        names[i] in names[i + 1 :],
        any(span.end >= one.end for span in spans[:i]),
        any(span.end >= other.end for span in spans[:j]),
    ]


def _path(one: Any, other: Any) -> tuple[Any, list[str]]:
    """The way from one word to the other through the parse."""
    rising, falling = [one, *one.ancestors], [other, *other.ancestors]
    shared = {word.i for word in rising} & {word.i for word in falling}
    up = [word for word in rising if word.i not in shared]
    down = [word for word in falling if word.i not in shared]
    top = rising[len(up) : len(up) + 1]
    verbs = sum(word.pos_ == "VERB" for word in up + down)
    numbers = [_roles([one]), _roles([other]), _roles(up + down), (len(up), len(down), verbs)]
    return np.concatenate(numbers), [f"path {word.lower_}" for word in up[1:] + top + down[1:]]


def _roles(words: Sequence[Any]) -> Any:
    roles = [ROLES.index(word.dep_) if word.dep_ in ROLES else 0 for word in words]
    return np.bincount(np.array(roles, dtype=np.int64), minlength=len(ROLES))
