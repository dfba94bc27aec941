"""Verbs in the form that names an action."""

from functools import lru_cache

from reqloom.text.words import parts_of_speech

_PARTICLES = frozenset({"up", "down", "on", "off", "in", "out", "back", "over", "forward"})


@lru_cache(maxsize=1 << 14)
def base_form(verb: str) -> str:
    """ "switches off" gives "switch off". Nouns stay: "self test", "measuring point change"."""
    from lemminflect import getAllLemmas

    first, space, rest = verb.partition(" ")
    lemmas = getAllLemmas(first.lower(), "VERB").get("VERB", ())
    return f"{lemmas[0]}{space}{rest}" if lemmas and not _modifies(first, rest) else verb


def _modifies(first: str, rest: str) -> bool:
    *_, last = rest.lower().split() or [""]
    is_noun = last not in _PARTICLES and "NOUN" in parts_of_speech(last)
    return is_noun and first.endswith(("ed", "ing"))


def is_verb(words: str) -> bool:
    """Whether its first word can be one, as an unknown word such as "deregister" can."""
    first = words.partition(" ")[0]
    if classes := parts_of_speech(first):
        return "VERB" in classes
    return not (first.endswith(("tion", "ment")) or is_adjective(first))


def is_adjective(word: str) -> bool:
    """Whether it can be one. The dictionary lacks some, which their endings tell."""
    return "ADJ" in parts_of_speech(word) or word.endswith(("ible", "most"))
