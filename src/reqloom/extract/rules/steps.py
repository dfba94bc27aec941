"""Reads a sentence as steps of a procedure, each with the words that place it among the others."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Circumstance, Function, Predication, Sentence
from reqloom.extract.language.words import ARROW, Words, has_any
from reqloom.extract.rules.deeds import Deeds, Kind, Step
from reqloom.extract.rules.discourse import Discourse, stems

_CONDITIONS = word_list("condition_markers") | {"where"}
_EARLIER, _LOOPS = word_list("earlier_markers"), word_list("loop_markers")
_TOGETHER = word_list("together_words")


def steps_in(discourse: Discourse, sentence: Sentence) -> list[Step]:
    deeds = Deeds(discourse, sentence)
    steps = [step for main in sentence.mains for step in _steps_around(deeds, main)]
    return _side_by_side(sentence, steps)


def _steps_around(deeds: Deeds, main: Predication) -> Iterator[Step]:
    """The steps of a main clause, with those that it says come before and after."""
    for earlier in _own_circumstances(deeds.sentence, main):
        if earlier.marker in _EARLIER or _is_done_before(earlier):
            yield from _recalled(deeds, earlier)
    condition = _condition(main) or _label_condition(deeds.sentence, main)
    steps = list(deeds.of(main))
    if condition and all(step.kind is not Kind.DEED for step in steps):
        steps = [*deeds.chosen(condition), *steps]
    for later in _own_circumstances(deeds.sentence, main):
        if later.marker == "before":
            steps += (s for p in later.predications[:1] for s in deeds.of(p) if s.kind is Kind.DEED)
    loop = next((c for c in main.circumstances if _is_loop(c) and c.fronted), None)
    until = next((c for c in main.circumstances if _ends_repeats(c)), None)
    for index, step in enumerate(steps):
        connectives = step.connectives | (main.connectives if index == 0 else frozenset())
        placed = replace(step, connectives=connectives, condition=condition, loop=loop)
        yield replace(placed, until=until) if step is steps[-1] else placed


def _own_circumstances(sentence: Sentence, main: Predication) -> Iterator[Circumstance]:
    """Without those that it shares with an earlier clause."""
    for circumstance in main.circumstances:
        if main is next(p for p in sentence.mains if circumstance in p.circumstances):
            yield circumstance


def _condition(main: Predication) -> Circumstance | None:
    """The innermost: in "if A, do B and, if C, do D", that of D is C."""
    found = [c for c in main.circumstances if c.marker in _CONDITIONS]
    return next((c for c in reversed(found) if c.marker != "where" or c.fronted), None)


def _label_condition(sentence: Sentence, main: Predication) -> Circumstance | None:
    """ "Pressure over 2 bar: open the vent"."""
    label = list(takewhile(lambda word: word.text not in (":", ARROW), sentence.words))
    is_test = main.verb not in label and any(word.limit for word in label)
    return Circumstance("if", label) if is_test and main is sentence.mains[0] else None


def _is_done_before(circumstance: Circumstance) -> bool:
    """ "Having closed the valve, …"."""
    return any(has_any(p.verbs[:1], ("having",)) for p in circumstance.predications[:1])


def _is_loop(circumstance: Circumstance) -> bool:
    """ "while items remain", but not "while the cook is making the meal"."""
    is_ongoing = any(p.verb.tag == "VBG" for p in circumstance.predications)
    return circumstance.marker in _LOOPS and bool(circumstance.predications) and not is_ongoing


def _ends_repeats(circumstance: Circumstance) -> bool:
    """ "…until the tank is full", "…, repeating while fields remain"."""
    is_while = _is_loop(circumstance) and not circumstance.fronted
    states = any(p.lemma in ("remain", "be") for p in circumstance.predications)
    return circumstance.marker == "until" or (
        is_while and (states or circumstance.marker == "as long as")
    )


def _recalled(deeds: Deeds, earlier: Circumstance) -> Iterator[Step]:
    """ "Once the goods are packed, …" is a step of its own if the text has not given it before."""
    clauses = [p for p in earlier.predications if p.function is Function.SUBORDINATE]
    told = [(p, step) for p in clauses for step in deeds.of(p) if step.kind is Kind.DEED]
    for p, step in told:
        if p.lemma in word_list("completing_verbs") or not p.patients:
            step = replace(step, name="", stems=step.stems - {p.lemma} or step.stems)
        kind = Kind.DEED if _is_done_before(earlier) and step.name else Kind.RECALL
        yield replace(step, kind=kind, connectives=frozenset())
    if not told and earlier.marker == "after" and earlier.words[0].limit:
        delay = deeds.sentence.quote(earlier.words[:1])
        yield Step(
            Kind.RECALL, deeds.sentence, earlier.words, f"wait {delay}", stems(earlier.words)
        )
    elif not told:
        yield Step(Kind.RECALL, deeds.sentence, earlier.words, stems=stems(earlier.words))


def _side_by_side(sentence: Sentence, steps: list[Step]) -> list[Step]:
    """ "Meanwhile, do B." "Do A and B in parallel." "At the same time, do these: A and B."."""
    cue = next((word for word in sentence.words if word.lower in _TOGETHER), None)
    deeds = [step for step in steps if step.kind is Kind.DEED]
    if cue is None or not deeds:
        return steps
    before = [step for step in deeds if step.words[0].start < cue.start]
    after = [step for step in deeds if step not in before]
    following = sentence.words[sentence.words.index(cue) + 1 :]
    announces = has_any(following, (":",)) or (not before and _is_inside_verbs(sentence, [cue]))
    if announces and len(after) > 1:
        beside = after[1:]
    elif len(before) > 1 and not any(cue.lower in step.connectives for step in after[:1]):
        beside = before[-1:] if len(before) == 2 or "and" in before[-2].connectives else before[1:]
    else:
        beside = after[:1]
    return [replace(step, is_beside=True) if step in beside else step for step in steps]


def _is_inside_verbs(sentence: Sentence, cue: Words) -> bool:
    """ "It shall in parallel do A and B"."""
    return any(cue[0] in p.verbs for p in sentence.mains)
