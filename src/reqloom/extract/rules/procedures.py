"""Finds the procedures in a document. Only sentences that the text itself orders are chained."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.predication import Predication, Sentence
from reqloom.extract.language.words import has_any
from reqloom.extract.rules.deeds import Kind, Step
from reqloom.extract.rules.discourse import SURE, Discourse, without_examples
from reqloom.extract.rules.flow import Flow
from reqloom.extract.rules.naming import LONGEST_NAME, deed_name, event_name, roots
from reqloom.extract.rules.scripts import is_aside
from reqloom.extract.rules.steps import steps_in
from reqloom.model import DiagramType, ElementKind, Fact, Mention, Modality, RelationKind, Statement
from reqloom.text.names import name_key

_ORDERING, _SEQUELS = word_list("ordering_words"), word_list("sequel_words")
_TOLD_ELSEWHERE = (RelationKind.TRANSITION, RelationKind.MESSAGE)

Steps = list[Step]


def procedures(discourse: Discourse, facts: Sequence[Fact]) -> Iterator[Fact]:
    names: set[str] = set()
    for first, steps in _runs(discourse, facts):
        if sum(step.kind is Kind.DEED for step in steps) >= (1 if discourse.wanted else 2):
            name = _name(discourse, first)
            name = f"{name} ({first.passage.key})" if name in names else name
            names.add(name)
            activity = Mention(ElementKind.ACTIVITY, name, first.evidence(first.words, SURE))
            yield from Flow(discourse, activity).wire(steps)


def _runs(discourse: Discourse, facts: Sequence[Fact]) -> Iterator[tuple[Sentence, Steps]]:
    """Each procedure's steps, with the sentence that opens it."""
    if discourse.wanted is DiagramType.ACTIVITY:
        steps = [step for s in discourse.requirements for step in steps_in(discourse, s)]
        yield from ((step.sentence, steps) for step in steps[:1])
        return
    statements = (fact for fact in facts if isinstance(fact, Statement))
    taken = {s.evidence.requirement for s in statements if s.evidence and s.kind in _TOLD_ELSEWHERE}
    sentences = [s for s in discourse.requirements if not is_aside(s)]
    for passage, (lead_in, *listed) in groupby(sentences, key=lambda s: s.passage):
        if _announces_steps(lead_in) and listed:
            taken.add(passage.key)
            yield (
                lead_in,
                [step for s in without_examples(listed) for step in steps_in(discourse, s)],
            )
    lead_ins = {id(after): s for s, after in pairwise(sentences) if _announces_steps(s)}
    for _, section in groupby(sentences, key=lambda s: s.passage.place.headings):
        told = [[] if s.passage.key in taken else steps_in(discourse, s) for s in section]
        is_one = _is_one_procedure(discourse, told)
        runs = [[step for steps in told for step in steps]] if is_one else _chains(told)
        for run in filter(None, runs):
            yield lead_ins.get(id(run[0].sentence), run[0].sentence), run


def _announces_steps(sentence: Sentence) -> bool:
    """ "To drain the tank, the unit shall take the following steps:"."""
    nouns = {part for word in sentence.words if word.is_noun for part in name_key(word.text)}
    points_ahead = has_any(sentence.words, ("following", "these", "as follows"))
    return points_ahead and not nouns.isdisjoint(word_list("procedure_nouns"))


def _is_one_procedure(discourse: Discourse, told: Sequence[Steps]) -> bool:
    """Orders or plain narration, under a heading such as "Start-up procedure"."""
    sentences = [steps[0].sentence for steps in told if steps]
    if not sentences or any(word.tag == "MD" for s in sentences for word in s.words):
        return False
    heading = name_key(discourse.heading(sentences[0].passage))
    return not word_list("procedure_nouns").isdisjoint(heading)


def _chains(told: Sequence[Steps]) -> Iterator[Steps]:
    run: Steps = []
    for steps, following in zip(told, [*told[1:], []], strict=True):
        is_awaited = bool(steps and following) and _is_sequel(steps, following[0])
        if run and steps and (is_awaited or _continues(run, steps[0])):
            run += steps
        else:
            yield run
            run = list(steps) if steps and _begins(steps, is_awaited) else []
    yield run


def _is_sequel(steps: Steps, later: Step) -> bool:
    """ "Next, …", or "Once the pump is primed, …" after a sentence that primes it."""
    deeds = (step for step in steps if step.kind is Kind.DEED)
    recalls = (
        later.kind is Kind.RECALL
        and bool(later.name)
        and any(d.stems == later.stems for d in deeds)
    )
    return recalls or bool(later.connectives & _SEQUELS)


def _begins(steps: Steps, is_awaited: bool) -> bool:
    sentence = steps[0].sentence
    if any(p.modality in (Modality.ABILITY, Modality.OPTION) for p in sentence.mains):
        return False
    opens = any(map(_opens_a_procedure, sentence.mains))
    is_ordered = bool(sentence.passage.step) or any(s.connectives & _ORDERING for s in steps)
    return opens or is_ordered or is_awaited


def _opens_a_procedure(p: Predication) -> bool:
    """ "Begin by closing the valve", but not "the logger shall begin recording"."""
    is_told_how = has_any(p.tail[:1], ("with",)) or any(
        child.marker == "by" for child in p.children
    )
    return p.lemma in ("begin", "start") and bool(p.children) and is_told_how


def _continues(run: Steps, step: Step) -> bool:
    passage = step.sentence.passage
    if passage is run[-1].sentence.passage or passage.step or step.connectives & _ORDERING:
        return True
    if step.kind is Kind.RECALL:  # "Upon receipt of a command, …" starts something else
        done = roots(stem for earlier in run[-3:] for stem in earlier.stems)
        return 2 * len(roots(step.stems) & done) > len(step.stems)
    return step.condition is not None or step.sentence.words[0].lower == "having"


def _name(discourse: Discourse, first: Sentence) -> str:
    fronted = (c for p in first.mains for c in p.circumstances)
    purposes = [c.predications[0] for c in fronted if c.marker == "to" and c.predications]
    if purposes:
        return deed_name(purposes[0])
    occasion = next((p.circumstance(word_list("trigger_markers")) for p in first.mains), None)
    if occasion and _announces_steps(first) and len(occasion.words) <= LONGEST_NAME:
        return event_name(occasion.words)
    return discourse.heading(first.passage)
