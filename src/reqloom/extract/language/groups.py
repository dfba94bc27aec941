"""One verb with its auxiliaries: how far it reaches, and what they say of it."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.words import (
    CONJUNCTIONS,
    NEGATIONS,
    PREPOSITIONS,
    Word,
    Words,
    has_any,
)
from reqloom.model import Modality

_ABILITY_LINKS = word_list("ability_links")
_LINKS = _ABILITY_LINKS | word_list("obligation_links")
_LINKS |= {link.replace(" to", " not to") for link in word_list("obligation_links")}
_PHRASAL_VERBS = word_list("phrasal_verbs")
_WAIVER = re.compile(r"\bneeds? (not|n't) |(not|n't|never) (be )?(need|have|required|obliged) to ")
_MODALITIES = {
    **dict.fromkeys(("can", "could", "cannot"), Modality.ABILITY),
    **dict.fromkeys(("may", "might"), Modality.OPTION),
}


class Form(Enum):
    FINITE = auto()  # "shall send", "sends", "is sent"
    BASE = auto()  # "send": an imperative, or joined to an earlier verb
    INFINITIVE = auto()
    GERUND = auto()
    PARTICIPLE = auto()  # "and sent", joined to an earlier passive


@dataclass(frozen=True, slots=True)
class VerbGroup:
    start: int
    end: int
    """Indices into the sentence."""
    form: Form
    verb: Word
    lemma: str
    modality: Modality | None
    negated: bool
    passive: bool


def is_terse_passive(words: Words, index: int) -> bool:
    """ "Record pushed to server by robot": the only verb, with its "is" left out."""
    rest = words[index + 1 :]
    is_alone = not any(word.is_verb or word.tag == "MD" for word in rest)
    return (
        index > 0
        and words[index - 1].is_noun
        and is_alone
        and has_any(rest[:1], ("to", "by", "from", "with"))
    )


def group_at(words: Words, start: int, form: Form) -> VerbGroup:
    at, modality, passive = start, None, False
    while (following := _next_verb(words, at)) is not None:
        word, between = words[at], words[at + 1 : following]
        link = " ".join(w.lower for w in between if not (_is_adverbial(w) or w.limit))
        if word.tag == "MD":
            modality = _MODALITIES.get(word.lower, Modality.OBLIGATION)
        elif link.endswith(("to", "of", "for")):
            modality = (
                Modality.ABILITY if link in _ABILITY_LINKS else modality or Modality.OBLIGATION
            )
        passive = word.verb in ("be", "get") and not link and words[following].tag in ("VBN", "VBD")
        at = following
    verb, end = words[at], at + 1
    group = words[start:end]
    if has_any(group, ("optionally",)):
        modality = Modality.OPTION
    passive |= (
        at == start
        and verb.tag in ("VBN", "VBD")
        and has_any(words[end:], ("by",))
        and is_terse_passive(words, at)
    )
    lemma = verb.verb or verb.lower
    if (
        end < len(words)
        and words[end].text.islower()
        and f"{lemma} {words[end].lower}" in _PHRASAL_VERBS
    ):
        lemma, end = f"{lemma} {words[end].lower}", end + 1
    negated = has_any(group, NEGATIONS) or (
        lemma == "be" and has_any(words[end : end + 1], NEGATIONS)
    )
    if negated and _waives(group):
        lemma = "need"
    return VerbGroup(
        start, end, form, verb, lemma, modality, negated, passive or form is Form.PARTICIPLE
    )


def _waives(group: Words) -> bool:
    """ "need not log" and "is not required to log" deny the need, and do not forbid the deed."""
    return bool(_WAIVER.search(" ".join(word.lower for word in group)))


def _next_verb(words: Words, at: int) -> int | None:
    """If the word at `at` is an auxiliary, the index of the verb that it leads to."""
    word = words[at]
    index = _past_adverbs(words, at + 1)
    if word.tag == "MD" and index < len(words) and words[index].text == ",":
        # "shall, on request, send"
        close = next((i for i in range(index + 1, len(words)) if words[i].text == ","), None)
        index = index if close is None else _past_adverbs(words, close + 1)
    if index >= len(words):
        return None
    following = words[index]
    if word.tag == "MD" and index > at + 1 and following.lower == "or":
        return _verb_after_phrase(words, index)
    if word.tag == "MD" or word.lower in ("to", "in order to", "so as to"):
        return index if following.verb else None
    linked = following.lower == "to" and word.verb in ("be", "have", "need", "want", "wish")
    sizes = [n for n in (2, 3) if " ".join(w.lower for w in words[index : index + n]) in _LINKS]
    if linked or (word.verb == "be" and sizes):
        index = _past_adverbs(words, index + (1 if linked else sizes[0]))
        return index if index < len(words) and words[index].verb else None
    if (
        word.verb in ("be", "get")
        and following.tag == "JJ"
        and following.lower.endswith("ed")
        and following.verb
    ):
        following.tag = "VBN"
    is_auxiliary = word.verb in ("be", "have", "do") or (
        word.verb == "get" and following.tag == "VBN"
    )
    precedes_noun = word.verb == "have" and index + 1 < len(words) and words[index + 1].is_noun
    return index if is_auxiliary and following.is_verb and not precedes_noun else None


def _verb_after_phrase(words: Words, start: int) -> int | None:
    """ "shall periodically | or on request | check"."""
    for at in range(start + 2, min(start + 6, len(words))):
        before, word = words[at - 1], words[at]
        if word.lower == word.verb and not (before.lower in PREPOSITIONS or before.is_determiner):
            word.tag = "VB"
            return at
    return None


def _is_adverbial(word: Word) -> bool:
    return word.is_adverb or word.lower in ("either", "both")


def _past_adverbs(words: Words, index: int) -> int:
    while (
        index < len(words)
        and words[index].lower not in CONJUNCTIONS
        and _is_adverbial(words[index])
        and words[index].tag != "NNP"
    ):
        index += 1
    return index
