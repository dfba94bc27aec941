"""The closed classes that several of the readings share."""

import re
from collections.abc import Iterable

from reqloom.extract.encoder.scheme import Span

MODAL = re.compile(
    r"(?i)\b(?:(?P<required>shall|must|should|will|shan['’]t|won['’]t|required to|ought"
    r"|(?:is|are|has|have|needs?)(?: not| never)? to)"
    r"|may|can|cannot|could|might|need(?= not))(?:\b|(?=n['’]t))"
)
ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
EXCEPT = (
    r"(?:except(?: for| in| from)?|excepting|excluding|other than|apart from|save for|besides"
    r"|with the exception of|but(?: for)?)"
)
ARTICLES = r"(?:(?:the|an?|any|its|their|either|both|all|each|state|mode|status) |[\"“'‘`*(])*"
IN_LIST = re.compile(
    rf"(?i)[\"”'’`*]*(?: (?:mode|state|phase)s?)?(?: \([^()]*\))?"
    rf"(?:,? (?:and|or|nor|and/or) |, |/){ARTICLES}"
)
"""All that lies between two members of one list."""


def masked(text: str, ranges: Iterable[tuple[int, int]], mask: str = "_") -> str:
    """Of the same length, so that offsets hold."""
    for start, end in ranges:
        text = text[:start] + mask * len(text[start:end]) + text[end:]
    return text


def of_kinds(spans: Iterable[Span], *kinds: str) -> list[Span]:
    return [span for span in spans if span.kind in kinds]
