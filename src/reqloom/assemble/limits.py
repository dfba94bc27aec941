"""Every numeric limit, on the thing that it bounds."""

from reqloom.assemble.work import Work


def add_limits(work: Work) -> None:
    pass
