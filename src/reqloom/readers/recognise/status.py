"""Whether a requirement no longer applies: by its status, by a flag, or by being struck out."""

import re
from collections.abc import Iterable
from functools import lru_cache

from reqloom.model import Skipped
from reqloom.readers.blocks import STRUCK, Row
from reqloom.readers.english import force, tidy
from reqloom.readers.recognise.columns import Column
from reqloom.readers.words import mentions, named, plain, words

_MARK = r"[\[(<](?i:deleted|obsolete|withdrawn)[\])>]"
_MARKED = re.compile(rf"^{_MARK}|^(?:DELETED|OBSOLETE|WITHDRAWN) ?[:–-] |(?<=\. ){_MARK}$")
# What is left of a clause so that the numbers after it stay: "Deleted in issue B."
_VACATED = re.compile(
    r"(?i)\W*(?:(?:this )?(?:clause|requirement|paragraph) (?:has been |was |is )?)?"
    r"(?:deleted|removed|withdrawn|superseded|reserved|not used)"
    r"(?:\W*|(?:[,;:.]| [-–(]| (?:in|by|per|at|for future|as of|see)\b).{0,50})"
)
_STATUS_WITHIN = re.compile(r"(?i)[.|,;]\s*[(\[]?(status)\s?:\s*([\w -]+)")


def withdrawal(attributes: Iterable[tuple[str, str]], text: str = "") -> str:
    """Why the requirement is not read, or nothing if it applies."""
    if mark := _MARKED.search(text):
        return f"it is marked as {plain(mark[0])}"
    if _VACATED.fullmatch(text) and not force(text):
        return "withdrawn"
    attributes = list(attributes)
    # "Priority: High | Status: Obsolete" on one line, or a status after the sentence.
    lines = (text.rpartition(",")[2], *(value for _, value in attributes))
    within = [found.groups() for line in lines for found in _STATUS_WITHIN.finditer(line)]
    for name, value in (*attributes, *within):
        if _is_status(name) and is_dead(value):
            return f"its status is {value}"
        if _is_flag(name) and named(value, "status.yes"):
            return f"it is marked as {plain(name).split()[-1].removeprefix('foreign')}"
        if named(name, "status.live_flags") and named(value, "status.no"):
            return f'"{name}" is {value}'
    return ""


def struck_out(row: Row, *essential: Column | None) -> Skipped | None:
    """A row goes with its ID or its text. Any other cell that is struck out goes alone."""
    struck = dict(row.struck)
    if not any(column and column.index in struck for column in essential):
        return None
    said = (struck.get(at, cell) for at, cell in enumerate(row.cells))
    return Skipped(row.place, tidy(" ".join(said)), STRUCK)


def is_dead(status: str) -> bool:
    """Like "5 - Rejected" or "Superseded by R-9", and unlike "Not rejected" or "To be deleted"."""
    said = re.sub(r"^\d+ ", "", plain(status))
    return any(f"{said} ".startswith(f"{dead} ") for dead in words("status.dead"))


@lru_cache(maxsize=1024)
def _is_status(name: str) -> bool:
    """Its own, and not that of its test, of a change to it or of a supplier's answer."""
    said = _words(name)
    if "status" in said.split():
        return not mentions(said, "status.of_others")
    return named(said, "status.names")


@lru_cache(maxsize=1024)
def _is_flag(name: str) -> bool:
    return named(re.sub(r"^(?:is|foreign|object) ", "", _words(name)), "status.dead_flags")


def _words(name: str) -> str:
    return plain(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name))
