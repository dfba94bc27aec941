"""The many ways in which people name a corpus's columns and their values."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from reqloom.files import read_text


def meaning(group: str, name: str) -> str | None:
    """Our own word for `name`, from one of the tables in vocabulary.toml."""
    return _meanings(group).get(_key(name).removesuffix("diagram"))


def rank(group: str, name: str) -> int:
    """Lower for a name that stands earlier in its table."""
    return [*_meanings(group), _key(name)].index(_key(name))


@cache
def noise(kind: str) -> re.Pattern[str]:
    return re.compile(_tables()["noise"][kind], re.IGNORECASE | re.VERBOSE)


@cache
def _meanings(group: str) -> dict[str, str]:
    return {_key(name): word for word, names in _tables()[group].items() for name in names}


def _key(name: str) -> str:
    """Without a remark in brackets, as in "Block Definition Diagram (BDD)"."""
    return re.sub(r"\(.*\)|[\s_*:-]", "", name.casefold())


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads(read_text(Path(__file__).with_suffix(".toml")))
