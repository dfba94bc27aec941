"""What every rule needs to know about the document as a whole."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby, takewhile

from reqloom.assemble.things import THE_SYSTEM
from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal
from reqloom.extract.language.predication import Function, Predication, Sentence
from reqloom.extract.language.words import Words, has_any
from reqloom.model import (
    DiagramType,
    ElementKind,
    Mention,
    Modality,
    RelationKind,
    Requirement,
    Role,
    Specification,
    Statement,
    Term,
)
from reqloom.text.names import Key, Synonyms, name_key

SURE, LIKELY, GUESSED = 0.9, 0.7, 0.5
"""Confidences: the words say it; a pronoun or a convention bridges a gap; context suggests it."""

LONG = 80
"""In requirements."""

_PEOPLE, _PEOPLE_ENDINGS = word_list("people"), tuple(word_list("people_endings"))
_FUNCTION_WORDS = word_list("subordinators") | word_list("connectives") - {
    "first",
    "second",
    "third",
}
_EXAMPLE_OPENERS = ("for example", "for instance", "e.g.")
_DOER_ENDINGS = ("er", "or", "ist", "ant", "ent", "ian", "ee")
_NO_THINGS = word_list("abstractions") | (word_list("properties") - word_list("possible_things"))


class Discourse:
    def __init__(
        self,
        specification: Specification,
        sentences: Sequence[Sentence],
        terms: Sequence[Term],
        wanted: DiagramType | None,
    ) -> None:
        self.specification = specification
        self.sentences = sentences
        self.terms = terms
        self.wanted = wanted
        """The one view that the text is said to describe, so that rules may read it generously."""
        self.synonyms = Synonyms(terms)
        self._known: set[Key] = set()
        self._known_in_full: set[Key] = set()
        self._users: set[Key] = set()
        self._root: Mention | None = None
        self._kinds = {self.synonyms.key(term.name): term.kind for term in terms if term.kind}
        for key, duties in self._duties.items():
            if duties > 2 or not self.is_long:
                self._known.update(key[start:] for start in range(len(key)))
            self._known_in_full.update([key] if duties > 1 else [])

    @cached_property
    def requirements(self) -> list[Sentence]:
        return [s for s in self.sentences if s.passage.role is Role.REQUIREMENT]

    @property
    def is_long(self) -> bool:
        """In a long document, what is said once is more often an accident of wording."""
        return len(self.specification.requirements) > LONG

    def learn(self, name: str) -> None:
        """From now on this name, and its last words alone, are known to mean a thing."""
        key = self.synonyms.key(name)
        self._known_in_full.add(key)
        self._known.update(key[start:] for start in range(len(key)))
        if len(key) > 2 and key[-1] == "system":  # "Flight Control" is the Flight Control System
            self._known.update(key[start:-1] for start in range(len(key) - 2))

    def learn_structure(self, statements: Sequence[Statement]) -> None:
        """With the parts known, so are the system of interest and those who use it from outside."""
        parts = [s for s in statements if s.kind is RelationKind.COMPOSITION]
        inner = {self.synonyms.key(s.target.name) for s in parts}
        roots = [s.source for s in parts if self.synonyms.key(s.source.name) not in inner]
        busiest, most = self._duties.most_common(1)[0] if self._duties else ((), 0)
        is_inside = any(key[-len(busiest) :] == busiest for key in inner)
        if roots and (is_inside or most < 3):
            self._root = replace(roots[0], view=None)
        for sentence in self.requirements:
            if sentence.words[0].lower == "as" and has_any(sentence.words, ("i",)):  # a user story
                role = list(takewhile(lambda w: w.lower not in (",", "i"), sentence.words[1:]))
                self._users.update([self.synonyms.key(Nominal(role).name)] if role else [])
            for p in sentence.predications:
                self._users.update(self.synonyms.key(n.name) for n in self._entitled(p))

    def _entitled(self, p: Predication) -> Iterator[Nominal]:
        """ "A rigger can lift the boom", "The yard shall be able to book a crane"."""
        if p.modality not in (Modality.ABILITY, Modality.OPTION) or p.verb.tag == "VBG":
            return
        is_granted = p.parent is None and has_any(p.verbs, ("able", "allowed", "permitted"))
        is_granted &= not p.negated
        for agent in p.agents:
            is_user = agent.head.endswith(_DOER_ENDINGS) or (
                is_granted and agent.head not in word_list("system_nouns")
            )
            if is_user and self.can_be_thing(agent) and not self.knows(agent.name):
                yield agent

    def has_duties(self, nominal: Nominal) -> bool:
        return self._duties[self.synonyms.key(nominal.name)] > 1

    @cached_property
    def _duties(self) -> Counter[Key]:
        return Counter(self.synonyms.key(nominal.name) for _, nominal in self._obliged())

    def knows_in_full(self, name: str) -> bool:
        return self.synonyms.key(name) in self._known_in_full

    def knows(self, name: str) -> bool:
        key = self.synonyms.key(name)
        return key in self._known or self._kinds.get(key) in (ElementKind.BLOCK, ElementKind.ACTOR)

    def is_person(self, nominal: Nominal) -> bool:
        if kind := self._kinds.get(self.synonyms.key(nominal.name)):
            return kind is ElementKind.ACTOR
        may_be = self.wanted is not None and nominal.head in word_list("possible_people")
        if may_be or nominal.head in _PEOPLE or nominal.head.endswith(_PEOPLE_ENDINGS):
            return nominal.is_name
        return self.synonyms.key(nominal.name) in self._users

    def can_be_thing(self, nominal: Nominal) -> bool:
        if (
            not nominal.is_name
            or nominal.core[0].lower in _FUNCTION_WORDS
            or any(word.limit for word in nominal.core[-1:])
        ):
            return False
        is_concrete = nominal.head not in _NO_THINGS or nominal.head in self.counted
        return is_concrete or self.synonyms.key(nominal.name) in self._kinds

    @cached_property
    def counted(self) -> frozenset[str]:
        """In a description of structure, "each order" and "an order has…" make orders things."""
        if self.wanted is not DiagramType.BDD:
            return frozenset()
        nominals = (
            (n, n in p.subjects)
            for s in self.sentences
            for p in s.predications
            for n in (*p.subjects, *p.objects)
        )
        heads = {
            n.head
            for n, is_subject in nominals
            if has_any(n.words[:1], ("each", "every", "a", "an") if is_subject else ())
            or (n.count and not n.complement)
        }
        return word_list("countable_nouns") & heads

    def is_thing(self, nominal: Nominal) -> bool:
        return self.is_person(nominal) or (self.can_be_thing(nominal) and self.knows(nominal.name))

    def thing(
        self, sentence: Sentence, nominal: Nominal, view: DiagramType | None = None
    ) -> Mention:
        kind = ElementKind.ACTOR if self.is_person(nominal) else ElementKind.BLOCK
        words = nominal.words if nominal.antecedent else nominal.core
        evidence = sentence.evidence(words, LIKELY if nominal.antecedent else SURE)
        name = self._fuller.get(name_key(nominal.name), nominal.name)
        if name_key(name) == THE_SYSTEM and self._duties and not self.wanted:
            name = self._root.name if self._root else self._most_obliged
        return Mention(kind, name, evidence, view=view)

    @cached_property
    def _most_obliged(self) -> str:
        key = self._duties.most_common(1)[0][0]
        return next(n.name for _, n in self._obliged() if self.synonyms.key(n.name) == key)

    @property
    def system(self) -> Mention | None:
        """The system of interest: the outermost whole, or else the block with the most duties."""
        return self._root or self._busiest

    @cached_property
    def _busiest(self) -> Mention | None:
        blocks = [(s, n) for s, n in self._obliged() if not self.is_person(n)]
        if not blocks:
            nouns = word_list("system_nouns")
            subjects = ((s, n) for s in self.sentences for p in s.mains for n in p.subjects)
            blocks = [(s, n) for s, n in subjects if n.is_name and n.head in nouns]
        counts = Counter(self.synonyms.key(nominal.name) for _, nominal in blocks)
        first = max(blocks, key=lambda pair: counts[self.synonyms.key(pair[1].name)], default=None)
        return first and self.thing(*first)

    @cached_property
    def _fuller(self) -> dict[Key, str]:
        """In a short description, "the panel" is the one lighting panel that it began with."""
        first: dict[Key, list[str]] = {}
        phrases = (
            n
            for s in self.sentences
            for p in s.predications
            for c in p.complements
            for n in (*p.subjects, *c.nominals)
        )
        for nominal in phrases if self.wanted in (DiagramType.SEQUENCE, DiagramType.STATE) else ():
            if self.can_be_thing(nominal):
                names = first.setdefault(name_key(nominal.name)[-1:], [])
                if name_key(nominal.name) not in map(name_key, names):
                    names.append(nominal.name)
        return {
            head: names[0]
            for head, names in first.items()
            if len(names) == 2 and name_key(names[1]) == head
        }

    def doer(self, sentence: Sentence, predication: Predication) -> Mention | None:
        """The known thing that acts, if the text names one."""
        agent = next((n for n in predication.agents if self.is_thing(n)), None)
        return self.thing(sentence, agent) if agent else None

    def heading(self, passage: Requirement) -> str:
        """The heading above the passage, without its number."""
        headings = passage.place.headings
        heading = headings[-1] if headings else self.specification.title
        return heading.lstrip("0123456789. \t") or heading

    def learn_doers(self) -> None:
        """In a description of an exchange, whatever does something is a party to it."""
        for sentence in self.sentences:
            for p in sentence.predications:
                acts = (
                    p.function is not Function.SUBORDINATE
                    and not p.passive
                    and p.lemma not in ("be", "go")
                )
                for subject in filter(
                    self.can_be_thing, p.subjects if acts and p.complements else ()
                ):
                    self.learn(self.thing(sentence, subject).name)

    def _obliged(self) -> Iterator[tuple[Sentence, Nominal]]:
        for sentence in self.requirements:
            for predication in sentence.mains:
                acts = predication.lemma != "be" and not predication.sibling
                if predication.modality is Modality.OBLIGATION and acts:
                    things = (
                        n
                        for n in predication.agents
                        if self.can_be_thing(n)
                        and n.words[0].tag != "VBG"
                        and n.words[0].lower != "no"
                    )
                    yield from (
                        (sentence, n) for n in things if not n.head.endswith(("ity", "ness"))
                    )


def stems(words: Words) -> frozenset[str]:
    """The content words, so that "updating the firmware" equals "firmware update"."""
    content = (
        w
        for w in words
        if w.tag[:2] in ("NN", "VB", "JJ", "QT") and w.verb not in ("be", "have", "do")
    )
    return frozenset(part for w in content for part in name_key(w.verb or w.text))


def without_examples(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """What follows "For example, …" in a passage only illustrates it."""
    for _, passage in groupby(sentences, key=lambda sentence: sentence.passage.key):
        yield from takewhile(lambda s: s.words[0].lower not in _EXAMPLE_OPENERS, passage)
