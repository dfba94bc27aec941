"""From annotated sentences to the facts of the system model."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from reqloom.extract.problem.annotation import (
    ARTICLE,
    Annotation,
    Entity,
    EntityType,
    InteractionType,
    places,
)
from reqloom.extract.problem.domains import Domains, Known, Sighting
from reqloom.extract.problem.excerpt import Excerpt
from reqloom.extract.problem.naming import (
    domain_name,
    is_obliged,
    is_proper,
    list_start,
    need_name,
    obligation,
    phenomenon_name,
)
from reqloom.model import (
    THINGS,
    Domain,
    ElementKind,
    Evidence,
    Fact,
    Mention,
    RelationKind,
    Role,
    Statement,
    Term,
)

IMPLIED = 0.3
"""The confidence in a line that the notation needs, but that no engine found."""

_NAMERS = {EntityType.PHENOMENON: phenomenon_name, EntityType.REQUIREMENT: need_name}
_KINDS = {EntityType.PHENOMENON: ElementKind.PHENOMENON, EntityType.REQUIREMENT: ElementKind.NEED}


@dataclass(frozen=True, slots=True)
class Reading:
    """One sentence, and what an engine made of it."""

    excerpt: Excerpt
    parse: Any
    annotation: Annotation


@dataclass(frozen=True, slots=True)
class _Named:
    entity: Entity
    name: str
    evidence: Evidence | None
    obliged: bool = False
    described: bool = False
    proper: bool = False
    list_at: int | None = None
    """Where the list starts that it is an item of."""


def facts_of(readings: Sequence[Reading], terms: Sequence[Term], engine: str) -> Iterator[Fact]:
    named = [list(_named(reading, engine)) for reading in readings]
    sightings = [
        Sighting(n.name, n.entity.type, n.entity.score, n.obliged, n.described, n.proper)
        for items in named
        for n in items
        if n.entity.type.is_domain
    ]
    domains = Domains(sightings, terms, len(readings))
    sentences = [_Sentence(*pair, domains, engine) for pair in zip(readings, named, strict=True)]
    statements = [statement for sentence in sentences for statement in sentence.statements()]
    drawn = {name for statement in statements for name in _ends(statement)}
    statements += (link for sentence in sentences for link in sentence.implied(but=drawn))
    if domains.machine:
        statements += _links_to(_unspoken(domains.machine), statements)
    # A constraint is a reference too, so one line will do.
    constrained = {_ends(s) for s in statements if s.kind is RelationKind.CONSTRAINS}
    for statement in statements:
        repeats = statement.kind is RelationKind.REFERENCE and _ends(statement) in constrained
        yield replace(statement, kind=RelationKind.CONSTRAINS) if repeats else statement


def _links_to(machine: Mention, statements: Sequence[Statement]) -> list[Statement]:
    """A domain is in the problem because the machine can reach it, so no group stays apart.

    The machine may reach a person through another, but it does not reach a thing through a person.
    """
    import networkx

    graph = networkx.Graph()
    graph.add_node(machine.name)
    links: dict[str, Statement] = {}
    for statement in statements:
        ends = [end for end in (statement.source, statement.target) if end.kind in THINGS]
        networkx.add_path(graph, [end.name for end in ends])
        evidence = statement.evidence and replace(statement.evidence, confidence=IMPLIED)
        for end in ends:
            links.setdefault(end.name, Statement(RelationKind.INTERFACE, machine, end, evidence))
    people = {name for name, link in links.items() if link.target.kind is ElementKind.ACTOR}
    apart = [
        *networkx.connected_components(graph.subgraph(set(graph) - people)),
        *(group for group in networkx.connected_components(graph) if group <= people),
    ]
    best = (min(g, key=lambda n: (-graph.degree[n], n)) for g in apart if machine.name not in g)
    return [links[name] for name in sorted(best)]


def _unspoken(known: Known) -> Mention:
    return Mention(known.kind, known.name, None, domain=known.domain)


def _ends(statement: Statement) -> tuple[str, str]:
    return statement.source.name, statement.target.name


def _named(reading: Reading, engine: str) -> Iterator[_Named]:
    excerpt, entities = reading.excerpt, reading.annotation.entities
    found = places(entities, excerpt.text)
    for entity in entities:
        if entity not in found:
            # A language model may name what the sentence does not. It is shown as unsupported.
            yield _Named(entity, " ".join(ARTICLE.sub("", entity.text).split()[:8]), None)
            continue
        marked = reading.parse.char_span(*found[entity][0], alignment_mode="expand")
        if marked and (span := _NAMERS.get(entity.type, domain_name)(marked)):
            yield _at(span, entity, excerpt, engine)


def _at(span: Any, entity: Entity, excerpt: Excerpt, engine: str) -> _Named:
    start, end = excerpt.origin(span.start_char, span.end_char)
    evidence = Evidence(excerpt.passage.key, start, end, engine, round(entity.score, 2))
    described = any(word.pos_ == "ADJ" and word.is_lower for word in span)
    name = " ".join(re.sub('["“”]', "", span.text).split())
    return _Named(
        entity, name, evidence, is_obliged(span), described, is_proper(span), list_start(span)
    )


def _stated_need(reading: Reading, engine: str) -> Mention | None:
    """A requirement that gives no purpose is itself what is required."""
    if reading.excerpt.passage.role is Role.REQUIREMENT and (span := obligation(reading.parse)):
        entity = Entity(EntityType.REQUIREMENT, span.text, IMPLIED)
        named = _at(span, entity, reading.excerpt, engine)
        return Mention(ElementKind.NEED, named.name, named.evidence)
    return None


class _Sentence:
    """An engine joins any entity to any other. In Jackson's notation an interface joins two
    domains, a phenomenon belongs to an interface, and a requirement is about the problem world.
    """

    def __init__(
        self, reading: Reading, named: Sequence[_Named], domains: Domains, engine: str
    ) -> None:
        self._excerpt, self._engine = reading.excerpt, engine
        mentions = {n.entity.text: m for n in named if (m := _mention(n, domains))}
        self._mentions = list(mentions.values())
        self._joined = [
            (mentions[one], mentions[other], interaction)
            for interaction in reading.annotation.interactions
            for one, other in (
                (interaction.first, interaction.second),
                (interaction.second, interaction.first),
            )
            if one in mentions and other in mentions and mentions[other].kind in THINGS
        ]
        self._world = [m for m in self._mentions if m.domain not in (None, Domain.MACHINE)]
        self._machine = next((m for m in self._mentions if m.domain is Domain.MACHINE), None)
        self._obliged = {
            mentions[n.entity.text] for n in named if n.obliged and n.entity.text in mentions
        }
        self._lists = {
            mentions[n.entity.text].name: n.list_at for n in named if n.entity.text in mentions
        }
        if self._world and not self._of_kind(ElementKind.NEED) and engine == "fast":
            self._mentions += filter(None, [_stated_need(reading, engine)])
        self._is_about_machine = self._machine is not None
        if (
            not self._machine
            and domains.machine
            and reading.excerpt.passage.role is Role.REQUIREMENT
        ):
            self._machine = _unspoken(domains.machine)

    def statements(self) -> Iterator[Statement]:
        found = [*self._interfaces(), *self._phenomena(), *self._needs()]
        yield from found
        linked = {
            end.name
            for statement in found
            if statement.source.kind in THINGS and statement.target.kind in THINGS
            for end in (statement.source, statement.target)
        }
        if self._is_about_machine:
            yield from self.implied(but=linked)

    def implied(self, but: Container[str]) -> Iterator[Statement]:
        """A line from the machine to each domain, so that none is lost for want of one."""
        for domain in self._world:
            if self._machine and domain.name not in but:
                yield self._say(RelationKind.INTERFACE, self._machine, domain, IMPLIED)

    def _interfaces(self) -> Iterator[Statement]:
        for one, other, interaction in self._joined:
            if one.kind in THINGS and one.name < other.name and not self._are_peers(one, other):
                yield self._say(RelationKind.INTERFACE, one, other, interaction.score)

    def _phenomena(self) -> Iterator[Statement]:
        """What only one domain is said to have, it shares with the machine."""
        for phenomenon in self._of_kind(ElementKind.PHENOMENON):
            sharers = {d.name: (d, i.score) for p, d, i in self._joined if p is phenomenon}
            if sharers and self._machine and self._are_peers(*(d for d, _ in sharers.values())):
                sharers.setdefault(self._machine.name, (self._machine, IMPLIED))
            if self._are_peers(*(domain for domain, _ in sharers.values())):
                continue
            for domain, score in sharers.values():
                yield self._say(RelationKind.INTERFACE, domain, phenomenon, score)
            (hub, sure), *others = sorted(
                sharers.values(), key=lambda s: (s[0].domain is not Domain.MACHINE, -s[1])
            )
            unlike = next(other for other in others if not self._are_peers(hub, other[0]))
            for domain, score in others:
                one, first = unlike if self._are_peers(hub, domain) else (hub, sure)
                yield self._say(RelationKind.INTERFACE, one, domain, min(first, score))

    def _are_peers(self, *domains: Mention) -> bool:
        """Items of one list, as in "doors and windows", do the same but share nothing."""
        lists = {self._lists.get(domain.name) for domain in domains}
        return len(domains) < 2 or (len(lists) == 1 and None not in lists)

    def _needs(self) -> Iterator[Statement]:
        for need in self._of_kind(ElementKind.NEED):
            joined = [(domain, i) for source, domain, i in self._joined if source is need]
            about = [(domain, i) for domain, i in joined if domain in self._world]
            for domain, interaction in about:
                kind = _tie(domain, interaction.type is InteractionType.CONSTRAINT)
                yield self._say(kind, need, domain, interaction.score)
            if not about:
                for domain in self._world[:3]:
                    yield self._say(_tie(domain, domain in self._obliged), need, domain, IMPLIED)

    def _of_kind(self, kind: ElementKind) -> list[Mention]:
        return [mention for mention in self._mentions if mention.kind is kind]

    def _say(self, kind: RelationKind, source: Mention, target: Mention, score: float) -> Statement:
        start, end = self._excerpt.origin(0, len(self._excerpt.text))
        whole = Evidence(self._excerpt.passage.key, start, end, self._engine, round(score, 2))
        invented = any(not m.evidence and m is not self._machine for m in (source, target))
        return Statement(kind, source, target, None if invented else whole)


def _tie(domain: Mention, constrained: bool) -> RelationKind:
    """People can be asked to do something, but no machine can make them."""
    is_thing = domain.kind is ElementKind.BLOCK
    return RelationKind.CONSTRAINS if constrained and is_thing else RelationKind.REFERENCE


def _mention(named: _Named, domains: Domains) -> Mention | None:
    known = domains.get(named.name)
    if kind := _KINDS.get(named.entity.type):
        return None if known else Mention(kind, named.name, named.evidence)
    return Mention(known.kind, known.name, named.evidence, domain=known.domain) if known else None
