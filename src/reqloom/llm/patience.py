"""How long to go on waiting for a server that says it is busy, or is loading its model."""

import time

from reqloom.llm.connection import BusyError
from reqloom.llm.messages import BackendError
from reqloom.progress import log


class Patience:
    """One server's spell of being busy."""

    def __init__(self) -> None:
        self._since: float | None = None
        self._told = False

    def renew(self) -> None:
        self._since = None

    def rest_after(self, error: BusyError) -> float:
        """The seconds until the next try. Raises at once where that would be past the limit."""
        now = time.monotonic()
        self._since = now if self._since is None else self._since
        if now - self._since + error.rest > error.limit:
            cause = f"{error.cause}\nIt is busy for more than {error.limit:g} seconds.".strip()
            raise BackendError(error.title, cause, error.hint)
        if not self._told:
            self._told = True
            log.info("Waiting, because %s. %s", error.title, error.cause)
        return error.rest
