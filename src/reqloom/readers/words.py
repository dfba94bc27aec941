"""The word lists of words.toml, and the form in which names are looked up in them."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads((files("reqloom.readers") / "words.toml").read_text(encoding="utf-8"))


@cache
def words(path: str) -> tuple[str, ...]:
    """The list named like "labels.title". Ranked lists come as one."""
    return tuple(word for rank in _ranks(path) for word in rank)


def _ranks(path: str) -> list[list[str]]:
    table, name = path.split(".")
    found = _lists()[table][name]
    return found if isinstance(found[0], list) else [found]


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """ "Custom field (Req. ID):" and "ReqIF.Text" become "req id" and "text"."""
    name = re.sub(r"^(?:custom field|reqif\.)", "", name.strip().casefold())
    return " ".join(re.findall(r"[^\W_]+|#", name))


def named(name: str, path: str) -> bool:
    return plain(name) in words(path)


def mentions(name: str, path: str) -> bool:
    return not set(plain(name).split()).isdisjoint(words(path))


def rank(name: str, path: str) -> int:
    """How surely `name` is one of a ranked list: 0 for not at all, and more for surer."""
    ranks = _ranks(path)
    return next((len(ranks) - at for at, names in enumerate(ranks) if plain(name) in names), 0)
