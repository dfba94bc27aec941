"""JSON over HTTP to one server, with each way of failing told apart."""

import re
from typing import Any

import httpx

from reqloom.errors import ToolError
from reqloom.llm.messages import RAISE_THE_CONTEXT, BackendError, InputTooLongError
from reqloom.toolbox.download import certificates, retry_after

TOO_LONG = re.compile(
    r"exceeds? (the )?(available |maximum )?context|maximum (context|model) length"
    r"|context_length_exceeded|longer than the context|prompt too long|max_tokens.{0,40} too large",
    re.IGNORECASE,
)
CROWDED = "Context size has been exceeded"
SECONDS_BETWEEN_TRIES = 1.0
# A gateway whose server is gone also answers 503, so one that gives no reason is soon given up.
SECONDS_BUSY_UNEXPLAINED = 30.0


class UnreachableError(ToolError):
    """The server is down. The request itself may be sound."""


class BusyError(ToolError):
    """The server is loading its model, or limits our rate."""

    rest = 0.0
    """The seconds for which to leave it alone."""
    limit = 0.0
    """The seconds after which it is no longer worth waiting for."""


class NoAnswerError(ToolError):
    """The request ran past the time-out."""


class StumbleError(ToolError):
    """The server failed on this request, and might not the next time."""


class RefusedError(ToolError):
    """The server will not take this request."""


class CrowdedError(ToolError):
    """The requests running together overflowed the context that they share."""


class NotFoundError(BackendError):
    """The server has no such path or model."""


class Connection:
    def __init__(self, url: str, key: str, timeout: float) -> None:
        if not (key.isascii() and key.isprintable()):
            raise BackendError("the API key has a character that no key can have")
        self.url = url
        self._key, self._timeout = key, timeout
        # Proxy variables and redirects could each take the text somewhere that was not named.
        self._client = httpx.Client(
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx.Timeout(timeout, connect=min(timeout, 5)),
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=0),
            verify=certificates() if url.startswith("https:") else True,
            trust_env=False,
            follow_redirects=False,
        )

    def close(self) -> None:
        self._client.close()

    def call(self, path: str, body: Any = None, timeout: float | None = None) -> Any:
        """POST the body, or GET if there is none."""
        try:
            response = self._client.request(
                "GET" if body is None else "POST",
                self.url + path,
                json=body,
                timeout=timeout or self._client.timeout,
            )
        except httpx.ReadTimeout:
            cause = f"It was given {timeout or self._client.timeout.read:g} seconds."
            hint = "Raise REQLOOM_TIMEOUT, or lower --concurrency."
            raise NoAnswerError(f"the server {self.url} did not answer", cause, hint) from None
        except httpx.HTTPError as error:
            cause = f"{self._redacted(str(error)) or type(error).__name__}"
            raise UnreachableError(f"cannot reach the server {self.url}", cause) from None
        if not response.is_success:
            raise self._failure(response)
        try:
            return response.json()
        except ValueError:
            raise StumbleError(f"the server {self.url} did not answer with JSON") from None

    def _failure(self, response: httpx.Response) -> ToolError:
        status, said = response.status_code, self._redacted(_message(response))[:300]
        title = f"the server {self.url} answered {status}"
        if 300 <= status < 400:
            return BackendError(title, "That is a redirect.", "Name the final address itself.")
        if status in (401, 403):
            return BackendError(title, "It refused the key.", "Set REQLOOM_API_KEY.")
        if status in (429, 503):
            return self._busy(title, said, retry_after(response))
        if status == 413 or TOO_LONG.search(said):
            return InputTooLongError("the text is too long for the model", said, RAISE_THE_CONTEXT)
        if CROWDED in said:
            return CrowdedError(title, said)
        if status in (404, 405):
            return NotFoundError(title, said, "Check the address and --model.")
        if status in (408, 502, 504):
            return UnreachableError(title, said)
        return StumbleError(title, said) if status >= 500 else RefusedError(title, said)

    def _busy(self, title: str, said: str, asked: float | None) -> BusyError:
        explained = asked is not None or "loading" in said.lower()
        hint = "Try later, or raise REQLOOM_TIMEOUT. The next run will resume." if explained else ""
        error = BusyError(title, said, hint)
        error.rest = max(asked or 0, SECONDS_BETWEEN_TRIES)
        error.limit = self._timeout if explained else min(self._timeout, SECONDS_BUSY_UNEXPLAINED)
        return error

    def _redacted(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text


def _message(response: httpx.Response) -> str:
    try:
        body = response.json()
        error = body.get("error", body)
        return str(error["message"] if isinstance(error, dict) else error)
    except (ValueError, KeyError, AttributeError):
        return " ".join(response.text.split())
