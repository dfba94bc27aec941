"""The noun phrase beside a place in a sentence, for words that the encoder did not mark."""

import re

from reqloom.text.names import singular
from reqloom.text.words import is_participle, parts_of_speech

_FUNCTION_WORD = re.compile(
    r"(?i)an?|the|its|their|his|her|this|that|these|those|each|every|any|all|both|some|such|other"
    r"|another|same|no|not|only|also|and|or|nor|but|either|neither|if|when|while|unless|until|then"
    r"|than|as|so|which|who|whose|where|of|to|in|into|on|at|by|for|from|with|within|without|per|via"
    r"|over|under|above|below|between|after|before|during|upon|through|about|up|is|are|was|were|be"
    r"|been|being|has|have|had|shall|must|should|will|may|can|cannot|would|it|they|there|more|less"
    r"|one|two|three|four|five|six|several|following|and/or"
)
_BEFORE_VERB = re.compile(r"(?i)(?:\b(?:shall|must|should|will|may|can|not|able to)|\wly) $")
_WORD = r"[^\W\d_][\w/&-]*"
_NEXT, _LAST = re.compile(rf" ({_WORD})"), re.compile(rf"(?<![\w/&'’-])({_WORD}) $")
_LONGEST = 4
"""Words."""


def is_function_word(word: str) -> bool:
    return bool(_FUNCTION_WORD.fullmatch(word))


def phrase_after(text: str, start: int) -> str:
    """ "Concurrent users", after the number in "600 concurrent users log in"."""
    words: list[str] = []
    while len(words) < _LONGEST and (found := _NEXT.match(text, start)) and _names(found[1]):
        words.append(found[1])
        start = found.end()
        if singular(found[1]) != found[1]:
            break
    while words and not _can_be_noun(words[-1]):
        words.pop()
    return " ".join(words)


def phrase_before(text: str, end: int) -> str:
    """It ends with a space at `end`. A name in capitals stops where they do."""
    words: list[str] = []
    while len(words) < _LONGEST and (found := _LAST.search(text, max(end - 40, 0), end)):
        end = found.start()
        is_verb = _BEFORE_VERB.search(text, max(end - 12, 0), end)
        if is_verb or not _names(found[1]) or (words and _is_cut(found[1], words[0])):
            break
        words.insert(0, found[1])
    return " ".join(words)


def _is_cut(word: str, following: str) -> bool:
    is_inflected = singular(word) != word or word.endswith("ing")
    is_verb = word.islower() and is_inflected and "VERB" in parts_of_speech(word)
    return is_verb or (word.islower() and following.istitle())


def _names(word: str) -> bool:
    kinds = parts_of_speech(word)
    is_verb = kinds and kinds <= {"VERB", "AUX", "ADV"} and not is_participle(word)
    return not (is_function_word(word) or (is_verb and word.islower()))


def _can_be_noun(word: str) -> bool:
    return "NOUN" in (parts_of_speech(word) or {"NOUN"})
