"""`huggingface_hub`, held to our terms: no telemetry, our certificates, checksums and errors."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from json import JSONDecodeError
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import httpx2
import huggingface_hub as hf
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from huggingface_hub.file_download import http_get

from reqloom.errors import InputError, ToolError
from reqloom.progress import log, task
from reqloom.toolbox.cache import UnavailableError
from reqloom.toolbox.download import NETWORK_HINT, certificates, sha256, unusable_proxy

WEIGHTS = (".gguf", ".safetensors", ".onnx")
SMALLEST_WITH_PROGRESS = 5e6


def list_files(repo: str, revision: str) -> list[str]:
    with _asking_for(repo):
        try:
            listing = hf.HfApi(_endpoint()).model_info(repo, revision=revision)
        except (JSONDecodeError, KeyError, TypeError) as error:
            cause = "The answer was no list of files."
            raise ToolError(f"cannot download {repo}", cause, NETWORK_HINT) from error
    return sorted(file.rfilename for file in listing.siblings or ())


def fetch_file(repo: str, filename: str, revision: str, pinned: str | None, target: Path) -> None:
    """Put the file at `target` only if it has the right checksum. The caller holds a lock.

    This is not `hf_hub_download`, which starts an interrupted file afresh and checks no pin.
    """
    part = target.with_name(f"{target.name}.part")
    with _asking_for(repo):
        url = hf.hf_hub_url(repo, filename, revision=revision, endpoint=_endpoint())
        metadata = _metadata(url)
        is_stated = target.suffix in WEIGHTS and re.fullmatch("[0-9a-f]{64}", metadata.etag or "")
        if pinned and is_stated and pinned != metadata.etag:
            raise UnavailableError(f"cannot download {repo}", f"{filename} is not the pinned file.")
        checksum = pinned or (metadata.etag if is_stated else None)
        # Only a checksum would tell us that two halves belong together.
        if checksum and part.exists():
            if part.stat().st_size < (metadata.size or 0):
                _receive(url, part, metadata.size, repo)
            if sha256(part) == checksum:
                part.replace(target)
                return
        part.unlink(missing_ok=True)
        _receive(url, part, metadata.size, repo)
    if checksum and sha256(part) != checksum:
        part.unlink()
        cause = f"{filename} does not have the pinned checksum, so it was discarded."
        raise ToolError(f"cannot download {repo}", cause, NETWORK_HINT)
    part.replace(target)


def _metadata(url: str) -> Any:
    """Only a busy hub is asked again, so that a missing network is reported at once."""
    try:
        return hf.get_hf_file_metadata(url, endpoint=_endpoint())
    except HfHubHTTPError as error:
        status = error.response.status_code
        if status < 500 and status != 429:
            raise
    log.info("Waiting, because Hugging Face answered %d", status)
    return hf.get_hf_file_metadata(url, endpoint=_endpoint(), retry_on_errors=True)


def _receive(url: str, part: Path, size: int | None, repo: str) -> None:
    """Continue `part` from where it stopped."""
    with part.open("ab") as file:
        left = (size or 0) - file.tell()
        shown = task(f"Downloading {repo} from Hugging Face ({left / 1e6:.0f} MB)", left)
        with shown if left >= SMALLEST_WITH_PROGRESS else nullcontext(lambda _: None) as advance:
            http_get(
                url,
                file,
                resume_size=file.tell(),
                headers=hf.utils.build_hf_headers(headers={"Accept-Encoding": "identity"}),
                tqdm_class=lambda **_: nullcontext(SimpleNamespace(update=advance)),
            )


@contextmanager
def _asking_for(repo: str) -> Iterator[None]:
    title = f"cannot download {repo}"
    if hf.is_offline_mode():
        raise ToolError(title, "HF_HUB_OFFLINE is set.", "Unset it for this run.")
    # The library takes these only for the whole process. Its telemetry makes a request of its own.
    hf.constants.HF_HUB_DISABLE_TELEMETRY = hf.constants.HF_HUB_DISABLE_XET = True
    hf.utils.logging.set_verbosity_error()
    hf.set_client_factory(_client)
    try:
        yield
    except HFValidationError as error:
        raise InputError(f"{repo} is not a Hugging Face name", str(error)) from error
    except HfHubHTTPError as error:
        raise _refusal(title, error.response.status_code) from error
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise ToolError(title, f"{str(error) or type(error).__name__}.", NETWORK_HINT) from error
    except OSError as error:
        if error.errno:  # our disk; without a number it is the library's word for a wrong size
            raise
        raise ToolError(title, "The file arrived incomplete.", NETWORK_HINT) from error


def _refusal(title: str, status: int) -> ToolError:
    cause = f"Hugging Face answered {status}."
    if status == 429:
        hint = "Try again in a few minutes. After `hf auth login` the limit is higher."
        return ToolError(title, f"{cause} Its rate limit for you has been reached.", hint)
    if status in (401, 403, 404):
        hint = (
            "Check the name. For a gated model, run `hf auth login` or set HF_TOKEN. "
            "For a company mirror, set HF_ENDPOINT."
        )
        return UnavailableError(title, cause, hint)
    return ToolError(title, cause, "Try again later.")


def _client() -> httpx2.Client:
    try:
        return httpx2.Client(
            verify=certificates(), follow_redirects=True, timeout=httpx2.Timeout(300, connect=15)
        )
    except (ValueError, ImportError, httpx2.InvalidURL) as error:
        raise unusable_proxy() from error


def _endpoint() -> str:
    return (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
