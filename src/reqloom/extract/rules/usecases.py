"""Use cases: what people can do with the system, and what that includes or may be extended by."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import complements_in
from reqloom.extract.language.predication import Circumstance, Function, Predication, Sentence
from reqloom.extract.language.words import Words, has_any, is_joint
from reqloom.extract.rules.actors import Cast, actor_at, is_story, takes_part
from reqloom.extract.rules.discourse import LIKELY, Discourse, stems
from reqloom.extract.rules.goals import Catalogue, Goal, goals_in, goals_of
from reqloom.extract.rules.inclusions import Tie, ties_in
from reqloom.extract.rules.roles import listed_goals
from reqloom.model import Fact, Mention, Modality, RelationKind, Statement

_MAY = (Modality.ABILITY, Modality.OPTION)
_MEANS, _OFFERING = word_list("means_verbs"), word_list("offering_verbs")
_EXAMPLES = word_list("example_markers")


@dataclass(frozen=True, slots=True)
class Use:
    predication: Predication
    case: Mention
    actors: Sequence[Mention]


def use_cases(discourse: Discourse) -> Iterator[Fact]:
    catalogue, cast = Catalogue(discourse.system), Cast(discourse)
    for sentence in discourse.sentences:
        for role, goal in listed_goals(discourse, sentence):
            case = catalogue.add(sentence, goal)
            yield Statement(RelationKind.ASSOCIATION, actor_at(sentence, role), case, case.evidence)
    # All goals are gathered first, since a sentence may refer to one that is introduced later.
    uses = [(s, list(_uses(cast, catalogue, s))) for s in discourse.requirements]
    links = _Links(catalogue, cast.is_generous)
    for sentence, found in uses:
        if cast.is_generous:
            yield from cast.kinds(sentence)
        yield from links.read(sentence, found)


def _uses(cast: Cast, catalogue: Catalogue, sentence: Sentence) -> Iterator[Use]:
    cast.turn_to(sentence)
    tied = {
        word for tie in ties_in(sentence) for goal in goals_in(tie.added) for word in goal.words
    }
    for p in sentence.predications:
        actors = cast.doers(sentence, p)
        if not actors and _is_duty_during(p) and cast.current:
            actors = [cast.current] if any(n.is_pronoun for n in p.subjects) else []
        if p.negated or p.verb in tied or _is_only_a_means(p) or _is_done_to_the_doer(p):
            continue
        if actors and not _is_a_use(cast, sentence, p):
            continue
        if not actors and cast.is_generous and cast.current and _is_offered(p):
            actors = [cast.current]
        if actors:
            yield from (Use(p, catalogue.add(sentence, goal), actors) for goal in goals_of(p))


def _is_a_use(cast: Cast, sentence: Sentence, p: Predication) -> bool:
    """The nurse shall be able to start an infusion. Boaters use the kiosk to pay."""
    before = [word for word in sentence.words if word.start < p.verb.start]
    if is_story(sentence) and has_any(before, ("so that",)):  # As a…, I want…, so that I can…
        return False
    if p.function is Function.SUBORDINATE:
        may = p.modality in _MAY and p.marker in word_list("granting_markers")
        return cast.is_generous and (may or (p.marker == "while" and bool(p.subjects)))
    if p.function is Function.EMBEDDED and p.parent and p.subjects is p.parent.subjects:
        if _is_only_a_means(p.parent):
            return p.parent.function is not Function.SUBORDINATE or cast.is_generous
        if p.marker == "by" and p.parent.lemma == "play":  # plays a part by reviewing drafts
            return cast.is_generous
        is_example = p.marker in _EXAMPLES or (not p.marker and not p.parent.tail)
        return is_example and _is_a_use(cast, sentence, p.parent)
    is_part = has_any(sentence.words, ("as part of",)) or _is_duty_during(p)
    return _is_optional(sentence, p) or is_part or cast.is_generous


def _is_done_to_the_doer(p: Predication) -> bool:
    """In "shall allow the user to choose, then prompt the user", it is not the user who prompts."""
    doers = {n.name.lower() for n in p.subjects}
    is_told = p.lemma in word_list("directing_verbs") and p.parent is not None
    return is_told and any(n.name.lower() in doers for n in p.objects)


def _is_optional(sentence: Sentence, p: Predication) -> bool:
    is_wanted = has_any(p.verbs, word_list("wanting_words")) or is_story(sentence)
    return p.modality in _MAY or is_wanted


def _is_duty_during(p: Predication) -> bool:
    """Whenever she signs, she must first check the date."""
    is_routine = has_any(p.verbs, ("always", "first")) or p.circumstance(("whenever",))
    return p.modality is Modality.OBLIGATION and bool(is_routine)


def _is_only_a_means(p: Predication) -> bool:
    """ "uses the kiosk to print a ticket": printing is the goal."""
    if takes_part(p):
        return True
    if p.lemma in ("log in", "log on", "sign in", "start", "visit") and p.complements:
        return False
    return p.lemma in _MEANS and any(child.marker in ("to", "for", "") for child in p.children)


def _is_offered(p: Predication) -> bool:
    """The system provides a way of sharing invoices. Invoices can be shared."""
    if p.passive:
        return p.modality in _MAY and p.function is Function.MAIN
    if p.function is not Function.EMBEDDED or p.parent is None:
        return False
    if p.marker in _EXAMPLES:
        return True
    has_features = any(n.head in word_list("feature_nouns") for n in p.parent.objects)
    is_feature = (p.parent.lemma in _OFFERING or has_features) and p.marker in ("", "for", "of")
    return is_feature or (p.modality is Modality.ABILITY and not p.subjects)


class _Links:
    """Reads the sentences in order, remembering what "this" or "both" would mean."""

    def __init__(self, catalogue: Catalogue, is_generous: bool) -> None:
        self._catalogue, self._is_generous = catalogue, is_generous
        self._recent: list[Mention] = []

    def read(self, sentence: Sentence, uses: Sequence[Use]) -> Iterator[Statement]:
        events: list[Use | Tie] = [*uses, *ties_in(sentence)]
        for event in sorted(events, key=_position):
            if isinstance(event, Use):
                yield from self._used(sentence, event)
            else:
                yield from self._tied(sentence, event)

    def _used(self, sentence: Sentence, use: Use) -> Iterator[Statement]:
        p = use.predication
        bases = [b for b in self._during(sentence, p) if b.name != use.case.name]
        is_duty = not _is_optional(sentence, p)
        is_part = has_any(sentence.words, ("as part of",)) or p.modality is Modality.OBLIGATION
        if bases and is_duty and is_part:
            yield _link(sentence, RelationKind.INCLUDE, bases[0], use.case)
            return
        if is_duty and p.modality is Modality.OBLIGATION and not self._is_generous:
            return
        for actor in use.actors:
            yield Statement(RelationKind.ASSOCIATION, actor, use.case, use.case.evidence)
        if not bases and _is_if_needed(p):
            bases = self._recent[-1:]
        if bases and not is_duty:
            yield _link(sentence, RelationKind.EXTEND, bases[0], use.case)
        self._recent = [*self._recent[-1:], bases[0] if bases else use.case]

    def _during(self, sentence: Sentence, p: Predication) -> list[Mention]:
        """While programming an infusion, the nurse may… A nurse who is programming one may…"""
        top = p.parent or p
        told = [
            c.words
            for c in top.circumstances
            if c.marker in word_list("during_markers") and (self._is_generous or _is_ongoing(c))
        ]
        told += (c.words for c in top.circumstances if c.marker == "as part of")
        told += (c.words for c in top.circumstances if c.marker == "to" and _is_duty_during(p))
        told += (c.words[1:] for c in top.complements if c.preposition == "as part of")
        told += (child.predicate for child in p.children if child.marker == "as part of")
        told += (
            other.predicate
            for other in sentence.predications
            if other.function is Function.RELATIVE and other.verb.tag == "VBG" and other is not p
        )
        return [case for words in told for case in self._referred(sentence, words)]

    def _tied(self, sentence: Sentence, tie: Tie) -> Iterator[Statement]:
        goals = [
            goal for goal in goals_in(tie.added) if self._is_generous or _is_plain(sentence, goal)
        ]
        bases = self._referred(sentence, tie.base) if tie.base else self._just_named(sentence)
        if not bases and self._is_generous and goals:
            bases = [self._catalogue.add(sentence, goal) for goal in goals_in(tie.base)[:1]]
        for goal in goals if bases else ():
            is_bare = " " not in goal.name
            known = self._catalogue.named_by(sentence, goal.words) if is_bare else None
            case = known or self._catalogue.add(sentence, goal)
            yield from (_link(sentence, tie.kind, base, case) for base in bases)
        if len(bases) == 1:
            self._recent = [*self._recent[-1:], *bases]

    def _just_named(self, sentence: Sentence) -> list[Mention]:
        is_plain = self._is_generous or bool(goals_in(sentence.words))
        return self._recent[-1:] if is_plain else []

    def _referred(self, sentence: Sentence, words: Words) -> list[Mention]:
        """The use cases that "every reservation", "this" or "both tasks" stand for."""
        words = list(takewhile(lambda word: word.lower == "so" or not is_joint(word), words))
        first = next((c.words for c in complements_in(words)), words)
        if case := self._catalogue.named_by(sentence, first):
            return [case]
        if not has_any(first, word_list("anaphors") | {"doing"}) or stems(first) - word_list(
            "vague_nouns"
        ):
            return []
        if not self._is_generous and has_any(first, ("which", "that", "this")):
            return self._in_this(sentence)
        return self._recent[-2:] if has_any(first, ("both", "either")) else self._recent[-1:]

    def _in_this(self, sentence: Sentence) -> list[Mention]:
        key = sentence.passage.key
        return [c for c in self._recent[-1:] if c.evidence and c.evidence.requirement == key]


def _is_ongoing(circumstance: Circumstance) -> bool:
    """ "When the user presses a key" and "after saving" are events, and no use case under way."""
    is_event = all(p.verb.tag != "VBG" for p in circumstance.predications[:1])
    return circumstance.marker != "after" and not (circumstance.marker == "when" and is_event)


def _is_plain(sentence: Sentence, goal: Goal) -> bool:
    """ "…includes checking the date", but not "shall include command sequences"."""
    verb = goal.words[0]
    is_terse = not any(word.is_determiner or word.tag == "MD" for word in sentence.words)
    is_infinitive = verb.tag == "VB" and verb is not sentence.words[0]
    return len(goal.words) > 1 and (verb.lower.endswith("ing") or is_infinitive or is_terse)


def _position(event: Use | Tie) -> int:
    return event.predication.verb.start if isinstance(event, Use) else event.cue.start


def _is_if_needed(p: Predication) -> bool:
    """ "…view the records and print a report if needed"."""
    top = p.parent or p
    says_so = has_any(p.tail[-1:], word_list("need_words")) and has_any(p.tail, ("if", "when"))
    return top.sibling is not None and (says_so or has_any(p.verbs, word_list("optional_words")))


def _link(sentence: Sentence, kind: RelationKind, base: Mention, added: Mention) -> Statement:
    ends = (base, added) if kind is RelationKind.INCLUDE else (added, base)
    return Statement(kind, *ends, sentence.evidence(sentence.words, LIKELY))
