"""Word lists. Each TOML file here maps a list's name to words; "_" joins the words of a phrase."""

import tomllib
from functools import cache
from pathlib import Path


def lists_in(folder: Path) -> dict[str, str]:
    lists: dict[str, str] = {}
    for file in sorted(folder.glob("*.toml")):
        table = tomllib.loads(file.read_text("utf-8"))
        if repeated := sorted(table.keys() & lists.keys()):
            raise ValueError(f"{file.name} defines {', '.join(repeated)} again")
        lists |= table
    return lists


@cache
def _lists() -> dict[str, str]:
    return lists_in(Path(__file__).parent)


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in _lists()[name].split())
