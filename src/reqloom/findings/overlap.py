"""Whether two claims ever apply at the same time."""

from dataclasses import dataclass

from reqloom.findings.solver import Problem
from reqloom.findings.vocabulary import gist
from reqloom.model import Witness
from reqloom.model.claims import Claimed


@dataclass(frozen=True, slots=True)
class Meeting:
    witness: Witness | None
    """None where both always apply."""
    is_related: bool
    """Their conditions are about the same thing, so the overlap is no coincidence."""

    @property
    def when(self) -> str:
        return f" in this case: {self.witness.words}" if self.witness else ""


def meeting(one: Claimed, other: Claimed) -> Meeting | None:
    if not (one.condition or other.condition):
        return Meeting(None, is_related=True)
    if not can_coincide(one.event, other.event):
        return None
    problem = Problem()
    case = problem.case(problem.condition(one.condition), problem.condition(other.condition))
    is_related = problem.are_related(one.condition, other.condition)
    return Meeting(Witness(case.words, case.values), is_related) if case else None


def can_coincide(event: str, other: str) -> bool:
    """Events come one at a time."""
    one, two = (gist(words) for words in (event, other))
    return not (one and two) or one == two
