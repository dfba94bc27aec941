"""Duties that belong to no procedure or exchange: the operations of the block that has them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Predication, Sentence
from reqloom.extract.rules.discourse import LIKELY, SURE, Discourse
from reqloom.extract.rules.naming import deed_name
from reqloom.model import (
    THINGS,
    DiagramType,
    ElementKind,
    Evidence,
    Fact,
    Mention,
    Modality,
    Statement,
)

_NO_DEEDS = word_list("stative_verbs") | word_list("conforming_verbs")


def operations(discourse: Discourse, facts: Sequence[Fact]) -> Iterator[Mention]:
    """The monitor shall calculate a checksum."""
    used: dict[str, list[Evidence]] = defaultdict(list)
    for fact in facts:
        if fact.evidence and (isinstance(fact, Statement) or fact.kind not in THINGS):
            used[fact.evidence.requirement].append(fact.evidence)
    for sentence in discourse.requirements:
        for p in sentence.mains:
            if _is_duty(p) and not _is_shown(p, used[sentence.passage.key]):
                yield from _operation(discourse, sentence, p)


def _is_duty(p: Predication) -> bool:
    is_deed = (
        (p.lemma not in _NO_DEEDS or (p.lemma in ("make", "write", "build") and not p.passive))
        and p.verb.tag != "MD"
        and bool(p.patients or p.children or p.complements)
    )
    only_bounds = bool(p.limits) and not any(n.is_name for n in p.objects)
    binds = p.modality is Modality.OBLIGATION or (
        p.modality is Modality.ABILITY and p.verbs[0].lower in ("shall", "must", "will", "should")
    )
    return binds and not p.negated and is_deed and not only_bounds


def _is_shown(p: Predication, used: list[Evidence]) -> bool:
    words = [word for member in p.family() for word in member.predicate]
    return any(span.start < words[-1].end and words[0].start < span.end for span in used)


def _operation(discourse: Discourse, sentence: Sentence, p: Predication) -> Iterator[Mention]:
    doer = discourse.doer(sentence, p)
    owner = doer or (None if p.agents else discourse.system)
    if owner and owner.kind is ElementKind.BLOCK:
        words = [*(n.words[0] for n in p.subjects if p.passive), *p.predicate]
        evidence = sentence.evidence(words, SURE if doer else LIKELY)
        yield Mention(
            ElementKind.OPERATION, deed_name(p), evidence, replace(owner, view=DiagramType.BDD)
        )
