"""Writes the bundle: a zip file that Python can run, with a checksum for everything in it."""

import json
import re
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from reqloom.airgap.wheels import SYSTEMS, THIS_PYTHON, Target, collect_wheels
from reqloom.errors import InputError
from reqloom.files import unwritable
from reqloom.llm.models import gguf_model, own_model, part_names, stored_names
from reqloom.progress import task
from reqloom.settings import Settings
from reqloom.toolbox import conda
from reqloom.toolbox.cache import COMPLETE
from reqloom.toolbox.download import sha256
from reqloom.toolbox.programs import tools_for

FORMAT = 1
# From this size a zip file needs the 64-bit format, which Python before 3.13 cannot run.
LARGEST_RUNNABLE = (1 << 31) - 1


@dataclass(frozen=True)
class Bundle:
    file: Path
    sha256: str
    platform: str
    python: str
    install_commands: tuple[str, ...]


def check_request(
    file: Path, settings: Settings, platform: str | None, python: str | None
) -> Target:
    """The machine that the bundle is for. Mistakes are caught before anything is downloaded."""
    target = _target(platform, python)
    if settings.offline:
        raise InputError("a bundle cannot be made with --offline", "Its wheels are downloaded.")
    if file.is_dir():
        raise InputError(f"{file} is a folder", hint="Name a file, such as reqloom-bundle.zip.")
    return target


def write_bundle(
    file: Path,
    settings: Settings,
    target: Target,
    models: Sequence[Settings],
    others: Sequence[Path],
) -> Bundle:
    """Of `others`, the files that are in the cache go to the same place in the target's."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".bundle-", dir=file.parent) as scratch:
            members = _tools(target, settings)
            for model in models:
                members |= _model(model)
            cached = [path for path in others if path.is_relative_to(settings.cache)]
            members |= {_in_cache(path, settings): path for path in cached}
            with task("Downloading the Python packages"):
                wheels = collect_wheels(target, Path(scratch))
            members |= {f"wheels/{wheel.name}": wheel for wheel in wheels}
            _pack(Path(scratch, "bundle"), members, target, _options(settings, models))
            Path(scratch, "bundle").replace(file)
    except OSError as error:
        raise unwritable(file, error) from error
    name = f'"{file.name}"' if " " in file.name else file.name
    commands: tuple[str, ...] = (f"python {name}",)
    if file.stat().st_size > LARGEST_RUNNABLE:
        commands = (f"python -m zipfile -e {name} unpacked", "python unpacked")
    return Bundle(file, sha256(file), target.platform, target.python, commands)


def _target(platform: str | None, python: str | None) -> Target:
    platform = (platform or conda.this_platform()).strip().lower()
    if platform not in SYSTEMS:
        raise InputError(f"{platform} is not a platform", hint=f"Use one of {', '.join(SYSTEMS)}.")
    version = re.fullmatch(r"(3\.(\d+))(\.\d+)?", (python or THIS_PYTHON).strip())
    if not version or int(version[2]) < 11:
        raise InputError(f"cannot make a bundle for Python {python}", hint="Name 3.11 or later.")
    return Target(platform, version[1])


def _tools(target: Target, settings: Settings) -> dict[str, Path]:
    files = []
    for tool in tools_for(target.platform):
        files += conda.fetch(
            conda.packages_of(tool, target.platform, settings), tool.title, settings
        )
        if (lock := conda.lock_file(tool, target.platform, settings)).parent != conda.LOCKS:
            files.append(lock)
    return {_in_cache(file, settings): file for file in files}


def _model(settings: Settings) -> dict[str, Path]:
    file = gguf_model(settings)
    parts = [file.with_name(name) for name in part_names(file.name)]
    if own_model(settings.model):
        return dict(zip(stored_names(file.name), parts, strict=True))
    # The installer keeps this order, so the mark arrives only after the model.
    return {_in_cache(path, settings): path for path in (*parts, file.with_name(COMPLETE))}


def _options(settings: Settings, models: Sequence[Settings]) -> list[str]:
    """The flags with which a run on the target needs only what the bundle holds."""
    if not models:
        return ["--engine", "fast"]
    model = next(iter(_model(settings))) if own_model(settings.model) else settings.model
    chosen = {"engine": settings.engine, "model": model}
    return [
        part
        for name in chosen
        if name in settings.model_fields_set
        for part in (f"--{name}", chosen[name])
    ]


def _in_cache(file: Path, settings: Settings) -> str:
    return f"cache/{file.relative_to(settings.cache).as_posix()}"


def _pack(file: Path, members: Mapping[str, Path], target: Target, options: Sequence[str]) -> None:
    checksums = {}
    size = sum(path.stat().st_size for path in members.values())
    # Stored, not compressed: wheels, packages and quantised weights do not shrink.
    with (
        zipfile.ZipFile(file, "w", strict_timestamps=False) as bundle,
        task("Packing the bundle", size) as advance,
    ):
        bundle.write(Path(__file__).with_name("installer.py"), "__main__.py")
        for name, path in members.items():
            checksums[name] = sha256(path)
            bundle.write(path, name)
            advance(path.stat().st_size)
        manifest = {
            "format": FORMAT,
            "platform": target.platform,
            "python": target.python,
            "options": options,
            "sha256": checksums,
        }
        bundle.writestr("manifest.json", json.dumps(manifest, indent=1))
