"""What part of speech a word can be, by a dictionary."""

from functools import lru_cache


@lru_cache(maxsize=1 << 15)
def parts_of_speech(word: str) -> frozenset[str]:
    """Such as NOUN, VERB and ADJ. There is none for a word that the dictionary lacks."""
    from lemminflect import getAllLemmas

    return frozenset(getAllLemmas(word.lower()))


def can_be_adjective(word: str) -> bool:
    """The dictionary lacks many that their ending gives away, such as "programmable"."""
    known = parts_of_speech(word)
    return "ADJ" in known or (not known and word.endswith(("able", "ible", "al", "ic", "ive")))


def is_participle(word: str) -> bool:
    """ "Specified" and "calling", but not "speed"."""
    return word.lower().endswith(("ed", "ing")) and parts_of_speech(word) - {"ADJ"} == {"VERB"}


def unshouted(name: str) -> str:
    """A name in capitals, as a heading has it, keeps them only for its abbreviations."""
    words = name.split()
    if name.isupper() and len(words) > 1:
        words = [w.title() if len(w) > 3 and parts_of_speech(w) else w for w in words]
    return " ".join(words)
