"""Settings, from flags, then `REQLOOM_*` variables, then `reqloom.toml`."""

from pathlib import Path
from typing import Any, Literal

import platformdirs
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="REQLOOM_", frozen=True)

    engine: Literal["fast", "hybrid", "draft"] = "hybrid"
    offline: bool = False
    cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("reqloom", False))
    plantuml: Path | None = None
    model: str = "small"


def load_settings(**flags: Any) -> Settings:
    """Settings with the given flags on top. A flag that is None was not given."""
    return Settings(**{name: value for name, value in flags.items() if value is not None})
