"""Kinds, associations and fields: the nouns of a system, and its data dictionary."""

from reqloom.assemble.domain.associations import add_associations
from reqloom.assemble.domain.fields import add_fields
from reqloom.assemble.domain.kinds import add_kinds
from reqloom.assemble.survey import Survey
from reqloom.assemble.work import Work


def relate_things(work: Work, survey: Survey) -> None:
    add_kinds(work, survey)
    add_associations(work, survey)
    add_fields(work, survey)
