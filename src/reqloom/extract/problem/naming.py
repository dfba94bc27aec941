"""From the words that an engine marked to a name that could stand in a diagram."""

from typing import Any

from reqloom.extract.problem.words import word_list
from reqloom.merge.names import name_key

LONGEST_DOMAIN = 5
LONGEST_PHENOMENON = 7
_NOUNS = ("NOUN", "PROPN")


def domain_name(span: Any) -> Any | None:
    """The noun phrase in "all the pumps in the cellar (if any)", or None if it names no domain."""
    span = _without_determiners(span)
    end = next((word.i for word in span if _ends_name(word, span)), span.end)
    start = max((word.i + 1 for word in span if word.tag_ == "POS" and word.i < end - 1), default=0)
    span = _without_determiners(span.doc[max(start, span.start) : end])
    words = span.text.split()
    if not words or len(words) > LONGEST_DOMAIN or not any(map(str.isalpha, span.text)):
        return None
    last = span[-1]
    is_noun = last.pos_ in _NOUNS or not last.text.islower()
    is_proper = len(words) > 1 and not any(word[0].islower() for word in words)
    is_abstract = name_key(last.text)[-1] in word_list("abstract") and not is_proper
    return span if is_noun and last.pos_ != "PRON" and not is_abstract else None


def phenomenon_name(span: Any) -> Any | None:
    span = _without_determiners(span)
    span = span.doc[span.start : next((w.i for w in span if w.text in "(,;:"), span.end)]
    is_vague = len(span) == 1 and span[0].lower_ in ("data", "information", "ability", "capability")
    has_content = any(word.pos_ in (*_NOUNS, "VERB") for word in span)
    fits = len(span.text.split()) <= LONGEST_PHENOMENON
    return span if has_content and fits and not is_vague else None


def need_name(span: Any) -> Any | None:
    """ "To keep it warm" is "keep it warm". A single word says too little."""
    while len(span) and (span[0].lower_ in ("to", "for", "the") or span[0].is_punct):
        span = span[1:]
    if span.text.count("(") > span.text.count(")"):
        span = span.doc[span.start : max((w.i for w in span if "(" in w.text), default=span.end)]
    return span if len(span.text.split()) > 1 else None


def _without_determiners(span: Any) -> Any:
    while len(span) > 1 and _is_determiner(span[0]):
        span = span[1:]
    return span


def _is_determiner(word: Any) -> bool:
    is_in_name = word.is_title and word.i > 0 and word.pos_ != "DET"
    is_hyphenated = not word.whitespace_ and word.nbor().text == "-"
    is_listed = word.lower_ in word_list("determiners") or word.is_digit
    return word.is_punct or word.is_space or (is_listed and not is_in_name and not is_hyphenated)


def _ends_name(word: Any, span: Any) -> bool:
    if word.i == span.start:
        return False
    is_glued = not word.nbor(-1).whitespace_
    if word.is_punct:
        return not (is_glued and word.text in "-/.") and word.text != "&"
    is_proper = word.i + 1 < span.end and word.nbor().is_title and word.nbor(-1).is_title
    joins = word.pos_ in ("ADP", "CCONJ", "SCONJ", "PRON", "AUX") and word.is_lower
    follows_noun = word.tag_ in ("VBN", "VBG") and word.i == span.end - 1 and word.is_lower
    return bool((joins and not is_glued and not is_proper) or follows_noun or word.is_space)
