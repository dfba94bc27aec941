"""Verified, resumable downloads through the user's proxy and certificates."""

import hashlib
import os
import ssl
import time
from collections.abc import Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime
from pathlib import Path

import httpx
import truststore

from reqloom.errors import ToolError
from reqloom.progress import Advance, log

ATTEMPTS = 3
LONGEST_WAIT = 300
NETWORK_HINT = (
    "Check the network. Behind a proxy set HTTPS_PROXY, and SSL_CERT_FILE for your company's "
    "certificate.\nFor a machine with no network, see `reqloom setup --bundle`."
)


def certificates() -> ssl.SSLContext:
    """The system's trust store, where companies put their own authority, plus any named file."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    for variable in ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"):
        if file := os.environ.get(variable):
            try:
                context.load_verify_locations(file)
            except OSError as error:
                title = f"{variable} does not name a file of certificates"
                raise ToolError(title, f"{file}: {error.strerror}.") from error
    return context


def web_client() -> httpx.Client:
    try:
        return httpx.Client(
            verify=certificates(),
            follow_redirects=True,
            timeout=httpx.Timeout(300, connect=15),
        )
    except (ValueError, ImportError, httpx.InvalidURL) as error:
        raise unusable_proxy() from error


def unusable_proxy() -> ToolError:
    hint = "Set HTTPS_PROXY to an address such as http://proxy.example.com:8080."
    return ToolError("the proxy setting cannot be used", hint=hint)


def retry_after(response: httpx.Response) -> float | None:
    """The seconds that the server asks us to wait, which it gives as a number or a date."""
    value = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        return max(0, float(value))
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(value).timestamp() - time.time())
    return None


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def download(
    client: httpx.Client, url: str, target: Path, checksum: str, what: str, advance: Advance
) -> None:
    """Put the file at `target` only if it has the pinned checksum. The caller holds a lock."""
    part = target.with_name(f"{target.name}.part")
    target.parent.mkdir(parents=True, exist_ok=True)
    shown = 0

    def reached(size: int) -> None:
        nonlocal shown
        if size > shown:
            advance(size - shown)
            shown = size

    for attempt in range(ATTEMPTS):
        rest = attempt / 2
        resumed = part.exists()
        try:
            for size in _receive(client, url, part):
                reached(size)
        except httpx.HTTPStatusError as error:
            status = error.response.status_code
            cause = f"The server answered {status} for {target.name}."
            rest = retry_after(error.response) or rest
            if (status < 500 and status != 429) or rest > LONGEST_WAIT:
                break
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = f"{target.name}: {str(error) or type(error).__name__}."
        else:
            if sha256(part) == checksum:
                part.replace(target)
                return
            part.unlink()
            cause = f"{target.name} does not have the pinned checksum, so it was discarded."
            if not resumed:
                break
        if attempt + 1 < ATTEMPTS:
            log.info("%s Trying again in %.0f seconds", cause, rest)
            time.sleep(rest)
    raise ToolError(f"cannot download {what}", cause, NETWORK_HINT)


def _receive(client: httpx.Client, url: str, part: Path) -> Iterator[int]:
    """Continue `part` from where it stopped, yielding its size as it grows."""
    size = part.stat().st_size if part.exists() else 0
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={size}-"} if size else {})
    with client.stream("GET", url, headers=headers) as response:
        if size and response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
            return
        response.raise_for_status()
        with part.open(
            "ab" if response.status_code == httpx.codes.PARTIAL_CONTENT else "wb"
        ) as file:
            for chunk in response.iter_bytes():
                file.write(chunk)
                yield file.tell()
