"""Edits a sentence's label in a model's terms: this element is named here, that relation holds."""

import re
from dataclasses import replace

from reqloom.extract.encoder import scheme
from reqloom.extract.encoder.scheme import Arc, Label, Span
from reqloom.extract.sentences import Sentence
from reqloom.model import Element, ElementKind, Evidence, Graph, ItemFlow, Relation, RelationKind

KINDS = {
    ElementKind.BLOCK: "T",
    ElementKind.ACTOR: "A",
    ElementKind.ITEM: "I",
    ElementKind.STATE: "S",
    ElementKind.VALUE: "P",
    ElementKind.USE_CASE: "goal",
    ElementKind.ACTION: "do",
    ElementKind.OPERATION: "do",
}
"""The kind of span that names each kind of element."""
ROLES = {
    RelationKind.COMPOSITION: "part",
    RelationKind.AGGREGATION: "part",
    RelationKind.GENERALIZATION: "kind",
    RelationKind.ITEM_FLOW: "send",
    RelationKind.MESSAGE: "send",
    RelationKind.TRANSITION: "go",
    RelationKind.ASSOCIATION: "link",
}
"""For each kind of relation: the role from its source to its target, or the cue between them."""

_NAME = re.compile(r"(?i)(?:(?:the|an?|its|their|each) )?(\w[\w-]*(?: [\w-]+){0,3})")


class UnlabelledError(Exception):
    """The sentence lacks the words for it."""


class Revision:
    def __init__(self, sentence: Sentence, label: Label) -> None:
        self._text, self._key, self._at = sentence.own.text, sentence.own.key, sentence.own.start
        self._spans, self._arcs = set(label.spans), set(label.relations())

    def mark(self, element: Element, evidence: Evidence) -> Span:
        """It takes over the arcs of the spans that it overlaps."""
        if (kind := KINDS.get(element.kind, "")) in scheme.CUES:
            return self._cue(kind, evidence)
        if not (found := self._mentions(element, evidence) or self._mentions(element)):
            raise UnlabelledError
        if found[0] not in self._spans:
            self._put(found[0])
        return found[0]

    def unmark(self, element: Element, evidence: Evidence) -> None:
        self._spans -= {s for s in self._cited(evidence) if s.kind == KINDS[element.kind]}

    def join(self, relation: Relation, model: Graph, evidence: Evidence) -> None:
        ends = (model.by_id[relation.source], model.by_id[relation.target])
        source, target = (self.mark(end, evidence) for end in ends)
        if target.kind == "goal" != source.kind:
            self._arcs.add((target, "by", source))
        elif (role := ROLES[relation.kind]) not in scheme.CUES:
            self._arcs.add((source, role, target))
        else:
            cue = self._cue(role, evidence, source, target)
            self._arcs |= {(cue, "from", source), (cue, "to", target)}
            items = relation.items if isinstance(relation, ItemFlow) else ()
            for item in filter(self._mentions, (model.by_id[id] for id in items)):
                self._arcs.add((cue, "item", self.mark(item, evidence)))

    def part(self, relation: Relation, model: Graph) -> None:
        """Of two ends that share a cue, the one goes that has fellows in its role, or else both."""
        sources, targets = (
            self._naming(model.by_id[e]) for e in (relation.source, relation.target)
        )
        role = ROLES[relation.kind]
        self._arcs -= {
            a for a in self._arcs if a[0] in sources and a[1] == role and a[2] in targets
        }
        for cue in [span for span in self._spans if span.kind == role]:
            ends = {"from": sources, "to": targets}
            fillers = {r: {a[2] for a in self._arcs if a[:2] == (cue, r)} for r in ends}
            if all(not fillers[r] or fillers[r] & ends[r] for r in ends):
                parted = [r for r in ends if fillers[r] - ends[r]][:1] or list(ends)
                self._arcs -= {(cue, r, end) for r in parted for end in ends[r]}

    def label(self) -> Label:
        """Without whatever the edits have left outside the scheme."""
        arcs = [
            (head, role, tail)
            for head, role, tail in self._arcs
            if {head, tail} <= self._spans and head != tail
            if tail.kind in scheme.ROLES[head.kind].get(role, ())
        ]
        joined = {end for head, _, tail in arcs for end in (head, tail)}
        alone = {s for s in self._spans if s.kind in scheme.STANDALONE and s.where == "sentence"}
        spans = sorted(joined | alone, key=lambda span: (span.place[:3], span.kind != "C"))
        numbered = (Arc(spans.index(head), role, spans.index(tail)) for head, role, tail in arcs)
        return Label(tuple(spans), tuple(sorted(numbered)))

    def _mentions(self, element: Element, evidence: Evidence | None = None) -> list[Span]:
        """By one of its names, or as the whole of a few words that it cites."""
        if (kind := KINDS.get(element.kind, "")) not in scheme.NOUNS:
            return []
        names = "|".join(re.escape(name) for name in (element.name, *element.aliases))
        named = re.finditer(rf"(?i)(?<![\w-])(?:{names})(?:e?s)?(?![\w-])", self._text)
        places = [found.span() for found in named]
        places += [place for cited in element.evidence if (place := self._as_name(cited, places))]
        spans = [self._known(Span(kind, *place)) for place in places]
        return [span for span in spans if not evidence or self._is_in(span, evidence)]

    def _as_name(self, evidence: Evidence, named: list[tuple[int, int]]) -> tuple[int, int] | None:
        start, end = evidence.start - self._at, evidence.end - self._at
        is_here = evidence.requirement == self._key and 0 <= start < end <= len(self._text)
        if not is_here or any(start <= first < end for first, _ in named):
            return None
        found = _NAME.fullmatch(self._text, start, end)
        return found.span(1) if found else None

    def _known(self, span: Span) -> Span:
        """The same span with its marks, if the label has it."""
        return next((known for known in self._spans if replace(known, marks=()) == span), span)

    def _naming(self, element: Element) -> set[Span]:
        mentions = self._mentions(element)
        return {span for span in self._spans if any(map(span.clashes, mentions))}

    def _is_in(self, span: Span, evidence: Evidence) -> bool:
        at = self._at
        return (
            span.where == "sentence"
            and evidence.start - at < span.end
            and span.start < evidence.end - at
        )

    def _cited(self, evidence: Evidence) -> list[Span]:
        return sorted((s for s in self._spans if self._is_in(s, evidence)), key=lambda s: s.place)

    def _cue(self, kind: str, evidence: Evidence, *ends: Span) -> Span:
        """The quoted verb that fits best, made a cue of this kind."""
        cues = [span for span in self._cited(evidence) if span.kind in scheme.CUES]
        if not cues:
            raise UnlabelledError
        cue = min(cues, key=lambda c: (c.kind != kind, sum(abs(c.start - e.start) for e in ends)))
        if cue.kind != kind:
            cue = replace(cue, kind=kind, marks=tuple({"not"} & set(cue.marks)))
            self._put(cue)
        return cue

    def _put(self, span: Span) -> None:
        old = {known for known in self._spans if known.clashes(span)}
        self._spans = (self._spans - old) | {span}
        self._arcs = {
            (span if head in old else head, role, span if tail in old else tail)
            for head, role, tail in self._arcs
        }
