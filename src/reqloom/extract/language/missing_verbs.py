"""Finds the verb of a clause in which the tagger saw only nouns."""

from collections.abc import Iterator
from itertools import pairwise

from reqloom.extract.language.words import ARROW, CONJUNCTIONS, Word, Words, is_joint

_AUXILIARIES = frozenset({"be", "have", "do"})
_NEED_A_CLAUSE = frozenset({"when", "whenever", "if", "unless", "each time", "as soon as"})


def find_missing_verbs(words: list[Word]) -> None:
    for start in (0, *(at + 1 for at, w in enumerate(words) if w.lower in ("while", "whereas"))):
        _find_after_plural(words[start:])
    _find_in_note(words)
    for clause in _clauses(words):
        has_verb = any(word.tag in ("MD", "VBZ", "VBP", "VBD") for word in clause)
        if clause and clause[0].is_determiner and not has_verb:
            inflected = (b for a, b in pairwise(clause) if a.tag == "NN" and _looks_inflected(b))
            if verb := next(inflected, None):
                verb.tag = "VBZ"
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        # "…or the user presses Stop"
        if before.tag == "NN" and _looks_inflected(word) and after.tag == "NNP":
            word.tag = "VBZ" if any(w.lower in _NEED_A_CLAUSE for w in words) else word.tag


def _find_after_plural(words: Words) -> None:
    """ "Athletes record workouts": a plural seldom qualifies a noun."""
    if any(word.tag in ("MD", "VBZ", "VBP", "VBD") for word in words):
        return
    for before, word, after in zip(words[:3], words[1:], words[2:], strict=False):
        has_object = after.is_noun or after.is_determiner or after.tag == "JJ"
        is_plural = before.tag == "NNS" or before.lower in ("staff", "personnel")
        if is_plural and word.tag == "NN" and word.lower == word.verb and has_object:
            word.tag = "VBP"
            return


def _clauses(words: Words) -> Iterator[Words]:
    """The runs that must each hold a verb: "the lamp toggles | when | the switch trips |, it…"."""
    openers = [at for at, word in enumerate(words) if word.lower in _NEED_A_CLAUSE]
    if openers and not any(map(is_joint, words[: openers[0]])):
        yield words[: openers[0]]
    turns = [
        at
        for at in range(1, len(words) - 1)
        if words[at].text in ",;" and (_opens_main(words[at + 1]) or _opens_main_after(words, at))
    ]
    for start in openers:
        yield words[start + 1 : next((at for at in turns if at > start), len(words))]


def _opens_main(word: Word) -> bool:
    return word.is_determiner or word.tag in ("PRP", "VB", "LINK")


def _opens_main_after(words: Words, comma: int) -> bool:
    following = words[comma + 1 : comma + 3]
    return following[0].lower in CONJUNCTIONS and _opens_main(following[-1])


def _looks_inflected(word: Word) -> bool:
    return word.tag == "NNS" and word.verb not in ("", word.lower)


def _find_in_note(words: list[Word]) -> None:
    """Without articles, "Tag reader sends cow ID" and "Attach cups" look like strings of nouns."""
    if len(words) < 2 or any(
        word.tag in ("MD", "VBZ", "VBP") or word.lower == ARROW for word in words
    ):
        return
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        is_inflected = word.tag == "NNS" and (
            (word.verb and word.lower != word.verb) or after.is_determiner
        )
        if (
            is_inflected
            and (before.is_noun or before.tag == "VB")
            and not is_joint(after)
            and after.lower != "of"
        ):
            for earlier in words[: words.index(word)]:
                earlier.tag = "NN" if earlier.tag == "VB" else earlier.tag
            word.tag, word.verb = "VBZ", word.verb or word.lower.removesuffix("s")
            return
    first = words[0]
    is_label = any(word.text in (":", "=") or word.limit for word in words[:4])
    if first.lower == first.verb and not is_label and not any(word.is_verb for word in words):
        first.tag = "VB"


def find_bare_subject(words: list[Word]) -> None:
    """ "Tag reader sends…" starts with a noun, not with an order to tag."""
    rest = next((word for word in words[1:] if not word.is_noun), None)
    if (
        words[0].tag in ("VB", "VBZ", "VBP")
        and rest
        and rest.tag in ("VBZ", "VBP", "MD")
        and words[0].verb not in _AUXILIARIES
    ):
        words[0].tag = "NNS" if words[0].tag == "VBZ" else "NN"
