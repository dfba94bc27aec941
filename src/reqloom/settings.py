"""Settings, from flags, then `REQLOOM_*` variables, then `reqloom.toml`."""

import difflib
import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import (
    AfterValidator,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from reqloom.errors import InputError
from reqloom.files import read_text

FILE_NAME = "reqloom.toml"
PREFIX = "REQLOOM_"

# The working folder often comes from someone else, so its file may only tune a run. A setting that
# is not listed here is refused there, and so a new one is safe until someone decides otherwise.
TUNING = (
    *("engine", "context", "threads", "gpu", "concurrency", "timeout"),
    *("problem_threshold", "problem_preparation", "problem_shots"),
)
PROFILES = ("tiny", "compact", "small", "paper")
HARMLESS_VALUES: Mapping[str, tuple[str, ...]] = {
    "offline": ("true",),
    "allow_remote": ("false",),
    "model": PROFILES,
    "problem_retriever": ("minilm", "simcse", "random"),
    "problem_voters": ("fast", "draft", *(f"draft:{profile}" for profile in PROFILES)),
}


def expanded(path: str | Path) -> Path:
    """With `~` as the home folder. Unlike `Path.expanduser`, it leaves a name such as ~a.gguf."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


Location = Annotated[Path, AfterValidator(lambda path: expanded(path).absolute())]


class Settings(BaseSettings):
    """Every setting is described in docs/setup.md."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    engine: Literal["fast", "hybrid", "draft"] = "fast"
    reader: Location | None = None
    offline: bool = False
    cache: Location = Field(default_factory=lambda: platformdirs.user_cache_path("reqloom", False))
    text_cache: Location | None = None
    conda_channel: str = "conda-forge"

    plantuml: Location | None = None
    java: Location | None = None
    dot: Location | None = None

    model: str = Field("small", min_length=1)
    adapter: Location | None = None
    context: int = Field(6144, ge=256, le=1 << 20)
    threads: int | None = Field(None, ge=1, le=1024)
    gpu: bool = True

    servers: Annotated[tuple[str, ...], NoDecode] = ()
    api: Literal["auto", "llamacpp", "vllm", "ollama", "openai"] = "auto"
    api_key: SecretStr | None = None
    allow_remote: bool = False
    concurrency: int = Field(4, ge=1, le=256)
    timeout: float = Field(900, gt=0, le=86400)

    problem_model: Location | None = None
    problem_threshold: float | None = Field(None, gt=0, le=1)
    problem_voters: Annotated[tuple[str, ...], NoDecode] = ()
    problem_preparation: Annotated[tuple[str, ...], NoDecode] = ()
    problem_examples: Location | None = None
    problem_shots: int | None = Field(None, ge=0, le=32)
    problem_retriever: str = "minilm"

    @model_validator(mode="before")
    @classmethod
    def _use_a_named_model(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Whoever names a language model, and no engine, wants that model used."""
        is_named = any(given.get(name) for name in ("model", "adapter", "servers"))
        return {"engine": "hybrid", **given} if is_named else given

    @field_validator("servers", "problem_voters", "problem_preparation", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return _listed(value)

    @field_validator("engine", "api", mode="before")
    @classmethod
    def _lower(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value


def _listed(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def load_settings(**flags: Any) -> Settings:
    """Settings with the given flags on top. A flag that is None or empty was not given."""
    given = {name: value for name, value in flags.items() if value not in (None, [], ())}
    origins: dict[str, str] = {}
    values: dict[str, Any] = {}
    for path in settings_files():
        table = _read(path)
        if path != users_file():
            _refuse_what_only_the_user_may_set(path, table, values)
        for name, value in table.items():
            values[name], origins[name] = value, str(path)
    for name in Settings.model_fields:
        variable = PREFIX + name.upper()
        if os.environ.get(variable):
            values[name], origins[name] = os.environ[variable], variable
    for name, value in given.items():
        values[name], origins[name] = value, "the command line"
    try:
        return Settings(**values)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        shown = "" if name == "api_key" else f" It is {values.get(name)!r}."
        title = f"the setting {name} from {origins.get(name, 'the environment')} cannot be used"
        raise InputError(title, f"{fault['msg']}.{shown}") from None


def users_file() -> Path:
    return platformdirs.user_config_path("reqloom", False) / FILE_NAME


def settings_files() -> list[Path]:
    """The files that exist, weakest first: the user's own, then the working folder's."""
    files = [file for file in (users_file(), Path.cwd() / FILE_NAME) if file.is_file()]
    return files[:1] if len(files) == 2 and files[0].samefile(files[1]) else files


def _refuse_what_only_the_user_may_set(
    file: Path, table: Mapping[str, Any], users: Mapping[str, Any]
) -> None:
    refused = [
        name
        for name, value in table.items()
        if value != users.get(name, Settings.model_fields[name].default)
        and not _is_harmless(name, value, file.parent)
    ]
    if refused:
        variables = ", ".join(PREFIX + name.upper() for name in refused)
        raise InputError(
            f"{file} may not set {', '.join(refused)}",
            "A working folder can come from someone else, so its file cannot choose a program, a "
            "server or a download, or where text is kept.",
            f"Remove that from this file. If it is your own choice, move it to {users_file()}, "
            f"or set {variables}.",
        )


def _is_harmless(name: str, value: object, folder: Path) -> bool:
    if name == "problem_examples":
        # Judged as written: on Windows, even looking at a path can contact another machine.
        return Path(os.path.normpath(str(value))).is_relative_to(folder)
    if name not in HARMLESS_VALUES:
        return name in TUNING
    parts = _listed(value) if name == "problem_voters" else [value]
    allowed = HARMLESS_VALUES[name]
    return isinstance(parts, list) and all(str(part).lower() in allowed for part in parts)


def _read(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        hint = "Put text in quotes, and a Windows path in single quotes: model = 'C:\\a.gguf'"
        raise InputError(f"{path} is not valid TOML", f"{error}.", hint) from None
    section = table.pop("reqloom") if isinstance(table.get("reqloom"), dict) else {}
    values: dict[str, Any] = {}
    for key, value in (*table.items(), *section.items()):
        name = _setting_name(key, path)
        if name in values:
            raise InputError(f"{path} sets {name} twice", hint="Keep one of the two lines.")
        values[name] = _beside(path, name, value)
    return values


def _setting_name(key: str, path: Path) -> str:
    """A key may be spelt as its flag is: `allow-remote`, `server`."""
    name = key.lower().replace("-", "_")
    name = "servers" if name == "server" else name
    if name in Settings.model_fields:
        return name
    close = difflib.get_close_matches(name, Settings.model_fields, n=1)
    hint = f"Did you mean {close[0]}?" if close else f"Use: {', '.join(Settings.model_fields)}."
    raise InputError(f"{path} has an unknown setting, {key}", hint=hint)


def _beside(file: Path, name: str, value: object) -> object:
    """A relative path in a settings file starts from that file's folder."""
    if not isinstance(value, str):
        return value
    path = file.parent / expanded(value)
    is_location = Settings.model_fields[name].annotation in (Path, Location | None)
    is_location |= name in ("problem_model", "problem_examples")
    if name == "model" and file == users_file():
        is_location = "." in value and path.exists()
    return str(path) if is_location else value
