"""The little that reading needs to know of English: sentences, and which of them oblige."""

import re
from collections.abc import Iterable

from reqloom.readers.words import words

_BINDING = re.compile(r"\b(?:shall|must|(?:is|are) required to)\b", re.IGNORECASE)
_ADVISORY = re.compile(r"\b(?:should|needs? to|ha(?:s|ve) to|ought to)\b", re.IGNORECASE)
_FORETOLD = re.compile(r"\b(?:will|may|can|cannot)\b|\bWILL\b|\bMAY\b")
_STORY = re.compile(r"\bas (?:an?|the) .{1,80}?\b(?:I|we)(?:'d|’d| (?:want|need|can|would))", re.I)
_MENTIONED = re.compile(r"""["“‘'](?:shall|must|should|will|may)(?: not)?[,.]?["”’']""", re.I)
_CODE_AFTER_STOP = re.compile(r"[.!?] ?[\[(][^\])]{1,40}[\])]$")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff\ud800-\udfff\ufffe\uffff]"
)

BINDING, ADVISORY, FORETOLD = 3, 2, 1


def tidy(text: str) -> str:
    """On one line, with single spaces and no invisible characters."""
    return " ".join(_INVISIBLE.sub("", text).split())


def force(text: str) -> int:
    """How strongly the text obliges: BINDING, ADVISORY, FORETOLD ("will", "may") or 0."""
    text = _MENTIONED.sub("", text)
    if _BINDING.search(text) or _STORY.search(text):
        return BINDING
    if _ADVISORY.search(text):
        return ADVISORY
    return FORETOLD if _FORETOLD.search(text) else 0


def obliges(text: str) -> bool:
    return force(text) >= ADVISORY


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"”’')] ").endswith((".", "!", "?"))


def is_sentence(text: str) -> bool:
    return len(text.split()) > 3 and ends_sentence(text)


def is_title(text: str) -> bool:
    """Short, and neither a sentence nor the start of one."""
    return (
        0 < len(text.split()) <= 12
        and not text[0].islower()
        and not text.endswith((".", "!", "?", ",", ";"))
        and not _CODE_AFTER_STOP.search(text)
        and not force(text)
    )


def is_foreign(texts: Iterable[str]) -> bool:
    """Whether the texts are mostly in another language or script."""
    tokens = [word for text in texts for word in re.findall(r"[^\W\d_]+", text.lower())]
    ours, theirs = set(words("language.english")), set(words("language.foreign"))
    english = sum(token in ours for token in tokens)
    foreign = sum(token in theirs or (len(token) > 2 and min(token) > "ɏ") for token in tokens)
    return foreign > max(english, 1)
