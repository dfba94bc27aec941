"""Gives each word its part of speech: spaCy's guess, corrected where specifications mislead it."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from reqloom.extract.language.denials import make_denials_plain
from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.missing_verbs import find_bare_subject, find_missing_verbs
from reqloom.extract.language.parallels import align_parallels
from reqloom.extract.language.stand_ins import FUNCTION_WORDS, stand_in
from reqloom.extract.language.words import (
    CONJUNCTIONS,
    CONNECTIVES,
    DETERMINERS,
    MODALS,
    RELATIVES,
    Word,
    has_any,
)
from reqloom.progress import task

_OBJECT_OPENERS = (DETERMINERS - {"that"}) | {"it", "them", "if", "whether"}
_OWN_PARTICIPLES = word_list("own_participles")
_STAND_ALONE = word_list("pointing_words") | word_list("counting_words") | {"other", "latter"}
_AUXILIARIES = frozenset({"be", "have", "do"})


class Tagger:
    def __init__(self, model: Path) -> None:
        import spacy

        # The dependency parser is left out: it misattaches too much in requirement sentences,
        # whose shape `segments` follows more reliably, and it is half of the time.
        self._nlp = spacy.load(model, exclude=["parser", "senter", "ner"])
        tables = self._nlp.get_pipe("lemmatizer").lookups
        self._verbs = frozenset(tables.get_table("lemma_index")["verb"])
        self._nouns = frozenset(
            word for part in ("noun", "adj") for word in tables.get_table("lemma_index")[part]
        )
        self._irregular = tables.get_table("lemma_exc")["verb"]
        self._endings = tables.get_table("lemma_rules")["verb"]
        self.verb_lemma = cache(self._verb_lemma)

    def tag(self, sentences: Sequence[list[Word]]) -> None:
        with task("Reading the sentences", len(sentences)) as advance:
            docs = self._nlp.pipe(
                map(self._document, sentences),
                batch_size=128,
                disable=["attribute_ruler", "lemmatizer"],
            )
            for words, doc in zip(sentences, docs, strict=True):
                for word, token in zip(words, doc, strict=True):
                    word.tag = word.tag or _simplified(word, token.tag_)
                    if word.is_verb and not word.verb:
                        word.verb = re.sub(r"(?<!s)s$", "", word.lower)
                for index in range(len(words)):
                    words[index].tag = self._corrected(words, index) or words[index].tag
                _align_list_items(words)
                find_missing_verbs(words)
                align_parallels(words)
                find_bare_subject(words)
                _find_nouns_among_adjectives(words)
                _make_relative(words)
                _make_contrast(words)
                advance(1)
        _agree_on_compounds(sentences)

    def _document(self, words: list[Word]) -> Any:
        from spacy.tokens import Doc

        make_denials_plain(words, self.verb_lemma)
        for word in words:
            word.verb = "" if word.tag in ("QTY", "NNP") else self.verb_lemma(word.lower)
        stand_ins = [stand_in(words, index) for index in range(len(words))]
        return Doc(self._nlp.vocab, words=[*stand_ins])

    def _verb_lemma(self, word: str) -> str:
        if word in self._irregular and (word not in self._verbs or word in ("found", "fell")):
            return str(self._irregular[word][0])
        if word in self._verbs:
            return word
        stems = (word.removesuffix(old) + new for old, new in self._endings if word.endswith(old))
        known = next((stem for stem in stems if stem in self._verbs), "")
        if not known and word.startswith("re") and len(word) > 5:
            prefix = "re-" if word.startswith("re-") else "re"
            return (root := self.verb_lemma(word.removeprefix(prefix))) and prefix + root
        return str(known)

    def _corrected(self, words: list[Word], index: int) -> str | None:
        word = words[index]
        if word.limit or word.tag in ("PUNCT", "MD", "LINK") or word.lower in FUNCTION_WORDS:
            return None
        before = next((w for w in reversed(words[:index]) if not w.is_adverb), None)
        after = words[index + 1] if index + 1 < len(words) else None
        if before and before.tag == "MD" and _is_verb_after_modal(word, after):
            word.verb = word.verb or word.lower
            return "VB"
        if not word.verb or word.verb in _AUXILIARIES or word.tag == "NNP":
            return None
        is_enabled = index > 1 and words[index - 2].lower in ("ability", "option", "possibility")
        if is_enabled and before and before.lower == "to" and word.lower == word.verb:
            return "VB"
        if before and before.verb == "be" and word.lower in _OWN_PARTICIPLES:
            return "VBN"
        if not word.is_verb and _is_verb_without_object(word, before, after):
            return _form(word)
        if word.is_verb:
            return _as_no_verb(word, words[index - 1] if index else None, after)
        is_never_a_noun = (
            word.tag in ("NN", "NNS", "JJ") and not {word.lower, word.verb} & self._nouns
        )
        is_plain = word.lower in (word.verb, word.verb + "s") and word.text.islower()
        is_plain &= not (before and before.lower in ("a", "an", "the"))
        return (
            _form(word)
            if _takes_object(word, before, after) or (is_never_a_noun and is_plain)
            else None
        )


def _is_verb_after_modal(word: Word, after: Word | None) -> bool:
    """Whatever follows "shall" is its verb, but for an adverb before another verb."""
    return not word.is_adverb or (
        bool(word.verb) and not (after and after.verb and not after.is_noun)
    )


def _as_no_verb(word: Word, before: Word | None, after: Word | None) -> str | None:
    """The tag of a supposed verb that its neighbours show to be part of a name."""
    if after and after.tag == "MD" and (word.tag == "VBG" or before is None):
        return "NN"  # priming shall be repeated
    if before is None or before.lower in ("this", "that", "each", "both", "neither"):
        return None
    if before.tag in ("DT", "PRP$", "POS"):
        return "NN" if word.lower == word.verb else "NNS" if word.tag == "VBZ" else "JJ"
    has_object = after is not None and after.lower in _OBJECT_OPENERS
    may_be_noun = word.lower == word.verb or word.lower in word_list("message_nouns")
    is_compound = may_be_noun and before.tag == "NN" and not has_object
    return "NN" if is_compound else None  # the event log, a gust warning


def _is_verb_without_object(word: Word, before: Word | None, after: Word | None) -> bool:
    """ "parts that pass are…", "…and checks again"."""
    if before is None or after is None:
        return False
    is_relative = before.lower in RELATIVES and after.lower == "are" and word.lower == word.verb
    return is_relative or (before.lower in CONJUNCTIONS and after.lower == "again")


def _takes_object(word: Word, before: Word | None, after: Word | None) -> bool:
    """ "then export the log", "the unit reports the fault"."""
    if after is None or after.lower not in _OBJECT_OPENERS:
        return False
    if before is None or before.lower in CONJUNCTIONS or before.text in ",;:":
        return True
    if before.lower == "to":
        return word.lower == word.verb
    return before.tag in ("NN", "NNP") and word.lower in (word.verb + "s", word.verb + "es")


def _align_list_items(words: list[Word]) -> None:
    """If some items of a list plainly start with a verb, all do that can."""
    openers = [b for a, b in pairwise(words) if a.text == ":" or a.start == a.end]
    if (
        len(openers) > 1
        and 2 * sum(word.tag == "VB" for word in openers) >= len(openers) - 1 > 0
        and any(word.tag == "VB" for word in openers)
    ):
        for word in openers:
            word.tag = "VB" if word.verb == word.lower else word.tag


def _find_nouns_among_adjectives(words: list[Word]) -> None:
    """In "the terminal shows" and "the portal shall", only a noun can stand before the verb."""
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        is_bare = before.is_determiner and word.tag == "JJ" and word.lower not in _STAND_ALONE
        if is_bare and after.tag in ("VBZ", "MD"):
            word.tag = "NN"


def _make_relative(words: list[Word]) -> None:
    """ "modules, each containing 8 cells" is "modules, which contain 8 cells"."""
    for comma, each, verb in zip(words, words[1:], words[2:], strict=False):
        if comma.text == "," and each.lower == "each" and verb.tag == "VBG":
            each.lower, each.tag, verb.tag = "which", "WDT", "VBZ"


def _make_contrast(words: list[Word]) -> None:
    """In "drivers accept rides, while passengers pay fares", neither half is a condition."""
    if has_any(words, ("shall", "must")):
        return
    for at, word in enumerate(words[2:], 2):
        if word.lower == "while" and words[at - 1].text == ",":
            verb = next((w for w in words[at + 1 :] if w.is_verb or w.tag == "MD"), word)
            is_deed = verb.tag in ("VBZ", "VBP", "MD") and verb.verb not in ("be", "remain")
            if is_deed and any(w.tag in ("VBZ", "VBP", "MD") for w in words[:at]):
                word.lower, word.tag = "whereas", "LINK"


def _agree_on_compounds(sentences: Sequence[list[Word]]) -> None:
    """Where "herd server" is a noun elsewhere, "to herd server" is not a verb."""
    seen = Counter(
        (a.lower, b.lower)
        for words in sentences
        for a, b in pairwise(words)
        if a.is_noun and b.is_noun
    )
    for words in sentences:
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            if (
                word.tag == "VB"
                and before.lower in ("to", "or")
                and before.start < before.end  # the joint of a list's items has no width
                and after.is_noun
                and seen[word.lower, after.lower]
            ):
                word.tag = "NN"


def _form(word: Word) -> str:
    """The tag of a word that its place shows to be a verb."""
    if word.lower == word.verb:
        return "VB"
    return "VBG" if word.lower.endswith("ing") else "VBZ" if word.lower.endswith("s") else "VBN"


def _simplified(word: Word, tag: str) -> str:
    if not any(character.isalnum() for character in word.text):
        return "SYM" if word.text in "%$€£&#" else "PUNCT"
    if tag == "RBS":
        return "RB"
    if word.lower in MODALS and tag not in ("NN", "NNP"):
        return "MD"
    if word.lower in CONNECTIVES and not tag.startswith(("JJ", "NN")):
        return "LINK"
    if word.lower in RELATIVES | DETERMINERS and tag.startswith(("VB", "NN")):
        return "DT"
    return (
        "NN" if tag in ("NNP", "FW", "XX", "UH", "LS", "ADD") else "NNS" if tag == "NNPS" else tag
    )


@cache
def load_tagger(model: Path) -> Tagger:
    return Tagger(model)
