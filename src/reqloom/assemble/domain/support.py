"""How much a document must say of a relation for the model to have it."""

from collections.abc import Sequence

from reqloom.assemble.survey import Survey
from reqloom.assemble.work import Work
from reqloom.model.frames import Said

SURE = 0.8
"""In a long document, what is said only once is kept from this confidence."""
INFERRED = 0.6
"""The belief in what only names, or their company, suggest."""


def says_things_once(survey: Survey) -> bool:
    return survey.is_short or survey.describes_domain


def is_borne_out(saids: Sequence[Said]) -> bool:
    is_firm = any(said.evidence.confidence >= SURE for said in saids)
    return is_firm or len({said.evidence.requirement for said in saids}) > 1


def joined_pairs(work: Work) -> set[frozenset[str]]:
    """The IDs of the elements that the model already relates, or says are not related."""
    return {frozenset((r.source, r.target)) for r in work.model.relations.values()}
