"""Use cases, at the level of an actor's goal."""

from reqloom.assemble.work import Work


def add_use_cases(work: Work) -> None:
    pass
