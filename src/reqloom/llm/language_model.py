"""The one way to ask a language model, whichever backend the settings name."""

import threading
from collections import deque
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, nullcontext, suppress
from itertools import takewhile
from queue import Empty, SimpleQueue
from typing import Self

from reqloom.errors import ToolError
from reqloom.llm.cache import ReplyCache, key_of
from reqloom.llm.messages import BackendError, Message, Reply, Request
from reqloom.progress import task
from reqloom.settings import Settings


class LanguageModel:
    """Use it in a `with` block. The embedded model starts only if a reply is not in the cache."""

    def __init__(self, settings: Settings) -> None:
        from reqloom.llm.backend import Backend

        self._backend = Backend(settings)
        self._cache = ReplyCache(settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._backend.close()

    @property
    def takes_grammar(self) -> bool:
        return self._backend.takes_grammar()

    def describe(self) -> str:
        """Which model answers, and where."""
        return self._backend.describe()

    def complete(self, request: Request) -> Reply:
        (result,) = self.complete_all([request], "")
        if isinstance(result, ToolError):
            raise result
        return result

    def complete_all(
        self, requests: Sequence[Request], description: str
    ) -> list[Reply | ToolError]:
        """Replies in order, with an error in place of each that failed. A dead backend raises.

        Messages with which all the requests start are read only once, so make one call per prompt.
        """
        if not requests:
            return []
        identity = self._backend.identity()
        keys = [key_of(identity, request) for request in requests]
        distinct = dict(zip(keys, requests, strict=True))
        results: dict[str, Reply | ToolError] = {
            key: reply for key in distinct if (reply := self._cache.get(key))
        }
        if missing := {key: request for key, request in distinct.items() if key not in results}:
            self._backend.prepare(_shared_prefix(requests), len(missing))
            progress = (
                task(description, len(missing)) if description else nullcontext(lambda _: None)
            )
            with progress as advance, closing(self._answers(missing)) as answers:
                for key, result in answers:
                    results[key] = result
                    advance(1)
        return [results[key] for key in keys]

    def _answers(self, requests: Mapping[str, Request]) -> Generator[tuple[str, Reply | ToolError]]:
        # Requests that start alike go out together, so that the server reuses its work.
        waiting = deque(
            sorted(requests, key=lambda k: [m.content for m in requests[k].messages[:-1]])
        )
        finished: SimpleQueue[tuple[str, Reply | Exception]] = SimpleQueue()

        def work() -> None:
            with suppress(IndexError):
                while key := waiting.popleft():
                    finished.put((key, self._attempt(key, requests[key])))

        # Daemon threads, because Ctrl-C must not wait for the replies in flight.
        for _ in range(min(self._backend.concurrency, len(requests))):
            threading.Thread(target=work, daemon=True).start()
        try:
            for key, result in _take(finished, len(requests)):
                if isinstance(result, BackendError) or not isinstance(result, Reply | ToolError):
                    raise result
                yield key, result
        finally:
            waiting.clear()

    def _attempt(self, key: str, request: Request) -> Reply | Exception:
        try:
            reply = self._backend.ask(request)
            self._cache.put(key, reply)
        except Exception as error:
            return error
        return reply


def _take(
    finished: SimpleQueue[tuple[str, Reply | Exception]], count: int
) -> Iterator[tuple[str, Reply | Exception]]:
    while count:
        # In short waits, because on Windows Ctrl-C does not interrupt a long one.
        with suppress(Empty):
            yield finished.get(timeout=0.2)
            count -= 1


def _shared_prefix(requests: Sequence[Request]) -> list[Message]:
    if len(requests) == 1:
        return []
    columns = zip(*(request.messages[:-1] for request in requests), strict=False)
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
