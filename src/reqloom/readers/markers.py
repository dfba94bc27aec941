"""What is typed at the start of a paragraph: a bullet, a number, an ID or a label."""

import re
from typing import NamedTuple

from reqloom.readers.blocks import BULLET
from reqloom.readers.words import words

# Word's second-level bullet is the letter o.
_BULLET = re.compile(
    r"(?:[-*+–—−]+\s+|[•·∙▪◦‣●○■□➢►✓♦◆❖⇒\uf0a0-\uf0ff]\s*"
    r"|o\s+(?=[A-Za-z]{2})|o\s{2,}|o\s(?=[A-Z]))(?=\S)"
)
_NUMBER = re.compile(
    r"""(  \d{1,3}(?:\.\d{1,3})*[a-z]\d{0,2}[.):]       # 3a.  3a1)
         | \d{1,3}(?:\.\d{1,3})*[.)]                    # 3.  3.1.  3)
         | \d{1,3}(?:\.(?:\d{1,4}|[A-Z]))+(?:-\d{1,4}[.:]?|:)  # 3.1-2  1.A.1:
         | \d{1,3}\.[A-Z](?:\.\d{1,4})+\.?               # 1.A.1
         | \[\d{1,6}(?:\.\d{1,4})*\]                     # [101]
         | \d{1,5}(?=\t|\s+(?:The|When|While|If|Each|All|It|An)\s)
         | \d{1,3}[A-Z]?(?:\.\d{1,4}){2,}           # 3.1.2, with a, ii, .a or (a) after it
           (?:\.?[a-zA-Z]|\.?[ivx]{2,5}|\([a-z]{1,4}\))?\.?
         | (?:\d{1,3}[A-Z]?|[A-Z])(?:\.\d{1,4})+(?:[a-f]|[ivx]{1,5})?\.?
           (?=\s+[A-Z\[("“<‘'])                          # 3.1 The, A.2 The, 9A.2i The
           (?!\s+(?:[VWKNJ]|[MG]?Hz|[KMG]B|M?Pa|Nm|[AW]h)\b)      # but not 3.3 V
         | \(?(?:[a-zA-Z]|[ivx]{2,4}|\d{1,2})\)         # a)  (iv)  (2)
         | (?:[a-zA-Z]|[ivx]{2,4})\.                    # a.
         | (?i:step)\ \d{1,3}[a-z]?[.:)]?
        )\s+(?=\S)""",
    re.VERBOSE,
)
_CODE = r"[A-Za-z][A-Za-z0-9&]{0,19}(?:[-_./‑–][A-Za-z0-9&]{1,20}){0,8}"
_NUMBERED = r"(?:\.? ?\#?|(?<=[A-Z]{2})(?: [-–] ?|[-–] ))\d{1,6}(?:[-.]\d{1,4}){0,6}[a-z]?"
_SUFFIX = r"(?:\.?[a-z]|\.?[ivx]{2,5}|\([a-z]{1,4}\))"
_ID = rf"(?:[A-Z]{{2,6}} (?=[A-Z]{{2,6}} \d))?{_CODE}(?:{_NUMBERED})?{_SUFFIX}?"
BRACKETED = re.compile(rf"[\[({{<]\s?({_ID})\s?[\])}}>]")
_LEADING = re.compile(rf"({_ID})(?=[\s:.)]|$)")
_SEPARATOR = re.compile(r"[.:)]+(?:\s+|$)|:|\s*[-–—:|/]\s+|\s*\t\s*|\s{2,}|\s*$")
_NUMBER_AT_END = re.compile(rf"\d(?:{_SUFFIX}|[A-Z]|[-_.][A-Za-z]+)?$")
CLAUSE = re.compile(rf"(?:\d+[A-Z]?(?:[-.][\dA-Z]+)+|[A-Z](?:\.\d+)+){_SUFFIX}?")
"""The number of a section or a clause: 3.1, 3.1.2ii, 9A.2, B.4."""
ODD_CODE = re.compile(r"(?=\S*[A-Z])(?=\S*\d)[\w§#]+(?:[-_./:#]+\w+)+")
"""Like 1.2-FR-3 or 5G/RAN/12, which is an ID only if the document has many of its shape."""
_FIELD = re.compile(r"([A-Za-z][\w ./#()-]{0,40}?)\s?:(?:\s+(.*)|$)", re.DOTALL)


