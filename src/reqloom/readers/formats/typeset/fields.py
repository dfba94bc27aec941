"""Word's fields that store no result, because Word works it out as it draws the page."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from reqloom.readers.formats.signs import is_picture_font
from reqloom.readers.formats.typeset.numerals import number, numeral
from reqloom.readers.formats.typeset.paragraph import UNFILLED, Look, Runs

_WORD = re.compile(r'"([^"]*)"|(\\.|[^\s\\"]+)')
_FORMS = {"alphabetic": "a", "ALPHABETIC": "A", "roman": "i", "Roman": "I", "ROMAN": "I"}
_OUTLINE = ("I.", "A.", "1.", "a)", "(1)", "(a)", "(i)", "(a)", "(i)")
_LISTED = ("1)", "a)", "i)", "(1)", "(a)", "(i)", "1.", "a.", "i.")
_BODY = len(_OUTLINE)
# These show a value that is kept elsewhere, so without a result a word is missing.
_LOOKED_UP = {"REF", "DOCPROPERTY", "DOCVARIABLE", "MERGEFIELD", "INCLUDETEXT", "LINK", "="}


@dataclass(frozen=True, slots=True)
class Code:
    """A field's instruction, such as `SEQ Req \\r 5`."""

    words: Sequence[str]

    @classmethod
    def of(cls, instruction: str) -> "Code":
        return cls([quoted or plain for quoted, plain in _WORD.findall(instruction)])

    @property
    def kind(self) -> str:
        return self.words[0].upper() if self.words else ""

    @property
    def subject(self) -> str:
        return self.words[1] if len(self.words) > 1 and self.words[1][:1] != "\\" else ""

    @property
    def is_choice(self) -> bool:
        """These keep what was chosen in their settings."""
        return self.kind in ("FORMDROPDOWN", "FORMCHECKBOX")

    def is_text(self, *, raised: bool) -> bool:
        """Whether its stored result is shown as words, unlike a second mark of a footnote."""
        unseen = self.is_choice or self.kind in ("SET", "ASK", "SYMBOL")
        return not unseen and not (raised and self.kind == "NOTEREF")

    def switch(self, name: str) -> str | None:
        values = zip(self.words, [*self.words[1:], ""], strict=False)
        return next((value for word, value in values if word == f"\\{name}"), None)

    @property
    def form(self) -> str:
        """How it writes numbers, for `numeral`."""
        named = next((_FORMS[word] for word in self.words[1:] if word in _FORMS), "1")
        return "1".zfill((self.switch("#") or "").count("0")) if named == "1" else named


def check_box(checked: bool) -> str:
    return "☒" if checked else "☐"


def chosen(entries: Sequence[str], index: int) -> str:
    """What a drop-down shows."""
    return entries[index] if 0 <= index < len(entries) else "".join(entries[:1])


class Fields:
    """The counters of one document."""

    def __init__(self, listed: Callable[[str, int, int | None], str] = lambda *_: "") -> None:
        """`listed` counts an item of the document's own list: its name, level and any new start."""
        self._listed = listed
        self._sequences: Counter[str] = Counter()
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)

    def show(self, code: Code, result: str, runs: Runs, look: Look, level: int | None) -> None:
        """Add what the field shows, unless that is its stored `result`."""
        result = "" if code.kind == "SYMBOL" else result
        if code.kind == "SEQ":
            text = self._sequence(code, result)
        elif code.kind.startswith("AUTONUM"):
            text = self._automatic(code, level)
            text = text.rstrip(".") if runs.text.strip() else text
        elif code.kind == "LISTNUM":
            text = self._list_number(code)
        else:
            text = "" if result else _constant(code, runs, look)
        if not result:
            runs.add(text, look)

    def _sequence(self, code: Code, result: str) -> str:
        name = code.subject.lower()
        following = self._sequences[name] + (code.switch("c") is None)
        self._sequences[name] = number(result, number(code.switch("r"), following))
        return "" if code.switch("h") is not None else numeral(self._sequences[name], code.form)

    def _advance(self, name: str, depth: int, start: int | None = None) -> list[int]:
        counts = self._counts[name]
        counts[depth] = counts.get(depth, 0) + 1 if start is None else start
        for deeper in [at for at in counts if at > depth]:
            del counts[deeper]
        return [counts[at] for at in sorted(counts)]

    def _automatic(self, code: Code, level: int | None) -> str:
        """Text is numbered one level below the last heading that has such a number."""
        counts = self._advance("AUTONUM", level - 1 if level else _BODY)
        if code.kind == "AUTONUMLGL":
            return ".".join(map(str, counts)) + "."
        if code.kind == "AUTONUMOUT":
            return _labelled(counts[-1], _OUTLINE[min(len(counts), _BODY) - 1])
        return numeral(counts[-1], code.form) + "."

    def _list_number(self, code: Code) -> str:
        depth = min(max(number(code.switch("l"), 1), 1), _BODY) - 1
        start = number(code.switch("s"), 1) if code.switch("s") else None
        if label := self._listed(code.subject, depth, start):
            return label
        name = code.subject.lower() or "numberdefault"
        counts = self._advance(name, depth, start)
        if name == "legaldefault":
            return ".".join(map(str, counts)) + "."
        return _labelled(counts[-1], (_OUTLINE if name == "outlinedefault" else _LISTED)[depth])


def _labelled(count: int, first: str) -> str:
    return re.sub(r"\w", lambda form: numeral(count, form[0]), first)


def _constant(code: Code, runs: Runs, look: Look) -> str:
    if code.kind == "SYMBOL" and re.fullmatch(r"\d{1,4}|0[xX][0-9a-fA-F]{1,4}", code.subject):
        point = int(code.subject, 16 if "x" in code.subject.lower() else 10)
        font = code.switch("f") or look.font
        in_table = point < 256 and not is_picture_font(font)
        sign = bytes([point]).decode("cp1252", "replace") if in_table else chr(point)
        runs.add(sign, replace(look, font=font))
    elif code.kind == "EQ":
        runs.equation(None, look, " ".join(code.words[1:]))
    elif code.kind == "MACROBUTTON" and code.words[2:3] and code.words[2].startswith("["):
        runs.skip(" ".join(code.words[2:]), UNFILLED)
    elif code.kind in ("MACROBUTTON", "GOTOBUTTON"):
        return " ".join(code.words[2:])
    elif code.kind == "QUOTE":
        return code.subject
    elif code.kind in _LOOKED_UP:
        runs.skip(" ".join(code.words), "a field with no saved value")
        return "[field]"
    return ""
