"""Finds the words of the source that each part of a drafted diagram rests on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reqloom.extract.draft.words import HUMP, WORD, content_words, forms, vocabulary
from reqloom.model import (
    Diagram,
    Element,
    ElementKind,
    Evidence,
    Relation,
    RelationKind,
    Requirement,
)
from reqloom.model.metamodel import recast
from reqloom.text.properties import from_words

ENGINE = "draft"
# What a match of every word is worth. The words are in the text; the model may have misused them.
FULL_CONFIDENCE = 0.7
# These are the diagram's frame, not a claim about the text.
STRUCTURAL = frozenset({ElementKind.ACTIVITY, ElementKind.SCENARIO, ElementKind.END})


@dataclass(frozen=True, slots=True)
class _Token:
    forms: frozenset[str]
    start: int
    end: int


class Source:
    """The passages that one diagram is drafted from."""

    def __init__(self, passages: Sequence[Requirement]) -> None:
        self.passages = passages
        self._tokens = {passage.key: list(_tokens(passage.text)) for passage in passages}
        context = [part for passage in passages for part in (*passage.place.headings, passage.text)]
        self._text = " ".join(context)
        self._vocabulary = vocabulary(self._text)

    def has_words(self, text: str) -> bool:
        return all(forms(word) & self._vocabulary for word in content_words(text))

    def spelling(self, name: str) -> str:
        """`ShockStrut` is "Shock Strut", unless the text itself writes it as one word."""
        return " ".join(w if w in self._text else HUMP.sub(" ", w) for w in name.split())

    def find(self, text: str) -> tuple[Evidence, ...]:
        """The passages that hold most of the words: over half of them, and every number."""
        words = content_words(text)
        if not words or not all(self.has_words(word) for word in words if word[0].isdigit()):
            return ()
        least = len(words) / 2 if self.has_words(text) else len(words) // 2 + 1
        hits = {key: _hits(words, tokens) for key, tokens in self._tokens.items()}
        best = max(map(len, hits.values()), default=0)
        confidence = round(FULL_CONFIDENCE * best / len(words), 2)
        return tuple(
            Evidence(
                key, min(t.start for t in found), max(t.end for t in found), ENGINE, confidence
            )
            for key, found in hits.items()
            if len(found) == best >= least
        )

    def mentions(self, name: str, key: str) -> bool:
        """Whether a passage names the element, perhaps in short: "the pump" for "Fuel Pump"."""
        words = content_words(name)
        return 2 * len(_hits(words, self._tokens[key])) >= len(words) > 0

    def whole(self, passage: Requirement, confidence: float) -> Evidence:
        return Evidence(passage.key, 0, len(passage.text), ENGINE, confidence)


def _tokens(text: str) -> Iterator[_Token]:
    for word in WORD.finditer(text):
        parts = {word[0], *HUMP.split(word[0])}
        yield _Token(frozenset().union(*map(forms, parts)), word.start(), word.end())


def _hits(words: list[str], tokens: list[_Token]) -> list[_Token]:
    """For each word that occurs, its occurrence nearest to that of the rarest word."""
    places = [found for word in words if (found := [t for t in tokens if t.forms & forms(word)])]
    anchor = min(places, key=len)[0].start if places else 0
    return [min(found, key=lambda token: abs(token.start - anchor)) for found in places]


def align(diagram: Diagram, source: Source) -> Diagram:
    """Give evidence to what the text supports. The rest has none, and is drawn as unsupported."""
    named = replace(diagram, elements=tuple(_element(e, source) for e in diagram.elements))
    return replace(named, relations=tuple(_relation(r, named, source) for r in diagram.relations))


def _element(element: Element, source: Source) -> Element:
    if element.kind in STRUCTURAL:
        return replace(element, evidence=(source.whole(source.passages[0], FULL_CONFIDENCE),))
    name = source.spelling(element.name)
    evidence = source.find(name)
    if value := element.words("value"):
        stated = {found.requirement for found in source.find(value)}
        evidence = tuple(found for found in evidence if found.requirement in stated)
    return replace(element, name=name, evidence=evidence)


def _relation(relation: Relation, diagram: Diagram, source: Source) -> Relation:
    first, second = diagram.by_id[relation.source], diagram.by_id[relation.target]
    numbers = " ".join(re.findall(r"\b(?![01]\b)\d+", relation.words("multiplicity")))
    if first.unsupported or second.unsupported or not source.has_words(numbers):
        return relation
    if relation.kind is RelationKind.FLOW or second.kind is ElementKind.END:
        evidence = (first if second.kind is ElementKind.END else second).evidence
    elif relation.kind in (RelationKind.MESSAGE, RelationKind.TRANSITION) and relation.caption:
        evidence = source.find(relation.caption)
    else:
        evidence = tuple(_together(first.name, second.name, source))
    return replace(relation, evidence=evidence)


def _together(first: str, second: str, source: Source) -> Iterator[Evidence]:
    """Passages that name both ends, or else one end just after a passage that names the other."""
    named = [{n for n in (first, second) if source.mentions(n, p.key)} for p in source.passages]
    both = {first, second}
    near = [
        here and here | before == both for before, here in zip([set(), *named], named, strict=False)
    ]
    exact = [here == both for here in named]
    confidence = FULL_CONFIDENCE if any(exact) else FULL_CONFIDENCE / 2
    for passage, chosen in zip(source.passages, exact if any(exact) else near, strict=True):
        if chosen:
            yield source.whole(passage, confidence)


def without_foreign_wording(diagram: Diagram, source: Source) -> tuple[Diagram, set[str]]:
    """What a grammar would have ruled out: such labels are blanked, and such elements listed."""

    def kept(text: str) -> str:
        return text if text.lower() == "no" or source.has_words(text) else ""

    relations = tuple(
        recast(
            r,
            r.kind,
            **from_words({name: kept(r.words(name)) for name in ("label", "guard", "effect")}),
        )
        for r in diagram.relations
    )
    foreign = {
        element.id
        for element in diagram.elements
        if element.kind not in STRUCTURAL
        and not source.has_words(f"{element.name} {element.words('value')}")
    }
    return replace(diagram, relations=relations), foreign
