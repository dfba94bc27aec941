"""The condition under which a step is taken, the question that it asks, and its rivals."""

from itertools import takewhile

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Circumstance, Function, Predication, Sentence
from reqloom.extract.language.words import ARROW, NEGATIONS, has_any
from reqloom.extract.rules.discourse import stems
from reqloom.extract.rules.naming import event_name

_CONDITIONS = word_list("condition_markers") | {"where"}
_SORTS = (["JJ", "NNS"], *([a, tag, "NN"] for a in ("a", "an") for tag in ("JJ", "NN")))
_GOOD, _BAD = word_list("good_outcomes"), word_list("bad_outcomes")


def condition_of(sentence: Sentence, main: Predication) -> Circumstance | None:
    return (
        _stated(main)
        or _labelled(sentence, main)
        or _answered(sentence, main)
        or _restricted(sentence, main)
        or _sorted(main)
    )


def is_outcome(circumstance: Circumstance) -> bool:
    """ "On success", "upon failure"."""
    is_bare = circumstance.marker in ("on", "upon") and not circumstance.predications
    return is_bare and has_any(circumstance.words[-1:], _GOOD | _BAD)


def _stated(main: Predication) -> Circumstance | None:
    """The innermost: in "if A, do B and, if C, do D", that of D is C."""
    found = [c for c in main.circumstances if c.marker in _CONDITIONS or is_outcome(c)]
    return next((c for c in reversed(found) if c.marker != "where" or c.fronted), None)


def _labelled(sentence: Sentence, main: Predication) -> Circumstance | None:
    """ "Pressure over 2 bar: open the vent"."""
    label = list(takewhile(lambda word: word.text not in (":", ARROW), sentence.words))
    is_test = main.verb not in label and any(word.limit for word in label)
    return Circumstance("if", label) if is_test and main is sentence.mains[0] else None


def _answered(sentence: Sentence, main: Predication) -> Circumstance | None:
    """ "If so, …" after a check."""
    is_answer = main is sentence.mains[0] and has_any(sentence.words[:1], ("if so",))
    return Circumstance("if", sentence.words[:1]) if is_answer else None


def _restricted(sentence: Sentence, main: Predication) -> Circumstance | None:
    """ "Parts that fail are scrapped", "Invalid packets are discarded"."""
    if not main.passive or not main.subjects or main.subjects[0].words[0].is_determiner:
        return None
    subject = main.subjects[0]
    for p in sentence.predications:
        if p.function is Function.RELATIVE and p.marker == "that" and subject in p.subjects:
            return Circumstance("if", [*subject.words, *p.verbs, *p.tail], [p])
    is_judged = subject.words[0].tag in ("JJ", "VBN") and has_any(subject.words[:1], _GOOD | _BAD)
    return Circumstance("if", subject.words) if is_judged else None


def _sorted(main: Predication) -> Circumstance | None:
    """ "For urgent orders, …", "For a technical fault, …"."""
    cases = (c for c in main.circumstances if c.marker == "for" and c.fronted)
    shapes = ((c, [w.lower if w.is_determiner else w.tag for w in c.words]) for c in cases)
    return next((c for c, shape in shapes if shape in _SORTS), None)


def question_of(condition: Circumstance) -> str:
    """With a pronoun's antecedent in its place: "it is worn" gives "shaft is worn"."""
    if condition.marker == "for" and has_any(condition.words[:1], ("each", "every")):
        return f"another {event_name(condition.words[1:])}"
    first, *rest = condition.words
    subjects = (n for p in condition.predications[:1] for n in p.subjects if first in n.words)
    # In "he removes the cover unless it is off", either noun could be meant.
    meant = next((n.core for n in subjects if n.antecedent and condition.fronted), [first])
    return event_name([*meant, *rest])


def is_elliptic(condition: Circumstance) -> bool:
    """ "If it is not, …", "If this is the case, …"."""
    return not stems(condition.words) - {"case"}


def are_rivals(asked: Circumstance, said: Circumstance, is_turned: bool, is_second: bool) -> bool:
    """Whether `said` is another answer to the question that `asked` put.

    `is_turned`: it comes with a word such as "however". `is_second`: no rival came before it.
    """
    if said is asked or (is_elliptic(said) and is_elliptic(asked)):
        return False
    ours, theirs = stems(said.words), stems(asked.words)
    denials = {has_any(c.words, NEGATIONS) for c in (said, asked)}
    if ours < theirs and len(denials) == 1 and not is_turned:
        return False  # "If a pump fault occurs, … In case of a fault, …" is the same case
    differ = [w.lower for w in said.words] != [w.lower for w in asked.words]
    overlap = 2 * len(ours & theirs) >= min(len(ours), len(theirs))
    pairs_up = is_second and (_has_same_subject(said, asked) or _are_opposed(said, asked))
    return (differ and (overlap or pairs_up)) or (is_turned and is_second)


def _has_same_subject(one: Circumstance, other: Circumstance) -> bool:
    """ "If the offer is refused, … If it is accepted, …"."""
    first, second = ([n for p in c.predications[:1] for n in p.subjects] for c in (one, other))
    return any(a.is_pronoun or a.head == b.head != "there" for a in first for b in second)


def _are_opposed(one: Circumstance, other: Circumstance) -> bool:
    """ "On success, … On failure, …"."""
    are_short = len(one.words) + len(other.words) <= 4
    return are_short and all(has_any([*one.words, *other.words], side) for side in (_GOOD, _BAD))
