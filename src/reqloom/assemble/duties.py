"""What a thing must or must not do, where nothing else shows it."""

from reqloom.assemble.work import Work


def add_duties(work: Work) -> None:
    pass
