"""An element for each entity, with the requirements that oblige it."""

from collections import defaultdict

from reqloom.assemble.entities import Entity, Standing
from reqloom.assemble.judges import status_of
from reqloom.assemble.work import Work
from reqloom.model import DiagramType, Role, Scope
from reqloom.model.frames import Act, Modality

_SCOPES = {Standing(scope.value): scope for scope in Scope}


def add_entities(work: Work) -> None:
    duties = _obligations(work)
    for entity in (*work.entities.all, *work.entities.doubtful):
        work.model.element(
            entity.kind,
            entity.name,
            *(name.evidence for name in entity.mentions),
            aliases=entity.aliases,
            scope=_SCOPES.get(entity.standing) if work.entities.system else None,
            views=() if entity.standing is Standing.ACTOR else (DiagramType.BDD,),
            satisfies=tuple(sorted(duties[entity], key=work.specification.position.__getitem__)),
            belief=entity.belief,
            status=status_of(entity.belief),
        )


def _obligations(work: Work) -> dict[Entity, set[str]]:
    """Of the subject of "shall", of the agent of a passive, and of the part that stands for it."""
    duties = defaultdict(set, {entity: set(entity.obliged) for entity in work.entities.all})
    for _, act in work.every(Act):
        if act.modality is Modality.REQUIRED and not act.within:
            for performer in work.entities.things(act.performers):
                duties[performer].add(act.evidence.requirement)
    for reading in work.readings:
        if delegate := work.entities.delegate(reading.evidence.requirement):
            duties[delegate].add(reading.evidence.requirement)
    by_key = work.specification.by_key
    for keys in duties.values():
        keys -= {key for key in keys if by_key[key].role is not Role.REQUIREMENT}
    return duties
