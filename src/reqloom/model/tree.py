"""The parts tree: what each thing is made of, and what it is in."""

from collections import defaultdict

from reqloom.model.elements import Block, Element, Scope
from reqloom.model.relations import Aggregation, Composition, Generalization
from reqloom.model.system import Graph


class PartsTree:
    """A part of several wholes is listed under each, and is in the first that it composes."""

    def __init__(self, model: Graph) -> None:
        self.parts: dict[str, dict[str, Composition | Aggregation | None]] = defaultdict(dict)
        """By whole and part. None where it is only a kind of such a part, or only in the system."""
        self._whole: dict[str, str] = {}
        stated: list[Composition | Aggregation] = [*model.every(Composition)]
        for part in (*stated, *model.every(Aggregation)):
            if not part.negated:
                self.parts[part.source].setdefault(part.target, part)
                self._whole.setdefault(part.target, part.source)
        for kind in model.every(Generalization):
            if not kind.negated and (whole := self._whole.get(kind.target)):
                self._place(model.by_id[kind.source], whole)
        for block in model.every(Block):
            if model.system and block.scope is Scope.PART:
                self._place(block, model.system.id)
        self.parts = dict(self.parts)

    def _place(self, thing: Element, whole: str) -> None:
        free = isinstance(thing, Block) and thing.scope in (None, Scope.PART)
        if free and thing.id not in self._whole and thing.id not in self.chain(whole):
            self.parts[whole][thing.id] = None
            self._whole[thing.id] = whole

    def chain(self, thing: str) -> list[str]:
        """The thing, its whole, that one's whole, and so on."""
        chain = [thing]
        while (whole := self._whole.get(chain[-1])) and whole not in chain:
            chain.append(whole)
        return chain
