"""Use cases, at the level of an actor's goal."""

from reqloom.assemble.sections import sections
from reqloom.assemble.use_cases.aims import Aim, aims
from reqloom.assemble.use_cases.cases import Case, cases
from reqloom.assemble.use_cases.ties import ties
from reqloom.assemble.work import Work
from reqloom.model import Association, Constraint, UseCase


def add_use_cases(work: Work) -> None:
    found = aims(work, sections(work))
    tied = list(ties(work, found))
    ends = [end for tie in tied for end in (tie.source, tie.target)]
    dependent = {tie.dependent for tie in tied}
    ids: dict[Aim, str] = {}
    for case in cases(list(dict.fromkeys([*found, *ends]))):
        id = _add(work, case)
        ids |= dict.fromkeys(case.aims, id)
        for aim in (aim for aim in case.aims if aim not in dependent):
            _associate(work, aim, id)
    for tie in tied:
        if (source := ids[tie.source]) != (target := ids[tie.target]):
            work.model.relation(tie.kind, source, target, tie.evidence, guard=tie.guard)


def _add(work: Work, case: Case) -> str:
    evidence = [aim.evidence for aim in case.aims]
    owner = case.boundary and case.boundary.id
    id = work.model.element(UseCase.kind, case.name, *evidence, owner=owner)
    if case.members:
        work.model.element(Constraint.kind, "; ".join(case.members), *evidence, owner=id)
    work.made_of.update((aim.deed.cue, id) for aim in case.aims if aim.deed)
    return id


def _associate(work: Work, aim: Aim, id: str) -> None:
    guard = aim.deed.condition() if aim.deed and not aim.is_commanded else None
    for actor in aim.actors:
        work.model.relation(
            Association.kind, actor.id, id, aim.evidence, guard=guard, negated=aim.is_forbidden
        )
