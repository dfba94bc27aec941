"""A sentence with its label, indexed for the questions that framing asks."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from reqloom.extract.encoder.scheme import CUES, Label, Span
from reqloom.extract.sentences import Sentence
from reqloom.model import Evidence
from reqloom.model.frames import Cue, Name, Sort

SORTS = {
    "T": Sort.THING,
    "A": Sort.ACTOR,
    "I": Sort.ITEM,
    "S": Sort.STATE,
    "P": Sort.PROPERTY,
    "O": Sort.OTHER,
}
EXACT = 0.9
"""The confidence of what a closed class of words tells."""


class Marked:
    """The label may be mended through it, before it is read."""

    def __init__(self, sentence: Sentence, label: Label, engine: str) -> None:
        self.sentence, self.engine = sentence, engine
        self.spans = sorted(label.spans, key=_place)
        self._arcs: dict[Span, dict[tuple[str, Span], float]] = defaultdict(dict)
        for arc in label.arcs:
            self.join(label.spans[arc.head], arc.role, label.spans[arc.tail], arc.confidence)

    def join(self, head: Span, role: str, tail: Span, confidence: float = EXACT) -> None:
        self._arcs[head].setdefault((role, tail), confidence)

    def part(self, head: Span, role: str, tail: Span) -> None:
        self._arcs[head].pop((role, tail), None)

    def put(self, span: Span, *replaced: Span) -> None:
        """It takes over the arcs of those that it replaces."""
        for old in (old for old in replaced if old != span):
            self._arcs[span].update(self._arcs.pop(old, {}))
            for arcs in self._arcs.values():
                for role, _ in [arc for arc in arcs if arc[1] == old]:
                    arcs[role, span] = arcs.pop((role, old))
        self.spans = sorted([span, *(s for s in self.spans if s not in replaced)], key=_place)

    def tails(self, head: Span, *roles: str) -> list[Span]:
        """Those of some roles, or of any if none is given, in the order of reading."""
        found = {tail: None for role, tail in self._arcs[head] if not roles or role in roles}
        return sorted(found, key=_place)

    def heads(self, tail: Span, *roles: str) -> list[Span]:
        return [head for head in self.spans if self._sureness(head, tail, *roles)]

    def sureness_from(self, head: Span, role: str) -> Callable[[Span], float]:
        return lambda tail: self._sureness(head, tail, role)

    def sureness_to(self, tail: Span, role: str) -> Callable[[Span], float]:
        return lambda head: self._sureness(head, tail, role)

    def text(self, span: Span) -> str:
        """All of the text that it lies in."""
        return self.sentence.words(span.where).text

    def words(self, span: Span) -> str:
        return self.text(span)[span.start : span.end]

    def between(self, first: Span, second: Span) -> str:
        return self.text(first)[first.end : second.start] if first.where == second.where else "\n"

    def holder(self, span: Span) -> Span | None:
        """The condition that it is in."""
        conditions = (c for c in self.spans if c.kind == "C" and c.where == span.where)
        return next((c for c in conditions if c != span and c.start <= span.start < c.end), None)

    def main_cues(self, *kinds: str) -> list[Span]:
        """Those of the sentence's own statements, which are in no condition."""
        cues = (s for s in self.spans if s.kind in (kinds or CUES) and s.where != "before")
        return [cue for cue in cues if not self.holder(cue)]

    def cue(self, span: Span) -> Cue:
        """A lead-in's verb is another deed in each item."""
        if span.where == "lead":
            return self.sentence.own.key, self.sentence.own.start
        words = self.sentence.words(span.where)
        return words.key, words.start + span.start

    def name(self, span: Span, head: Span | None = None) -> Name:
        """In a role of `head`, it is only as sure as that role."""
        sureness = span.confidence * ((self._sureness(head, span) if head else 0) or 1.0)
        return Name(SORTS[span.kind], self.words(span), self._evidence([span], sureness))

    def names(self, head: Span, fillers: Sequence[Span]) -> tuple[Name, ...]:
        return tuple(self.name(filler, head) for filler in fillers if filler.kind in SORTS)

    def evidence(self, head: Span, *tails: Span) -> Evidence:
        """From the first to the last of them that are in the sentence itself."""
        spans = [span for span in (head, *tails) if span.where == "sentence"] or [head]
        arcs = [self._sureness(head, tail) or 1.0 for tail in tails]
        return self._evidence(spans, head.confidence * (sum(arcs) / len(arcs) if arcs else 1.0))

    def _sureness(self, head: Span, tail: Span, *roles: str) -> float:
        arcs = self._arcs[head].items()
        found = (sure for (role, to), sure in arcs if to == tail and (not roles or role in roles))
        return max(found, default=0.0)

    def _evidence(self, spans: Sequence[Span], confidence: float) -> Evidence:
        words = self.sentence.words(spans[0].where)
        start, end = min(s.start for s in spans), max(s.end for s in spans)
        at = words.start
        return Evidence(words.key, at + start, at + end, self.engine, round(confidence, 2))


def _place(span: Span) -> tuple[object, ...]:
    return span.place
