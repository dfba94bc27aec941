"""What a business description says is recorded about each of its things."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Sentence
from reqloom.extract.language.words import Words, has_any, spell
from reqloom.extract.rules.discourse import LIKELY
from reqloom.extract.rules.vocabulary import NO_CONCEPTS, PROPERTIES, Noun, Vocabulary
from reqloom.model import ElementKind, Mention

_HAVING = word_list("possessing_verbs") | word_list("noting_verbs")
_POSSESSIVES = word_list("possessives")


@dataclass(frozen=True, slots=True)
class _Item:
    """A member of a list, with what follows "of": "the date of birth"."""

    noun: Noun
    of: Noun | None


def attributes(known: Vocabulary, sentence: Sentence, topic: Mention | None) -> Iterator[Mention]:
    """A city has a name. The duration of a tour is known. The price is stored for each ticket."""
    for items in _lists(known.nouns[sentence]):
        for item in _recorded(known, sentence, items):
            if owner := _named_owner(known, sentence, items, item) or topic:
                words = _name(known, sentence, item)
                evidence = sentence.evidence(words, LIKELY)
                yield Mention(ElementKind.VALUE, spell(words), evidence, owner)


def _recorded(known: Vocabulary, sentence: Sentence, items: Sequence[_Item]) -> Iterator[_Item]:
    """The properties that are had or listed and, in a list of properties, the other members too."""
    is_had = _is_had(sentence, items[0].noun)
    are_properties = 2 * sum(item.noun.head in PROPERTIES for item in items) >= len(items)
    takes_all = are_properties and (is_had or len(items) > 2)
    for item in items:
        is_owned = _possessor(known, sentence, item) or _prefix(known, sentence, item.noun)
        is_of_another = item.of is not None and has_any(item.of.opening, ("the", "each", "this"))
        is_listed = are_properties and len(items) > 1 and not is_of_another
        if (is_had or is_owned or is_listed) and _is_attribute(known, sentence, item, takes_all):
            yield item


def _named_owner(
    known: Vocabulary, sentence: Sentence, items: Sequence[_Item], item: _Item
) -> Mention | None:
    """Its own, that of its list ("the name and age of a cow"), or that of its clause."""
    first = items[0].noun
    return (
        _possessor(known, sentence, item)
        or _prefix(known, sentence, item.noun)
        or _possessor(known, sentence, items[-1])
        or _prefix(known, sentence, first)
        or _owner(known, sentence, item.noun if has_any(item.noun.opening, _POSSESSIVES) else first)
    )


def _lists(nouns: Sequence[Noun]) -> list[list[_Item]]:
    lists: list[list[_Item]] = []
    for noun in nouns:
        if lists and noun.follows("of"):
            last = lists[-1].pop()
            lists[-1].append(_Item(last.noun, last.of or noun))
        elif lists and noun.is_listed:
            lists[-1].append(_Item(noun, None))
        else:
            lists.append([_Item(noun, None)])
    return lists


def _is_had(sentence: Sentence, noun: Noun) -> bool:
    if has_any(noun.opening, _POSSESSIVES) or has_any(noun.link[-1:], word_list("detail_markers")):
        return True
    is_object = any(word.verb in _HAVING and word.is_verb for word in noun.link)
    recorded = (p for p in sentence.predications if p.passive and p.lemma in _HAVING)
    return is_object or any(noun.words[-1] in n.words for p in recorded for n in p.subjects)


def _is_attribute(known: Vocabulary, sentence: Sentence, item: _Item, in_a_list: bool) -> bool:
    noun = item.noun
    if noun.head in word_list("kind_nouns") and (item.of or noun.count):
        return False  # three types of vehicle
    if noun.head == "number" and item.of and has_any(noun.opening, ("a", "any")):
        return has_any(noun.opening, word_list("pointing_words"))  # "a number of" only counts
    if known.block(sentence, noun) or not noun.words[-1].text[-1].isalnum():
        return False
    if noun.head in PROPERTIES:
        return noun.name.lower() not in word_list("bare_measures")
    return in_a_list and noun.head not in NO_CONCEPTS


def _possessor(known: Vocabulary, sentence: Sentence, item: _Item) -> Mention | None:
    """The tour, in "the duration of a tour", but not the seats in "the number of seats"."""
    if item.of is None or (item.noun.head == "number" and item.of.words[-1].tag == "NNS"):
        return None
    return known.block(sentence, item.of)


def _prefix(known: Vocabulary, sentence: Sentence, noun: Noun) -> Mention | None:
    """The flight, in "the flight number" and in "the flight's number"."""
    nouns = known.nouns[sentence]
    if noun.link[-1:] and noun.link[-1].tag == "POS":
        return known.block(sentence, nouns[nouns.index(noun) - 1])
    has_prefix = len(noun.words) > 1 and noun.words[-2].is_noun
    return known.named(sentence, noun.words[:-1], noun.words) if has_prefix else None


def _owner(known: Vocabulary, sentence: Sentence, noun: Noun) -> Mention | None:
    is_recorded = any(p.lemma in word_list("noting_verbs") for p in sentence.predications)
    blocks = [(n, block) for n in known.nouns[sentence] if (block := known.block(sentence, n))]
    about = [block for n, block in blocks if has_any(n.link[-1:], ("for", "on", "about"))]
    if is_recorded and about and not has_any(noun.opening, _POSSESSIVES):
        return about[0]
    earlier = [p for p in sentence.predications if p.verb.start < noun.words[0].start]
    subjects = (n for p in earlier[-1:] for n in p.subjects)
    named = (known.named(sentence, n.core, noun.words) for n in subjects)
    before = [block for n, block in blocks if n.words[0].start < noun.words[0].start]
    if has_any(noun.link, ("with", "whose")) and before:
        return before[-1]
    return next(filter(None, named), None) or next((block for _, block in blocks), None)


def _name(known: Vocabulary, sentence: Sentence, item: _Item) -> Words:
    rank = [word for word in item.noun.opening[-1:] if word.lower in ("first", "last")]
    own = [word for word in (*rank, *item.noun.words) if word.lower != "unique"]
    if item.of is None or _possessor(known, sentence, item):
        return own
    return [*own, *item.of.link, *item.of.words]
