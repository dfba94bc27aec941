"""When two names mean the same, and how a name is shown."""

import re
from collections.abc import Iterable
from functools import lru_cache

from reqloom.model import Term

Key = tuple[str, ...]
"""A name's words, free of case, articles, hyphens and plurals."""

GENERIC_ENDINGS = frozenset({"system", "subsystem", "application", "software", "program", "unit"})
"""Words that add nothing to a proper name: "the HS application" is HS."""

_ARTICLES = frozenset({"a", "an", "the", "its", "their", "his", "her", "s"})
_MINOR_WORDS = _ARTICLES | {"of", "for", "to", "and", "or", "in", "on", "at", "by", "with", "from"}
_IRREGULAR = {
    "children": "child", "people": "person", "men": "man", "women": "woman", "feet": "foot",
    "indices": "index", "matrices": "matrix", "criteria": "criterion", "axes": "axis",
    "analyses": "analysis", "shelves": "shelf", "leaves": "leaf", "caches": "cache",
    "movies": "movie", "bogies": "bogie", "cookies": "cookie", "menus": "menu", "buses": "bus",
    "statuses": "status", "gases": "gas", "lenses": "lens",
}  # fmt: skip
_ALWAYS_S = re.compile(r"(ss|us|is|ics|^gas|^lens|^bias|^series|^species|^means|^news|^mains)$")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def singular(word: str) -> str:
    """ "Batteries" gives "Battery" and "CMUs" gives "CMU"; "BMS" and "status" stay."""
    lower = word.lower()
    if lower in _IRREGULAR:
        return word[0] + _IRREGULAR[lower][1:]
    if re.search(r"[A-Z]s$", word):
        return word[:-1] if len(word) > 2 else word
    if len(word) < 4 or not word.endswith("s") or _ALWAYS_S.search(lower):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if re.search(r"(ch|sh|ss|x)es$", word) else word[:-1]


@lru_cache(maxsize=1 << 17)
def name_key(name: str) -> Key:
    words = re.findall(
        r"\b[A-Z]&[A-Z]\b|[^\W_]+(?:\.\d+)?|[<>=≤≥+%]|-(?=\d)", _CAMEL_HUMP.sub(" ", name)
    )
    kept = [w for at, w in enumerate(words) if w.lower() not in _ARTICLES or (at and w == "A")]
    return tuple(singular(word).lower() for word in kept or words) or (name,)


def without_ending(key: Key) -> Key:
    return key[:-1] if len(key) > 1 and key[-1] in GENERIC_ENDINGS else key


def stem(key: Key) -> str:
    """Without its spaces and a generic ending, so that "Fly Safe system" is "FlySafe"."""
    return "".join(without_ending(key))


def title_case(name: str) -> str:
    """Capitalise words, and leave alone those that already have a capital, such as "cFE"."""
    words = name.split()
    keep = [
        not word.islower()
        or (0 < i < len(words) - 1 and (word in _MINOR_WORDS or _is_unit(words[i - 1], word)))
        for i, word in enumerate(words)
    ]
    return " ".join(w if kept else sentence_case(w) for w, kept in zip(words, keep, strict=True))


def _is_unit(before: str, word: str) -> bool:
    """ "0.4 mm" must not become "0.4 Mm"."""
    return before[-1].isdigit() and len(word) <= 3


def sentence_case(name: str) -> str:
    first = name.partition(" ")[0]
    is_plain = first.islower() and not any(map(str.isdigit, first))
    return name[:1].upper() + name[1:] if is_plain else name


def singular_name(name: str) -> str:
    """ "line sensors" gives "line sensor". A proper name such as "Time Services" stays."""
    first, _, last = name.rpartition(" ")
    is_proper = first.istitle() and last.istitle() and last in ("Services", "Operations")
    return name if is_proper else f"{first} {singular(last)}".strip()


def _is_abbreviation(word: str) -> bool:
    return not word[1:].islower() or any(map(str.isdigit, word))


class Synonyms:
    """The abbreviations and other names that a document or a glossary defines."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self._terms: dict[Key, Term] = {}
        for term in terms:  # later terms, which are the user's, win
            self._terms.update((name_key(name), term) for name in (term.name, *term.synonyms))
        self._abbreviations = {
            key[0]: name_key(term.name)
            for key, term in self._terms.items()
            if len(key) == 1
            and any(s.lower().startswith(key[0]) and _is_abbreviation(s) for s in term.synonyms)
        }
        for key, term in list(self._terms.items()):  # "host OS" is the "host operating system"
            self._terms.setdefault(self._expanded(key), term)

    def term(self, name: str) -> Term | None:
        key = name_key(name)
        found = self._terms.get(key) or self._terms.get(self._expanded(key))
        return found and self._terms[name_key(found.name)]

    def key(self, name: str) -> Key:
        term = self.term(name)
        return name_key(term.name) if term else self._expanded(name_key(name))

    def _expanded(self, key: Key) -> Key:
        """ "BMS controller" is "battery management system controller"."""
        return tuple(w for word in key for w in self._abbreviations.get(word, (word,)))
