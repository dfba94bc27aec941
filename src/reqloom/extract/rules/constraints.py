"""Limits, bans and qualities that no other element shows, kept as written on what they bind."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Function, Predication, Sentence
from reqloom.extract.language.words import NEGATIONS, Words, has_any, is_joint, trim
from reqloom.extract.rules.conditions import DENIALS
from reqloom.extract.rules.discourse import GUESSED, LIKELY, SURE, Discourse
from reqloom.extract.rules.values import as_value
from reqloom.findings.wording import is_verifiable
from reqloom.model import (
    THINGS,
    DiagramType,
    ElementKind,
    Fact,
    Limit,
    Mention,
    Modality,
    Statement,
)

LONGEST_CONSTRAINT = 32
"""In words. Of a longer sentence only the predicate is kept."""

_QUALIFIABLE = (ElementKind.ACTION, ElementKind.USE_CASE, ElementKind.STATE)
_DENYING = DENIALS | {"prevent", "prohibit", "inhibit", "forbid", "refrain"}
_QUALITY_VERBS = word_list("stative_verbs") | word_list("conforming_verbs")


def constraints(discourse: Discourse, facts: Sequence[Fact]) -> Iterator[Mention]:
    by_requirement: dict[str, list[Fact]] = defaultdict(list)
    for fact in facts:
        if fact.evidence:
            by_requirement[fact.evidence.requirement].append(fact)
    for sentence in discourse.requirements:
        nearby = by_requirement[sentence.passage.key]
        shown = " ".join(map(_shown_text, nearby)).lower()
        for main in sentence.mains:
            is_unshown = _has_unshown(main, shown) or _is_further_ban(sentence, main, shown, nearby)
            if is_unshown and (made := _constraint(discourse, sentence, main, nearby)):
                shown += " " + made.name.lower()
                yield made
        if discourse.system and _is_unshown_note(sentence, shown):
            owner = replace(discourse.system, view=DiagramType.BDD)
            yield Mention(
                ElementKind.CONSTRAINT,
                sentence.text,
                sentence.evidence(sentence.words, GUESSED),
                owner,
            )


def qualities(discourse: Discourse, facts: Sequence[Fact]) -> Iterator[Mention]:
    """The housing shall be watertight. The link shall comply with IEC 61850.

    What no test can verify constrains nothing, and is left to be reported.
    """
    shown = shown_requirements(facts)
    for sentence in discourse.requirements:
        if sentence.passage.key in shown or sentence.is_row or not is_verifiable(sentence.text):
            continue
        for main in sentence.mains[:1]:
            is_short = len(_sentence_words(sentence, main, False)) <= LONGEST_CONSTRAINT
            is_quality = main.modality is Modality.OBLIGATION and main.lemma in _QUALITY_VERBS
            if is_quality and is_short and (made := _constraint(discourse, sentence, main, [])):
                yield made


def shown_requirements(facts: Sequence[Fact]) -> set[str]:
    """The keys of those that gave more than the name of a thing."""
    return {
        fact.evidence.requirement
        for fact in facts
        if fact.evidence and (isinstance(fact, Statement) or fact.kind not in THINGS)
    }


def _is_unshown_note(sentence: Sentence, shown: str) -> bool:
    """ "No milking of listed cows." has no verb, and still forbids something."""
    limits = [word.limit for word in sentence.words if word.limit and word.limit.unit]
    denies = has_any(sentence.words[:1], DENIALS) and not _shows_denial(shown)
    is_short = len(sentence.words) <= LONGEST_CONSTRAINT and not sentence.is_row
    return is_short and (denies or not all(_shows(shown, limit) for limit in limits))


def _shows(shown: str, limit: Limit) -> bool:
    return as_value(limit.phrase.text).lower() in shown


def _shows_denial(shown: str) -> bool:
    return not _DENYING.isdisjoint(shown.split())


def obligations(discourse: Discourse) -> Iterator[Mention]:
    """Which thing each requirement binds, for the satisfy links."""
    for sentence in discourse.requirements:
        for main in sentence.mains:
            doer = discourse.doer(sentence, main)
            if (
                doer
                and main.modality in (Modality.OBLIGATION, Modality.STATEMENT)
                and doer.kind is ElementKind.BLOCK
            ):
                yield replace(doer, obliged=True)


def _shown_text(fact: Fact) -> str:
    if isinstance(fact, Statement):
        said = (fact.label, fact.guard, fact.effect, fact.limit, *(f.guard for f in fact.fragments))
        return " ".join(
            (*said, "not" * fact.negated, *map(_shown_text, (fact.source, fact.target)))
        )
    return f"{fact.name} {fact.value}"


def _has_unshown(main: Predication, shown: str) -> bool:
    binds = main.modality is Modality.OBLIGATION or main.passive
    limits = (word.limit for word in _whole(main) if word.limit and not _is_any_number(word.limit))
    if any(not _shows(shown, limit) and (limit.unit or binds) for limit in limits):
        return True
    denied = any(p.negated for p in main.family() if p is main or _is_told_too(p))
    return denied and not _shows_denial(shown)


def _is_any_number(limit: Limit) -> bool:
    return limit.phrase.text.lower() in ("one or more", "zero or more")


def _is_further_ban(sentence: Sentence, main: Predication, shown: str, nearby: list[Fact]) -> bool:
    """In "shall not send the key, nor store it", the forbidden message shows only the first."""
    if not main.negated:
        return False
    follows = any(p.negated for p in sentence.mains[: sentence.mains.index(main)])
    spans = (fact.evidence for fact in nearby if fact.evidence)
    is_drawn = any(span.start <= main.verb.start < span.end for span in spans)
    return follows and not is_drawn and main.verb.lower not in shown


def _is_told_too(p: Predication) -> bool:
    """ "…, which shall not…", "…shall be prevented from…"."""
    return p.function is Function.RELATIVE or p.is_prevention


def _whole(main: Predication) -> Words:
    own = [word for p in main.family() for word in (*p.verbs, *p.tail)]
    return [*own, *(word for c in main.circumstances for word in c.words)]


def _constraint(
    discourse: Discourse, sentence: Sentence, main: Predication, nearby: list[Fact]
) -> Mention | None:
    owner = _qualified(main, nearby)
    plain = (n for n in main.subjects if not (n.possessor or has_any(n.words[:1], DENIALS)))
    subject = next(filter(discourse.is_thing, plain), None)
    if owner and not any(p.negated for p in main.family()):
        words = _own_words(main)
    else:
        words = _sentence_words(sentence, main, without_subject=subject is not None)
        if not (owner and owner.kind is ElementKind.STATE):
            owner = discourse.thing(sentence, subject) if subject else discourse.system
    if owner is None:
        return None
    if owner.kind is ElementKind.BLOCK:
        owner = replace(owner, view=DiagramType.BDD)
    evidence = sentence.evidence(words, SURE if subject else LIKELY)
    return Mention(ElementKind.CONSTRAINT, sentence.quote(words), evidence, owner)


def _qualified(main: Predication, nearby: list[Fact]) -> Mention | None:
    """The action or use case made of this verb, or else the state that the sentence is about."""
    ends = (
        m
        for f in reversed(nearby)
        for m in ((f.target, f.source) if isinstance(f, Statement) else (f,))
    )
    spans = [(m, m.evidence) for m in ends if m.kind in _QUALIFIABLE and m.evidence]
    verbs, words = [p.verb for p in main.family()], _whole(main)
    for mention, span in spans:
        wanted = words if mention.kind is ElementKind.STATE else verbs
        if any(span.start <= word.start < span.end for word in wanted):
            return mention
    return None


def _own_words(main: Predication) -> Words:
    """The quantities of a deed: "for 3 s". A state's constraint needs its verb too."""
    measured = [p for p in main.family() if p.limits]
    if measured and measured[0].marker in ("which", "in which"):
        return measured[0].predicate
    phrases = [c.words for p in measured for c in p.complements if any(w.limit for w in c.words)]
    if phrases and all(
        c.preposition or c.words not in phrases for p in measured for c in p.complements
    ):
        return [phrases[0][0], phrases[-1][-1]]
    return sorted(_whole(main), key=lambda word: word.start)


def _sentence_words(sentence: Sentence, main: Predication, without_subject: bool) -> Words:
    further_bans = takewhile(lambda p: p.negated, sentence.mains[sentence.mains.index(main) :])
    said = (word for p in (main, *further_bans) for word in _whole(p))
    words = sorted(said, key=lambda word: word.start)
    is_fronted = words[0].start < main.verbs[0].start
    is_fronted |= main.negated and not has_any(_whole(main), DENIALS)  # "…, nor shall it…"
    start = 0 if is_fronted or not without_subject else words[0].start
    span = [word for word in sentence.words if start <= word.start <= words[-1].start]
    if len(span) > LONGEST_CONSTRAINT and (main.limits or has_any(main.verbs, NEGATIONS)):
        span = [*main.verbs, *main.tail][:LONGEST_CONSTRAINT]
    return trim(span, is_joint)
