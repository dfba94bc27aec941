"""A check that ran out of time says so, since silence would mean that all is well."""

from collections.abc import Callable

from reqloom.findings.solver import OutOfTimeError
from reqloom.findings.subject import listing
from reqloom.model import Fault, Finding, Severity


def attempt(keys: tuple[str, ...], check: Callable[[], Finding | None]) -> Finding | None:
    try:
        return check()
    except OutOfTimeError:
        return Finding(
            "unfinished_check",
            keys,
            f"The check of {listing(keys) or 'your corrections'} reached its limit before it had "
            "an answer. Check it yourself.",
            fault=Fault.READING,
            severity=Severity.MAJOR,
        )
