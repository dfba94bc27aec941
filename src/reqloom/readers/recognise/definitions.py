"""Definitions in running text: the entries of a glossary, and "Abbreviations: A = ...; B = ..."."""

import re
from collections.abc import Iterator
from dataclasses import replace

from reqloom.model import Requirement, Role
from reqloom.readers.blocks import Paragraph
from reqloom.readers.english import obliges
from reqloom.readers.lines import CAPTION
from reqloom.readers.markers import leading_tag, split_field
from reqloom.readers.words import mentions, named
from reqloom.text.sentences import sentences

_SHORT = r"[A-Z][A-Za-z]?[A-Z0-9/&-]+s?"
_DEFINITION = re.compile(r"(.{1,60}?)(?::\s|\s[-–—]\s|\s?=|\s(?:means|stands for)\s)\s*(.+)")
_ABBREVIATION = re.compile(rf"({_SHORT}),?\s+(?!is |are )(?:\(([^()]+)\)|(.+))")
_NEXT_ENTRY = re.compile(
    rf"[;,.] (?:and )?(?=[^;,.=]{{1,40}}=|{_SHORT}(?::| [-–—(]| means| stands))"
)


def defined_in(paragraph: Paragraph) -> list[str]:
    """The entries in a paragraph of a glossary."""
    term, text = paragraph.lead.rstrip(":–—-= "), paragraph.text
    if CAPTION.match(text):
        return []
    if term and (meaning := text[len(term) :].lstrip(":–—-= ")) and text.startswith(term):
        return [f"{term}: {meaning}"]
    return entries(text)


def entries(text: str) -> list[str]:
    """Each as "term: meaning". None if the text does not begin with one."""
    parts = _NEXT_ENTRY.split(text)
    found = [entry for part in parts if (entry := _entry(part))]
    if len(found) == len(parts) > 1:
        return [entry.rstrip(".") for entry in found]
    return [whole] if (whole := _entry(text)) else []


def _entry(text: str) -> str | None:
    found = _DEFINITION.fullmatch(text) or _ABBREVIATION.fullmatch(text.rstrip("."))
    if not found or len(found[1].split()) > 6:
        return None
    return f"{found[1]}: {found[found.lastindex or 2]}"


def announces(label: str) -> bool:
    """Like "Abbreviations" or "Terms used here", and unlike "Payment terms"."""
    first = label.partition(" ")[0]
    return named(first, "labels.term") or (
        mentions(label, "headings.glossary") and not label.lower().endswith(" terms")
    )


def taken_out(paragraph: Paragraph) -> Iterator[Paragraph | Requirement]:
    """The paragraph, with the definitions that a label in it announces set apart."""
    said = sentences(paragraph.text) if ":" in paragraph.text else []
    for at, sentence in enumerate(said):
        field = split_field(sentence)
        if not field or not announces(field[0]) or leading_tag(sentence) or obliges(sentence):
            continue
        if not (found := entries(field[1])):
            continue
        end = at + 1
        while end < len(said) and "=" in said[end] and not obliges(said[end]):
            found += entries(said[end]) or [said[end]]
            end += 1
        if at:
            yield replace(paragraph, text=" ".join(said[:at]))
        for entry in found:
            yield Requirement("", None, entry.rstrip("."), paragraph.place, Role.DEFINITION)
        if said[end:]:
            yield replace(paragraph, text=" ".join(said[end:]), marker="")
        return
    yield paragraph
