"""The characters of an RTF file, given its fonts, its code pages and the formatting in force."""

import codecs
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from striprtf.striprtf import charset_map, specialchars

from reqloom.readers.formats.rtf.syntax import Group, Word
from reqloom.readers.formats.typeset.paragraph import Look

State = dict[str, int]
"""The control words in force, with their values."""

_BREAKS = {"par", "sect", "page", "row", "cell", "nestcell", "\n", "\r"}
_SIGNS = {name: sign for name, sign in specialchars.items() if name not in _BREAKS} | {"_": "-"}
_SYMBOL_CHARSET = 2
_CHARACTER = ("b", "strike", "striked", "v", "deleted", "f", "super", "sub", "up", "dn")
_PARAGRAPH = ("s", "li", "fi", "ls", "intbl", "itap", "outlinelevel")
_KEPT = {*_CHARACTER, *_PARAGRAPH, "uc"}
_ENDED_BY = {"plain": _CHARACTER, "pard": _PARAGRAPH, "nosupersub": ("super", "sub")}
_ENDED_BY |= {"super": ("sub",), "sub": ("super",), "up": ("dn",), "dn": ("up",)}


class _Font(NamedTuple):
    name: str
    encoding: str


def apply(word: Word, state: State) -> None:
    for name in _ENDED_BY.get(word.name, ()):
        state.pop(name, None)
    if word.name in _KEPT:
        unsaid = 6 if word.name in ("up", "dn") else 1
        state[word.name] = unsaid if word.value is None else word.value


class Characters:
    def __init__(self, root: Group) -> None:
        header = root.words()
        named = "mac_roman" if "mac" in header else "cp437" if "pc" in header else "cp1252"
        self._default = _Font("", _known(f"cp{header.get('ansicpg')}", named))
        self._default_number = header.get("deff") or 0
        self._fonts = dict(self._font_table(root.first("fonttbl")))

    def _font_table(self, table: Group) -> Iterator[tuple[int, _Font]]:
        number, charset, name = 0, 0, b""
        entries = (part if isinstance(part, Group) else [part] for part in table)
        for part in (part for entry in entries for part in entry):
            if isinstance(part, Word) and part.name == "f":
                number, charset, name = part.value or 0, 0, b""
            elif isinstance(part, Word) and part.name == "fcharset":
                charset = part.value or 0
            elif isinstance(part, bytes):
                name += part
                own = "latin-1" if charset == _SYMBOL_CHARSET else charset_map.get(charset or -1)
                encoding = _known(own or "", self._default.encoding)
                yield number, _Font(name.decode("latin-1").strip("; "), encoding)

    def _font(self, state: State) -> _Font:
        return self._fonts.get(state.get("f", self._default_number), self._default)

    def look(self, state: State) -> Look:
        position = "superscript" if state.get("super") else "subscript" if state.get("sub") else ""
        return Look(
            bold=bool(state.get("b")),
            struck=bool(state.get("strike") or state.get("striked")),
            hidden=bool(state.get("v")),
            font=self._font(state).name,
            position=position,
            lift=(state.get("up", 0) - state.get("dn", 0)) / 2,
        )

    def parts(self, group: Group, state: State) -> Iterator[Group | Word | str]:
        """With the text decoded, and `state` kept up to date."""
        spare = 0  # characters after a \u, for readers that do not know it
        for is_text, run in groupby(group, lambda part: isinstance(part, bytes)):
            if is_text:
                text = b"".join(part for part in run if isinstance(part, bytes))
                yield text[spare:].decode(self._font(state).encoding, "replace")
                spare = 0
                continue
            for part in run:
                if isinstance(part, Word) and part.name == "u":
                    yield chr((part.value or 0) % 0x10000)
                    spare = max(state.get("uc", 1), 0)
                elif isinstance(part, Word) and part.name in _SIGNS:
                    yield "" if spare and part.name not in ("tab", "line") else _SIGNS[part.name]
                    spare = 0
                elif not isinstance(part, bytes):
                    spare = 0
                    if isinstance(part, Word):
                        apply(part, state)
                    yield part

    def plain(self, group: Group, state: State | None = None) -> str:
        """All the text of a group that is not a part of the page, such as a name."""
        own = dict(state or {})
        return "".join(
            part if isinstance(part, str) else self.plain(part, own)
            for part in self.parts(group, own)
            if isinstance(part, str) or (isinstance(part, Group) and not part.optional)
        )


def _known(encoding: str, otherwise: str) -> str:
    try:
        return codecs.lookup(encoding).name
    except LookupError:
        return otherwise
