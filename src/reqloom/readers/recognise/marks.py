"""Marks such as (M), (O) and (I), by which a document says how binding each clause is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from reqloom.readers.markers import is_mark
from reqloom.readers.words import named

_MARK = r"([(\[][A-Z][A-Za-z]{0,13}[)\]])"
_PLACED = re.compile(rf"^{_MARK}|(?<=[.:;,)]) ?{_MARK}|{_MARK}[.:;]?$")
_CLOSING = re.compile(rf" ?{_MARK}\.?$")


@dataclass(frozen=True)
class Marks:
    used: bool
    """Some clause is marked mandatory. Without that, (I) may stand for inspection or for one."""

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Marks":
        found = [mark for text in texts for mark in cls(used=True).on(text)]
        return cls(len(found) > 1 and any(named(mark, "marks.mandatory") for mark in found))

    def on(self, text: str) -> list[str]:
        found = (mark[mark.lastindex or 0] for mark in _PLACED.finditer(text)) if self.used else ()
        return list(dict.fromkeys(mark[1:-1] for mark in found if is_mark(mark)))

    def closes(self, text: str) -> bool:
        return self.used and bool((mark := _CLOSING.search(text[-20:])) and is_mark(mark[1]))

    def informs(self, text: str) -> bool:
        """Whether the clause is marked as information and as nothing else."""
        found = self.on(text)
        return bool(found) and all(named(mark, "marks.information") for mark in found)


def unmarked(text: str) -> str:
    """Without the mark at its end."""
    mark = _CLOSING.search(text, max(len(text) - 20, 0))
    return text[: mark.start()] if mark and is_mark(mark[1]) else text
