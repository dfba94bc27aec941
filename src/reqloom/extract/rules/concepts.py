"""A description of a business rather than of a machine: its recurring nouns are the blocks.

"An airline employs several pilots. The name and licence of each pilot are stored."
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal, complements_in
from reqloom.extract.language.predication import Predication, Sentence
from reqloom.extract.language.words import has_any, spell
from reqloom.extract.rules.discourse import GUESSED, LIKELY, Discourse
from reqloom.merge.names import Key, name_key
from reqloom.model import DiagramType, ElementKind, Fact, Mention, RelationKind, Statement

SALIENT = 3
"""The weight at which a noun is a block: 1 for each mention, more as a subject, owner or if counted."""

_PROPERTIES = word_list("properties") | word_list("recorded_properties")
_NO_CONCEPTS = word_list("abstractions") | word_list("system_nouns") | word_list("background_nouns")
_QUANTIFIERS = frozenset({"each", "every", "several", "multiple", "many", "one"})
_POSSESSING = frozenset({"have", "identify", "characterize", "characterise", "describe"})


def describes_a_business(discourse: Discourse) -> bool:
    """People and records, with hardly a physical unit."""
    if discourse.wanted is not DiagramType.BDD:
        return False
    words = [word for sentence in discourse.sentences for word in sentence.words]
    measures = sum(
        bool(w.limit and w.limit.unit and w.limit.unit.rstrip("s") not in word_list("unit_words"))
        for w in words
    )
    people = sum(discourse.is_person(Nominal([word])) for word in words)
    records = sum(word.lower in word_list("record_words") for word in words)
    return people + records >= 3 + 2 * measures


def concepts(discourse: Discourse, structure: Sequence[Statement]) -> Iterator[Fact]:
    """`structure` is what the ordinary rules found. Only its plainest statements are kept."""
    kinds = [s for s in structure if s.kind is RelationKind.GENERALIZATION]
    known = _Concepts(discourse, [end.name for s in kinds for end in (s.source, s.target)])
    for statement in kinds:
        yield replace(
            statement,
            source=replace(statement.source, kind=ElementKind.BLOCK),
            target=replace(statement.target, kind=ElementKind.BLOCK),
        )
    topic: Mention | None = None
    for sentence in discourse.sentences:
        blocks = [block for n in _nominals(sentence) if (block := known.block(sentence, n))]
        yield from blocks
        for p in sentence.predications:
            subject = next(filter(None, (known.block(sentence, n) for n in p.subjects)), None)
            yield from _associations(known, sentence, p, subject)
            yield from _attributes(known, sentence, p, subject or next(iter(blocks), topic))
        topic = blocks[0] if blocks else topic


def _nominals(sentence: Sentence) -> Iterator[Nominal]:
    for p in sentence.predications:
        fronted = [
            c
            for s in p.circumstances
            if s.fronted and not s.predications and not p.sibling
            for c in complements_in(s.words)
        ]
        own = () if p.sibling or p.parent else p.subjects
        for nominal in (
            *(n for c in fronted for n in c.nominals),
            *own,
            *(n for c in p.complements for n in c.nominals),
        ):
            yield nominal
            if nominal.possessor:
                yield nominal.possessor


class _Concepts:
    def __init__(self, discourse: Discourse, declared: Sequence[str]) -> None:
        mentions = [(s, n) for s in discourse.sentences for n in _nominals(s) if _can_be_concept(n)]
        counts = Counter(_key(nominal) for _, nominal in mentions)
        self._names = {name_key(name): name for name in declared}
        self._units = {key for key, count in counts.items() if count > 1} | set(self._names)
        weights: Counter[Key] = Counter()
        for sentence, nominal in mentions:
            is_subject = any(nominal in p.subjects for p in sentence.predications)
            is_counted = has_any(nominal.words[:2], _QUANTIFIERS) or bool(nominal.count)
            owns = any(nominal in _owners(p) for p in sentence.predications)
            weights[self._unit(nominal)] += (
                1 + is_subject + is_counted + 2 * owns + discourse.is_person(nominal) / 2
            )
        least = (
            SALIENT - 1 if len(mentions) < 45 else SALIENT if len(mentions) < 110 else SALIENT + 1
        )
        for _, nominal in mentions:
            key = self._unit(nominal)
            if weights[key] >= least and key[-1] not in _PROPERTIES:
                self._names.setdefault(key, spell(nominal.core[-len(key) :]))

    def _unit(self, nominal: Nominal) -> Key:
        """ "a monthly invoice", said once, is an invoice."""
        key = _key(nominal)
        return next((key[at:] for at in range(len(key)) if key[at:] in self._units), key)

    def block(self, sentence: Sentence, nominal: Nominal) -> Mention | None:
        name = self._names.get(self._unit(nominal)) if _can_be_concept(nominal) else None
        evidence = sentence.evidence(nominal.words, LIKELY)
        return Mention(ElementKind.BLOCK, name, evidence, view=DiagramType.BDD) if name else None


def _owners(p: Predication) -> Sequence[Nominal]:
    """What is said to have something, or to have something stored about it."""
    if p.lemma in _POSSESSING | {"consist"}:
        return p.subjects
    return p.after("for", "about", "on") if p.lemma in word_list("recording_verbs") else ()


def _key(nominal: Nominal) -> Key:
    return name_key(nominal.name)


def _can_be_concept(nominal: Nominal) -> bool:
    is_proper = (
        nominal.core[-1].tag == "NNP"
        and not nominal.meant.words[0].is_determiner
        and not nominal.name.endswith("s")
    )
    return nominal.is_name and nominal.head not in _NO_CONCEPTS and not is_proper


def _associations(
    known: _Concepts, sentence: Sentence, p: Predication, subject: Mention | None
) -> Iterator[Statement]:
    """Each concept that a verb takes is related to the first."""
    if p.negated or (p.lemma == "be" and p.objects):
        return
    is_assembly = p.lemma in ("consist", "compose", "comprise", "make up")
    for complement in p.complements[:2]:
        for nominal in complement.nominals:
            block = known.block(sentence, nominal)
            if block and subject:
                kind = RelationKind.COMPOSITION if is_assembly else RelationKind.ASSOCIATION
                verb = f"{p.verb.lower} {complement.preposition}".strip(" :")
                evidence = sentence.evidence(
                    [p.verb, *nominal.words], GUESSED if complement.preposition else LIKELY
                )
                yield Statement(
                    kind,
                    subject,
                    block,
                    evidence,
                    label="" if is_assembly else verb,
                    multiplicity=nominal.count,
                )
            subject = subject or block


def _attributes(
    known: _Concepts, sentence: Sentence, p: Predication, topic: Mention | None
) -> Iterator[Mention]:
    """A city has a name. The duration of a tour is known. The price is stored for each ticket."""
    is_recorded = p.lemma in word_list("recording_verbs")
    told = [
        n
        for c in p.complements
        for n in c.nominals
        if c.preposition in ("", ":", "by", "with", "such as", "including")
    ]
    candidates = [*(p.subjects if is_recorded and p.passive else ()), *told]
    owners = [
        known.block(sentence, n)
        for c in p.complements
        if c.preposition in ("for", "on", "about")
        for n in c.nominals[:1]
    ]
    for nominal in candidates:
        is_had = p.lemma in _POSSESSING or is_recorded or nominal in p.after(":")
        is_property = nominal.head in _PROPERTIES
        if (
            not nominal.is_name
            or known.block(sentence, nominal)
            or (nominal.head in _NO_CONCEPTS and not is_property)
        ):
            continue
        if (is_property and (is_had or len(candidates) > 1)) or (
            is_had and any(n.head in _PROPERTIES for n in candidates)
        ):
            possessor = nominal.possessor and known.block(sentence, nominal.possessor)
            is_count = (
                nominal.head == "number"
                and nominal.complement is not None
                and nominal.words[-1].tag == "NNS"
            )
            owner = (
                (None if is_count else possessor)
                or (next(filter(None, owners), None) if is_recorded else None)
                or topic
            )
            name = spell(
                [w for w in (nominal.bare if is_count else nominal.core) if w.lower != "unique"]
            )
            if owner:
                yield Mention(
                    ElementKind.VALUE, name, sentence.evidence(nominal.words, LIKELY), owner
                )
