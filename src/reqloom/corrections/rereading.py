"""What another engine, or a later release, has made of the words that an anchor quotes."""

from collections.abc import Collection, Iterable

from reqloom.corrections.entries import Anchor
from reqloom.corrections.quotes import occurrences
from reqloom.corrections.workbench import Workbench, family, plain
from reqloom.model import (
    Connector,
    Element,
    ElementKind,
    Evidence,
    ItemFlow,
    Kind,
    Message,
    Record,
    Relation,
    RelationKind,
)
from reqloom.model.wiring import joined

SAME_WORDS = 0.5
"""The share of two ranges that must be common to both."""
_TITLED = {ElementKind.ACTIVITY, ElementKind.SCENARIO}
"""An engine makes up their names, so only the words at which they begin tell which is which."""
_DEEDS = {ElementKind.ACTION, ElementKind.OPERATION, ElementKind.USE_CASE}
"""One engine quotes a deed with its subject, and another with its circumstances."""
_AUXILIARIES = frozenset(plain("is are was were be been has have").split())

Span = tuple[int, int]


def reread(anchor: Anchor, bench: Workbench, kinds: Collection[Kind]) -> list[Record]:
    """The records that fit the anchor and lie closest to its words."""
    passage = bench.passages.quoting(anchor.words, anchor.requirement)
    if passage is None:
        return []
    key, spans = passage.key, [match.span() for match in occurrences(anchor.words, passage.text)]
    citing = [item for item in bench.citing(key) if item.kind in kinds]

    def closeness(item: Record) -> float:
        cited = item.evidence[:1] if item.kind in _TITLED else item.evidence
        here = (evidence for evidence in cited if evidence.requirement == key)
        return _shared(here, spans, of_shorter=item.kind in _DEEDS)

    def fits(item: Record) -> bool:
        if not isinstance(item, Relation):
            return closeness(item) >= SAME_WORDS and _bears_the_name(item, anchor, bench)
        return _contains(item.label, anchor.name) and _joins(item, anchor, bench, closeness(item))

    fitting = [item for item in citing if of_kind(item, anchor) and fits(item)]
    fitting = fitting or _by_cargo(citing, anchor, bench)
    best = max(map(closeness, fitting), default=0.0)
    return [item for item in fitting if closeness(item) == best]


def of_kind(item: Record, anchor: Anchor) -> bool:
    if anchor.kind is None:
        return isinstance(item, Relation) == anchor.is_relation
    return family(item.kind) is family(anchor.kind)


def ends(relation: Relation, bench: Workbench) -> tuple[Element, Element]:
    """A connector's are the things that it joins, and not their ports."""
    source, target = relation.source, relation.target
    if isinstance(relation, Connector):
        source, target = joined(relation, bench.elements)
    return bench.elements[source], bench.elements[target]


def _shared(evidence: Iterable[Evidence], spans: Collection[Span], *, of_shorter: bool) -> float:
    def share(start: int, end: int, cited: Evidence) -> float:
        shorter = min(end - start, cited.end - cited.start)
        both = max(end, cited.end) - min(start, cited.start)
        common = min(end, cited.end) - max(start, cited.start)
        return common / max(shorter if of_shorter else both, 1)

    return max((share(*span, cited) for cited in evidence for span in spans), default=0.0)


def _bears_the_name(element: Element, anchor: Anchor, bench: Workbench) -> bool:
    return (
        (element.kind is anchor.kind and element.kind in _TITLED)
        or _contains(element.name, anchor.name)
        or _is_called(element, anchor.name, bench)
    )


def _joins(relation: Relation, anchor: Anchor, bench: Workbench, closeness: float) -> bool:
    """With the very same ends, it may quote any part of the requirement."""
    pairs = list(zip(ends(relation, bench), (anchor.source, anchor.target), strict=True))
    differing = [(end, name) for end, name in pairs if not _is_called(end, name, bench)]
    return all(closeness >= SAME_WORDS and _contains(end.name, name) for end, name in differing)


def _by_cargo(citing: Collection[Record], anchor: Anchor, bench: Workbench) -> list[Record]:
    """A message of another label, or else a mere flow, that carries what the message did."""
    flows = [item for item in citing if _replaces_message(item, anchor, bench)]
    messages: list[Record] = [
        item
        for item in (citing if flows else ())
        if isinstance(item, Message) and _joins(item, anchor, bench, closeness=0.0)
    ]
    return messages or flows


def _replaces_message(item: Record, anchor: Anchor, bench: Workbench) -> bool:
    """A flow that carries more than the message did is not the same statement."""
    return (
        anchor.kind is RelationKind.MESSAGE
        and isinstance(item, ItemFlow)
        and len(item.items) == len(item.requirements) == 1
        and _contains(bench.elements[item.items[0]].name, anchor.name)
        and _joins(item, anchor, bench, closeness=0.0)
    )


def _is_called(element: Element, name: str, bench: Workbench) -> bool:
    """By its name or in the text: "KVO" is also "Keep Vein Open"."""
    wanted = _words(name)
    quoted = map(bench.passages.words, element.evidence)
    return _words(element.name) == wanted or any(_words(words) == wanted for words in quoted)


def _contains(one: str, other: str) -> bool:
    """One name's words are all in the other: "Motor" and "Stepper Motor", not "Drive Motor"."""
    shorter, longer = sorted((set(_words(one)), set(_words(other))), key=len)
    return shorter <= longer


def _words(name: str) -> list[str]:
    return [word for word in plain(name).split() if word not in _AUXILIARIES]
