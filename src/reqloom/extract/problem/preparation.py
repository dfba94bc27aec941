"""The paper's preparation of a document. Each step can be switched, and says what it did."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Any, Literal

from reqloom.errors import InputError
from reqloom.extract.problem.excerpt import Excerpt
from reqloom.extract.problem.words import word_list
from reqloom.model import Requirement, Role, Specification, Term

LONGEST_SENTENCE = 110
"""In words. A longer one is read in pieces, since the encoder would not see its end."""
SHORT_SENTENCE = 10

_CONTENTS = re.compile(r"(\.{4}|(\. ){4}|\t)\s*\d{1,4}$|^(table of )?contents$", re.IGNORECASE)
_MODAL = re.compile(r"\b(shall|must|should|will|may|can)\b", re.IGNORECASE)


class Step(StrEnum):
    CONTENTS = "contents"
    TITLES = "titles"
    TABLES = "tables"
    SPLIT = "split"
    NON_FUNCTIONAL = "non-functional"
    SHORT = "short"
    ABBREVIATIONS = "abbreviations"
    TERMS = "terms"
    SPELLING = "spelling"
    INCOMPLETE = "incomplete"


USUAL = frozenset({Step.CONTENTS, Step.TITLES, Step.TABLES, Step.SPLIT})
"""None of these drops a requirement."""


@dataclass(frozen=True, slots=True)
class Note:
    step: Step
    action: Literal["left out", "reworded", "flagged"]
    passage: str
    text: str


@dataclass(frozen=True, slots=True)
class Prepared:
    sentences: tuple[Excerpt, ...]
    notes: tuple[Note, ...]


def chosen_steps(switches: Iterable[str]) -> frozenset[Step]:
    """`short` switches a step on, and `no-tables` off. `paper` stands for all the steps."""
    steps = set(USUAL)
    for switch in switches:
        plain = switch.lower().replace("_", "-")
        name = plain.removeprefix("no-")
        if name != "paper" and name not in tuple(Step):
            hint = f"Use paper, or any of {', '.join(Step)}, with no- in front to switch one off."
            raise InputError(f"there is no preparation step {switch}", hint=hint)
        named = set(Step) if name == "paper" else {Step(name)}
        steps = steps | named if name == plain else steps - named
    return frozenset(steps)


def prepare(
    specification: Specification, steps: Collection[Step], terms: Sequence[Term], parser: Any
) -> Prepared:
    notes: list[Note] = []

    def without(step: Step, test: Callable[[Excerpt], bool], items: list[Excerpt]) -> list[Excerpt]:
        if step not in steps:
            return items
        notes.extend(Note(step, "left out", e.passage.key, e.text) for e in items if test(e))
        return [excerpt for excerpt in items if not test(excerpt)]

    kept = [Excerpt.of(p) for p in specification.passages if p.role is not Role.DEFINITION]
    kept = without(Step.CONTENTS, _is_contents, kept)
    kept = without(Step.TABLES, lambda excerpt: excerpt.passage.role is Role.TABLE_ROW, kept)
    kept = without(Step.TITLES, _is_title, kept)
    kept = [part for whole in kept for part in _sentences(whole, Step.SPLIT in steps, parser)]
    kept = without(Step.NON_FUNCTIONAL, _is_non_functional, kept)
    kept = without(Step.SHORT, lambda excerpt: len(excerpt.text.split()) <= SHORT_SENTENCE, kept)
    if Step.SPELLING in steps:
        notes += _misspellings(kept)
    if Step.INCOMPLETE in steps:
        notes += _fragments(kept, parser)
    for step in (Step.ABBREVIATIONS, Step.TERMS):
        if step in steps:
            kept = list(_standardised(kept, terms, step, notes))
    return Prepared(tuple(kept), tuple(notes))


def _is_contents(excerpt: Excerpt) -> bool:
    return _is_context(excerpt.passage) and bool(_CONTENTS.search(excerpt.text[-80:]))


def _is_title(excerpt: Excerpt) -> bool:
    """A short line with no full stop, most of whose longer words have a capital."""
    words = [word for word in excerpt.text.split() if len(word) > 3 and word[0].isalpha()]
    capitals = sum(word[0].isupper() for word in words)
    shaped = len(words) <= 3 or (len(words) <= 10 and 3 * capitals >= 2 * len(words))
    is_sentence = excerpt.text.endswith((".", "!", "?")) or _MODAL.search(excerpt.text)
    return excerpt.passage.role is Role.DESCRIPTION and shaped and not is_sentence


def _is_context(passage: Requirement) -> bool:
    return passage.role is not Role.REQUIREMENT


def _is_non_functional(excerpt: Excerpt) -> bool:
    passage = excerpt.passage
    labels = " ".join((*passage.place.headings, *(value for _, value in passage.attributes)))
    if re.search(r"non[- ]?functional|quality attributes|\bNFR", f"{labels} {passage.id}", re.I):
        return True
    return not word_list("qualities").isdisjoint(re.findall(r"[\w-]+", excerpt.text.lower()))


def _sentences(whole: Excerpt, split: bool, parser: Any) -> Iterator[Excerpt]:
    ranges = [(0, len(whole.text))]
    if split:
        sentences = _sentencizer()(parser.tokenizer(whole.text)).sents
        ranges = [(sentence.start_char, sentence.end_char) for sentence in sentences]
    piece = re.compile(rf"\S{{1,80}}(?:\s+\S{{1,80}}){{0,{LONGEST_SENTENCE - 1}}}")
    for start, end in ranges:
        yield from (whole.part(*found.span()) for found in piece.finditer(whole.text, start, end))


@cache
def _sentencizer() -> Any:
    from spacy.pipeline import Sentencizer

    return Sentencizer()


def _misspellings(sentences: Sequence[Excerpt]) -> Iterator[Note]:
    """Unknown words that are one slip from a known one. Other unknown words are mostly jargon."""
    from spellchecker import SpellChecker

    checker = SpellChecker(distance=1)
    near = cache(lambda word: [] if word in checker else sorted(checker.candidates(word) or ()))
    for sentence in sentences:
        for word in dict.fromkeys(re.findall(r"(?<![\w'’-])[a-z]{4,25}(?![\w'’-])", sentence.text)):
            if near(word):
                likeliest = max(near(word), key=checker.word_usage_frequency)
                yield Note(Step.SPELLING, "flagged", sentence.passage.key, f"{word}: {likeliest}?")


def _fragments(sentences: Sequence[Excerpt], parser: Any) -> Iterator[Note]:
    """Sentences with no finite verb, or that break off after a word that needs another."""
    for sentence, parse in zip(sentences, parser.pipe(s.text for s in sentences), strict=True):
        words = [word for word in parse if not word.is_punct]
        has_verb = any(w.tag_ in ("MD", "VBZ", "VBP", "VBD") for w in words)
        is_order = any(word.tag_ == "VB" for word in words[:1])
        breaks_off = any(w.lower_ in ("the", "an", "and", "or", "of", "to") for w in words[-1:])
        if breaks_off or not (has_verb or is_order):
            yield Note(Step.INCOMPLETE, "flagged", sentence.passage.key, sentence.text)


def _standardised(
    sentences: Sequence[Excerpt], terms: Sequence[Term], step: Step, notes: list[Note]
) -> Iterator[Excerpt]:
    """Puts each term's name for its abbreviations, or else for its other synonyms."""
    names = {
        synonym: term.name
        for term in terms
        for synonym in term.synonyms
        if synonym and _is_abbreviation(synonym) == (step is Step.ABBREVIATIONS)
    }
    # A full name is matched too, so that a short form inside it is left alone.
    wordings = {name: name for name in names.values()} | names
    choices = "|".join(map(re.escape, sorted(wordings, key=len, reverse=True))) or "(?!)"
    pattern = re.compile(rf"(?<![\w(-])(?:{choices})(?![\w-])")
    for sentence in sentences:
        found = dict.fromkeys(old for old in pattern.findall(sentence.text) if old in names)
        notes += (Note(step, "reworded", sentence.passage.key, f"{o}: {names[o]}") for o in found)
        yield sentence.reworded(pattern, wordings.__getitem__) if found else sentence


def _is_abbreviation(name: str) -> bool:
    return " " not in name and sum(map(str.isupper, name)) > 1
