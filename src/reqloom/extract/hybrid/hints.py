"""A language model's line, tied to the words of the sentence that it was asked about."""

from dataclasses import dataclass, replace

from reqloom.extract.hybrid.lines import Line
from reqloom.extract.language.nominals import Nominal
from reqloom.extract.language.predication import Sentence
from reqloom.extract.language.words import Words
from reqloom.model import Evidence

ENGINE = "hybrid"
CONFIDENCE = 0.6


@dataclass(frozen=True, slots=True)
class Hint:
    kind: str
    sentence: Sentence
    fields: tuple[Words, ...]
    """Each from this sentence or the one before it; empty where absent."""

    def is_own(self, field: int) -> bool:
        return bool(self.fields[field]) and self.fields[field][0] in self.sentence.words

    def nominal(self, field: int) -> Nominal:
        """One from the sentence before is treated as a pronoun's antecedent."""
        nominal = Nominal(self.fields[field])
        return nominal if self.is_own(field) else Nominal(self.sentence.words[:1], nominal)

    def evidence(self, *fields: int) -> Evidence:
        """For the given fields, or for all."""
        chosen = fields or range(len(self.fields))
        words = [word for field in chosen if self.is_own(field) for word in self.fields[field]]
        found = self.sentence.evidence(words or self.sentence.words, CONFIDENCE)
        return replace(found, engine=ENGINE)


def locate(line: Line, sentence: Sentence, before: Sentence | None) -> Hint | None:
    fields = tuple(
        _words_of(f, sentence) or (_words_of(f, before) if before else ()) for f in line.fields
    )
    is_whole = all(
        bool(words) == bool(field) for words, field in zip(fields, line.fields, strict=True)
    )
    hint = Hint(line.kind, sentence, fields)
    return hint if is_whole and any(map(hint.is_own, range(len(fields)))) else None


def _words_of(field: str, sentence: Sentence) -> Words:
    text, first, last = sentence.passage.text, sentence.words[0].start, sentence.words[-1].end
    starts = {word.start for word in sentence.words}
    start = text.find(field, first, last) if field else -1
    while start >= 0:
        end = start + len(field)
        words = [word for word in sentence.words if word.start < end and start < word.end]
        if words and (
            words[0].limit or (start in starts and (words[-1].end == end or words[-1].limit))
        ):
            return words
        start = text.find(field, start + 1, last)
    return ()
