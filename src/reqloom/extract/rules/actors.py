"""Who uses the system, whom a sentence is speaking of, and which actor is a kind of which."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal, complements_in
from reqloom.extract.language.predication import Predication, Sentence
from reqloom.extract.language.words import Words, has_any
from reqloom.extract.rules.discourse import LIKELY, SURE, Discourse
from reqloom.model import DiagramType, ElementKind, Mention, RelationKind, Statement
from reqloom.text.names import Key, name_key

_DOER_ENDINGS = tuple(word_list("doer_endings"))
_SERVING = word_list("enabling_verbs") | (word_list("offering_verbs") - {"have", "need"})
_NOBODY = word_list("indefinite_people")


class Cast:
    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self.is_generous = discourse.wanted is DiagramType.USE_CASE
        """Whether the whole text is known to be about who does what."""
        sentences = discourse.sentences
        self._tools = {n.head for s in sentences for n in _tools_in(s)}
        users = (n for s in sentences for p in s.mains if _uses_a_tool(p) for n in p.subjects)
        self._users = {n.head for n in users if not discourse.knows(n.name)}
        self._met: dict[Key, Mention] = {}
        self._role: Mention | None = None
        """That of the latest user story, whose acceptance criteria call it "the user"."""
        self.current: Mention | None = None
        """The actor that the text is speaking of."""
        if self.is_generous:
            named = ((s, n) for s in sentences for n in _nominals(s) if not n.complement)
            people = ((s, n) for s, n in named if discourse.is_person(n))
            self.current = next((actor_at(s, n) for s, n in people), None)

    def is_actor(self, nominal: Nominal) -> bool:
        if nominal.head in _NOBODY or nominal.meant.words[0].tag == "VBG":
            return False
        if self._discourse.is_person(nominal):
            return True
        is_user = self.is_generous or nominal.head in self._users
        may_be = is_user and self._discourse.can_be_thing(nominal)
        is_doer = nominal.head.endswith(_DOER_ENDINGS) and not nominal.head.endswith("ment")
        return may_be and is_doer and nominal.head not in self._tools

    def turn_to(self, sentence: Sentence) -> None:
        """ "For customers, the system…" and "As a driver, I want…" say whom a sentence is about."""
        for p in sentence.mains[:1]:
            for circumstance in p.circumstances:
                named = _first_nominal(circumstance.words)
                is_role = circumstance.marker == "as" and is_story(sentence)
                if named and (is_role or (circumstance.marker == "for" and self.is_actor(named))):
                    self.current = actor_at(sentence, named)
                    self._role = self.current if is_role else None

    def doers(self, sentence: Sentence, p: Predication) -> list[Mention]:
        """The actors who do this, by name or by a pronoun."""
        agents = [_bearer(n) for n in p.agents]
        if (
            p.lemma == "be"
            and any(map(self.is_actor, p.objects))
            and has_any(sentence.words[:4], ("users",))
        ):
            return []  # The main users are…
        if self._role and [name_key(n.name) for n in agents] == [("user",)]:
            return [replace(self._role, evidence=sentence.evidence(agents[0].words, LIKELY))]
        named = [n for n in agents if self.is_actor(n) or self._is_outsider(sentence, p, n)]
        if named:
            found = [actor_at(sentence, nominal) for nominal in named]
            self.current = found[0]
            return found
        return [self.current] if self.current and self._means_current(sentence, agents) else []

    def _means_current(self, sentence: Sentence, agents: Sequence[Nominal]) -> bool:
        said = [word for nominal in agents for word in nominal.words[:1]]
        if has_any(said, word_list("first_person")):
            return is_story(sentence)
        return self.is_generous and has_any(said, word_list("personal_pronouns"))

    def _is_outsider(self, sentence: Sentence, p: Predication, nominal: Nominal) -> bool:
        """ "As an external system, the weather service sends forecasts"."""
        told = [*nominal.words, *(w for c in p.circumstances if c.marker == "as" for w in c.words)]
        is_outside = has_any(told, word_list("outside_words")) or (
            p.parent and takes_part(p.parent)
        )
        return self.is_generous and nominal.is_name and bool(is_outside)

    def kinds(self, sentence: Sentence) -> Iterator[Statement]:
        for p in sentence.predications:
            for special in filter(self.is_actor, p.subjects):
                source = actor_at(sentence, special)
                named = (n for n in _generals(sentence, p, special) if self.is_actor(n))
                targets = [actor_at(sentence, n) for n in named] or self._plainer(p, special)
                evidence = sentence.evidence(sentence.words, LIKELY)
                for target in targets[:1]:
                    yield Statement(RelationKind.GENERALIZATION, source, target, evidence)
                self._met.setdefault(name_key(special.name), source)

    def _plainer(self, p: Predication, special: Nominal) -> list[Mention]:
        """ "Senior clerks additionally sign contracts": they are clerks."""
        key = name_key(special.name)
        adds = has_any([*special.words, *p.verbs, *p.tail[:2]], word_list("adding_words"))
        if (
            len(key) < 2
            or key in self._met
            or not (adds or p.connectives & word_list("adding_words"))
        ):
            return []
        return [actor for other, actor in self._met.items() if other[-1] == key[-1]]


def actor_at(sentence: Sentence, nominal: Nominal) -> Mention:
    words, confidence = (nominal.words, LIKELY) if nominal.antecedent else (nominal.core, SURE)
    return Mention(ElementKind.ACTOR, nominal.name, sentence.evidence(words, confidence))


def _generals(sentence: Sentence, p: Predication, special: Nominal) -> Iterator[Nominal]:
    """A surgeon is a doctor. As a kind of doctor, … A surgeon has all the rights of a doctor."""
    told = [c.words for c in p.circumstances if c.marker == "as" and c.fronted]
    candidates = [n for words in told if (n := _first_nominal(words)) and n.complement]
    if special.words[-1] in sentence.words:
        rest = sentence.words[sentence.words.index(special.words[-1]) + 1 :]
        aside = [w for w in takewhile(lambda w: w is not p.verb, rest[1:]) if w.lower != "being"]
        if rest and rest[0].text == "," and has_any(aside[:1], ("a", "an")):
            candidates += filter(None, [_first_nominal(aside)])
    if p.lemma in ("be", "belong") and not p.negated:
        candidates += (p.objects if p.lemma == "be" else p.after("to"))[:1]
    candidates += (n for n in p.objects if n.head in word_list("right_nouns"))
    if p.lemma == "do" and has_any(p.tail[:1], ("everything", "anything", "all", "whatever")):
        later = sentence.predications[sentence.predications.index(p) + 1 :]
        candidates += (n for other in later[:1] for n in other.subjects)  # …that a nurse can
    indirect = word_list("kind_of_actor_nouns") | word_list("right_nouns")
    for nominal in candidates:
        general = nominal.complement if nominal.head in indirect else nominal
        if general and name_key(general.name) != name_key(special.name):
            yield general


def _bearer(nominal: Nominal) -> Nominal:
    """ "The task of the auditor is to…"."""
    is_duty = nominal.head in word_list("duty_nouns")
    return (nominal.possessor or nominal) if is_duty else nominal


def _first_nominal(words: Words) -> Nominal | None:
    return next((n for c in complements_in(words)[:1] for n in c.nominals if n.is_name), None)


def takes_part(p: Predication) -> bool:
    """ "The bank takes part in settling a bill"."""
    is_joining = p.lemma in ("participate", "involve") or has_any(p.tail[:1], ("part",))
    return is_joining and any(child.marker == "in" for child in p.children)


def is_story(sentence: Sentence) -> bool:
    return sentence.words[0].lower == "as" and has_any(sentence.words, ("i", "we"))


def _nominals(sentence: Sentence) -> Iterator[Nominal]:
    for p in sentence.predications:
        yield from p.subjects
        yield from (n for c in p.complements for n in c.nominals)


def _tools_in(sentence: Sentence) -> Iterator[Nominal]:
    """ "The planner lets…", "…through the planner": a thing, whatever its ending."""
    for p in sentence.predications:
        if p.lemma in _SERVING | {"serve"} and p.parent is None:
            yield from p.subjects
        if p.lemma == "use":
            yield from p.patients
        yield from p.after(*word_list("instrument_prepositions"))


def _uses_a_tool(p: Predication) -> bool:
    """ "Boaters use the kiosk to pay"."""
    return p.lemma == "use" and not p.passive and any(c.marker == "to" for c in p.children)
