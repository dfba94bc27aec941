"""Supplies what a clause leaves unsaid: the subject of an infinitive, a shared object, a verb."""

from dataclasses import replace

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Complement, Nominal, complements_in
from reqloom.extract.language.predication import Predication
from reqloom.extract.language.words import (
    has_any,
    is_joint,
    trim,
)
from reqloom.model import Modality

_ENABLING_VERBS, _ENABLING_WORDS = word_list("enabling_verbs"), word_list("enabling_words")
_OBJECT_CONTROL = _ENABLING_VERBS | word_list("directing_verbs")
_INTRANSITIVE = word_list("intransitive_verbs")
_TRANSITIVE_PHRASAL = word_list("transitive_phrasal_verbs")


def control(made: Predication, parent: Predication) -> None:
    """An infinitive or gerund takes its subject and its force from the verb that it follows."""
    made.subjects, made.modality = parent.subjects, parent.modality
    enabled = parent.lemma in _ENABLING_VERBS or has_any(
        [*parent.tail, *(w for n in parent.subjects for w in n.words)], _ENABLING_WORDS
    )
    if parent.lemma in _OBJECT_CONTROL and parent.objects and not parent.passive:
        made.subjects = parent.objects
    elif enabled and made.marker == "to":
        receivers = parent.objects if parent.after("with") else _indirect_objects(parent)
        receivers = parent.subjects if parent.lemma == "have" or parent.passive else receivers
        made.subjects = parent.after("for", "to") or receivers
    is_offered = made.marker in ("", "of") and parent.lemma == "have"  # has the option of…
    if enabled and (made.marker == "to" or is_offered):
        made.modality, made.negated = Modality.ABILITY, made.negated or parent.negated
    is_ban = made.marker == "from" or (made.marker == "to" and parent.lemma == "forbid")
    if is_ban and parent.lemma in word_list("preventing_verbs"):
        made.subjects, made.negated = parent.patients or parent.subjects, not parent.negated
        made.is_prevention = True
    elif made.marker == "to" and _declines(parent):
        made.negated, made.is_prevention = not parent.negated, True


def _declines(p: Predication) -> bool:
    """ "refuses to open", "is unable to open", "takes care not to open"."""
    return p.lemma in ("refuse", "decline") or has_any(p.tail[-1:], ("not", "never", "unable"))


def _indirect_objects(predication: Predication) -> tuple[Nominal, ...]:
    """The user, in "provides the user the means"."""
    words = [word for nominal in predication.objects[:1] for word in nominal.words]
    cuts = (at for at in range(1, len(words)) if words[at].is_determiner and words[at - 1].is_noun)
    return tuple(Nominal(words[:at]) for at in cuts)[:1]


def share_objects(predications: list[Predication]) -> None:
    """ "shall log and display the fault"."""
    for later in reversed(predications):
        earlier = later.sibling
        if earlier is None or earlier.tail or earlier.children:
            continue
        is_plain = " " not in earlier.lemma and earlier.lemma not in _INTRANSITIVE
        if later.complements and (is_plain or earlier.lemma in _TRANSITIVE_PHRASAL):
            earlier.complements = later.complements


def fill_gaps(predication: Predication) -> list[Predication]:
    """ "send a stop command to the drive and then an alarm request to the horn" is two sendings."""
    tail, first = predication.tail, predication.complements[:2]
    if len(first) < 2 or first[0].preposition or not first[1].nominals:
        return [predication]
    places = [i for i, word in enumerate(tail) if word.lower == first[1].preposition]
    joints = [i for i in range(places[0], places[-1]) if is_joint(tail[i])] if places else []
    if not joints or not tail[joints[-1] + 1].is_determiner:
        return [predication]
    rest = tail[joints[-1] + 1 :]
    connectives = frozenset(tail[i].lower for i in joints[-2:])
    predication.tail = trim(tail[: joints[-1]], is_joint)
    predication.complements = complements_in(predication.tail)
    second: tuple[Complement, ...] = complements_in(rest)
    copy = replace(predication, tail=rest, complements=second, connectives=connectives)
    copy.sibling = predication
    return [*fill_gaps(predication), copy]
