"""The word lists of `data/words.toml`."""

import tomllib
from functools import cache

from reqloom.extract.problem.records import DATA
from reqloom.files import read_text


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(tomllib.loads(read_text(DATA / "words.toml"))[name].split())
