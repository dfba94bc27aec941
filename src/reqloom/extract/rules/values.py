"""Value properties: a named quantity that a block has."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal, nominals_in
from reqloom.extract.language.predication import Function, Predication, Sentence
from reqloom.extract.language.words import NEGATIONS, PREPOSITIONS, Words, has_any, spell, split
from reqloom.extract.rules.discourse import SURE, Discourse
from reqloom.model import DiagramType, ElementKind, Mention, Modality

_PROPERTIES = word_list("properties")
_MEASURE_VERBS = dict(entry.split(":") for entry in word_list("measure_verbs"))
_HAVING_VERBS = frozenset(
    {
        "have",
        "provide",
        "offer",
        "achieve",
        "deliver",
        "design",
        "rate",
        "support",
        "need",
        "require",
        "carry",
    }
)
_BEING_VERBS = frozenset({"be", "exceed", "equal", "lie", "range", "limit", "remain", "stay"})

Found = tuple[Nominal, str, Words, Words]
"""The owner, the value's name, the words that name it, and those that give its quantity."""


def values(discourse: Discourse) -> Iterator[Mention]:
    for sentence in discourse.requirements:
        yield from (_value(discourse, sentence, found) for found in _defined_fields(sentence))
        for p in sentence.predications:
            if (
                p.function in (Function.MAIN, Function.RELATIVE)
                and not p.circumstances
                and not sentence.is_row
            ):
                for found in (
                    *_had(p),
                    *_stated(discourse, p),
                    *_measured(p),
                    *_fields(p),
                    *_attached(discourse, p),
                ):
                    if discourse.can_be_thing(found[0]):
                        yield _value(discourse, sentence, found)


def _value(discourse: Discourse, sentence: Sentence, found: Found) -> Mention:
    owner, name, naming, quantity = found
    block = discourse.thing(sentence, owner, DiagramType.BDD)
    evidence = sentence.evidence([*naming, *quantity], SURE)
    value = Mention(ElementKind.VALUE, name, evidence, block)
    return replace(value, value=as_value(sentence.quote(quantity)))


def as_value(quantity: str) -> str:
    """What is rated "at 3 kW" has the value "3 kW"."""
    return re.sub("^at (?!least|most)", "", quantity)


def _had(p: Predication) -> Iterator[Found]:
    """The battery shall have a capacity of at least 48 Wh."""
    if p.lemma not in _HAVING_VERBS or not p.subjects or p.negated:
        return
    for index, complement in enumerate(p.complements):
        for nominal in complement.nominals if complement.preposition in ("", "for", ":") else ():
            quantity = _quantity_in(nominal.bare[len(nominal.core) :])
            following = p.complements[index + 1 : index + 2]
            if not quantity and nominal is complement.nominals[-1] and following:
                quantity = _quantity_in(following[0].words[:2])
            is_property = nominal.head in _PROPERTIES
            if not quantity and nominal.head in word_list("possible_things"):
                continue  # "has a print head"
            if not is_property and following and any(n.count for n in following[0].nominals):
                continue  # "a rotor with three blades" is a part with parts
            if nominal.is_name and (
                (quantity and (is_property or p.lemma == "have"))
                or (is_property and p.lemma in ("have", "carry"))
            ):
                yield from ((owner, nominal.name, nominal.core, quantity) for owner in p.subjects)


def _stated(discourse: Discourse, p: Predication) -> Iterator[Found]:
    """The mass of the pump shall not exceed 2.2 kg. The boom length is 4.5 m."""
    quantity = _quantity_in(p.tail)
    if p.lemma not in _BEING_VERBS or not quantity or (not quantity[0].limit and len(p.tail) > 2):
        return
    if p.lemma != "be" or p.negated:
        first = next((w for w in p.verbs if w.lower in NEGATIONS), p.verb)
        quantity = [first, *quantity]
    for subject in p.subjects:
        if subject.possessor and (
            subject.head in _PROPERTIES or discourse.is_thing(subject.possessor)
        ):
            yield subject.possessor, subject.name, subject.core, quantity
        elif subject.head in _PROPERTIES:
            core = subject.core
            cut = next(
                (i for i in range(len(core) - 1, 0, -1) if discourse.knows(spell(core[:i]))), 0
            )
            if cut:
                yield Nominal(core[:cut]), spell(core[cut:]), core[cut:], quantity


