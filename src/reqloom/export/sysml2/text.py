"""SysML v2's textual notation: names, scopes and comments."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import resources

from reqloom.export.wording import legible

_RESERVED = frozenset((resources.files(__package__) / "reserved.txt").read_text("utf-8").split())
"""Our packages, and what elements inherit from the standard library. A name would hide them."""


@dataclass(eq=False)
class Scope:
    """A declaration, and those inside it."""

    head: str
    path: tuple[str, ...] = ()
    members: list["Scope | str"] = field(default_factory=list)
    result: str = ""
    """The expression that ends a constraint."""
    _notes: list[str] = field(default_factory=list)
    _taken: Counter[str] = field(default_factory=Counter)

    def declare(self, keyword: str, name: str, rest: str = "") -> "Scope":
        """A member whose name no other member has."""
        base = name = _plain(name) or "unnamed"
        while quote(name) in self._taken or name in _RESERVED:
            self._taken[quote(base)] += 1
            name = f"{base} ({self._taken[quote(base)] + 1})"
        self._taken[quote(name)] = 0
        member = Scope(f"{keyword} {quote(name)}{rest}", (*self.path, quote(name)))
        self.members.append(member)
        return member

    def reserve(self, *members: "Scope") -> None:
        """Keep the names of these members of an outer scope from being hidden in this one."""
        for member in members:
            self._taken[member.name] += 0

    def refer(self, member: "Scope") -> str:
        return member.name if member.path[:-1] == self.path else member.qualified

    def package(self, name: str) -> "Scope":
        member = Scope(f"package {name}", (name,))
        self.members.append(member)
        return member

    def note(self, *texts: str) -> None:
        self._notes += (_plain(text).replace("*/", "* /") for text in texts if text)

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def qualified(self) -> str:
        return "::".join(self.path)

    def lines(self, depth: int = 0) -> Iterator[str]:
        indent = "    " * depth
        notes = f"\n{indent}         * ".join(dict.fromkeys(self._notes))
        members = [m for m in (notes and f"doc /* {notes} */", *self.members, self.result) if m]
        if not members:
            yield f"{indent}{self.head};"
            return
        yield f"{indent}{self.head} {{"
        for member in members:
            if isinstance(member, str):
                yield f"{indent}    {member}"
            else:
                yield from member.lines(depth + 1)
        yield f"{indent}}}"


def quote(text: str, mark: str = "'") -> str:
    """Always in quotes, since a plain word might be a keyword."""
    return mark + _plain(text).replace("\\", "\\\\").replace(mark, f"\\{mark}") + mark


def _plain(text: str) -> str:
    return " ".join(legible(text).split())
