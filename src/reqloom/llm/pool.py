"""Shares requests between servers, within each one's limit, and moves on from one that fails."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from reqloom.errors import ToolError
from reqloom.llm.connection import (
    BusyError,
    CrowdedError,
    NoAnswerError,
    StumbleError,
    UnreachableError,
)
from reqloom.llm.messages import BackendError, InputTooLongError, Reply, Request
from reqloom.llm.patience import Patience
from reqloom.llm.server import Server
from reqloom.progress import log

ATTEMPTS = 3
RESTS = (0.25, 1.0, 3.0)
"""The seconds for which a server is left alone after each failure in a row. Then it is given up."""
SECONDS_GIVEN_UP = 60


@dataclass(eq=False)
class _Member:
    server: Server
    load: Fraction = Fraction(0)
    failures: int = 0
    failed_at: float = 0
    rests_until: float = 0
    fault: ToolError | None = None
    patience: Patience = field(default_factory=Patience)

    @property
    def given_up(self) -> bool:
        return self.failures > len(RESTS)


class Pool:
    def __init__(self, servers: Sequence[Server], concurrency: int) -> None:
        self._members = [_Member(server) for server in servers]
        self._least_share = Fraction(1, concurrency)
        self._changed = threading.Condition()

    def ask(self, request: Request) -> Reply:
        """Raises `BackendError` if no server is left, or another `ToolError` for this request."""
        failed_on: list[_Member] = []
        alone = False
        while True:
            member, share = self._take(request, failed_on, alone)
            started = time.monotonic()
            try:
                reply = member.server.ask(request)
            except CrowdedError as error:
                if alone:
                    raise InputTooLongError(
                        "the text is too long for the model", error.cause
                    ) from None
                alone = True
            except BusyError as error:
                self._leave_alone(member, error, started)
            except BackendError as error:
                self._blame(member, error, started, for_good=True)
            except UnreachableError as error:
                self._blame(member, error, started)
                failed_on.append(member)
                # A request that brings servers down must not go round for ever.
                if len(failed_on) > 2 * (len(RESTS) + 1) * len(self._members):
                    raise
            except (NoAnswerError, StumbleError) as error:
                failed_on.append(member)
                slow = isinstance(error, NoAnswerError)
                if slow:
                    self._blame(member, error, started)
                if len(failed_on) >= ATTEMPTS or (slow and len(self._members) == 1):
                    raise
            else:
                member.failures = 0
                member.patience.renew()
                return reply
            finally:
                with self._changed:
                    member.load -= share
                    self._changed.notify_all()

    def _take(
        self, request: Request, failed_on: Sequence[_Member], alone: bool
    ) -> tuple[_Member, Fraction]:
        with self._changed:
            while True:
                now = time.monotonic()
                if all(m.given_up and m.rests_until > now for m in self._members):
                    raise self._all_failed()
                awake = [member for member in self._members if member.rests_until <= now]
                untried = [member for member in awake if member not in failed_on]
                for member in sorted(untried or awake, key=lambda member: member.load):
                    likely = Fraction(
                        1 if alone else min(member.server.share_of_context(request), 1)
                    )
                    share = max(likely, self._least_share)
                    if member.load + share <= 1:
                        member.load += share
                        return member, share
                self._changed.wait(0.1)

    def _leave_alone(self, member: _Member, error: BusyError, started: float) -> None:
        with self._changed:
            try:
                rest = member.patience.rest_after(error)
            except BackendError as final:
                self._blame(member, final, started, for_good=True)
            else:
                member.rests_until = max(member.rests_until, time.monotonic() + rest)

    def _blame(
        self, member: _Member, error: ToolError, started: float, for_good: bool = False
    ) -> None:
        with self._changed:
            # Requests that were in flight together tell of one failure, not several.
            if started < member.failed_at and not for_good:
                return
            was_given_up = member.given_up
            member.failures += len(RESTS) + 1 if for_good else 1
            member.fault, member.failed_at = error, time.monotonic()
            rest = SECONDS_GIVEN_UP if member.given_up else RESTS[member.failures - 1]
            member.rests_until = max(member.rests_until, member.failed_at + rest)
            if member.given_up and not was_given_up and not all(m.given_up for m in self._members):
                log.warning("Going on with the other servers: %s", error.title)

    def _all_failed(self) -> BackendError:
        return no_server_left([member.fault for member in self._members if member.fault])


def no_server_left(faults: Sequence[ToolError]) -> BackendError:
    hint = (
        "Check that the server is running. Replies so far are kept, and the next run will resume."
    )
    if len(faults) == 1:
        return BackendError(faults[0].title, faults[0].cause, faults[0].hint or hint)
    return BackendError("no server is answering", "\n".join(f.title for f in faults), hint)
