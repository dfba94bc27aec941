"""The named language models, and the exact files that each name stands for."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class PublishedGguf:
    repository: str
    file: str
    sha256: str


@dataclass(frozen=True)
class Profile:
    repository: str
    revision: str = "main"
    checksums: Mapping[str, str] = field(default_factory=dict)
    gguf: PublishedGguf | None = None


@cache
def profiles() -> Mapping[str, Profile]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        name: Profile(
            **table | {"gguf": PublishedGguf(**table["gguf"]) if "gguf" in table else None}
        )
        for name, table in tables.items()
    }


def profile_of(name: str) -> Profile:
    """The profile with this name or repository. Any other repository is taken as it is now."""
    for key, profile in profiles().items():
        if name.casefold() in (key, profile.repository.casefold()):
            return profile
    return Profile(name)
