"""Equations written on one line, from Word's OMML and from MathML: "v ≤ 6 m/s", "(a+b)/2"."""

import re
from collections.abc import Iterator
from typing import Any

from reqloom.readers.english import tidy
from reqloom.readers.formats.containers import local_name
from reqloom.readers.formats.signs import subscript, superscript

_SIMPLE = re.compile(r"[\w.,°%⁺⁻]+|\([^()]*\)")
_TEXT = {"r", "mi", "mn", "mo", "mtext", "ms"}
_UNSEEN = {"del", "annotation", "annotation-xml", "mphantom"}
_NOT_LINEAR = {"m", "mtable", "mmultiscripts"}
_PARTS = {
    # The parts of each construct in their order: by name in OMML, and by position in MathML.
    "f": ("num", "den"),
    "ssup": ("e", "sub", "sup"),
    "ssub": ("e", "sub", "sup"),
    "ssubsup": ("e", "sub", "sup"),
    "spre": ("e", "sub", "sup"),
    "limlow": ("e", "lim", ""),
    "limupp": ("e", "", "lim"),
    "nary": ("e", "sub", "sup"),
    "rad": ("e", "deg"),
    "func": ("fname", "e"),
}
_SCRIPTS = {"msub": (0, 1, 3), "munder": (0, 1, 3), "msup": (0, 3, 1), "mover": (0, 3, 1)}
_SCRIPTS |= {"msubsup": (0, 1, 2), "munderover": (0, 1, 2)}


def linear(equation: Any) -> str | None:
    """None for a matrix, or whatever else has no plain form."""
    if any(_name(part) in _NOT_LINEAR for part in equation.iter()):
        return None
    return tidy(re.sub("[\u2061-\u2064]", "", _text(equation))) or None


def _name(element: Any) -> str:
    return local_name(element).lower()


def _text(element: Any) -> str:
    name = _name(element)
    if name in _UNSEEN or name.endswith("pr") or not isinstance(element.tag, str):
        return ""
    if name in _TEXT:
        return _letters(element)
    parts = [(_name(child), _text(child)) for child in element]
    texts = list(_kept_apart([part for part in parts if not part[0].endswith("pr")], name))
    if name in _PARTS:
        return _office(name, element, *(dict(parts).get(part, "") for part in _PARTS[name]))
    if name in ("d", "mfenced"):
        opening = _setting(element, "begchr", element.get("open", "("))
        closing = _setting(element, "endchr", element.get("close", ")"))
        return (
            opening + _setting(element, "sepchr", "|" if name == "d" else ",").join(texts) + closing
        )
    if name in ("acc", "bar"):
        return "".join(texts) + _setting(element, "chr", "\u0302" if name == "acc" else "\u0305")
    return _mathml(name, texts)


def _kept_apart(parts: list[tuple[str, str]], parent: str) -> Iterator[str]:
    """Two and a half must not become 21/2, nor half of m become 1/2m."""
    for at, (kind, text) in enumerate(parts):
        before = parts[at - 1][1][-1:] if at else ""
        after = parts[at + 1][1][:1] if at + 1 < len(parts) else ""
        touches = parent != "mfrac" and (before.isalnum() or after.isalnum())
        if kind in ("f", "mfrac") and touches:
            text = f" {text}" if before.isdigit() and not after.isalnum() else f"({text})"
        elif kind in ("ssub", "msub", "ssup", "msup", "rad", "msqrt") and after.isalnum():
            text += " "
        yield text


def _letters(element: Any) -> str:
    kept = (child for child in element if _name(child) not in _UNSEEN)
    inner = ("" if _name(c).endswith("pr") else _letters(c) for c in kept)
    tails = (child.tail or "" for child in element)
    return str(element.text or "") + "".join(inner) + "".join(filter(str.strip, tails))


def _setting(element: Any, name: str, default: str) -> str:
    for group in element:
        for setting in group if _name(group).endswith("pr") else ():
            if _name(setting) == name:
                return str(next(iter(setting.attrib.values()), setting.text or ""))
    return default


def _office(name: str, element: Any, *parts: str) -> str:
    match name:
        case "f":
            return _fraction(*parts)
        case "rad":
            return _root(*parts)
        case "func":
            return f"{parts[0]} {_grouped(parts[1])}"
        case "nary":
            return f"{_setting(element, 'chr', '∫')}{_scripts(*parts[1:])} {parts[0]}"
        case "spre":
            return _scripts(*parts[1:]) + parts[0]
    return parts[0] + _scripts(*parts[1:])


def _mathml(name: str, texts: list[str]) -> str:
    padded = [*texts[:3], "", "", "", ""]
    if name in _SCRIPTS:
        base, below, above = (padded[at] for at in _SCRIPTS[name])
        return base + _scripts(below, above)
    if name == "mfrac":
        return _fraction(*padded[:2])
    if name in ("msqrt", "mroot"):
        return _root(*padded[:2]) if name == "mroot" else _root("".join(texts), "")
    return " " if name == "mspace" else ("; " if name == "eqarr" else "").join(texts)


def _grouped(text: str) -> str:
    return text.strip() if _SIMPLE.fullmatch(text.strip()) else f"({text.strip()})"


def _fraction(above: str, below: str) -> str:
    # 1/2a could be read in two ways.
    product = re.fullmatch(r"\d+[^\W\d].*", below.strip())
    return f"{_grouped(above)}/{f'({below.strip()})' if product else _grouped(below)}"


def _root(body: str, degree: str) -> str:
    return f"{superscript(degree)}√{_grouped(body)}"


def _scripts(below: str, above: str) -> str:
    return subscript(below and _grouped(below)) + superscript(above)
