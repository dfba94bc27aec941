"""From the words that an engine marked to a name that could stand in a diagram."""

import re
from typing import Any

from reqloom.extract.problem.words import word_list
from reqloom.text.names import name_key

LONGEST_DOMAIN = 5
LONGEST_PHENOMENON = 7
LONGEST_OBLIGATION = 14
_NOUNS = ("NOUN", "PROPN")
_MODIFIERS = ("compound", "amod", "nummod", "nmod", "poss")
_CLAUSE_OPENERS = ("when", "whenever", "if", "unless", "while", "which", "so", "such", "where")
_LEAD_IN = re.compile(r" (be able|(have|provide) the (capability|ability|functionality)) to ")


def domain_name(span: Any) -> Any | None:
    """The noun phrase in "all the pumps in the cellar (if any)", or None if it names no domain."""
    span = _without_determiners(span)
    picked = max((word.i + 1 for word in span[:-1] if word.lower_ == "specified"), default=0)
    span = span.doc[max(picked, span.start) : span.end]  # "the operator specified file"
    end = next((word.i for word in span if _ends_name(word, span)), span.end)
    start = max((word.i + 1 for word in span if word.tag_ == "POS" and word.i < end - 1), default=0)
    span = _without_determiners(span.doc[max(start, span.start) : end])
    words = span.text.split()
    if not words or len(words) > LONGEST_DOMAIN or not any(map(str.isalpha, span.text)):
        return None
    last = span[-1]
    is_noun = last.pos_ in _NOUNS or not last.text.islower()
    is_title = len(words) > 1 and not any(word[0].islower() for word in words)
    head = name_key(last.text)[-1]
    is_abstract = head in word_list("happenings") or (
        head in word_list("abstract") and not is_title
    )
    return span if is_noun and last.pos_ != "PRON" and not is_abstract else None


def phenomenon_name(span: Any) -> Any | None:
    span = _without_determiners(span)
    span = span.doc[span.start : next((w.i for w in span if w.text in "(,;:"), span.end)]
    key = name_key(span.text)
    is_vague = len(key) == 1 and key[0] in word_list("vague")
    has_content = any(word.pos_ in (*_NOUNS, "VERB") for word in span)
    fits = len(span.text.split()) <= LONGEST_PHENOMENON and key[-1] not in word_list("people")
    return span if has_content and fits and not is_vague else None


def need_name(span: Any) -> Any | None:
    """ "To keep it warm" is "keep it warm". "Provide storage" says too little."""
    while len(span) and (span[0].lower_ in ("to", "for", "the") or span[0].is_punct):
        span = span[1:]
    if span.text.count("(") > span.text.count(")"):
        span = span.doc[span.start : max((w.i for w in span if "(" in w.text), default=span.end)]
    elif len(span):
        span = span.doc[span.start : _phrase_end(span[-1])]
    words = span.text.split()
    if len(span) and span[0].dep_ in _MODIFIERS and span[0].tag_ in ("VBN", "VBD"):
        return None  # "attempted violations" names a thing, and requires nothing
    if len(words) == 2:
        is_deed = span[0].pos_ == "VERB" and span[0].lower_ != "provide" and span[-1].pos_ in _NOUNS
        return span if is_deed else None
    return span if len(words) > 2 else None


def is_obliged(span: Any) -> bool:
    """Whether it stands directly before "shall"."""
    return any(word.tag_ == "MD" for word in span.doc[span.end : span.end + 1])


def is_proper(span: Any) -> bool:
    """Whether it has a capital that is not just the start of a sentence."""
    opens = span.start == 0 or span.doc[span.start - 1].text in ".:"
    return not span.text[opens:].islower()


def list_start(span: Any) -> int | None:
    """The first item of the list that it is in. "Between A and B" is no list of equals."""
    items = [span.root, *span.root.conjuncts]
    first = min(items, key=lambda word: word.i)
    return first.i if len(items) > 1 and first.head.lower_ != "between" else None


def obligation(parse: Any) -> Any | None:
    """What the subject of "shall" is to do, up to the end of that clause."""
    modal = next((word for word in parse if word.lower_ in ("shall", "must", "should")), None)
    if modal is None:
        return None
    lead_in = _LEAD_IN.match(parse.text, modal.idx + len(modal))
    rest = [word for word in parse[modal.i + 1 :] if not lead_in or word.idx >= lead_in.end()]
    rest = rest[1:] if rest and rest[0].lower_ in ("then", "also") else rest
    if not rest or any(word.lower_ in word_list("stative") for word in rest[:2]):
        return None
    ends = (w.i for w in rest if w.text in ",;:(." or w.is_space or w.lower_ in _CLAUSE_OPENERS)
    end = next(ends, len(parse))
    if end - rest[0].i > LONGEST_OBLIGATION:
        joints = (w.i for w in rest[3 : LONGEST_OBLIGATION + 1] if w.pos_ in ("ADP", "PART"))
        end = max((i for i in joints if parse[i - 1].pos_ in _NOUNS), default=rest[0].i)
    span = parse[rest[0].i : end]
    breaks_off = not len(span) or span[-1].pos_ in ("ADP", "ADJ") or span[-1].head.i >= end
    return None if breaks_off or rest[0].pos_ not in ("VERB", "PART", "ADV") else need_name(span)


def _phrase_end(word: Any) -> int:
    """Where the noun phrase ends that may break off at this word, with a short "of" phrase."""
    doc = word.doc
    while word.head.i > word.i and word.dep_ in _MODIFIERS:
        word = word.head
    while word.i + 2 < len(doc) and not word.whitespace_ and word.nbor().text_with_ws == "-":
        word = word.nbor(2)
    if word.i + 1 < len(doc) and word.nbor().lower_ == "of":
        owner = next((child for child in word.nbor().rights if child.dep_ == "pobj"), word)
        word = owner if owner.i - word.i <= LONGEST_PHENOMENON else word
    return int(word.i + 1)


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
    is_in_title = word.i + 1 < span.end and word.nbor().is_title and word.nbor(-1).is_title
    joins = word.pos_ in ("ADP", "CCONJ", "SCONJ", "PRON", "AUX") and word.is_lower
    follows_noun = word.tag_ in ("VBN", "VBG") and word.i == span.end - 1 and word.is_lower
    return bool((joins and not is_glued and not is_in_title) or follows_noun or word.is_space)
