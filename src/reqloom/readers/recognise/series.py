"""The order of IDs: which belong to one series, and which come between two others."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

_PARTS = re.compile(r"(.*?)(\d{1,9})([.(]?[a-z]*\)?)")
CODE = re.compile(
    r"(?<![\w./-])(?:[A-Za-z]{2,12} (?=\d))?\w[\w./-]{0,40}?\d[a-z]{0,5}(?![\w/-]|\.\w)"
)
"""Anything in a text that might be an ID."""
_FEWEST = 3
_WIDEST_GAP = 3


class Member(NamedTuple):
    """REQ-012a has the stem "REQ-", the number 12 and the suffix "a"."""

    stem: str
    number: int
    suffix: str


def member(code: str) -> Member | None:
    found = _PARTS.fullmatch(code)
    return Member(found[1], int(found[2]), found[3]) if found else None


def order(code: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d{1,9}", code))


def shape(code: str) -> str:
    """The same for FR-1 and NFR-12.3, and another for G1."""
    return re.sub(r"[A-Za-z]+", "A", re.split(r"\d", code, maxsplit=1)[0])


class Series:
    def __init__(self, codes: Iterable[str]) -> None:
        self._codes: dict[str, dict[int, str]] = defaultdict(dict)
        for code in codes:
            if found := member(code):
                self._codes[found.stem].setdefault(found.number, code)

    def fits(self, code: str) -> bool:
        """Whether it would be one of a series, or lie directly below one of its IDs."""
        if not (found := member(code)) or not found.stem:
            return False
        parent = member(found.stem[:-1])
        return len(self._codes.get(found.stem, ())) > 1 or bool(
            parent and parent.stem and parent.number in self._codes.get(parent.stem, ())
        )

    def gaps(self) -> Iterator[tuple[str, str]]:
        """Each ID missing from a series that otherwise counts by ones, and the ID after it."""
        for stem, codes in self._codes.items():
            steps = list(pairwise(sorted(codes)))
            if sum(b - a == 1 for a, b in steps) < max(_FEWEST - 1, 0.6 * len(steps)):
                continue
            for before, after in steps:
                width = sum(map(str.isdigit, codes[before][len(stem) :]))
                for number in range(before + 1, after) if after - before <= _WIDEST_GAP + 1 else ():
                    yield f"{stem}{number:0{width}}", codes[after]
