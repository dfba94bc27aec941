"""Finds the names that a document defines: abbreviations, short forms and glossary entries."""

import re
from collections.abc import Iterator

from reqloom.model import Requirement, Role, Specification, Term
from reqloom.text.initials import unstated_abbreviations
from reqloom.text.names import name_key

_BRACKETED = re.compile(r"\((?P<short>[a-z]?[A-Z][\w&/-]{1,11})\)")
_EXPLAINED = re.compile(r"\b(?P<short>[a-z]?[A-Z][A-Z\d]{1,9}) \((?P<long>[^()]{5,80})\)")
_CALLED = re.compile(
    r"(?P<name>(?:[A-Z][\w-]* )*[A-Z][\w-]*)(?: \(\w+\))?,? \(?"
    r"(?:(?:here(?:in)?after|henceforth|called|referred to as|known as|or simply) )*"
    r"[\"“'](?:the )?(?P<short>[\w -]{2,30})[\"”'](?= below|\)|,)"
)
_ENTRY = re.compile(r"(?P<term>[^:]{1,60}): (?P<meaning>.+)")
_FULL_STOP = re.compile(r"(?<![A-Z])\. ")
_MINOR_WORDS = frozenset({"of", "and", "for", "the", "in", "on", "to", "&"})


def defined_terms(specification: Specification) -> tuple[Term, ...]:
    synonyms: dict[str, dict[str, None]] = {}
    for passage in specification.passages:
        for name, short in _definitions(passage):
            synonyms.setdefault(name, {}).update(dict.fromkeys([short] if short else []))
    defined = {*synonyms, *(short for shorts in synonyms.values() for short in shorts)}
    text = "\n".join(passage.text for passage in specification.passages)
    for name, short in unstated_abbreviations(text, defined):
        synonyms.setdefault(name, {})[short] = None
    return tuple(Term(name, tuple(short)) for name, short in synonyms.items())


def _definitions(passage: Requirement) -> Iterator[tuple[str, str]]:
    text = passage.text
    if passage.role is Role.DEFINITION and (entry := _ENTRY.match(text)):
        term, meaning = entry["term"], _FULL_STOP.split(entry["meaning"])[0].strip(". –-")
        is_abbreviation = sum(map(str.isupper, term)) > 1 and " " not in term
        spelled_out = is_abbreviation and len(meaning.split()) <= len(term) + 2
        spelled_out = spelled_out and term[0].lower() in {word[0] for word in name_key(meaning)}
        yield (meaning, term) if spelled_out else (_BRACKETED.sub("", term).strip(), "")
    for match in _BRACKETED.finditer(text):
        if name := _spelling(match["short"], text[max(match.start() - 120, 0) : match.start()]):
            yield name, match["short"]
    for match in _EXPLAINED.finditer(text):
        if _spelling(match["short"], match["long"]) == match["long"]:
            yield match["long"], match["short"]
    for match in _CALLED.finditer(text):
        yield match["name"].removeprefix("The "), match["short"]


def _spelling(abbreviation: str, before: str) -> str | None:
    """The fewest words at the end of `before` that `abbreviation` can be short for."""
    letters = re.sub(r"[^a-z]", "", re.sub(r"(?<=[A-Z])s$", "", abbreviation).lower())
    words = re.split(r"[.,;:()]", before)[-1].split()
    candidates = [words[-count:] for count in range(1, min(len(words), len(letters) + 2) + 1)]
    if len(letters) < 2:
        return None
    for candidate in candidates:
        parts = [part for word in candidate for part in word.lower().split("-") if part]
        initials = (
            "".join(p[0] for p in parts),
            "".join(p[0] for p in parts if p not in _MINOR_WORDS),
        )
        if letters in initials and parts[0] not in _MINOR_WORDS:
            return " ".join(candidate)
    in_order = re.compile(".*?".join(letters))
    loose = (
        " ".join(c) for c in candidates if c[0].lower() not in _MINOR_WORDS and c[0][0].isupper()
    )
    fitting = [name for name in loose if in_order.match(name.lower())]
    # "Closed Circuit Television" has a letter of CCTV for each word, so it is not cut shorter.
    whole = (n for n in reversed(fitting) if n.istitle() and _has_initials(abbreviation, n))
    return next(whole, fitting[0] if fitting else None)


def _has_initials(abbreviation: str, name: str) -> bool:
    letters = iter(abbreviation.lower())
    return all(word[0] in letters for word in name.lower().split())
