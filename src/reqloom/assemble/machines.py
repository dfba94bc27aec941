"""One state machine for each owner."""

from reqloom.assemble.work import Work


def add_machines(work: Work) -> None:
    pass
