"""An element for each entity, and one tree of the system's parts."""

from reqloom.assemble.entities import Standing
from reqloom.assemble.work import Work
from reqloom.model import Composition, DiagramType, Scope
from reqloom.model.frames import HasPart

_SCOPES = {Standing(scope.value): scope for scope in Scope}


def add_entities(work: Work) -> None:
    for entity in work.entities.all:
        work.model.element(
            entity.kind,
            entity.name,
            *(name.evidence for name in entity.mentions),
            aliases=entity.aliases,
            scope=_SCOPES.get(entity.standing),
            views=() if entity.standing is Standing.ACTOR else (DiagramType.BDD,),
        )


def place(work: Work) -> None:
    for _, said in work.every(HasPart):
        if len(ends := work.entities.things((said.whole, said.part))) == 2:
            whole, part = (end.id for end in ends)
            count, denied = said.count, not said.holds
            work.model.relation(
                Composition.kind, whole, part, said.evidence, multiplicity=count, negated=denied
            )
