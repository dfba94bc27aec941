"""Finds the states that a document names, and where each sentence refers to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Sentence
from reqloom.extract.language.words import CONJUNCTIONS, Word, Words, has_any, spell
from reqloom.extract.rules.discourse import Discourse
from reqloom.merge.names import Key, name_key
from reqloom.model import DiagramType, ElementKind, Fact, Modality, Role, Statement

STATE_NOUNS = word_list("state_nouns") - {"status"}
ENTERING, LEAVING = word_list("entering_verbs"), word_list("leaving_verbs")
MOVING = word_list("moving_verbs")
_ONLY_STATES_MOVE = frozenset(
    {"transition", "go", "go back", "revert", "fall back", "switch", "change", "return", "move"}
)
_PLACE_CUES = frozenset({"in", "into", "to", "from", "during", "while"})
_NOT_NAMES = frozenset(
    {"same", "current", "previous", "next", "other", "following", "new", "specified", "given",
     "requested", "initial", "default", "corresponding", "appropriate", "operating", "last"}
)  # fmt: skip
_LONGEST = 4


@dataclass(frozen=True, slots=True)
class StateReference:
    name: str
    first: int
    last: int
    """Indices into the sentence, with any article before and "mode" or "state" after."""
    words: Words


class StateNames:
    def __init__(self, discourse: Discourse, facts: Sequence[Fact]) -> None:
        self._discourse = discourse
        self._names: dict[Key, str] = {}
        for term in discourse.terms:
            if term.kind is ElementKind.STATE:
                self.add(term.name)
        for fact in facts:
            for mention in (fact.source, fact.target) if isinstance(fact, Statement) else (fact,):
                if mention.kind is ElementKind.STATE:
                    self.add(mention.name)
        for sentence in discourse.sentences:
            if sentence.passage.role in (Role.REQUIREMENT, Role.DESCRIPTION):
                for words in self._introduced(sentence):
                    self.add(spell(words))

    def add(self, name: str) -> None:
        self._names.setdefault(name_key(name), name)
        term = self._discourse.synonyms.term(name)
        for other in (term.name, *term.synonyms) if term else ():
            self._names.setdefault(name_key(other), name)

    def references(self, words: Words) -> list[StateReference]:
        found: list[StateReference] = []
        at = 0
        while self._names and at < len(words):
            reference = self._reference_at(words, at)
            found += [reference] if reference else []
            at = reference.last + 1 if reference else at + 1
        return found

    def _reference_at(self, words: Words, at: int) -> StateReference | None:
        if words[at].is_determiner or words[at].is_punctuation:
            return None
        for end in range(min(at + _LONGEST, len(words)), at, -1):
            if words[end - 1].is_punctuation or words[end - 1].is_determiner:
                continue
            name = self._names.get(name_key(spell(words[at:end])))
            if name is None:
                continue
            labelled = has_any(
                words[end : end + 1], STATE_NOUNS | {noun + "s" for noun in STATE_NOUNS}
            )
            has_article = at > 0 and words[at - 1].lower in ("the", "a", "an", "its")
            goes_on = (
                end < len(words)
                and words[end].is_noun
                and not words[end].verb.endswith("end")
                and not labelled
            )
            as_written = words[at].text[0] == name[0] and (name[0].isupper() or not has_article)
            cued = at > 0 and (
                words[at - 1].lower in _PLACE_CUES or words[at - 1].verb in ENTERING | LEAVING
            )
            if labelled or (
                not goes_on
                and (
                    (as_written and not words[at].is_verb)
                    or cued
                    or (at == 0 and words[0].is_capitalised)
                )
            ):
                return StateReference(name, at - has_article, end - 1 + labelled, words[at:end])
        return None

    def _introduced(self, sentence: Sentence) -> Iterator[Words]:
        yield from self._labelled(sentence.words)
        yield from self._dwelt_in(sentence.words)
        for p in sentence.predications:
            candidates = []
            if p.lemma in ENTERING | LEAVING and p.lemma not in ("reach", "end", "terminate"):
                candidates += [*p.patients, *(p.after("for", "to") if p.lemma in LEAVING else ())]
            if (
                candidates and p.lemma in ENTERING
            ):  # "enter Precharge on a request, or Charging when…"
                candidates += [
                    n for c in p.complements for n in c.nominals[1:] if n.words[0].tag == "NNP"
                ]
            both_ends = p.after("from") and p.after("to", "into")
            if (p.lemma in _ONLY_STATES_MOVE and not p.objects) or (
                p.lemma in MOVING and both_ends
            ):
                candidates += [*p.after("to", "into"), *p.after("from")]
            if p.lemma in ("be", "start", "begin", "remain", "stay") and not p.objects:
                candidates += [n for n in p.after("in") if n.core[0].is_capitalised]
            if p.lemma == "be" and "initially" in {w.lower for w in (*p.verbs, *p.tail)}:
                candidates += p.objects
            if any(
                n.head in STATE_NOUNS and n.core[-1].lower.endswith("s")
                for n in (*p.objects, *p.subjects)
            ):
                candidates += p.after(":") or (p.objects if p.lemma == "be" else ())
            people_act = (
                any(map(self._discourse.is_person, p.agents)) or p.modality is Modality.ABILITY
            ) and not both_ends
            for nominal in () if people_act else candidates:
                words = [w for w in nominal.core if w.lower not in STATE_NOUNS]
                if self._can_be_state(words, nominal.words[0].is_determiner, p.lemma):
                    yield words

    def _dwelt_in(self, words: Words) -> Iterator[Words]:
        """ "While in Local Control", "while Charging", "during Idle or Run"."""
        for index, word in enumerate(words):
            if word.lower in ("while", "whilst", "when") and index + 2 < len(words):
                start = index + 1 + (words[index + 1].lower == "in")
                name = list(takewhile(lambda w: w.tag == "NNP", words[start:]))
                ends = all(
                    w.is_punctuation or w.lower in CONJUNCTIONS
                    for w in words[start + len(name) :][:1]
                )
                if (
                    ends
                    and self._can_be_state(name, False, "")
                    and not self._discourse.knows(spell(name))
                ):
                    yield name

    def _can_be_state(self, words: Words, has_article: bool, verb: str) -> bool:
        if not 0 < len(words) <= _LONGEST or any(w.limit or w.tag in ("PRP", "CD") for w in words):
            return False
        if (
            words[0].lower in _NOT_NAMES
            or words[0].is_determiner
            or (self._discourse.knows(spell(words)) and has_article)
        ):
            return False
        generous = self._discourse.wanted is DiagramType.STATE
        if (
            words[-1].lower
            in word_list("abstractions") | word_list("properties") | word_list("data_nouns")
            and not words[0].is_capitalised
        ):
            return False
        if words[0].is_capitalised:
            return not has_article or generous
        return not has_article and (generous or verb in ("enter", "transition"))

    def _labelled(self, words: Words) -> Iterator[Words]:
        """ "in the standby mode", "enter state Idle", "in the Idle and Active states"."""
        for index, word in enumerate(words):
            if word.lower.removesuffix("s") not in STATE_NOUNS or word.is_verb:
                continue
            start = index
            while start and index - start < _LONGEST and _can_be_in_name(words[start - 1]):
                start -= 1
            before = next(
                (w for w in reversed(words[:start]) if w.lower not in ("the", "a", "an", "its")),
                None,
            )
            is_cued = before is not None and (
                before.lower in _PLACE_CUES or before.verb in ENTERING | LEAVING
            )
            ends_phrase = index + 1 == len(words) or not (
                words[index + 1].is_noun or words[index + 1].lower == "of"
            )
            if (
                is_cued
                and start < index
                and ends_phrase
                and words[start].lower.rpartition("-")[2] not in _NOT_NAMES
            ):
                yield words[start:index]
            elif (
                is_cued
                and start == index
                and words[index + 1 : index + 2]
                and words[index + 1].tag == "NNP"
            ):
                end = next(
                    (i for i in range(index + 1, len(words)) if words[i].tag != "NNP"), len(words)
                )
                yield words[index + 1 : end]


def _can_be_in_name(word: Word) -> bool:
    if word.lower in CONJUNCTIONS or (word.verb in ENTERING | LEAVING and word.is_verb):
        return False
    return (
        word.tag[:2] in ("NN", "JJ")
        or word.tag in ("VBG", "VBN")
        or (word.lower in ("on", "off") and word.tag != "IN")
    )
