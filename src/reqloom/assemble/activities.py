"""The procedures that the text orders."""

from reqloom.assemble.work import Work


def add_activities(work: Work) -> None:
    pass
