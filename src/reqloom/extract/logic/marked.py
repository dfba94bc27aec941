"""A sentence with its label, indexed for the questions that framing asks."""

from collections import defaultdict
from collections.abc import Sequence

from reqloom.extract.encoder.scheme import Label, Span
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


class Marked:
    def __init__(self, sentence: Sentence, label: Label, engine: str) -> None:
        self.sentence, self.engine = sentence, engine
        self.spans = sorted(label.spans, key=lambda span: span.place)
        self._tails: dict[Span, list[tuple[str, Span]]] = defaultdict(list)
        self._sureness: dict[tuple[Span, Span], float] = {}
        for arc in sorted(label.arcs, key=lambda arc: label.spans[arc.tail].place):
            head, tail = label.spans[arc.head], label.spans[arc.tail]
            self._tails[head].append((arc.role, tail))
            self._sureness[head, tail] = arc.confidence

    def tails(self, head: Span, *roles: str) -> list[Span]:
        """Those of some roles, or of any if none is given."""
        return [tail for role, tail in self._tails[head] if not roles or role in roles]

    def heads(self, tail: Span, *roles: str) -> list[Span]:
        return [head for head in self.spans if tail in self.tails(head, *roles)]

    def text(self, span: Span) -> str:
        """All of the text that it lies in."""
        return self.sentence.words(span.where).text

    def words(self, span: Span) -> str:
        return self.text(span)[span.start : span.end]

    def holder(self, span: Span) -> Span | None:
        """The condition that it is in."""
        conditions = (c for c in self.spans if c.kind == "C" and c.where == span.where)
        return next((c for c in conditions if c != span and c.start <= span.start < c.end), None)

    def cue(self, span: Span) -> Cue:
        """A lead-in's verb is another deed in each item."""
        if span.where == "lead":
            return self.sentence.own.key, self.sentence.own.start
        words = self.sentence.words(span.where)
        return words.key, words.start + span.start

    def name(self, span: Span, head: Span | None = None) -> Name:
        """In a role of `head`, it is only as sure as that role."""
        sureness = span.confidence * (self._sureness.get((head, span), 1.0) if head else 1.0)
        return Name(SORTS[span.kind], self.words(span), self._evidence([span], sureness))

    def names(self, head: Span, role: str) -> tuple[Name, ...]:
        return tuple(self.name(tail, head) for tail in self.tails(head, role) if tail.kind in SORTS)

    def evidence(self, head: Span, *tails: Span) -> Evidence:
        """From the first to the last of them that are in the sentence itself."""
        spans = [span for span in (head, *tails) if span.where == "sentence"] or [head]
        arcs = [self._sureness.get((head, tail), 1.0) for tail in tails]
        return self._evidence(spans, head.confidence * (sum(arcs) / len(arcs) if arcs else 1.0))

    def _evidence(self, spans: Sequence[Span], confidence: float) -> Evidence:
        words = self.sentence.words(spans[0].where)
        start, end = min(s.start for s in spans), max(s.end for s in spans)
        at = words.start
        return Evidence(words.key, at + start, at + end, self.engine, round(confidence, 2))
