"""Files from Hugging Face. What is already in the cache is used with no request at all."""

import os
import re
from pathlib import Path

from reqloom.errors import InputError, ToolError
from reqloom.progress import task
from reqloom.settings import Settings, expanded
from reqloom.toolbox.cache import build_once, exclusively, require_network
from reqloom.toolbox.profiles import Profile, profile_of, profiles

REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*")
MODEL_FILE = re.compile(r"model[\w-]*\.safetensors|[\w.-]+\.(json|jinja|txt)")


class UnavailableError(ToolError):
    """The hub answered, but not with the file that was wanted."""


def model_folder(repo_or_path: str | Path, settings: Settings) -> Path:
    """A folder with a model's safetensors, configuration and tokenizer."""
    if (local := expanded(repo_or_path)).is_dir() and repo_or_path not in profiles():
        return local
    profile = hub_profile(str(repo_or_path))

    def build(folder: Path) -> None:
        require_network(profile.repository, settings)
        for name in _model_files(profile):
            checksum = profile.checksums.get(name)
            file = hub_file(profile.repository, name, settings, profile.revision, checksum)
            file.replace(folder / name)

    return build_once(snapshot_folder(profile, settings), profile.repository, build)


def snapshot_folder(profile: Profile, settings: Settings) -> Path:
    return settings.cache / "hub" / "folders" / _label(profile.repository, profile.revision)


def hub_profile(name: str) -> Profile:
    profile = profile_of(name)
    if not REPOSITORY.fullmatch(profile.repository):
        raise InputError(
            f"cannot find the model {name}",
            "It is not a profile, a file, a folder or a Hugging Face name.",
            f"The profiles are {', '.join(profiles())}.",
        )
    return profile


def hub_file(
    repo: str, filename: str, settings: Settings, revision: str = "main", sha256: str | None = None
) -> Path:
    """One file, with the given checksum, or else the one that the hub states for a large file."""
    target = hub_path(repo, filename, settings, revision)
    if not target.is_file():
        what = f"{repo}/{filename}"
        require_network(what, settings)
        with exclusively(target, what):
            if not target.is_file():
                _download(f"{repo}/resolve/{revision}/{filename}", target, sha256, repo)
    return target


def hub_path(repo: str, filename: str, settings: Settings, revision: str = "main") -> Path:
    return settings.cache / "hub" / "files" / _label(repo, revision) / filename


def _download(path: str, target: Path, checksum: str | None, repo: str) -> None:
    from reqloom.toolbox.download import download, request, web_client

    url = f"{_endpoint()}/{path}"
    with web_client(_authorisation()) as client:
        head = request(client, "HEAD", url, repo, follow_redirects=False)
        if head.is_client_error:
            raise _refused(repo, head.status_code)
        # A large file is a redirect whose headers describe the file itself.
        stated = head.headers.get("x-linked-etag", head.headers.get("etag", "")).strip('"')
        stated = stated if re.fullmatch(r"[0-9a-f]{64}", stated) else None
        if checksum and stated and checksum != stated:
            raise UnavailableError(
                f"cannot download {repo}", f"{target.name} is not the pinned file."
            )
        length = head.headers.get("content-length", 0) if head.is_success else 0
        size = int(head.headers.get("x-linked-size", length))
        if size < 5e6:
            download(client, url, target, checksum or stated, repo, lambda _: None)
            return
        with task(f"Downloading {repo} from Hugging Face ({size / 1e6:.0f} MB)", size) as advance:
            download(client, url, target, checksum or stated, repo, advance)


def _model_files(profile: Profile) -> list[str]:
    from reqloom.toolbox.download import request, web_client

    if profile.checksums:
        return list(profile.checksums)
    url = f"{_endpoint()}/api/models/{profile.repository}/revision/{profile.revision}"
    with web_client(_authorisation()) as client:
        answer = request(client, "GET", url, profile.repository)
    try:
        names = [entry["rfilename"] for entry in answer.json()["siblings"]]
    except (ValueError, KeyError, TypeError):
        raise _refused(profile.repository, answer.status_code) from None
    if not any(name.endswith(".safetensors") for name in names):
        hint = f"For a GGUF file, name it too: {profile.repository}/FILE.gguf"
        raise InputError(f"{profile.repository} has no safetensors weights", hint=hint)
    return [name for name in names if MODEL_FILE.fullmatch(name)]


def _refused(repo: str, status: int) -> UnavailableError:
    hint = "Check the name. Set HF_TOKEN for a gated model, or HF_ENDPOINT for a company mirror."
    return UnavailableError(f"cannot download {repo}", f"Hugging Face answered {status}.", hint)


def _endpoint() -> str:
    return (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")


def _authorisation() -> dict[str, str]:
    token = os.environ.get("HF_TOKEN", "").strip()
    return {"Authorization": f"Bearer {token}"} if token else {}


def _label(repo: str, revision: str) -> str:
    return f"{repo.replace('/', '--')}-{revision[:8]}"
