"""Gathers the mentions of each element, and makes one element of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from reqloom.assemble.stated.things import ThingNames
from reqloom.model import (
    THINGS,
    Element,
    ElementKind,
    Evidence,
    Fact,
    Mention,
    RelationKind,
    Statement,
    Term,
    identifier,
)
from reqloom.model.metamodel import make
from reqloom.text.names import Synonyms, name_key, sentence_case, singular_name, title_case
from reqloom.text.properties import meaning_of_constraint
from reqloom.text.quantities import read_quantities

_STRUCTURAL = (RelationKind.COMPOSITION, RelationKind.AGGREGATION, RelationKind.GENERALIZATION)
_CONTAINERS = (ElementKind.ACTIVITY, ElementKind.SCENARIO)
_TITLED = (ElementKind.USE_CASE, ElementKind.STATE)
_AS_WRITTEN = (ElementKind.VALUE, ElementKind.CONSTRAINT, ElementKind.PHENOMENON, ElementKind.NEED)
_KNOWN_BY_SYNONYMS = (ElementKind.STATE, ElementKind.USE_CASE, ElementKind.PHENOMENON)


class Elements:
    def __init__(self, facts: Sequence[Fact], terms: Sequence[Term]) -> None:
        self._synonyms = Synonyms(terms)
        mentions = [mention for fact in facts for mention in _mentions_in(fact)]
        names = [m.name for m in mentions if m.kind in THINGS]
        self._things = ThingNames(self._synonyms, names, set(_distinct_names(facts)))
        self._ids: dict[tuple[ElementKind, str, str | None], str] = {}
        self._mentions: dict[str, list[Mention]] = defaultdict(list)
        for mention in mentions:
            self._mentions[self.id_of(mention)].append(mention)
        self._contents: dict[str, list[Evidence]] = defaultdict(list)
        for part in (*facts, *mentions):
            if part.owner and part.evidence:
                self._contents[self.id_of(part.owner)].append(part.evidence)

    def id_of(self, mention: Mention) -> str:
        owner = self.id_of(mention.owner) if mention.owner and mention.kind not in THINGS else None
        known_as = (mention.kind, mention.name, owner)
        if known_as not in self._ids:
            self._ids[known_as] = identifier(mention.kind, " ".join(self._key(mention)), owner)
        return self._ids[known_as]

    def _key(self, mention: Mention) -> tuple[str, ...]:
        if mention.kind in THINGS:
            return self._things.key(mention.name)
        if mention.kind in _KNOWN_BY_SYNONYMS:
            return self._synonyms.key(mention.name)
        return name_key(mention.name)

    def merged(self) -> tuple[Element, ...]:
        return tuple(self._element(id, mentions) for id, mentions in self._mentions.items())

    def _element(self, id: str, mentions: list[Mention]) -> Element:
        first = mentions[0]
        term = (
            self._synonyms.term(first.name)
            if first.kind in (*THINGS, *_KNOWN_BY_SYNONYMS)
            else None
        )
        kind = first.kind
        if kind in THINGS:
            kinds = Counter(mention.kind for mention in mentions)
            kind = (
                term.kind
                if term and term.kind in THINGS and term.kind
                else kinds.most_common(1)[0][0]
            )
        name = (
            _shown(kind, singular_name(term.name) if kind in THINGS else term.name)
            if term
            else self._best_name(kind, mentions)
        )
        written = [*(term.synonyms if term else ()), *(m.name for m in mentions)]
        aliases = {name_key(alias): alias for alias in reversed(written)}
        evidence = distinct_evidence(mention.evidence for mention in mentions)
        if kind in _CONTAINERS or not evidence:
            evidence = evidence or distinct_evidence(self._contents[id][:1])
        performer = next((m.performer for m in mentions if m.performer), None)
        domains = Counter(m.domain for m in mentions if m.domain)
        return make(
            kind,
            **(meaning_of_constraint(name) if kind is ElementKind.CONSTRAINT else {}),
            id=id,
            name=name,
            evidence=evidence,
            owner=self.id_of(first.owner) if first.owner and kind not in THINGS else None,
            aliases=tuple(sorted(alias for key, alias in aliases.items() if key != name_key(name))),
            views=tuple(sorted({m.view for m in mentions if m.view})),
            value=read_quantities("; ".join(dict.fromkeys(m.value for m in mentions if m.value))),
            initial=any(m.initial for m in mentions),
            region=next((m.region for m in mentions if m.region), ""),
            stereotype=next((m.stereotype for m in mentions if m.stereotype), ""),
            performer=self.id_of(performer) if performer else None,
            domain=domains.most_common(1)[0][0] if domains else None,
        )

    def _best_name(self, kind: ElementKind, mentions: list[Mention]) -> str:
        """The first full name. "The external Billing System" is the Billing System."""
        key = self._key(mentions[0])
        full = [m.name for m in mentions if self._synonyms.key(m.name) == key] or [mentions[0].name]
        if kind not in THINGS:
            return _shown(kind, full[0])
        first, _, rest = full[0].partition(" ")
        is_described = first.islower() and rest[:1].isupper() and rest[1:2].islower()
        is_usual = is_described and any(mention.name == rest for mention in mentions)
        return _shown(kind, singular_name(rest if is_usual else full[0]))


def _shown(kind: ElementKind, name: str) -> str:
    name = name if kind is ElementKind.CONSTRAINT else name.replace("`", "")
    if kind in THINGS or kind in _TITLED:
        return title_case(name)
    return name if kind in _AS_WRITTEN else sentence_case(name)


def _mentions_in(fact: Fact) -> Iterator[Mention]:
    inner = (
        (fact.owner, fact.source, fact.target)
        if isinstance(fact, Statement)
        else (fact.owner, fact.performer)
    )
    for mention in filter(None, inner):
        yield from _mentions_in(mention)
    if isinstance(fact, Mention):
        yield fact


def _distinct_names(facts: Sequence[Fact]) -> Iterator[str]:
    """A part or a kind is never short for something else, however its name ends."""
    for fact in facts:
        if isinstance(fact, Statement) and fact.kind in _STRUCTURAL:
            yield fact.target.name
            if fact.kind is RelationKind.GENERALIZATION:
                yield fact.source.name


def distinct_evidence(evidence: Iterable[Evidence | None]) -> tuple[Evidence, ...]:
    """One entry for each range. Engines that agree on it add to its confidence."""
    best: dict[tuple[str, int, int], Evidence] = {}
    engines: dict[tuple[str, int, int], set[str]] = defaultdict(set)
    for new in filter(None, evidence):
        at = (new.requirement, new.start, new.end)
        old = best.setdefault(at, new)
        if engines[at] and new.engine not in engines[at]:
            doubt = (1 - old.confidence) * (1 - new.confidence)
            best[at] = replace(old, confidence=round(1 - doubt, 2))
        elif new.confidence > old.confidence:
            best[at] = new
        engines[at].add(new.engine)
    return tuple(best.values())
