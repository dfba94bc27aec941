"""The nouns of a business description, and which of them are the things that it is about."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log2

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal
from reqloom.extract.language.predication import Predication, Sentence
from reqloom.extract.language.words import PREPOSITIONS, Word, Words, has_any, is_joint, spell
from reqloom.extract.rules.discourse import LIKELY, Discourse
from reqloom.model import DiagramType, ElementKind, Mention
from reqloom.text.names import Key, name_key, singular

PROPERTIES = word_list("properties") | word_list("business_properties")
NO_CONCEPTS = word_list("abstractions") | word_list("system_nouns") | word_list("telling_nouns")

SALIENT = 2.3
"""The weight at which one of 50 nouns is a block. A text twice as long asks for 1 more."""

_IDLE = word_list("idle_adjectives") | word_list("pointing_words") | word_list("counting_words")
_MODIFIERS = ("JJ", "VBN", "VBG", "VBD")


@dataclass(frozen=True, slots=True, eq=False)
class Noun:
    """One noun with its modifiers, found without regard to the shape of its sentence."""

    link: Words
    """The words since the noun before: a verb, a preposition, a comma."""
    opening: Words
    """Its determiners and its count."""
    words: Words

    @property
    def head(self) -> str:
        return singular(self.words[-1].lower)

    @property
    def name(self) -> str:
        return spell(self.words)

    @property
    def count(self) -> str:
        return Nominal([*self.opening, *self.words]).count

    @property
    def is_listed(self) -> bool:
        """Whether only "and", "or" or a comma stands between it and the noun before."""
        return bool(self.link) and all(is_joint(w) and w.text not in ":;" for w in self.link)

    def follows(self, *links: str) -> bool:
        return len(self.link) == 1 and self.link[0].lower in links


def nouns_in(sentence: Sentence) -> Iterator[Noun]:
    verbs = {word for p in sentence.predications for word in p.verbs}
    words, done, end = sentence.words, 0, 0
    for end, word in enumerate(words, 1):
        goes_on = end < len(words) and words[end].is_noun and words[end] not in verbs
        if not word.is_noun or word in verbs or goes_on:
            continue
        first = end - 1
        while first > done and _modifies(words, first - 1) and words[first - 1] not in verbs:
            first -= 1
        start = first
        while start > done and _opens(words[start - 1]):
            start -= 1
        yield Noun(words[done:start], words[start:first], words[first:end])
        done = end


def _modifies(words: Words, at: int) -> bool:
    word = words[at]
    governs = word.is_verb and at > 0 and words[at - 1].is_noun  # a list holding names
    governs |= word.lower in PREPOSITIONS
    return (word.is_noun or word.tag in _MODIFIERS) and not _opens(word) and not governs


def _opens(word: Word) -> bool:
    return word.is_determiner or word.tag in ("CD", "QTY") or word.lower in _IDLE


class Vocabulary:
    def __init__(self, discourse: Discourse, declared: Sequence[str]) -> None:
        """The `declared` names are blocks however seldom they are said."""
        self.nouns = {sentence: list(nouns_in(sentence)) for sentence in discourse.sentences}
        said = [(s, n) for s, nouns in self.nouns.items() for n in nouns]
        self._proper = _proper_names([noun for _, noun in said])
        self._reified = _reified(said)
        self._abstract = NO_CONCEPTS - discourse.counted
        said = [(sentence, noun) for sentence, noun in said if self._can_be_concept(noun)]
        self._names = {name_key(name): name for name in declared if self.admits(name)}
        self._units = _units([noun for _, noun in said]) | set(self._names)
        self._meant = _shortened([self._unit(noun) for _, noun in said], set(self._names))
        mentions: dict[Key, list[tuple[Sentence, Noun]]] = defaultdict(list)
        for sentence, noun in said:
            if not _is_only_counted(self.nouns[sentence], noun):
                mentions[self._key(noun)].append((sentence, noun))
        self._mentions = mentions
        least = SALIENT + log2(max(len(said), 1) / 50)
        for key, found in mentions.items():
            if _weight(key, found) >= least:
                spelled = (_ending(noun, key) for _, noun in found)
                self._names.setdefault(key, next(filter(None, spelled), " ".join(key)))

    def admits(self, name: str) -> bool:
        return name.split()[-1] not in self._proper and name_key(name)[-1] not in self._abstract

    def block(self, sentence: Sentence, noun: Noun) -> Mention | None:
        name = self._names.get(self._key(noun)) if self._can_be_concept(noun) else None
        return self._mention(sentence, name, noun.words) if name else None

    def named(self, sentence: Sentence, words: Words, at: Words) -> Mention | None:
        """The block that `words` name, with the evidence `at` a place in this sentence."""
        noun = Noun((), (), words)
        name = self._names.get(self._key(noun))
        return self._mention(sentence, name, at) if name else None

    def kinds(self) -> Iterator[tuple[Key, Key]]:
        """If both are blocks, a "power sensor" is a kind of "sensor"."""
        yield from ((key, key[1:]) for key in self._names if key[1:] in self._names)

    def first_mention(self, key: Key) -> Mention | None:
        found = (self.block(sentence, noun) for sentence, noun in self._mentions.get(key, ()))
        return next(found, None)

    def _mention(self, sentence: Sentence, name: str, words: Words) -> Mention:
        evidence = sentence.evidence(words, LIKELY)
        return Mention(ElementKind.BLOCK, name, evidence, view=DiagramType.BDD)

    def _key(self, noun: Noun) -> Key:
        unit = self._unit(noun)
        return self._meant.get(unit, unit)

    def _unit(self, noun: Noun) -> Key:
        """ "a monthly invoice", said once, is an invoice."""
        key = name_key(noun.name)
        return next((key[at:] for at in range(len(key)) if key[at:] in self._units), key)

    def _can_be_concept(self, noun: Noun) -> bool:
        last = noun.words[-1]
        is_proper = last.text in self._proper
        is_activity = last.lower.endswith("ing") and last.verb and not noun.opening
        is_property = noun.head in PROPERTIES and name_key(noun.name) not in self._reified
        return not (is_proper or is_activity or is_property or noun.head in self._abstract)


def _proper_names(nouns: Sequence[Noun]) -> set[str]:
    """The words that always have a capital, and mostly no article: a firm or a product."""
    common = {singular(word.lower) for n in nouns for word in n.words if word.text.islower()}
    votes: Counter[str] = Counter()
    for noun in nouns:
        last = noun.words[-1]
        is_plural = last.tag == "NNS"
        if last.is_capitalised and noun.head not in common and not is_plural:
            votes[last.text] += -1 if noun.opening else 1
    return {word for word, count in votes.items() if count > 0}


def _reified(said: Sequence[tuple[Sentence, Noun]]) -> set[Key]:
    """In "each level" and "a daily price has a date", a property is a thing of its own."""
    return {
        name_key(noun.name)
        for sentence, noun in said
        if (has_any(noun.opening, ("each", "every", "several")) and noun.head != "time")
        or any(word.verb == "belong" for word in noun.link)
        or any(p.lemma in ("have", "identify") for p in _said_of(sentence, noun))
    }


def _said_of(sentence: Sentence, noun: Noun) -> list[Predication]:
    last = noun.words[-1]
    return [p for p in sentence.predications if any(last in n.core for n in p.subjects)]


def _is_only_counted(nouns: Sequence[Noun], noun: Noun) -> bool:
    """ "the number of seats", "the date of birth"."""
    before = nouns[nouns.index(noun) - 1]
    is_count = before.head == "number" and not has_any(before.opening, ("a", "any"))
    is_bare = before.head in PROPERTIES and not noun.opening and noun.words[-1].tag == "NN"
    return noun.follows("of") and (is_count or is_bare)


def _units(nouns: Sequence[Noun]) -> set[Key]:
    """The names that are said more than once. In "a confirmed booking", "confirmed" is a state."""
    counts = Counter(name_key(noun.name) for noun in nouns)
    states = {
        name_key(noun.name)
        for noun in nouns
        if noun.words[0].lower.endswith("ed") and counts[name_key(spell(noun.words[1:]))] > 1
    }
    return {key for key, count in counts.items() if count > 1 or len(key) == 1} - states


def _shortened(units: Sequence[Key], declared: set[Key]) -> dict[Key, Key]:
    """After "the fuel pump", "the pump" is the same thing, unless there are other pumps."""
    order = list(dict.fromkeys(units))
    counts = Counter(units)
    longer = defaultdict(list)
    for key in order:
        if len(key) > 1 and counts[key] > 1:
            longer[key[-1:]].append(key)
    return {
        short: full
        for short, (full, *others) in longer.items()
        if short in counts and short not in declared and not others
        if order.index(full) < order.index(short)
    }


def _ending(noun: Noun, key: Key) -> str:
    endings = (spell(noun.words[at:]) for at in range(len(noun.words)))
    return next((ending for ending in endings if name_key(ending) == key), "")


def _weight(key: Key, found: Sequence[tuple[Sentence, Noun]]) -> float:
    """A thing is spoken of often, can be counted, and does or has something."""
    nouns = [noun for _, noun in found]
    roles = [p for sentence, noun in found for p in _said_of(sentence, noun)]
    signs = (
        any(has_any(noun.opening, ("a", "an")) for noun in nouns),
        any(has_any(noun.opening, ("each", "every")) for noun in nouns),
        any(noun.count for noun in nouns),
    )
    weak_signs = (
        any(noun.words[-1].tag == "NNS" for noun in nouns),
        bool(roles),
        any(p.lemma in word_list("possessing_verbs") for p in roles),
        len(key) == 1,
    )
    return log2(len({sentence for sentence, _ in found})) + sum(signs) + sum(weak_signs) / 2
