"""Use cases, at the level of an actor's goal."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from reqloom.assemble.entities import Entity
from reqloom.assemble.judges import SHOWN, status_of
from reqloom.assemble.survey import Survey
from reqloom.assemble.use_cases.aims import Aim, aims
from reqloom.assemble.use_cases.cases import Case, cases
from reqloom.assemble.use_cases.commands import commands
from reqloom.assemble.use_cases.ties import ties
from reqloom.assemble.work import Work
from reqloom.model import Association, Condition, Constraint, Junction, UseCase

LONGEST_LIST = 5
"""A family's note names so many members. Its evidence has them all."""


def add_use_cases(work: Work, survey: Survey) -> None:
    found = [*aims(work, is_short=survey.is_short), *commands(work)]
    tied = [
        tie
        for tie in ties(work, found)
        if tie.source.gist != tie.target.gist and (survey.is_short or tie.base.actors)
    ]
    ends = dict.fromkeys(end for tie in tied for end in (tie.source, tie.target))
    dependent = {tie.dependent for tie in tied}
    ids: dict[Aim, str] = {}
    for case in cases(list(dict.fromkeys(found) | ends), ends, work.entities):
        id = _add(work, case, max(case.belief, SHOWN) if survey.is_short else case.belief)
        ids |= dict.fromkeys(case.aims, id)
        _associate(work, case, id, dependent)
    for tie in tied:
        work.model.relation(
            tie.kind, ids[tie.source], ids[tie.target], tie.evidence, guard=tie.guard
        )


def _add(work: Work, case: Case, belief: float) -> str:
    evidence = [aim.evidence for aim in case.aims]
    owner = case.boundary and case.boundary.id
    belief, status = round(belief, 3), status_of(belief)
    id = work.model.element(
        UseCase.kind, case.name, *evidence, owner=owner, belief=belief, status=status
    )
    if case.members and not case.is_spelled_out:
        more = len(case.members) - LONGEST_LIST
        listed = "; ".join((*case.members[:LONGEST_LIST], *[f"and {more} more"] * (more > 0)))
        work.model.element(Constraint.kind, listed, *evidence, owner=id)
    if not case.members and belief >= SHOWN:
        # A family does not show its members' conditions and limits, so they stay operations.
        work.made_of.update((aim.deed.cue, id) for aim in case.aims if aim.deed)
    return id


def _associate(work: Work, case: Case, id: str, dependent: Collection[Aim]) -> None:
    by_actor: dict[tuple[Entity, bool], list[Aim]] = defaultdict(list)
    for aim in (aim for aim in case.aims if aim not in dependent or aim.is_forbidden):
        for actor in aim.actors:
            by_actor[actor, aim.is_forbidden].append(aim)
    for (actor, negated), said in by_actor.items():
        guard = None if case.members else _guard(said)
        evidence = (aim.evidence for aim in said)
        work.model.relation(Association.kind, actor.id, id, *evidence, guard=guard, negated=negated)


def _guard(said: Sequence[Aim]) -> Condition | None:
    """There is one only if the goal is never granted outright."""
    conditions = [aim.deed.condition() if aim.deed and not aim.command else None for aim in said]
    parts = tuple(dict.fromkeys(filter(None, conditions)))
    if not all(conditions):
        return None
    return parts[0] if len(parts) == 1 else Junction(" or ".join(map(str, parts)), "or", parts)
