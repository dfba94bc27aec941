"""The one sentence splitter."""

import re
import tomllib
from collections.abc import Iterator
from importlib.resources import files

_WORDS = tomllib.loads((files(__package__) / "sentences.toml").read_text("utf-8"))
_STOP = re.compile(r"""[.!?]["”’')\]]*\s+(?=["“‘'(\[<]?([A-Z0-9]))""")


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_ranges(text)]


def sentence_ranges(text: str) -> Iterator[tuple[int, int]]:
    start = len(text) - len(text.lstrip())
    for stop in _STOP.finditer(text):
        if not _goes_on(text, start, stop):
            yield start, stop.start() + len(stop[0].rstrip())
            start = stop.end()
    if text[start:]:
        yield start, len(text)


def _goes_on(text: str, start: int, stop: re.Match[str]) -> bool:
    before = text[max(start, stop.start() - 20) : stop.start()].rpartition(" ")[2]
    word = before.lstrip('(["“').lower()
    return text[stop.start()] == "." and (
        word in _WORDS["abbreviations"]
        or before == "Ms"  # in lower case it is milliseconds, and often ends a sentence
        or (stop[1].isdigit() and word in _WORDS["before_numbers"])
        or (stop.start() - start == len(before) and not word.isalpha())
    )
