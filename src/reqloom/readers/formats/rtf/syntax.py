"""RTF's groups, control words and text as a tree."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reqloom.readers import limits
from reqloom.readers.formats.containers import damaged, too_deep

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL
)


class Word(NamedTuple):
    name: str
    value: int | None = None


class Group(list["Group | Word | bytes"]):
    @property
    def name(self) -> str:
        """Its first control word, which says what it holds."""
        words = (part.name if isinstance(part, Word) else "" for part in self[:2])
        return next((name for name in words if name != "*"), "")

    @property
    def optional(self) -> bool:
        """A reader that does not know such a group passes over it."""
        return self[:1] == [Word("*")]

    def groups(self, *names: str) -> Iterator["Group"]:
        """The outermost groups with these names, at any depth."""
        for part in self:
            if isinstance(part, Group):
                yield from [part] if part.name in names else part.groups(*names)

    def first(self, name: str) -> "Group":
        return next(self.groups(name), Group())

    def words(self) -> dict[str, int | None]:
        return {part.name: part.value for part in self if isinstance(part, Word)}


def parse(data: bytes, name: str) -> Group:
    stack, at = [Group()], data.index(b"{") + 1
    closed = False
    while token := _TOKEN.search(data, at):
        at = token.end()
        word, value, code, sign, brace, text = token.groups()
        if word == b"bin":
            at += max(int(value or 0), 0)
        elif word or sign:
            stack[-1].append(Word((word or sign).decode("latin-1"), int(value) if value else None))
        elif brace == b"{":
            if len(stack) >= limits.NESTING:
                raise too_deep(name, "Its groups are")
            stack[-1].append(group := Group())
            stack.append(group)
        elif brace and len(stack) > 1:
            stack.pop()
        elif brace:
            closed = True  # Some generators close once too often, so what follows is still read.
        elif code or text.strip(b"\0 ") or not closed:
            stack[-1].append(bytes.fromhex(code.decode()) if code else text)
    if not closed:
        raise damaged(name)
    return stack[0]
