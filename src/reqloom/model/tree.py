"""The parts tree: what each thing is made of, and what it is in."""

from collections import defaultdict

from reqloom.model.elements import Block, Scope
from reqloom.model.relations import Aggregation, Composition
from reqloom.model.system import Graph


class PartsTree:
    """A part of several wholes is listed under each, and is in the first that it composes."""

    def __init__(self, model: Graph) -> None:
        self.parts: dict[str, dict[str, Composition | Aggregation | None]] = defaultdict(dict)
        """By whole and part. None stands for a part of the system that is placed no further."""
        self._whole: dict[str, str] = {}
        stated: list[Composition | Aggregation] = [*model.every(Composition)]
        for part in (*stated, *model.every(Aggregation)):
            if not part.negated:
                self.parts[part.source].setdefault(part.target, part)
                self._whole.setdefault(part.target, part.source)
        if system := model.system:
            placed = {*self._whole, *self.chain(system.id)}
            for block in model.every(Block):
                if block.scope is Scope.PART and block.id not in placed:
                    self.parts[system.id][block.id] = None
                    self._whole[block.id] = system.id
        self.parts = dict(self.parts)

    def chain(self, thing: str) -> list[str]:
        """The thing, its whole, that one's whole, and so on."""
        chain = [thing]
        while (whole := self._whole.get(chain[-1])) and whole not in chain:
            chain.append(whole)
        return chain
