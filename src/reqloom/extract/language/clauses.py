"""Sums up predications as the plain clauses that the model keeps for its checks."""

from collections.abc import Iterator

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal, nominals_in
from reqloom.extract.language.predication import Circumstance, Function, Predication, Sentence
from reqloom.model import Clause, Modality, Phrase


def clauses_of(sentence: Sentence) -> Iterator[Clause]:
    if not sentence.predications:
        yield from _measurement(sentence)
    for main in sentence.mains:
        enabled = [
            child
            for child in main.children
            if child.function is Function.EMBEDDED
            and (_is_enabled(child, main) or (child.is_prevention and child.negated))
        ]
        for predication in enabled or [main]:
            yield _clause(sentence, predication, main)


def _is_enabled(child: Predication, main: Predication) -> bool:
    return child.modality is Modality.ABILITY and main.modality is not Modality.ABILITY


def _measurement(sentence: Sentence) -> Iterator[Clause]:
    """ "Jar capacity 35 L min."."""
    for at, word in enumerate(sentence.words[1:], 1):
        if word.limit:
            subjects, limit = _phrases(nominals_in(sentence.words[:at])), word.limit
            key, modality = sentence.passage.key, Modality.STATEMENT
            yield Clause(key, "be", limit.phrase, modality, subjects=subjects, limits=(limit,))
            return


def _clause(sentence: Sentence, predication: Predication, main: Predication) -> Clause:
    def circumstance(markers: str) -> Phrase | None:
        return _circumstance(sentence, main.circumstance(word_list(markers)))

    words = predication.predicate
    return Clause(
        requirement=sentence.passage.key,
        action=predication.lemma,
        predicate=Phrase(sentence.quote(words), words[0].start, words[-1].end),
        modality=predication.modality,
        negated=predication.negated,
        subjects=_phrases(predication.agents),
        objects=_phrases(predication.patients),
        recipients=_phrases(predication.after("to")),
        scope=circumstance("scope_markers"),
        trigger=circumstance("trigger_markers"),
        condition=circumstance("condition_markers"),
        limits=tuple(predication.limits),
        circumstances=tuple(w.limit for c in main.circumstances for w in c.words if w.limit),
    )


def _phrases(nominals: tuple[Nominal, ...]) -> tuple[Phrase, ...]:
    return tuple(Phrase(n.text, n.words[0].start, n.words[-1].end) for n in nominals)


def _circumstance(sentence: Sentence, circumstance: Circumstance | None) -> Phrase | None:
    if circumstance is None:
        return None
    words = circumstance.words
    negation = "unless " if circumstance.marker == "unless" else ""
    return Phrase(negation + sentence.quote(words), words[0].start, words[-1].end)
