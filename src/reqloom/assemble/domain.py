"""Kinds, associations and fields."""

from reqloom.assemble.work import Work


def relate_things(work: Work) -> None:
    pass
