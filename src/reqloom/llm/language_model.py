"""The one way to ask a language model, whichever backend the settings name."""

import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, nullcontext, suppress
from itertools import takewhile
from queue import Empty, SimpleQueue
from typing import Self

from reqloom.errors import ToolError
from reqloom.llm.cache import ReplyCache, key_of
from reqloom.llm.messages import BackendError, InputTooLongError, Message, Reply, Request
from reqloom.llm.soundness import fault_of
from reqloom.progress import log, task
from reqloom.settings import Settings

FAILURES_BEFORE_ANY_REPLY = 16


class LanguageModel:
    """Use it in a `with` block. The embedded model starts only if a reply is not in the cache."""

    def __init__(self, settings: Settings) -> None:
        from reqloom.llm.backend import Backend

        self._backend = Backend(settings)
        self._cache = ReplyCache(settings)
        self._has_answered = False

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
        """Replies in order, with an error in place of each that failed.

        It raises where the backend is dead, or the model has yet to give one usable reply.
        Messages with which all the requests start are read only once, so make one call per prompt.
        """
        if not requests:
            return []
        identity = self._backend.identity()
        keys = [key_of(identity, request) for request in requests]
        distinct = dict(zip(keys, requests, strict=True))
        results: dict[str, Reply | ToolError] = {
            key: reply
            for key, request in distinct.items()
            if (reply := self._cache.get(key)) and not fault_of(request, reply)
        }
        self._has_answered |= bool(results)
        if missing := {key: request for key, request in distinct.items() if key not in results}:
            self._backend.prepare(_shared_prefix(requests), len(missing))
            results |= self._ask_all(missing, description)
        return [results[key] for key in keys]

    def _ask_all(
        self, requests: Mapping[str, Request], description: str
    ) -> dict[str, Reply | ToolError]:
        results: dict[str, Reply | ToolError] = {}
        progress = task(description, len(requests)) if description else nullcontext(lambda _: None)
        with progress as advance, closing(self._answers(requests)) as answers:
            for key, result in answers:
                results[key] = result
                advance(1)
                self._has_answered |= isinstance(result, Reply)
                if not self._has_answered and _is_hopeless(results.values()):
                    break
        errors = [error for key in requests if isinstance(error := results.get(key), ToolError)]
        if not self._has_answered:
            raise _nothing_usable(errors)
        if errors:
            log.warning("%d of %d requests failed: %s", len(errors), len(requests), errors[0].title)
        return results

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
            if fault := fault_of(request, reply):
                return fault
            self._cache.put(key, reply)
        except Exception as error:
            return error
        return reply


def _is_hopeless(failures: Iterable[Reply | ToolError]) -> bool:
    """A text that is too long says nothing of the others."""
    telling = sum(not isinstance(failure, InputTooLongError) for failure in failures)
    return telling >= FAILURES_BEFORE_ANY_REPLY


def _nothing_usable(errors: Sequence[ToolError]) -> ToolError:
    first = errors[0]
    if len(errors) == 1:
        return first
    return BackendError(
        "the language model gave no usable reply",
        f"All {len(errors)} requests failed, the first because {first.title}.\n{first.cause}",
        f"{first.hint or 'Check the server and --model.'}\n--engine fast needs no model.",
    )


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
