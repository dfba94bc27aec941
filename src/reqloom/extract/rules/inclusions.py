"""Sentences that tie one use case to another: "Paying includes scanning the ticket".

Their subjects and objects are deeds, which taggers often misread. So these rules go by the words
on either side of a cue, and not by the sentence's predications.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Sentence
from reqloom.extract.language.words import NEGATIONS, Word, Words, has_any, is_joint, trim
from reqloom.extract.rules.goals import goals_in
from reqloom.model import RelationKind
from reqloom.text.names import singular

_INCLUDE, _EXTEND = RelationKind.INCLUDE, RelationKind.EXTEND
_OPTIONAL = word_list("optional_words") | {"may", "can"}


@dataclass(frozen=True, slots=True)
class Tie:
    kind: RelationKind
    cue: Word
    base: Words
    """Empty where the text means the use case that it has just spoken of."""
    added: Words
    """What is included, extends the base, or is a kind of it."""


def ties_in(sentence: Sentence) -> Iterator[Tie]:
    words = sentence.words
    for at, word in enumerate(words):
        for rule in (_includes, _extends, _piece_of, _never_without):
            if tie := rule(word, words[:at], words[at + 1 :]):
                yield tie
                break


def _includes(cue: Word, before: Words, after: Words) -> Tie | None:
    """Paying includes scanning. Scanning is included in paying. Paying requires us to scan."""
    if cue.verb not in word_list("including_verbs") or cue.lower.endswith("ing"):
        return None
    are_duties = any(singular(word.lower) in word_list("duty_nouns") for word in before[-1:])
    if are_duties or has_any(_auxiliaries(before), NEGATIONS):
        return None
    if cue.lower.endswith("ed"):
        if cue.verb != "include":
            return None
        return Tie(
            _INCLUDE, cue, after[1:] if has_any(after[:1], ("in",)) else (), _subject(before)
        )
    to = next((at for at, word in enumerate(after[:5]) if word.lower == "to"), None)
    added = after[to + 1 :] if cue.verb == "require" and to is not None else after
    is_optional = has_any(_auxiliaries(before), _OPTIONAL)
    return Tie(_EXTEND if is_optional else _INCLUDE, cue, _subject(before), added)


def _extends(cue: Word, before: Words, after: Words) -> Tie | None:
    """Printing extends paying. Paying is extended by printing."""
    if cue.verb != "extend":
        return None
    if has_any(after[:1], ("by", "with")):
        return Tie(_EXTEND, cue, _subject(before), after[1:])
    return Tie(_EXTEND, cue, after, _subject(before))


def _piece_of(cue: Word, before: Words, after: Words) -> Tie | None:
    """Scanning is a part of paying. Printing is an extension of it. Swiping is a way of paying."""
    if not has_any(after[:1], ("of", "to", "in")):
        return None
    kinds = {
        "piece_nouns": _INCLUDE,
        "extension_nouns": _EXTEND,
        "kind_of_goal_nouns": RelationKind.GENERALIZATION,
    }
    noun = cue.lower.removesuffix("s")
    kind = next((kind for nouns, kind in kinds.items() if noun in word_list(nouns)), None)
    if kind is None:
        return None
    copula = next((at for at in reversed(range(len(before))) if before[at].verb == "be"), None)
    is_near = copula is not None and len(before) - copula <= 4
    is_optional = has_any(before[-3:], word_list("optional_words"))
    subject = _subject(before[:copula] if is_near else before)
    return Tie(_EXTEND if is_optional else kind, cue, after[1:], subject)


def _never_without(cue: Word, before: Words, after: Words) -> Tie | None:
    """No ticket is sold without checking the fare."""
    clause = _last_clause(before)
    if cue.lower == "without" and has_any(clause, NEGATIONS | {"no"}):
        return Tie(_INCLUDE, cue, clause, after)
    return None


def _is_auxiliary(word: Word) -> bool:
    is_adverb = word.is_adverb or word.lower in word_list("optional_words")
    return word.tag == "MD" or is_adverb or word.verb == "be" or word.lower in ("does", "do")


def _auxiliaries(before: Words) -> Words:
    return list(takewhile(_is_auxiliary, reversed(before)))


def _last_clause(words: Words) -> Words:
    return list(takewhile(lambda word: not is_joint(word), reversed(words)))[::-1]


def _subject(before: Words) -> Words:
    """The words that stand before a cue and its auxiliaries, with all deeds of a list."""
    words = before[: len(before) - len(_auxiliaries(before))]
    last = _last_clause(words)
    joint = len(words) - len(last) - 1
    if joint > 0 and words[joint].lower == "and" and goals_in(last):
        earlier = _last_clause(words[:joint])
        is_deed = goals_in(earlier) and earlier[0].lower.endswith("ing")
        return [*earlier, words[joint], *last] if is_deed else last
    return trim(last, is_joint)
