"""Word lists. Each TOML file here maps a list's name to words; "_" joins the words of a phrase."""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def _lists() -> dict[str, str]:
    sources = (file for file in files(__name__).iterdir() if file.name.endswith(".toml"))
    tables = (tomllib.loads(source.read_text("utf-8")) for source in sources)
    return {name: text for table in tables for name, text in table.items()}


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in _lists()[name].split())
