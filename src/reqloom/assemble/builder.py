"""The model while it is being assembled. What is said twice is one record, with both evidences."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from reqloom.model import (
    Association,
    Element,
    ElementKind,
    Evidence,
    Graph,
    Interface,
    Record,
    Relation,
    RelationKind,
    identifier,
)
from reqloom.model.metamodel import faults, make, properties
from reqloom.text.names import name_key

_UNDIRECTED = (Association.kind, Interface.kind)


class Builder:
    def __init__(self) -> None:
        self.elements: dict[str, Element] = {}
        self.relations: dict[str, Relation] = {}
        self._evidence: dict[str, dict[tuple[str, int, int], Evidence]] = {}

    def element(
        self, kind: ElementKind, name: str, *evidence: Evidence, key: str = "", **values: Any
    ) -> str:
        """Its ID, which derives from its kind, its owner, and its name or else `key`."""
        id = identifier(kind, " ".join(name_key(key or name)), values.get("owner"))
        return self.add(make(kind, id=id, name=name, evidence=evidence, **values))

    def relation(
        self,
        kind: RelationKind,
        source: str,
        target: str,
        *evidence: Evidence,
        key: str = "",
        **values: Any,
    ) -> str:
        """`key` tells it from others of its kind between the same elements. A denial is another."""
        said = " ".join(name_key(f"{'not' if values.get('negated') else ''} {key}")).strip()
        ends = sorted((source, target)) if kind in _UNDIRECTED else (source, target)
        id = identifier(kind, said, *ends, values.get("owner"))
        return self.add(
            make(kind, id=id, source=source, target=target, evidence=evidence, **values)
        )

    def add(self, record: Record) -> str:
        """Of a known record, lists are joined, and what was left unsaid is filled in."""
        cited = self._evidence.setdefault(record.id, {})
        for evidence in record.evidence:
            place = (evidence.requirement, evidence.start, evidence.end)
            if place not in cited or cited[place].confidence < evidence.confidence:
                cited[place] = evidence
        known = self.elements.get(record.id) or self.relations.get(record.id)
        joined = _joined(known, record) if known else record
        if isinstance(joined, Relation):
            self.relations[record.id] = joined
        else:
            self.elements[record.id] = joined
        return record.id

    def change(self, id: str, **values: Any) -> None:
        if id in self.relations:
            self.relations[id] = replace(self.relations[id], **values)
        else:
            self.elements[id] = replace(self.elements[id], **values)

    def records(self) -> list[Record]:
        """So far, each with all its evidence."""
        known: list[Record] = [*self.elements.values(), *self.relations.values()]
        return [replace(record, evidence=self._cited(record.id)) for record in known]

    def graph(self) -> Graph:
        """Without what the metamodel does not allow, and whatever rests on that."""
        elements = {id: replace(e, evidence=self._cited(id)) for id, e in self.elements.items()}
        relations = [replace(r, evidence=self._cited(id)) for id, r in self.relations.items()]
        while unsound := faults(elements, relations):
            elements = {id: element for id, element in elements.items() if id not in unsound}
            relations = [relation for relation in relations if relation.id not in unsound]
        return Graph(elements=tuple(elements.values()), relations=tuple(relations))

    def _cited(self, id: str) -> tuple[Evidence, ...]:
        return tuple(self._evidence[id].values())


def _joined(known: Record, more: Record) -> Record:
    changes: dict[str, Any] = {}
    for name in (properties(known.kind) & properties(more.kind)) - {"evidence"}:
        ours, theirs = getattr(known, name), getattr(more, name)
        if theirs and theirs != ours and (not ours or isinstance(ours, tuple)):
            changes[name] = _distinct((*ours, *theirs)) if ours else theirs
    return replace(known, **changes) if changes else known


def _distinct(values: Iterable[object]) -> tuple[object, ...]:
    return tuple(dict.fromkeys(values))
