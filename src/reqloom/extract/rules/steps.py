"""Reads a sentence as steps of a procedure, each with the words that place it among the others."""

from collections.abc import Iterator
from dataclasses import replace

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Circumstance, Function, Predication, Sentence
from reqloom.extract.language.words import Words, has_any
from reqloom.extract.rules.branches import condition_of, is_outcome
from reqloom.extract.rules.deeds import Deeds, Kind, Step
from reqloom.extract.rules.discourse import Discourse, stems
from reqloom.extract.rules.naming import terse

_EARLIER, _LOOPS = word_list("earlier_markers"), word_list("loop_markers")
_TOGETHER = word_list("together_words")
_STATIVES = word_list("stative_verbs") | word_list("undergoing_verbs")


def steps_in(discourse: Discourse, sentence: Sentence) -> list[Step]:
    deeds = Deeds(discourse, sentence)
    steps = [step for main in sentence.mains for step in _steps_around(deeds, main)]
    return _side_by_side(sentence, steps)


def _steps_around(deeds: Deeds, main: Predication) -> Iterator[Step]:
    """The steps of a main clause, with those that it says come before and after."""
    for earlier in _own_circumstances(deeds.sentence, main):
        if (earlier.marker in _EARLIER and not is_outcome(earlier)) or _is_done_before(earlier):
            yield from _recalled(deeds, earlier)
    condition = condition_of(deeds.sentence, main)
    steps = list(deeds.of(main))
    if condition and all(step.kind is not Kind.DEED for step in steps):
        steps = [*deeds.chosen(condition), *steps]
    for later in _own_circumstances(deeds.sentence, main):
        if later.marker == "before":
            steps += (s for p in later.predications[:1] for s in deeds.of(p) if s.kind is Kind.DEED)
    loop = next((c for c in main.circumstances if _is_loop(c) and c.fronted), None)
    if beside := list(_meanwhile(deeds, main)):
        steps = [*beside, *(replace(s, is_beside=True) for s in steps[:1]), *steps[1:]]
    until = next((c for c in main.circumstances if _ends_repeats(c)), None)
    if until and main.lemma == "wait" and steps:
        steps[0] = replace(steps[0], name=f"wait {until.marker} {terse(until.words)}")
        until = None
    for index, step in enumerate(steps):
        connectives = step.connectives | (main.connectives if index == 0 else frozenset())
        placed = replace(step, connectives=connectives, condition=condition, loop=loop)
        yield replace(placed, until=until) if step is steps[-1] else placed


def _own_circumstances(sentence: Sentence, main: Predication) -> Iterator[Circumstance]:
    """Without those that it shares with an earlier clause."""
    for circumstance in main.circumstances:
        if main is next(p for p in sentence.mains if circumstance in p.circumstances):
            yield circumstance


def _meanwhile(deeds: Deeds, main: Predication) -> Iterator[Step]:
    """ "While the robot welds the seam, …"."""
    for c in _own_circumstances(deeds.sentence, main):
        if c.marker == "while" and (c.fronted or _is_anothers(c, main)) and not _is_loop(c):
            told = (step for p in c.predications[:1] if p.objects for step in deeds.of(p))
            yield from (replace(step, kind=Kind.RECALL) for step in told if step.kind is Kind.DEED)


def _is_anothers(circumstance: Circumstance, main: Predication) -> bool:
    """ "The nurse takes blood while the doctor reads the chart"."""
    doers = {n.head for p in circumstance.predications[:1] for n in p.agents}
    return bool(doers and main.agents) and doers.isdisjoint(n.head for n in main.agents)


def _is_done_before(circumstance: Circumstance) -> bool:
    """ "Having closed the valve, …"."""
    return any(has_any(p.verbs[:1], ("having",)) for p in circumstance.predications[:1])


def _is_loop(circumstance: Circumstance) -> bool:
    """ "for each valve" and "while items remain", but not "while the cook makes the meal"."""
    if circumstance.marker == "for":
        return has_any(circumstance.words[:1], ("each", "every"))
    is_ongoing = any(
        any(word.tag == "VBG" for word in p.verbs)
        or (p.objects and not p.limits and p.lemma not in _STATIVES)
        for p in circumstance.predications
    )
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
    cues = (
        w for w in sentence.words if w.lower in _TOGETHER or (w.text, w.tag) == ("while", "LINK")
    )
    cue = next(cues, None)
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
