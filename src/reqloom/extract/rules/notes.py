"""Structure in note form, with a colon or a sign in place of the verb."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal, nominals_in
from reqloom.extract.language.predication import Sentence
from reqloom.extract.language.words import ARROW, Words, has_any, is_joint, spell, split, trim
from reqloom.extract.rules.constraints import shown_requirements
from reqloom.extract.rules.discourse import GUESSED, LIKELY, Discourse
from reqloom.model import DiagramType, ElementKind, Fact, Mention, RelationKind, Statement


def notes(discourse: Discourse) -> Iterator[Fact]:
    for sentence in discourse.requirements:
        has_verb = any(
            p.verbs[0].tag in ("MD", "VBZ") or p.verbs[0].verb in ("be", "have")
            for p in sentence.predications
        )
        if not (sentence.is_row or has_verb or has_any(sentence.words, (ARROW,))):
            yield from [*_measure(discourse, sentence)] or _listing(discourse, sentence)


def data_entries(discourse: Discourse, facts: Sequence[Fact]) -> Iterator[Mention]:
    """ "3.2.1 Status Report – the state of each component" numbers data that the system holds."""
    shown = shown_requirements(facts)
    for sentence in discourse.requirements:
        passage, words = sentence.passage, sentence.words
        name = list(takewhile(lambda word: word.text not in "–—-", words))
        is_entry = 0 < len(name) < min(len(words), 6) and name[0].start == 0
        is_bare = passage.key not in shown and not any(word.tag == "MD" for word in words)
        if passage.id and is_entry and is_bare and (system := discourse.system):
            owner = replace(system, view=DiagramType.BDD)
            yield Mention(ElementKind.VALUE, spell(name), sentence.evidence(name, GUESSED), owner)


def _measure(discourse: Discourse, sentence: Sentence) -> Iterator[Mention]:
    """ "Arm reach: 900 mm." "Jar capacity 35 L min."."""
    words = sentence.words
    at = next((index for index, word in enumerate(words) if word.limit and word.limit.unit), 0)
    label = trim(words[:at], is_joint)
    if len(sides := split(label, lambda word: word.lower == "of")) == 2:  # Speed of the car: 2 m/s
        label = [*Nominal(sides[1]).bare, *sides[0]]
    if (
        len(label) < 2
        or any(w.is_punctuation for w in label)
        or label[-1].lower not in word_list("properties")
    ):
        return
    cut = next((i for i in range(len(label) - 1, 0, -1) if discourse.knows(spell(label[:i]))), 0)
    owner = (
        discourse.thing(sentence, Nominal(label[:cut]), DiagramType.BDD)
        if cut
        else discourse.system
    )
    if owner:
        evidence = sentence.evidence([*label[cut:], words[at]], LIKELY)
        yield Mention(
            ElementKind.VALUE,
            spell(label[cut:]),
            evidence,
            owner,
            value=sentence.quote(words[at : at + 1]),
        )


def _listing(discourse: Discourse, sentence: Sentence) -> Iterator[Statement]:
    """ "Robot = stall + arm." "Milk line: jar, pump." "Gate types: entry gate, exit gate."."""
    sides = split(sentence.words, lambda word: word.text in (":", "="))
    if len(sides) != 2:
        return
    sides[0] = list(_topic(sides[0]))
    if len(sides[0]) > 4:
        return
    are_kinds = sides[0][-1].lower.removesuffix("s") in word_list("kind_nouns")
    are_parts = sides[0][-1].lower.removesuffix("s") in word_list("part_nouns")
    head: Words = sides[0][:-1] if are_kinds or are_parts else sides[0]
    members = [
        n for run in split(sides[1], lambda word: word.text == "+") for n in nominals_in(run)
    ]
    is_sum = has_any(sides[1], ("+",)) or sum(bool(member.count) for member in members) > 1
    if (
        not head
        or len(members) < 2
        or not (is_sum or are_kinds or are_parts or discourse.knows(spell(head)))
    ):
        return
    if not discourse.is_person(Nominal(head)) and all(len(member.bare) <= 4 for member in members):
        whole = discourse.thing(sentence, Nominal(head), DiagramType.BDD)
        for member in members:
            other, evidence = (
                discourse.thing(sentence, member),
                sentence.evidence(sentence.words, LIKELY),
            )
            discourse.learn(whole.name)
            discourse.learn(other.name)
            if are_kinds:
                yield Statement(RelationKind.GENERALIZATION, other, whole, evidence)
            else:
                yield Statement(
                    RelationKind.COMPOSITION, whole, other, evidence, multiplicity=member.count
                )


def _topic(label: Words) -> Words:
    """The gamepad, in "Teardown of the gamepad" and in "Gamepad, parts list"."""
    first = (split(label, lambda word: word.text == ",") or [label])[0]
    return (split(first, lambda word: word.lower == "of") or [first])[-1]
