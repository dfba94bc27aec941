"""Noun phrases, and the prepositional phrases that follow a verb."""

import re
from dataclasses import dataclass

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.words import (
    CONJUNCTIONS,
    PREPOSITIONS,
    SUBORDINATORS,
    Word,
    Words,
    is_joint,
    spell,
    split,
    trim,
)
from reqloom.text.names import singular
from reqloom.text.numbers import NUMBER, value_of

_PRONOUNS = frozenset({"it", "they", "them", "he", "she", "him", "we", "i", "you", "the latter"})
_OPENERS = PREPOSITIONS | SUBORDINATORS


@dataclass(slots=True, eq=False)
class Nominal:
    """A noun phrase: "the two line sensors of the pump"."""

    words: Words
    antecedent: "Nominal | None" = None
    """What it stands for, if it is a pronoun."""
    possessed_by: "Nominal | None" = None
    """What a leading "its" or "whose" stands for."""

    @property
    def meant(self) -> "Nominal":
        return self.antecedent or self

    @property
    def bare(self) -> Words:
        """Without determiners and count: "line sensors of the pump"."""
        words = self.meant.words
        first = 0
        while first < len(words) - 1 and _precedes_name(words, first):
            first += 1
        return words[first:]

    @property
    def core(self) -> Words:
        """The name alone, without a possessor or what follows the head: "line sensors"."""
        words = self.bare
        for index, word in enumerate(words):
            if index and (word.lower == "of" or _follows_head(words, index)):
                words = words[:index]
                break
        if len(words) > 1 and words[0].lower in word_list("pointing_words"):
            words = words[1:]
        return (split(words, lambda word: word.tag == "POS") or [words])[-1]

    @property
    def name(self) -> str:
        return spell(self.core)

    @property
    def text(self) -> str:
        return spell(self.bare)

    @property
    def head(self) -> str:
        """The noun that it is about, in the singular and lower case."""
        return singular(self.core[-1].lower)

    @property
    def complement(self) -> "Nominal | None":
        """What follows "of"."""
        words = self.bare
        at = next((i for i, word in enumerate(words[:-1]) if word.lower == "of"), None)
        return None if at is None else Nominal(words[at + 1 :])

    @property
    def possessor(self) -> "Nominal | None":
        """The pump, in "the pump's mass" and in "the mass of the pump"."""
        words = self.bare
        at = next((i for i, word in enumerate(words) if i and word.tag == "POS"), None)
        if self.possessed_by:
            return Nominal(self.words[:1], self.possessed_by.meant)
        return self.complement if at is None else Nominal(words[:at])

    @property
    def count(self) -> str:
        """Its multiplicity in SysML's notation, where the text gives one."""
        words = self.meant.words[: len(self.meant.words) - len(self.bare)]
        if [word.lower for word in words[:2]] == ["any", "number"]:
            return "0..*"
        for word in words:
            if word.limit and (word.limit.low, word.limit.high) != (None, None):
                low, high = word.limit.low, word.limit.high
                most = "*" if high is None else f"{high:.0f}"
                return most if low == high else f"{low or 0:.0f}..{most}"
            if re.fullmatch(NUMBER, word.lower) and value_of(word.lower).is_integer():
                return f"{value_of(word.lower):.0f}"
            if word.lower in ("several", "multiple", "many"):
                return "1..*"
            if word.lower in ("pair", "optional"):
                return "2" if word.lower == "pair" else "0..1"
        return ""

    @property
    def is_pronoun(self) -> bool:
        return len(self.words) == 1 and self.words[0].lower in _PRONOUNS

    @property
    def is_name(self) -> bool:
        """Whether it can name an element: a few words that end in a noun."""
        core = self.core
        return (
            len(core) <= 6
            and core[-1].is_noun
            and not any(w.is_punctuation or w.is_determiner or w.tag == "PRP" for w in core)
        )


@dataclass(frozen=True, slots=True)
class Complement:
    """A prepositional phrase or, with no preposition, a verb's objects."""

    preposition: str
    nominals: tuple[Nominal, ...]
    words: Words
    """All of it, with the preposition."""


def _precedes_name(words: Words, index: int) -> bool:
    word, following = words[index], words[index + 1]
    if re.fullmatch(r"[\d.]+-[a-z]+", word.lower):  # a 7-inch screen
        return False
    if word.is_determiner or word.tag in ("CD", "RB", "PDT") or word.lower in ("own", "optional"):
        return True
    if word.lower in ("pair", "set", "number", "series", "couple"):
        return following.lower == "of" and index > 0 and words[index - 1].lower in ("a", "any")
    return (word.lower == "of" and index > 0) or (word.limit is not None and not word.limit.unit)


def _follows_head(words: Words, index: int) -> bool:
    """ "any bubble larger than…", "the events defined in…"."""
    word = words[index]
    if not words[index - 1].is_noun:
        return False
    ends_phrase = not any(later.is_noun for later in words[index:])
    return (
        word.is_determiner
        or word.limit is not None
        or (ends_phrase and word.tag != "CD" and word.tag != "POS")
    )


def nominals_in(words: Words) -> tuple[Nominal, ...]:
    """The members of "a motor, a clamp and two sensors"."""
    runs = split(words, lambda word: word.text in ",:" or word.lower in CONJUNCTIONS)
    runs = [run for untrimmed in runs if (run := trim(untrimmed, _is_no_part_of_nominal))]
    # "red and green lamps": lone modifiers share the noun of the last member.
    for index in range(len(runs) - 2, -1, -1):
        last = runs[index][-1]
        is_modifier = last.tag in ("JJ", "VBN") or last.lower in word_list("ranking_adjectives")
        is_modifier &= last.lower not in word_list("message_nouns")  # a token or an error code
        if is_modifier and len(runs[index + 1]) > 1:
            modifiers = [word for word in runs[index] if not word.is_determiner]
            if len(modifiers) == 1 and runs[index + 1][-1].is_noun:
                runs[index] = [*runs[index], runs[index + 1][-1]]
    return tuple(Nominal(run) for run in runs)


def _is_no_part_of_nominal(word: Word) -> bool:
    return is_joint(word) or word.tag in ("RB", "RP") or word.lower == "etc."


def complements_in(words: Words) -> tuple[Complement, ...]:
    """Cut what follows a verb before each preposition, so that none is ever misattached."""
    runs: list[list[Word]] = [[]]
    for index, word in enumerate(words):
        if (
            _opens_phrase(word, index)
            or word.text == ":"
            or (index and words[index - 1].tag == "QPP" and not word.is_noun and word.lower != "of")
        ):
            runs.append([])
        runs[-1].append(word)
    found = [_complement(run) for run in runs if trim(run, is_joint)]
    if found and len(words) > 2 and words[0].tag == "PRP" and words[1].is_determiner:
        # "send them a message"
        found[:1] = _complement(runs[0][1:]), Complement("to", (Nominal(words[:1]),), words[:1])
    return tuple(found)


def _opens_phrase(word: Word, index: int) -> bool:
    if word.tag == "QPP" or (word.lower == "of" and index == 0):
        return True
    return word.lower in _OPENERS and word.tag != "NNP"


def _complement(run: Words) -> Complement:
    first, words = run[0], trim(run, is_joint)
    if first.tag == "QPP":
        return Complement(first.lower.split()[0], (), words)
    if first.text == ":" or _opens_phrase(first, 0):
        return Complement(first.lower, nominals_in(run[1:]), words)
    return Complement("", nominals_in(run), words)
