"""Turns hints into facts, among the names, states and scenarios that the rules have found."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from reqloom.extract.hybrid.hints import Hint
from reqloom.extract.rules.discourse import Discourse
from reqloom.extract.rules.naming import terse
from reqloom.merge.names import name_key
from reqloom.model import DiagramType, ElementKind, Fact, Mention, RelationKind, Statement

_STRUCTURE = {
    "part": RelationKind.COMPOSITION,
    "kind": RelationKind.GENERALIZATION,
    "link": RelationKind.ASSOCIATION,
}


class Interpreter:
    def __init__(self, discourse: Discourse, facts: Sequence[Fact]) -> None:
        self._discourse = discourse
        self._states = {
            name_key(f.name): f
            for f in facts
            if isinstance(f, Mention) and f.kind is ElementKind.STATE
        }

    def facts(self, hint: Hint) -> Iterator[Fact]:
        readers: dict[str, Callable[[Hint], Iterator[Fact]]] = {
            **dict.fromkeys(_STRUCTURE, self._structure),
            "message": self._message,
        }
        return readers[hint.kind](hint) if hint.kind in readers else iter(())

    def _things(self, hint: Hint, view: DiagramType | None = None) -> list[Mention]:
        nominals = [hint.nominal(0), hint.nominal(1)]
        if not all(map(self._discourse.can_be_thing, nominals)):
            return []
        things = [self._discourse.thing(hint.sentence, nominal, view) for nominal in nominals]
        return [replace(thing, evidence=hint.evidence(at)) for at, thing in enumerate(things)]

    def _structure(self, hint: Hint) -> Iterator[Fact]:
        if ends := self._things(hint, DiagramType.BDD):
            yield Statement(_STRUCTURE[hint.kind], ends[0], ends[1], hint.evidence())

    def _message(self, hint: Hint) -> Iterator[Fact]:
        if ends := self._things(hint):
            yield Statement(
                RelationKind.MESSAGE, ends[0], ends[1], hint.evidence(), label=terse(hint.fields[2])
            )
