"""English, analysed once for all views: passages to sentences of predications."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from reqloom.extract.language.predication import Sentence
from reqloom.extract.language.pronouns import resolve_pronouns
from reqloom.extract.language.syntax import predications_of
from reqloom.extract.language.tagger import load_tagger
from reqloom.extract.language.tokens import sentences_of
from reqloom.extract.language.words import Words, spell
from reqloom.model import Requirement

LONGEST_SENTENCE = 400
"""In words. Longer runs are data rather than English, and are read only this far."""


def analyse(passages: Sequence[Requirement], spacy_model: Path) -> list[Sentence]:
    cut = [(p, words[:LONGEST_SENTENCE]) for p in passages for words in sentences_of(p)]
    load_tagger(spacy_model).tag([words for _, words in cut])
    subjects = _usual_subjects([words for _, words in cut])
    sentences = [Sentence(p, words, predications_of(words, subjects)) for p, words in cut]
    resolve_pronouns(sentences)
    return sentences


def _usual_subjects(sentences: list[Words]) -> frozenset[str]:
    """The names that stand between an article or a comma and a modal more than once."""
    seen: Counter[str] = Counter()
    for words in sentences:
        modal = next((i for i, word in enumerate(words) if word.tag == "MD"), 0)
        start = modal
        while start and words[start - 1].is_noun:
            start -= 1
        if start < modal and (start == 0 or words[start - 1].lower in ("the", ",")):
            seen[spell(words[start:modal]).lower()] += 1
    return frozenset(name for name, count in seen.items() if count > 1)