def _measured(p: Predication) -> Iterator[Found]:
    """The gripper shall weigh less than 2 kg."""
    quantity = _quantity_in(p.tail[:2])
    dimensions = [_MEASURE_VERBS[w.lower] for w in p.tail[1:3] if w.lower in _MEASURE_VERBS]
    if p.lemma in ("be", "measure") and quantity and dimensions:  # is 32 m long, or in length
        yield from ((owner, dimensions[0], p.tail[:3], quantity) for owner in p.subjects)
    is_counted = bool(p.objects) and p.objects[0].is_name  # holds two pads
    if p.lemma == "rate" and p.passive and (rating := [w for w in p.tail[:2] if w.limit]):
        yield from ((owner, "rating", [p.verb], rating[:1]) for owner in p.subjects)
    if p.lemma in _MEASURE_VERBS and quantity and not (p.passive or (is_counted and _is_part(p))):
        if has_any(p.verbs, NEGATIONS):
            quantity = [next(w for w in p.verbs if w.lower in NEGATIONS), *quantity]
        yield from ((owner, _MEASURE_VERBS[p.lemma], [p.verb], quantity) for owner in p.subjects)


def _is_part(p: Predication) -> bool:
    """ "holds two pads" gives a part, but "shall hold 40 passengers" a capacity."""
    return p.modality is Modality.STATEMENT and not any(limit.unit for limit in p.limits)


def _attached(discourse: Discourse, p: Predication) -> Iterator[Found]:
    """…contains a cooling unit with a setpoint of 4 °C."""
    for earlier, complement in pairwise(p.complements):
        if (
            complement.preposition in ("with", "at")
            and earlier.nominals
            and discourse.is_thing(earlier.nominals[-1])
        ):
            for nominal in complement.nominals:
                if (
                    quantity := _quantity_in(nominal.bare[len(nominal.core) :])
                ) and nominal.is_name:
                    yield earlier.nominals[-1], nominal.name, nominal.core, quantity


def _fields(p: Predication) -> Iterator[Found]:
    """The status message shall contain the mode and a time stamp."""
    if p.lemma in ("contain", "include", "comprise", "have") and not p.passive and not p.negated:
        fields = [
            n
            for n in p.after(":") or p.objects
            if n.is_name
            and n.head not in PREPOSITIONS | word_list("abstractions") | {"item", "sequence"}
        ]
        for owner in p.subjects:
            if owner.head in word_list("data_nouns") and len(owner.core) > 1:
                yield from ((owner, field.name, field.core, ()) for field in fields)


def _defined_fields(sentence: Sentence) -> Iterator[Found]:
    """Fault Report – fault number, source and time stamp."""
    name, *rest = split(sentence.words, lambda word: word.text in ("–", "—", "-")) or [()]
    if len(rest) == 1 and len(name) > 1 and not any(word.tag == "MD" for word in rest[0]):
        owner, fields = Nominal(name), [n for n in nominals_in(rest[0]) if n.is_name]
        if owner.is_name and owner.head in word_list("data_nouns") and len(fields) > 1:
            yield from ((owner, field.name, field.core, ()) for field in fields)


def _quantity_in(words: Words) -> Words:
    """A number that closes the phrase with one more word has a unit that we do not know."""
    at = next((i for i, word in enumerate(words) if word.limit or word.tag == "CD"), len(words))
    has_unit = at + 2 == len(words) and not words[at].limit and words[-1].is_noun
    return words[at : at + 1 + has_unit]
