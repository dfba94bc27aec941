"""A word with its place in the text, and runs of words."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from reqloom.extract.language.lexicon import word_list
from reqloom.model import Limit

DETERMINERS = word_list("determiners")
CONJUNCTIONS = word_list("conjunctions")
CONNECTIVES = word_list("connectives")
PREPOSITIONS = word_list("prepositions")
SUBORDINATORS = word_list("subordinators")
RELATIVES = word_list("relatives")
MODALS = word_list("modals")
NEGATIONS = word_list("negations")
ARROW = "->"


@dataclass(slots=True, eq=False)
class Word:
    """A word, or something that acts as one: a quantity, a quotation, "as soon as"."""

    text: str
    start: int
    end: int
    lower: str
    tag: str = ""
    """Its Penn Treebank tag; "QTY" for a quantity, "QPP" for one with a preposition."""
    verb: str = ""
    """Its lemma as a verb, if it can be one."""
    limit: Limit | None = None

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")

    @property
    def is_adverb(self) -> bool:
        return self.tag == "RB" or self.lower in CONNECTIVES or self.lower in NEGATIONS

    @property
    def is_punctuation(self) -> bool:
        return self.tag == "PUNCT"

    @property
    def is_determiner(self) -> bool:
        return self.lower in DETERMINERS

    @property
    def is_capitalised(self) -> bool:
        return self.text[:1].isupper()


Words = Sequence[Word]


def spell(words: Words) -> str:
    """The words as written, without the asides in brackets that stood between them."""
    pieces: list[str] = []
    for index, word in enumerate(words):
        attached = word.start == words[index - 1].end and word.start < word.end
        spaced = index > 0 and not attached and word.text not in ",;:"
        pieces.append(" " + word.text if spaced else word.text)
    return "".join(pieces)


def trim(words: Words, unwanted: Callable[[Word], bool]) -> Words:
    first, last = 0, len(words)
    while first < last and unwanted(words[first]):
        first += 1
    while first < last and unwanted(words[last - 1]):
        last -= 1
    return words[first:last]


def is_joint(word: Word) -> bool:
    """Whether the word only joins one part of a sentence to the next."""
    return word.is_punctuation or word.lower in CONJUNCTIONS or word.tag == "LINK"


def is_inner_link(words: Words, index: int, is_first_clause: bool) -> bool:
    """Whether it stands between a subject and its verb: "the clerk also signs"."""
    if not index or words[index].tag != "LINK" or words[index].lower in ("whereas", "so"):
        return False
    before = words[index - 1]
    has_begun = is_first_clause or any(
        word.text in ",;" or word.lower in SUBORDINATORS for word in words[:index]
    )
    return (before.tag == "PRP" and before.lower not in ("it", "them")) or (
        has_begun and before.tag[:2] in ("NN", "PR")
    )


def split(words: Words, separates: Callable[[Word], bool]) -> list[Words]:
    runs: list[list[Word]] = [[]]
    for word in words:
        if separates(word):
            runs.append([])
        else:
            runs[-1].append(word)
    return [run for run in runs if run]


def has_any(words: Words, wanted: Collection[str]) -> bool:
    return any(word.lower in wanted for word in words)
