"""Scenarios that follow a stimulus to the system's response."""

from reqloom.assemble.work import Work


def add_scenarios(work: Work) -> None:
    pass
