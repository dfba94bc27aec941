"""Finds what each pronoun stands for, looking no further back than the previous sentence."""

from collections.abc import Iterable

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal
from reqloom.extract.language.predication import Function, Predication, Sentence
from reqloom.extract.language.words import has_any

_EMPTY_IT = ("possible", "necessary", "important", "required", "impossible", "known", "noted")
_VERDICTS = ("answer", "response", "result", "decision", "outcome", "check", "test")
_PRESENTING = ("be", "arrive", "come in", "appear", "occur")
_SPEAKERS = ("we", "i", "you")


def resolve_pronouns(sentences: Iterable[Sentence]) -> None:
    agent: Nominal | None = None
    patient: Nominal | None = None
    latest: Nominal | None = None
    for sentence in sentences:
        for predication in sentence.predications:
            for subject in predication.subjects:
                if _needs_antecedent(subject) and not _is_empty(predication):
                    is_person = subject.words[0].lower in ("he", "she")
                    undergoes = predication.passive and patient is not None and not is_person
                    nearest = patient if undergoes else _subject_before(sentence, predication)
                    nearest = _tested(predication) or nearest
                    is_latter = subject.words[0].lower == "the latter"
                    subject.antecedent = _agreeing(
                        subject, latest if is_latter else nearest or agent or patient
                    )
                elif subject.words[0].lower in ("its", "their") and not subject.possessed_by:
                    subject.possessed_by = agent and (agent.possessor or agent)
            for complement in predication.complements:
                for nominal in complement.nominals:
                    if _needs_antecedent(nominal) or _is_this(nominal):
                        is_itself = patient and patient.name in (
                            n.name for n in predication.subjects
                        )
                        meant = _described(predication) or (None if is_itself else patient)
                        nominal.antecedent = _agreeing(nominal, meant)
                    elif nominal.is_name:
                        latest = nominal.meant
            if predication.function is Function.MAIN and not predication.passive:
                agent = _named(predication.subjects) or agent
            if predication.lemma != "be":
                patient = _named(predication.patients) or patient


def _needs_antecedent(nominal: Nominal) -> bool:
    return nominal.is_pronoun and not nominal.antecedent and nominal.words[0].lower not in _SPEAKERS


def _agreeing(pronoun: Nominal, nominal: Nominal | None) -> Nominal | None:
    """After "the state of the valves", "they" are the valves."""
    inner = nominal and nominal.complement
    if nominal and inner and has_any(pronoun.words, ("they", "them")):
        return inner if nominal.core[-1].tag == "NN" and inner.core[-1].tag == "NNS" else nominal
    return nominal


def _is_this(nominal: Nominal) -> bool:
    """ "…and registers this in the book"."""
    return len(nominal.words) == 1 and nominal.words[0].lower == "this"


def _is_empty(predication: Predication) -> bool:
    """ "It shall be possible to…"."""
    return has_any(predication.predicate[:3], _EMPTY_IT)


def _tested(predication: Predication) -> Nominal | None:
    """ "If the part fails the test, it is sent back"."""
    clauses = (p for c in predication.circumstances if c.fronted for p in c.predications[:1])
    undergoing = (p for p in clauses if p.passive or p.lemma in word_list("undergoing_verbs"))
    return next(filter(None, (_named(p.subjects) for p in undergoing if predication.passive)), None)


def _described(predication: Predication) -> Nominal | None:
    """ "If the order is correct, release it", unless the condition is no more than an answer."""
    clauses = (p for c in predication.circumstances if c.fronted for p in c.predications[:1])
    copulas = (p for p in clauses if p.lemma in _PRESENTING and predication.sibling is None)
    named = filter(None, (_named(p.subjects) for p in copulas))
    own = {subject.name for subject in predication.subjects}
    return next((n for n in named if n.head not in _VERDICTS and n.name not in own), None)


def _subject_before(sentence: Sentence, predication: Predication) -> Nominal | None:
    """ "When the pump starts, it beeps"."""
    earlier = sentence.predications[: sentence.predications.index(predication)]
    acting = (p for p in reversed(earlier) if not p.passive and p.lemma != "be")
    return next(filter(None, (_named(p.subjects) for p in acting)), None)


def _named(nominals: tuple[Nominal, ...]) -> Nominal | None:
    return next(
        (
            nominal.meant
            for nominal in nominals
            if nominal.is_name and nominal.words[0].tag != "VBG"
        ),
        None,
    )
