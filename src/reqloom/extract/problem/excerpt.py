"""Part of a passage, perhaps reworded, that still knows where each character came from."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from reqloom.model import Requirement


@dataclass(frozen=True, slots=True)
class Excerpt:
    passage: Requirement
    text: str
    starts: Sequence[int]
    ends: Sequence[int]
    """For each character of `text`, the range of the passage that it stands for."""

    @classmethod
    def of(cls, passage: Requirement) -> Self:
        length = len(passage.text)
        return cls(passage, passage.text, range(length), range(1, length + 1))

    def part(self, start: int, end: int) -> "Excerpt":
        """Without the white space around it."""
        text = self.text[start:end]
        start += len(text) - len(text.lstrip())
        end = start + len(text.strip())
        return Excerpt(self.passage, text.strip(), self.starts[start:end], self.ends[start:end])

    def origin(self, start: int, end: int) -> tuple[int, int]:
        return self.starts[start], self.ends[end - 1]

    def reworded(self, pattern: re.Pattern[str], wording: Callable[[str], str]) -> "Excerpt":
        texts: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        done = 0
        for match in pattern.finditer(self.text):
            new, (start, end) = wording(match[0]), self.origin(*match.span())
            texts += (self.text[done : match.start()], new)
            starts += (*self.starts[done : match.start()], *[start] * len(new))
            ends += (*self.ends[done : match.start()], *[end] * len(new))
            done = match.end()
        text = "".join(texts) + self.text[done:]
        return Excerpt(
            self.passage, text, (*starts, *self.starts[done:]), (*ends, *self.ends[done:])
        )
