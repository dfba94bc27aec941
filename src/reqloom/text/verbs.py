"""Verbs in the form that names an action."""

from functools import lru_cache


@lru_cache(maxsize=1 << 14)
def base_form(verb: str) -> str:
    """ "switches off" gives "switch off". A noun, such as "self test", stays."""
    from lemminflect import getAllLemmas

    first, space, rest = verb.partition(" ")
    lemmas = getAllLemmas(first.lower(), "VERB").get("VERB", ())
    return f"{lemmas[0]}{space}{rest}" if lemmas else verb
