"""From the name of a model or adapter to a GGUF file that llama.cpp can load."""

import hashlib
import re
import shutil
from pathlib import Path

from reqloom.errors import InputError
from reqloom.files import reason
from reqloom.progress import log
from reqloom.settings import Settings, expanded
from reqloom.toolbox import hub
from reqloom.toolbox.cache import (
    UnavailableError,
    build_once,
    is_complete,
    require_network,
    text_folder,
)
from reqloom.toolbox.profiles import Profile, profiles

FILE = "model.gguf"
HUB_GGUF = re.compile(rf"({hub.REPOSITORY.pattern})/((?:\w[\w.-]*/)*\w[\w.-]*\.gguf)")
SPLIT = re.compile(r"-\d{5}-of-(\d{5})\.gguf$")


def gguf_model(settings: Settings) -> Path:
    """The file for `settings.model`, downloaded and converted if it is missing."""
    local = own_model(settings.model)
    if local and not (local / "config.json").is_file():
        return _own_gguf(local)
    named = None if local else HUB_GGUF.fullmatch(settings.model)
    stored = stored_names(named[2] if named else FILE)

    def build(folder: Path) -> None:
        if local:
            _convert(local, folder, local.resolve().name)
        elif named:
            # All are fetched before any is moved, so that an interruption loses none.
            files = [hub.hub_file(named[1], name, settings) for name in part_names(named[2])]
            for file, name in zip(files, stored, strict=True):
                file.replace(folder / name)
        else:
            _fetch(hub.hub_profile(settings.model), folder, settings)

    return build_once(model_home(settings), f"the model {settings.model}", build) / stored[0]


def part_names(name: str) -> list[str]:
    """Every file of the model to which this one belongs. llama.cpp is given the first."""
    split = SPLIT.search(name)
    if not split or not int(split[1]):
        return [name]
    stem, count = name[: split.start()], split[1]
    return [f"{stem}-{number:05}-of-{count}.gguf" for number in range(1, int(count) + 1)]


def stored_names(name: str) -> list[str]:
    """What we call those files in the cache and in a bundle."""
    split = SPLIT.search(name)
    return part_names(f"model{split[0]}" if split else FILE)


def model_identity(settings: Settings) -> str:
    """Differs between any two models, and between two quantisations of one."""
    return f"{model_home(settings).name} {gguf_model(settings).stat().st_size}"


def model_home(settings: Settings) -> Path:
    """The model's folder in the cache. Its name changes whenever the model does."""
    if local := own_model(settings.model):
        label = f"local-{fingerprint(local)}"
    elif HUB_GGUF.fullmatch(settings.model):
        label = SPLIT.sub(r"-of-\1", settings.model).replace("/", "--").removesuffix(".gguf")
    elif settings.model.lower().endswith(".gguf"):
        raise InputError(f"cannot find the model {settings.model}", "There is no such file.")
    else:
        profile = hub.hub_profile(settings.model)
        label = f"{profile.repository.replace('/', '--')}-{profile.revision[:8]}"
    return settings.cache / "models" / label


def gguf_adapter(peft_folder_or_gguf: Path, settings: Settings) -> Path:
    """A LoRA adapter for the model of `settings`, converted if it is a PEFT folder."""
    source = peft_folder_or_gguf
    if not source.is_dir():
        return _checked_gguf(source)
    for name in ("adapter_config.json", "adapter_model.safetensors"):
        if not (source / name).is_file():
            raise InputError(f"{source} is not a PEFT adapter", f"It has no {name}.")
    base = gguf_model(settings)

    def build(folder: Path) -> None:
        from reqloom.llm.convert import convert_adapter

        convert_adapter(source, base, folder / "adapter.gguf")

    # An adapter may have learnt the user's text, so it is kept with that text.
    home = text_folder(settings, "adapters") / f"{fingerprint(source)}-{fingerprint(base)}"
    return build_once(home, f"the adapter {source}", build) / "adapter.gguf"


def fingerprint(path: Path) -> str:
    """Changes when a file or a folder's files do, without reading gigabytes."""
    try:
        files = sorted(filter(Path.is_file, path.iterdir())) if path.is_dir() else [path]
        facts = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    except OSError as error:
        raise InputError(f"cannot read {path}", reason(error), "Check the path.") from error
    return hashlib.sha256(repr((str(path.resolve()), facts)).encode()).hexdigest()[:12]


def own_model(name: str) -> Path | None:
    path = expanded(name)
    return path if name.casefold() not in profiles() and path.exists() else None


def _own_gguf(path: Path) -> Path:
    if path.is_dir():
        firsts = sorted({part_names(file.name)[0] for file in path.glob("*.gguf")})
        if len(firsts) != 1:
            cause = f"It has no config.json, and {len(firsts)} GGUF models."
            raise InputError(f"{path} is not a model folder", cause, "Name one GGUF file.")
        path /= firsts[0]
    parts = [_checked_gguf(path.with_name(name)) for name in part_names(path.name)]
    return parts[0]


def _fetch(profile: Profile, folder: Path, settings: Settings) -> None:
    snapshot = hub.snapshot_folder(profile, settings)
    had_snapshot = is_complete(snapshot)
    if not had_snapshot:
        require_network(f"the model {settings.model}", settings)
    if (published := profile.gguf) and not settings.offline:
        try:
            file = hub.hub_file(
                published.repository, published.file, settings, sha256=published.sha256
            )
            file.replace(folder / FILE)
            return
        except UnavailableError:
            log.info("The publisher's GGUF file is not available, so the model will be converted")
    _convert(hub.model_folder(profile.repository, settings), folder, profile.repository)
    if not had_snapshot:
        shutil.rmtree(snapshot, ignore_errors=True)


def _convert(source: Path, folder: Path, title: str) -> None:
    from reqloom.llm.convert import convert_model

    convert_model(source, folder / FILE, title)


def _checked_gguf(path: Path) -> Path:
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise InputError(f"cannot read {path}", reason(error), "Check the path.") from error
    if magic != b"GGUF":
        hint = "Name a .gguf file, or the folder that holds the safetensors files."
        raise InputError(f"{path} is not a GGUF file", hint=hint)
    return path
