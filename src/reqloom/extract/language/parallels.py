"""Corrects tags by the company that words keep in a list: "can log in, view menus and pay"."""

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.words import CONJUNCTIONS, Word, Words, has_any, is_joint

_USUALLY_VERBS = word_list("usually_verbs")
_LISTING_THINGS = word_list("composition_verbs") | word_list("assembly_verbs") | {"be", "provide"}
_EXAMPLES = word_list("example_markers") | {":"}


def align_parallels(words: Words) -> None:
    for index in range(1, len(words) - 1):
        word = words[index]
        if not word.verb or not word.text.islower():
            continue
        if word.tag == "VBG" and _is_part_of_name(words, index):
            word.tag = "JJ"
        elif word.tag in ("NN", "JJ", "VBD") and _is_next_bare_verb(words, index):
            word.tag = "VB"
        elif word.tag == "NN" and _is_next_gerund(words, index):
            word.tag = "VBG"
        elif word.tag == "NNS" and _is_next_inflected_verb(words, index):
            word.tag = "VBZ"


def _is_part_of_name(words: Words, index: int) -> bool:
    """ "delete existing orders", "view the price and billing address", but "stop sending data"."""
    before, after = words[index - 1], words[index + 1]
    if not after.is_noun or words[index].lower in word_list("prepositions"):
        return False
    if before.lower in CONJUNCTIONS and words[index - 2].is_noun:
        has_own_verb = any(word.tag in ("MD", "VBZ") for word in words[index + 1 : index + 6])
        return not has_own_verb and not any(w.lower.endswith("ing") for w in words[:index])
    return before.is_verb and before.verb not in word_list("gerund_verbs")


def _is_next_bare_verb(words: Words, index: int) -> bool:
    """ "can create orders, track parcels and print labels"."""
    word, verb = words[index], _verb_before(words, index)
    if (
        word.lower != word.verb
        or not _is_joined(words, index)
        or not _opens_object(words[index + 1])
    ):
        return False
    if verb is None or verb.tag not in ("VB", "VBP") or verb.verb in _LISTING_THINGS:
        return False
    if has_any(words[words.index(verb) : index], _EXAMPLES) or _is_a_subject(words, index):
        return False
    return word.lower in _USUALLY_VERBS or words[index - 1].lower == "then"


def _is_next_gerund(words: Words, index: int) -> bool:
    """ "for creating, signing and storing contracts"."""
    member = next((w for w in reversed(words[:index]) if not is_joint(w)), words[0])
    is_next = _is_joined(words, index) and member.tag == "VBG"
    rest = words[index + 1 : index + 4]  # "printing or e-mailing the report"
    is_first = [w.tag for w in rest] == ["CC", "VBG", "DT"]
    return words[index].lower.endswith("ing") and (is_next or is_first)


def _is_next_inflected_verb(words: Words, index: int) -> bool:
    """ "cools the tube and measures light", "which notifies the crew"."""
    goes_back = words[index].verb == "return" and words[index + 1].lower == "to"
    if words[index].lower == words[index].verb or not (
        goes_back or _opens_object(words[index + 1])
    ):
        return False
    if words[index - 1].lower in ("which", "who", "it", "he", "she"):
        return not _is_a_subject(words, index)
    verb = _verb_before(words, index)
    return (
        _is_joined(words, index)
        and verb is not None
        and verb.tag == "VBZ"
        and verb.verb not in _LISTING_THINGS
        and not _is_a_subject(words, index)
    )


def _verb_before(words: Words, index: int) -> Word | None:
    verbs = (word for word in reversed(words[:index]) if word.tag in ("VB", "VBP", "VBZ"))
    return next(verbs, None)


def _is_joined(words: Words, index: int) -> bool:
    before = words[index - 1]
    return before.text == "," or before.lower in CONJUNCTIONS or before.lower == "then"


def _opens_object(word: Word) -> bool:
    return word.is_noun or word.tag == "JJ" or word.is_determiner


def _is_a_subject(words: Words, index: int) -> bool:
    """ "…, and track circuits shall…"."""
    rest = (word for word in words[index + 1 :] if not (word.is_noun or word.tag == "JJ"))
    following = next(rest, None)
    return following is not None and following.tag in ("MD", "VBZ", "VBP")
