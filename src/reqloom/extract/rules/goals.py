"""What someone sets out to do, named as a use case, and the ways a text refers back to it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal, complements_in
from reqloom.extract.language.predication import Predication, Sentence
from reqloom.extract.language.words import (
    SUBORDINATORS,
    Word,
    Words,
    has_any,
    is_joint,
    spell,
    split,
    trim,
)
from reqloom.extract.rules.discourse import LIKELY, SURE, stems
from reqloom.extract.rules.naming import deed_name, object_name, roots
from reqloom.model import ElementKind, Mention
from reqloom.text.names import name_key

NAMESAKES = 40
"""How many use cases that share a word are compared with a reference."""

_GOALLESS, _LIGHT = word_list("goalless_verbs"), word_list("light_verbs")
_PARTICLES = ("on", "off", "and", "or")
_CHANGES = ("into", "out of")


@dataclass(frozen=True, slots=True)
class Goal:
    name: str
    words: Words


def goals_of(p: Predication) -> Iterator[Goal]:
    """ "view orders and invoices" is two goals."""
    if p.verb.tag == "MD" or (p.lemma in _GOALLESS and not (p.lemma == "extend" and p.objects)):
        return
    targets = [n for n in p.patients if n.meant.is_name]
    for target in targets:
        if not _is_vague(p, target):
            yield Goal(_name(p, target), [p.verb, *target.words])
    if not targets and p.lemma not in _LIGHT:
        yield from _goals_without_object(p)


def _is_vague(p: Predication, target: Nominal) -> bool:
    """ "perform operations" and "play a key role" say nothing, but "create tasks" does."""
    if p.lemma == "use" and _is_the_system(target):
        return True
    if target.head not in word_list("vague_nouns"):
        return False
    is_empty = p.lemma in _LIGHT | {"use", "access"} or target.head.endswith("thing")
    return p.lemma == "play" or (is_empty and len(target.core) == 1)


def _name(p: Predication, target: Nominal) -> str:
    done = target.core[-1]
    if p.lemma in _LIGHT and done.verb and target.complement and target.complement.is_name:
        return f"{done.verb} {object_name(target.complement)}"  # conduct a review of the plan
    name = f"{p.lemma} {object_name(target)}"
    said = trim(p.tail, is_joint)
    if particles := list(takewhile(lambda word: word.lower in _PARTICLES, reversed(said))):
        return f"{name.removesuffix(' off')} {spell(particles[::-1])}"  # turn the lamp on and off
    for phrase in p.complements[1:2]:
        is_topic = target.head in word_list("empty_nouns") and phrase.preposition in ("about", "on")
        is_place = p.lemma in word_list("placing_goal_verbs") and phrase.preposition == "to"
        is_change = p.lemma in ("take", "put", "bring") and phrase.preposition in _CHANGES
        places = [n for n in phrase.nominals if n.is_name and (is_change or not _is_the_system(n))]
        if places and (is_topic or is_place or is_change):
            return f"{name} {phrase.preposition} {object_name(places[0])}"
    return name


def _goals_without_object(p: Predication) -> Iterator[Goal]:
    """ "search for trains". In "log in to the system", the system goes without saying."""
    phrase = next(iter(p.complements), None)
    if phrase and phrase.preposition in word_list("goal_prepositions") and " " not in p.lemma:
        targets = [n for n in phrase.nominals if n.is_name and not _is_the_system(n)]
        for target in targets:
            name = f"{p.lemma} {phrase.preposition} {object_name(target)}"
            yield Goal(name, [p.verb, *target.words])
        if targets:
            return
    is_question = any(child.marker in ("whether", "if", "how", "what") for child in p.children)
    if is_question or p.lemma not in word_list("unfinished_verbs"):
        yield Goal(deed_name(p, full=False) if is_question else p.lemma, p.predicate[:4])


def _is_the_system(nominal: Nominal) -> bool:
    return nominal.head in word_list("system_nouns") and nominal.head != "program"


def goals_in(words: Words) -> list[Goal]:
    """The goals in "scanning the ticket and paying", or in a terse "scan ticket"."""
    goals = []
    for run in split(words, is_joint):
        run = [word for word in run if not word.is_adverb or word.verb]
        if not run or not _opens_goal(run):
            break
        rest = list(takewhile(lambda word: not _ends_goal(word), run[1:]))
        phrases = [c for c in complements_in(rest)[:1] if c.preposition in ("", "for")]
        objects = [n for phrase in phrases for n in phrase.nominals]
        names = [object_name(n) for n in objects if not has_any(n.words, word_list("anaphors"))]
        names = [phrases[0].preposition, *names] if names and phrases[0].preposition else names
        said = [word for nominal in objects for word in nominal.words]
        phrasal = " ".join([run[0].verb, *(word.lower for word in run[1:2])])
        verb = phrasal if not names and phrasal in word_list("phrasal_verbs") else run[0].verb
        goals.append(Goal(" ".join([verb, *names]), [run[0], *said]))
    return goals


def _opens_goal(run: Words) -> bool:
    first = run[0]
    if not first.verb or first.verb in _GOALLESS:
        return False
    return first.lower.endswith("ing") or (first.lower == first.verb and len(run) > 1)


def _ends_goal(word: Word) -> bool:
    is_verb = word.tag in ("MD", "VBZ", "WDT", "WP") or word.verb in ("be", "have")
    is_verb |= word.lower in word_list("optional_words")
    return is_verb or word.lower in SUBORDINATORS or word.lower == "that"


class Catalogue:
    """The use cases found so far."""

    def __init__(self, system: Mention | None) -> None:
        self._system = system
        self._cases: dict[frozenset[str], Mention] = {}
        self._by_root: dict[str, list[Mention]] = defaultdict(list)

    def add(self, sentence: Sentence, goal: Goal) -> Mention:
        evidence = sentence.evidence(goal.words, SURE)
        known = self._index(Mention(ElementKind.USE_CASE, goal.name, evidence, self._system))
        return replace(known, evidence=evidence)

    def _index(self, case: Mention) -> Mention:
        key = frozenset(name_key(case.name))
        if key not in self._cases:
            self._cases[key] = case
            for root in roots(key):
                self._by_root[root].append(case)
        return self._cases[key]

    def named_by(self, sentence: Sentence, words: Words) -> Mention | None:
        """The use case that "reserving a car" or "every reservation" refers to."""
        said = roots(stems(words))
        namesakes = [case for root in sorted(said) for case in self._by_root[root][-NAMESAKES:]]
        best = max(namesakes, key=lambda case: _likeness(case, said), default=None)
        if best is None or not _likeness(best, said):
            return None
        return replace(best, evidence=sentence.evidence(words, LIKELY))


def _likeness(case: Mention, said: frozenset[str]) -> float:
    key = name_key(case.name)
    own = roots(key)
    shares_verb = bool(roots(key[:1]) & said)
    is_enough = len(own & said) >= min(2, len(own), len(said))
    return (len(own & said) + shares_verb) / len(own | said) if is_enough else 0
