"""Swaps the names in a sentence for others, so that the reader learns sentences and not nouns."""

import random
from collections.abc import Sequence
from dataclasses import replace

from reqloom.extract.encoder.scheme import Example, Span

_NAMES = ("T", "A", "I", "S", "P")


class Renamer:
    def __init__(self, examples: Sequence[Example], chance: float) -> None:
        self._chance = chance
        named = {(s.kind, s.words(e.passage)) for e in examples for s in e.label.spans}
        self._names = {kind: sorted(name for k, name in named if k == kind) for kind in _NAMES}

    def rename(self, example: Example, chance: random.Random) -> Example:
        """Each mention of a name gets the same new one. An abbreviation must fit, and so stays."""
        fixed = {end for a in example.label.arcs if a.role == "same" for end in (a.head, a.tail)}
        new: dict[str, str | None] = {}
        for at in range(len(example.label.spans)):
            span = example.label.spans[at]
            old = span.words(example.passage).lower()
            if span.kind in _NAMES and at not in fixed:
                swaps = chance.random() < self._chance
                if name := new.setdefault(old, chance.choice(self._names[span.kind]) * swaps):
                    example = _replaced(example, span, name)
        return example


def _replaced(example: Example, old: Span, name: str) -> Example:
    text = example.passage.text(old.where)
    shift = len(name) - (old.end - old.start)

    def moved(span: Span) -> Span:
        if span.where != old.where:
            return span
        start, end = (at + shift * (at >= old.end) for at in (span.start, span.end))
        return replace(span, start=start, end=end)

    changed: dict[str, str] = {old.where: text[: old.start] + name + text[old.end :]}
    label = replace(example.label, spans=tuple(map(moved, example.label.spans)))
    return replace(example, passage=replace(example.passage, **changed), label=label)
