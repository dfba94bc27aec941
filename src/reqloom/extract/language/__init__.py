"""English, analysed once for all views: passages to sentences of predications."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from reqloom.extract.language.predication import Sentence
from reqloom.extract.language.pronouns import resolve_pronouns
from reqloom.extract.language.syntax import predications_of
from reqloom.extract.language.tagger import load_tagger
from reqloom.extract.language.tokens import sentences_of
from reqloom.extract.language.words import Words, spell
from reqloom.model import Requirement, Term

LONGEST_SENTENCE = 400
"""In words. Longer runs are data rather than English, and are read only this far."""


def analyse(
    passages: Sequence[Requirement], spacy_model: Path, terms: Sequence[Term] = ()
) -> list[Sentence]:
    joined = sorted(
        {re.escape(t.name) for t in terms if " and " in t.name or " of " in t.name}, reverse=True
    )
    names = re.compile(rf"(?:{'|'.join(joined)})\b", re.IGNORECASE) if joined else None
    cut = [(p, words[:LONGEST_SENTENCE]) for p in passages for words in sentences_of(p, names)]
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
