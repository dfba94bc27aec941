"""Finds the states that a document names, and where each sentence refers to them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Sentence
from reqloom.extract.language.words import Words, has_any, spell
from reqloom.extract.rules.discourse import Discourse
from reqloom.extract.rules.state_cues import (
    ENTERING,
    LEAVING,
    LONGEST_STATE,
    PLACE_CUES,
    STATE_NOUNS,
    likely_states,
    plain_states,
)
from reqloom.model import DiagramType, ElementKind, Fact, Role, Statement
from reqloom.text.names import Key, name_key


@dataclass(frozen=True, slots=True)
class StateReference:
    name: str
    first: int
    last: int
    """Indices into the sentence, with any article before and "mode" or "state" after."""
    words: Words
    qualifies: bool = False
    """It stands before the thing that is in it: "an Occupied compartment"."""


def is_headed_states(headings: Sequence[str]) -> bool:
    return not STATE_NOUNS.isdisjoint(name_key(" ".join(headings[-1:])))


class StateNames:
    def __init__(self, discourse: Discourse, facts: Sequence[Fact]) -> None:
        self._discourse = discourse
        self._names: dict[Key, str] = {}
        self._openers: set[str] = set()
        for name in self._given(facts):
            self.add(name)
        prose = [
            s for s in discourse.sentences if s.passage.role in (Role.REQUIREMENT, Role.DESCRIPTION)
        ]
        if (
            discourse.is_long
        ):  # its introduction and references are full of capitals and of "from… to"
            prose = [
                s
                for s in prose
                if s.passage.role is Role.REQUIREMENT or is_headed_states(s.passage.place.headings)
            ]
        for sentence in prose:
            for words in plain_states(discourse, sentence):
                self.add(spell(words))
        for sentence in self._about_states(prose):
            for words in likely_states(discourse, sentence):
                self.add(spell(words))

    def _given(self, facts: Sequence[Fact]) -> Iterator[str]:
        yield from (term.name for term in self._discourse.terms if term.kind is ElementKind.STATE)
        for fact in facts:
            ends = (fact.source, fact.target) if isinstance(fact, Statement) else (fact,)
            yield from (end.name for end in ends if end.kind is ElementKind.STATE)

    def _about_states(self, sentences: list[Sentence]) -> list[Sentence]:
        """Those in a section that is headed so, or in which most sentences name a state."""
        if self._discourse.wanted is DiagramType.STATE:
            return sentences
        sizes = Counter(s.passage.place.headings for s in sentences)
        naming = {s for s in sentences if self.references(s.words)}
        named = Counter(s.passage.place.headings for s in naming)

        def is_about_states(headings: tuple[str, ...]) -> bool:
            titled = is_headed_states(headings)
            return (titled and sizes[headings] <= 40) or 2 <= named[headings] >= sizes[headings] / 4

        sections = set(filter(is_about_states, sizes))
        is_short = len(sentences) <= 150
        return [
            s
            for s in sentences
            if s.passage.place.headings in sections or (is_short and s in naming)
        ]

    def add(self, name: str) -> None:
        term = self._discourse.synonyms.term(name)
        for other in (name, *((term.name, *term.synonyms) if term else ())):
            self._names.setdefault(name_key(other), name)
            self._openers.add(name_key(other)[0])

    def __len__(self) -> int:
        return len(set(self._names.values()))

    def knows(self, name: str) -> bool:
        return name_key(name) in self._names

    def references(self, words: Words) -> list[StateReference]:
        found: list[StateReference] = []
        at = 0
        while self._names and at < len(words):
            reference = self._reference_at(words, at)
            found += [reference] if reference else []
            at = reference.last + 1 if reference else at + 1
        return found

    def _reference_at(self, words: Words, at: int) -> StateReference | None:
        if words[at].is_determiner or name_key(words[at].text)[0] not in self._openers:
            return None
        for end in range(min(at + LONGEST_STATE, len(words)), at, -1):
            name = self._names.get(name_key(spell(words[at:end])))
            if name and not (words[end - 1].is_punctuation or words[end - 1].is_determiner):
                return self._if_meant(name, words, at, end)
        return None

    def _if_meant(self, name: str, words: Words, at: int, end: int) -> StateReference | None:
        """The state Open is not meant in "open the door", nor Alarm in "the alarm unit"."""
        has_article = at > 0 and words[at - 1].lower in ("the", "a", "an", "its")
        after = words[end] if end < len(words) else None
        if after and after.lower.removesuffix("s") in STATE_NOUNS:
            return StateReference(name, at - has_article, end, words[at:end])
        as_named = words[at].text[0] == name[0] or at == 0
        if after and after.is_noun and after.verb != "end" and after.text.islower():
            is_its_owner = self._discourse.knows(after.text) and not self._discourse.knows(
                spell(words[at : end + 1])
            )
            qualifies = has_article and as_named and is_its_owner and words[at].tag != "NN"
            return StateReference(name, at - 1, end - 1, words[at:end], True) if qualifies else None
        before = next((w for w in reversed(words[:at]) if not w.is_adverb), None)
        cued = before is not None and (
            before.lower in PLACE_CUES or before.verb in ENTERING | LEAVING
        )
        if name[0].isupper():
            meant = (as_named and not (words[at].is_verb and at)) or (
                cued and not words[at].is_verb
            )
        else:
            is_predicate = before is not None and before.verb in word_list("staying_verbs")
            describes_another = is_predicate and has_any(
                words[max(at - 5, 0) : at], word_list("subordinators")
            )
            meant = cued or not (has_article or describes_another or (words[at].tag == "VB" and at))
        return StateReference(name, at - has_article, end - 1, words[at:end]) if meant else None
