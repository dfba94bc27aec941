"""Files from Hugging Face. What is already in the cache is used with no request at all."""

import re
from pathlib import Path

from reqloom.errors import InputError
from reqloom.settings import Settings, expanded
from reqloom.toolbox.cache import build_once, exclusively, require_network
from reqloom.toolbox.profiles import Profile, profile_of, profiles

REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*")
MODEL_FILE = re.compile(r"model[\w-]*\.safetensors|[\w.-]+\.(json|jinja|txt)")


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
                from reqloom.toolbox.hub_transfer import fetch_file

                fetch_file(repo, filename, revision, sha256, target)
    return target


def hub_path(repo: str, filename: str, settings: Settings, revision: str = "main") -> Path:
    return settings.cache / "hub" / "files" / _label(repo, revision) / filename


def _model_files(profile: Profile) -> list[str]:
    from reqloom.toolbox.hub_transfer import list_files

    if profile.checksums:
        return list(profile.checksums)
    names = list_files(profile.repository, profile.revision)
    if not any(name.endswith(".safetensors") for name in names):
        hint = f"For a GGUF file, name it too: {profile.repository}/FILE.gguf"
        raise InputError(f"{profile.repository} has no safetensors weights", hint=hint)
    return [name for name in names if MODEL_FILE.fullmatch(name)]


def _label(repo: str, revision: str) -> str:
    return f"{repo.replace('/', '--')}-{revision[:8]}"
