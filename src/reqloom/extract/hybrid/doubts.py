"""Chooses the sentences that are worth the language model's time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reqloom.extract.hybrid.examples import Example
from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Sentence
from reqloom.extract.language.words import has_any
from reqloom.extract.rules.discourse import Discourse
from reqloom.model import ElementKind, Evidence, Fact, Statement

LONGEST = 60
"""In words. The extractor has seen no longer sentence, and the grammar grows with its length."""


@dataclass(frozen=True, slots=True)
class Doubt:
    sentence: Sentence
    before: Sentence | None
    """Given only where the sentence leans on it, so that an edit changes few requests."""

    @property
    def example(self) -> Example:
        return Example(_as_written(self.sentence), _as_written(self.before) if self.before else "")


def doubts(discourse: Discourse, facts: Sequence[Fact]) -> Iterator[Doubt]:
    """The sentences in which the rules found no relation, state or value."""
    explained: dict[str, list[Evidence]] = defaultdict(list)
    for fact in facts:
        if fact.evidence and (
            isinstance(fact, Statement)
            or fact.kind in (ElementKind.VALUE, ElementKind.ACTION)
            or fact.initial
        ):
            explained[fact.evidence.requirement].append(fact.evidence)
    previous: Sentence | None = None
    for sentence in discourse.requirements:
        first, last = sentence.words[0].start, sentence.words[-1].end
        is_explained = any(first <= span.start < last for span in explained[sentence.passage.key])
        if not is_explained and not sentence.is_row and 2 < len(sentence.words) <= LONGEST:
            leans = has_any(sentence.words, word_list("leaning_words"))
            yield Doubt(
                sentence,
                previous if previous and leans and len(previous.words) <= LONGEST else None,
            )
        previous = sentence


def _as_written(sentence: Sentence) -> str:
    return " ".join(sentence.text.split()) + "."
