"""What spaCy is shown: ordinary English in place of quantities, names and fixed phrases."""

from reqloom.extract.language.words import (
    CONJUNCTIONS,
    CONNECTIVES,
    DETERMINERS,
    MODALS,
    NEGATIONS,
    PREPOSITIONS,
    SUBORDINATORS,
    Word,
    has_any,
)
from reqloom.text.quantities import WORDS

FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | SUBORDINATORS | CONJUNCTIONS | MODALS | NEGATIONS
_ADVERBIAL_QUANTITY = WORDS["quantity_prepositions"] | {"within", "from", "between", "once"}


def stand_in(words: list[Word], index: int) -> str:
    """What spaCy is shown: ordinary English in place of quantities and capitalised names."""
    word = words[index]
    if word.limit:
        return _quantity_stand_in(words, index)
    if word.tag in ("NNP", "CD"):
        return "Unit" if word.tag == "NNP" else "5"
    if _is_name(words, index):
        word.tag = "NNP"
        return "Unit"
    if " " in word.lower:
        if word.lower in CONNECTIVES or word.lower.startswith("at "):
            return "then"
        kinds = ((SUBORDINATORS, "when"), (PREPOSITIONS, "with"), (CONJUNCTIONS, "and"))
        rest = "it" if word.lower == "the latter" else word.lower.split()[-1]
        return next((usual for kind, usual in kinds if word.lower in kind), rest)
    is_as_written = word.text.lower() == word.lower and word.lower not in MODALS
    return word.text if index == 0 and is_as_written else word.lower


def _quantity_stand_in(words: list[Word], index: int) -> str:
    word, following = words[index], words[index + 1 : index + 2]
    if index and words[index - 1].lower in ("a", "an"):  # a 4 mm pin
        return "small"
    is_noun = word.lower.startswith(("at least", "at most")) or (
        index and words[index - 1].lower == "of"
    )
    is_count = word.lower.startswith("between ") and not (word.limit and word.limit.unit)
    if is_noun or is_count or word.lower.split()[0] not in _ADVERBIAL_QUANTITY:
        return "units"
    word.tag = "QPP"
    qualifies = any(
        w.text.isalpha() and w.lower not in FUNCTION_WORDS | CONNECTIVES | {"of"} for w in following
    )
    return "with" if qualifies else "quickly"


def _is_name(words: list[Word], index: int) -> bool:
    """ "go from Off to Self Test", but not "shall Restart" or "proceed to Check the order"."""
    word = words[index]
    if word.tag or word.text.islower() or not word.text[0].isalpha() or word.text == "I":
        return False
    if word.lower in MODALS | NEGATIONS | CONJUNCTIONS or " " in word.lower:
        return False
    if word.text.isupper() and _is_in_capitals(words):
        return False
    before = words[index - 1].lower if index else ":"
    after = words[index + 1].lower if index + 1 < len(words) else ""
    if before in (":", ";", ",", "-", "–") and word.text.istitle():
        is_listed = index > 1 and (before == "," or after == ",") and after not in DETERMINERS
        return is_listed and word.lower not in FUNCTION_WORDS | CONNECTIVES
    if word.text.isupper() and word.lower in SUBORDINATORS | CONNECTIVES | {"the"}:
        return False
    is_verb = before in MODALS or (
        word.verb and before in ("to", "and", "by") and after in DETERMINERS
    )
    return not is_verb and (index > 0 or len(word.text) > 1)


def _is_in_capitals(words: list[Word]) -> bool:
    return not any(word.text.islower() for word in words) and has_any(words, MODALS)
