"""Triggers and guards as they are shown. One that denies something is kept word for word."""

from reqloom.extract.language.words import NEGATIONS, Words, has_any, is_joint, spell, trim
from reqloom.extract.rules.naming import event_name

DENIALS = NEGATIONS | {"no", "neither", "without", "none"}


def condition_text(words: Words) -> str:
    if not has_any(words, DENIALS):
        return event_name(words)
    words = trim(words, is_joint)
    return spell(words[1:] if words[0].lower == "the" else words)


def guard_text(marker: str, words: Words) -> str:
    return f"unless {spell(trim(words, is_joint))}" if marker == "unless" else condition_text(words)