class Tag(NamedTuple):
    """Something that looks like an ID, and the text that it would be the ID of."""

    id: str
    text: str
    clear: bool
    """Set off by brackets, punctuation or a capital, unlike "RS-232" in "RS-232 ports shall"."""


def split_marker(line: str) -> tuple[str, str]:
    """The list marker, if any, and the rest."""
    if found := _BULLET.match(line):
        return BULLET, line[found.end() :]
    if found := _NUMBER.match(line):
        return found[1], line[found.end() :]
    return "", line


def bare(marker: str) -> str:
    """ "3.1." and "(a)" without their punctuation."""
    stripped = re.sub(r"(?i)^step ", "", marker).strip("[]().: \t")
    return f"{stripped})" if stripped.count("(") > stripped.count(")") else stripped


def marker_kind(marker: str) -> str:
    """The same for all items of one list: "1." for "12." and "a)" for "c)"."""
    return re.sub(r"[a-z]+", "a", re.sub(r"\d+", "1", marker))


def is_tag(text: str) -> bool:
    """Like REQ-12, cES1001, FR 3.2 or SYS_PWR_010."""
    if not re.fullmatch(_ID, text) or not _NUMBER_AT_END.search(text):
        return False
    first = re.split(r"[^A-Za-z]", text, maxsplit=1)[0]
    # EN-12 may be an ID, where EN 12 is a standard.
    if first.lower() in words("identifiers.never") and not re.match(r"[A-Z]{2}[-_]", text):
        return False
    return " " not in text or first[:2].isupper() or first.lower() in words("identifiers.words")


def is_code(text: str) -> bool:
    """An ID, a clause's number or a plain number, with nothing else."""
    text = text.strip("[]")
    return text.isdecimal() or bool(CLAUSE.fullmatch(text)) or is_tag(text)


def is_mark(text: str) -> bool:
    """Like (M) or [Optional]."""
    kinds = ("mandatory", "other", "information")
    known = any(text[1:-1].lower() in words(f"marks.{kind}") for kind in kinds)
    return known and text[0] + text[-1] in ("()", "[]") and text[1].isupper()


def family(code: str) -> str:
    """The letters that the IDs of one series share: "SYS" for SYS-PWR-10."""
    return re.split(r"[^A-Za-z]", code, maxsplit=1)[0].upper()


def leading_tag(text: str) -> Tag | None:
    if (found := BRACKETED.match(text)) and is_tag(found[1]):
        return Tag(found[1], text[found.end() :].lstrip(" \t.:–—-"), clear=True)
    if not (found := _LEADING.match(text)):
        return None
    # In "R1 24 V shall" and "S4. 3 attempts" the number is no part of the ID.
    first = found[1].split(" ")[0].rstrip(".")
    code = first if is_tag(first) else found[1]
    if not is_tag(code):
        return None
    rest = text[len(code) :]
    if separator := _SEPARATOR.match(rest):
        return Tag(code, rest[separator.end() :], clear=True)
    return Tag(code, rest.strip(), clear=bool(re.match(r"""\s+[A-Z\[(<"“]""", rest)))


def trailing_tag(text: str) -> Tag | None:
    """ "The pump shall stop. [REQ-12]" """
    start = max(text.rfind("["), text.rfind("("), text.rfind("{"))
    if start > 0 and (found := BRACKETED.fullmatch(text[start:].rstrip("."))) and is_tag(found[1]):
        stop = "." if text.endswith(".") else ""
        return Tag(found[1], text[:start].rstrip() + stop, clear=True)
    return None


def split_field(text: str) -> tuple[str, str] | None:
    """ "Rationale: it is safer." as its label and its value."""
    found = _FIELD.fullmatch(text)
    return (found[1], found[2] or "") if found and len(found[1].split()) <= 5 else None
