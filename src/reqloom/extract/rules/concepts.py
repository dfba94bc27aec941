"""A description of a business rather than of a machine: its recurring nouns are the blocks.

"An airline employs several pilots. The name and licence of each pilot are stored."
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal
from reqloom.extract.language.predication import Predication, Sentence
from reqloom.extract.rules.attributes import attributes
from reqloom.extract.rules.discourse import GUESSED, LIKELY, Discourse
from reqloom.extract.rules.vocabulary import Noun, Vocabulary
from reqloom.model import DiagramType, ElementKind, Fact, Mention, RelationKind, Statement
from reqloom.text.names import Key, name_key
from reqloom.text.quantities import WORDS


def describes_a_business(discourse: Discourse) -> bool:
    """People and records, with hardly a physical unit."""
    if discourse.wanted is not DiagramType.BDD:
        return False
    words = [word for sentence in discourse.sentences for word in sentence.words]
    measures = sum(
        bool(w.limit and w.limit.unit and w.limit.unit.rstrip("s") not in WORDS["unit_words"])
        for w in words
    )
    people = sum(discourse.is_person(Nominal([word])) for word in words)
    records = sum(word.lower in word_list("record_words") for word in words)
    return people + records >= 3 + 2 * measures


def concepts(discourse: Discourse, structure: Sequence[Statement]) -> Iterator[Fact]:
    """`structure` is what the ordinary rules found. Only its kinds are kept."""
    stated = [s for s in structure if s.kind is RelationKind.GENERALIZATION]
    kinds = [replace(s, source=_as_block(s.source), target=_as_block(s.target)) for s in stated]
    known = Vocabulary(discourse, [end.name for s in kinds for end in (s.source, s.target)])
    kinds = [s for s in kinds if known.admits(s.source.name) and known.admits(s.target.name)]
    kinds += _kinds_by_name(known)
    yield from kinds
    links: list[Statement] = []
    topic: Mention | None = None
    for sentence, nouns in known.nouns.items():
        blocks = [block for noun in nouns if (block := known.block(sentence, noun))]
        yield from blocks
        yield from attributes(known, sentence, topic)
        links += (s for p in sentence.predications for s in _by_verb(known, sentence, p))
        links += _by_preposition(known, sentence)
        topic = blocks[0] if blocks else topic
    yield from _plainest(links, kinds)


def _as_block(mention: Mention) -> Mention:
    return replace(mention, kind=ElementKind.BLOCK)


def _kinds_by_name(known: Vocabulary) -> Iterator[Statement]:
    for special, general in known.kinds():
        source, target = known.first_mention(special), known.first_mention(general)
        if source and target:
            yield Statement(RelationKind.GENERALIZATION, source, target, source.evidence)


def _by_verb(known: Vocabulary, sentence: Sentence, p: Predication) -> Iterator[Statement]:
    """An airline employs pilots and stewards. A person can be the author of an article."""
    subject = _subject(known, sentence, p)
    nouns = [noun for noun in known.nouns[sentence] if noun.words[-1] in p.tail]
    if p.lemma == "be" and p.objects:
        nouns = [
            noun
            for noun in nouns[1:2]
            if noun.follows("of", "for") and nouns[0].head not in word_list("kind_nouns")
        ]
    if p.negated or subject is None:
        return
    is_assembly = p.lemma in word_list("consisting_verbs")
    kind = RelationKind.COMPOSITION if is_assembly else RelationKind.ASSOCIATION
    is_linked = False
    for noun in nouns:
        if is_linked and not noun.is_listed:
            break
        if block := known.block(sentence, noun):
            label = "" if is_assembly else _label(p, noun)
            evidence = sentence.evidence([p.verb, *noun.words], LIKELY)
            yield Statement(kind, subject, block, evidence, label, multiplicity=noun.count)
            is_linked = True


def _subject(known: Vocabulary, sentence: Sentence, p: Predication) -> Mention | None:
    """Its subject, or else the pump in "for each pump, it is known…"."""
    named = (known.named(sentence, n.core, p.verbs if n.antecedent else n.core) for n in p.subjects)
    fronted = (known.block(sentence, n) for n in known.nouns[sentence][:1] if n.follows("for"))
    return next(filter(None, (*named, *fronted)), None)


def _label(p: Predication, noun: Noun) -> str:
    """ "works for", "author of"."""
    preposition = [word.lower for word in noun.link[-1:] if word.tag in ("IN", "TO")]
    if p.lemma == "be" and p.objects:
        return " ".join([p.objects[0].head, *preposition])
    idiom = [word.lower for word in p.tail[:1] if word.lower in ("place", "part")]
    is_inner = bool(p.objects) and preposition == ["of"]  # offers a number of seats
    verb = [word.lower for word in p.verbs[p.verbs.index(p.verb) :]]
    return " ".join([*verb, *idiom, *([] if is_inner else preposition)])


def _by_preposition(known: Vocabulary, sentence: Sentence) -> Iterator[Statement]:
    """ "an appointment for a course", "the theatres of a cinema"."""
    for first, second in pairwise(known.nouns[sentence]):
        source, target = known.block(sentence, first), known.block(sentence, second)
        if source and target and second.follows(*word_list("linking_prepositions")):
            evidence = sentence.evidence([*first.words, *second.words], GUESSED)
            label = second.link[0].lower.removeprefix("'s")
            yield Statement(
                RelationKind.ASSOCIATION, source, target, evidence, label, multiplicity=second.count
            )


def _plainest(links: Sequence[Statement], kinds: Sequence[Statement]) -> Iterator[Statement]:
    """One tie for each pair of blocks: a kind, else a part, else an association."""
    related = {_ends(kind) for kind in kinds}
    parts = {_ends(link) for link in links if link.kind is RelationKind.COMPOSITION}
    for link in links:
        is_weaker = link.kind is RelationKind.ASSOCIATION and _ends(link) in parts
        if _ends(link) not in related and not is_weaker:
            yield link


def _ends(link: Statement) -> frozenset[Key]:
    return frozenset(name_key(end.name) for end in (link.source, link.target))
