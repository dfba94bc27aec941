"""Abbreviations that a document uses beside their full names, without ever saying so."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

_SHORT = re.compile(r"(?<![\w&<-])(?:[A-Z]{3,5}|[A-Z]&[A-Z]|[A-Za-z]2[A-Za-z])(?![\w&>-])")
_TITLE = re.compile(r"\b[A-Z][a-z]+(?:(?: and |-to-|[ -])[A-Z][a-z]+)+")
_SYSTEM = re.compile(r"\b(?:(?P<short>[A-Z]{2,3})|(?P<long>[A-Z][a-z]{4,})) (?i:(?:sub)?system)\b")
_SIGNS = {"and": "&", "to": "2"}
LONGEST = 5
"""In words."""


def unstated_abbreviations(text: str, defined: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each full name with its abbreviation, where only one name in the text fits it."""
    spelled = _by_initials(text)
    used = Counter(_SHORT.findall(text))
    pairs = [(spelled[short.upper()], short) for short, count in used.items() if count > 1]
    for names, short in (*pairs, *_same_systems(text)):
        if len(names) == 1 and short not in defined:
            yield next(iter(names)), short


def _by_initials(text: str) -> defaultdict[str, set[str]]:
    """ "Monitor and Control" under "M&C", and "End-to-End" under "E2E"."""
    spelled = defaultdict[str, set[str]](set)
    for title in set(_TITLE.findall(text)):
        words = list(re.finditer(r"\w+", title))
        for first, start in enumerate(words):
            letters = ""
            for word in words[first : first + LONGEST] if start[0] not in ("The", "An") else ():
                letters += _SIGNS.get(word[0], word[0][0])
                spelled[letters].add(title[start.start() : word.end()])
    return spelled


def _same_systems(text: str) -> Iterator[tuple[set[str], str]]:
    """The "GB System" is the "Gearbox System"."""
    found = Counter((match["short"], match["long"]) for match in _SYSTEM.finditer(text))
    usual = [names for names, count in found.items() if count > 1]
    for short in (short for short, _ in usual if short):
        in_order = re.compile(".+".join(short), re.IGNORECASE)
        yield {long for _, long in usual if long and in_order.match(long)}, short


def is_abbreviation(word: str) -> bool:
    """ "GUI", "cFE" or "M&C"."""
    return " " not in word and sum(map(str.isupper, word)) > max(1, len(word) / 2 - 1)


def abbreviates(short: str, long: str) -> bool:
    """It starts as the name does, and the rest of its letters follow in order."""
    letters = re.findall(r"[a-z]", re.sub(r"(?<=[A-Z])s$", "", short).lower())
    rest = iter(long.lower())
    in_order = all(letter in rest for letter in letters)
    return is_abbreviation(short) and in_order and long.lower().startswith(letters[0])
