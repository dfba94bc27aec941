"""Duties that belong to no procedure or exchange: the operations of the block that has them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Predication, Sentence
from reqloom.extract.language.words import SUBORDINATORS, has_any
from reqloom.extract.rules.discourse import LIKELY, SURE, Discourse
from reqloom.extract.rules.naming import deed_name, terse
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

LONGEST_OPERATION = 11
"""In words."""

_NO_DEEDS = word_list("stative_verbs") | word_list("conforming_verbs")


def operations(discourse: Discourse, facts: Sequence[Fact]) -> Iterator[Mention]:
    """The monitor shall calculate a checksum."""
    used: dict[str, list[Evidence]] = defaultdict(list)
    for fact in facts:
        if fact.evidence and (isinstance(fact, Statement) or fact.kind not in THINGS):
            used[fact.evidence.requirement].append(fact.evidence)
    for sentence in (s for s in discourse.requirements if not s.is_row):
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
    return binds and not p.negated and is_deed and not only_bounds and not _only_points(p)


def _only_points(p: Predication) -> bool:
    """ "See Table 3", "This will be revised", "shall use the following steps"."""
    is_reference = not p.subjects and p.lemma in word_list("referring_verbs")
    announced = (n for n in p.patients if has_any(n.words, ("following",)))
    is_remark = any(len(n.words) == 1 and n.words[0].is_determiner for n in p.subjects)
    return is_reference or is_remark or any(n.head in word_list("process_nouns") for n in announced)


def _is_shown(p: Predication, used: list[Evidence]) -> bool:
    words = [word for member in p.family() for word in member.predicate]
    return any(span.start < words[-1].end and words[0].start < span.end for span in used)


def _operation(discourse: Discourse, sentence: Sentence, p: Predication) -> Iterator[Mention]:
    """The duty of something too slight to be a block, such as a menu item, is the system's."""
    doer = discourse.doer(sentence, p)
    owner = doer or discourse.system
    if owner and owner.kind is ElementKind.BLOCK:
        words = [*(n.words[0] for n in p.subjects if p.passive or not doer), *p.predicate]
        evidence = sentence.evidence(words, SURE if doer else LIKELY)
        name = _name(sentence, _deed_of(p))
        is_own = doer or p.passive or not p.agents or p.agents[0].name == owner.name
        name = name if is_own else f"{p.agents[0].name}: {name}"
        yield Mention(ElementKind.OPERATION, name, evidence, replace(owner, view=DiagramType.BDD))


def _deed_of(p: Predication) -> Predication:
    """ "provide the capability to export reports" is "export reports"."""
    is_means = any(n.head in ("capability", "ability", "means") for n in p.objects)
    deeds = [child for child in p.children if child.marker == "to" and child.objects]
    return deeds[0] if is_means and len(deeds) == 1 and len(p.complements) == 1 else p


def _name(sentence: Sentence, p: Predication) -> str:
    """As much of the deed as fits, ending on a noun. It has to tell the duty from the others."""
    last = max(word.start for member in p.family() for word in (*member.verbs, *member.tail))
    rest = [word for word in sentence.words if p.verbs[-1].start < word.start <= last]
    said = [*(p.subjects[0].bare if p.passive and p.subjects else ()), *rest]
    words = list(takewhile(lambda w: w.lower not in SUBORDINATORS and w.text not in ":;", said))[
        :LONGEST_OPERATION
    ]
    while words and not (words[-1].is_noun or words[-1].limit):
        words.pop()
    return f"{p.lemma} {terse(words)}" if words else deed_name(p)
