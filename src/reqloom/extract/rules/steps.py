"""Reads sentences as the steps of a procedure, each with the words that place it among the others."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal, complements_in, nominals_in
from reqloom.extract.language.predication import Circumstance, Function, Predication, Sentence
from reqloom.extract.language.words import Words, has_any
from reqloom.extract.rules.discourse import Discourse, stems
from reqloom.extract.rules.naming import deed_name, terse

_PHASE_VERBS, _NO_DEEDS = word_list("phase_verbs"), word_list("stative_verbs")
_ENDING_VERBS, _PROCESS_NOUNS = word_list("ending_verbs"), word_list("process_nouns")
_CONDITIONS, _CHOOSING = word_list("condition_markers"), word_list("choosing_words")
_EARLIER = frozenset(
    {"after", "once", "upon", "when", "as soon as", "following", "on", "upon receipt of"}
)


class Kind(Enum):
    DEED = auto()
    REPEAT = auto()  # goes back to an earlier step
    RECALL = auto()  # "after the test, …": names the step that the next one follows
    END = auto()
    PASS = auto()  # "the process continues": only its condition matters


@dataclass(frozen=True, slots=True)
class Step:
    kind: Kind
    sentence: Sentence
    words: Words
    name: str = ""
    """Empty for a recall that is no deed in itself."""
    stems: frozenset[str] = frozenset()
    performer: Nominal | None = None
    connectives: frozenset[str] = frozenset()
    condition: Circumstance | None = None
    until: Circumstance | None = None


def steps_in(discourse: Discourse, sentence: Sentence) -> Iterator[Step]:
    for main in sentence.mains:
        condition = main.circumstance(_CONDITIONS)
        if (earlier := main.circumstance(_EARLIER)) and _is_first_with(sentence, main, earlier):
            yield from _recalled(discourse, sentence, earlier)
        steps = list(_steps_of(discourse, sentence, main))
        if condition and all(step.kind is not Kind.DEED for step in steps):
            steps = [*_chosen(discourse, sentence, condition), *steps]
        for index, step in enumerate(steps):
            connectives = step.connectives | (main.connectives if index == 0 else frozenset())
            until = main.circumstance(("until",))
            yield replace(step, connectives=connectives, condition=condition, until=until)


def _is_first_with(sentence: Sentence, main: Predication, circumstance: Circumstance) -> bool:
    return main is next(p for p in sentence.mains if circumstance in p.circumstances)


def _recalled(discourse: Discourse, sentence: Sentence, earlier: Circumstance) -> Iterator[Step]:
    """ "Once the goods are packed, …" is a step of its own if the text has not given it before."""
    told = [
        step
        for p in earlier.predications
        if p.function is Function.SUBORDINATE
        for step in _steps_of(discourse, sentence, p)
    ]
    deeds = [
        replace(step, kind=Kind.RECALL, connectives=frozenset())
        for step in told
        if step.kind is Kind.DEED
    ]
    yield from deeds or [Step(Kind.RECALL, sentence, earlier.words, stems=stems(earlier.words))]


def _chosen(discourse: Discourse, sentence: Sentence, condition: Circumstance) -> Iterator[Step]:
    """ "If the clerk decides to block the invoice, the process ends": blocking is a step."""
    if has_any(condition.words, _CHOOSING) and not any(p.negated for p in condition.predications):
        deeds = [p for p in condition.predications if has_any(p.verbs, ("to",))]
        yield from (
            _deed(discourse, sentence, p)
            for p in deeds[-1:]
            if p.lemma not in _NO_DEEDS | _PHASE_VERBS
        )


def _steps_of(discourse: Discourse, sentence: Sentence, p: Predication) -> Iterator[Step]:
    inner = [child for child in p.children if child.function is Function.EMBEDDED]
    is_topic = p.function is not Function.EMBEDDED and not has_any(p.verbs, ("to",))
    about_process = any(
        n.head in _PROCESS_NOUNS for n in (*(p.subjects if is_topic else ()), *p.objects)
    )
    if _ends(p, about_process):
        yield from _named_steps(sentence, p.after("with"))
        yield Step(Kind.END, sentence, p.predicate)
    elif p.lemma in ("repeat", "redo", "retry", "restart", "loop") or (
        p.lemma in ("return", "go back", "go")
        and has_any(p.tail, ("step", "back"))
        and not p.patients
    ):
        target = [word for n in (*p.patients, *p.after("to", "from")) for word in n.meant.words]
        yield Step(
            Kind.REPEAT,
            sentence,
            p.predicate,
            stems=stems(target) | {w.lower for w in target if w.tag == "CD"},
        )
    elif _only_leads_on(p, about_process):
        found = [step for child in inner for step in _steps_of(discourse, sentence, child)]
        named = (
            p.after("by")
            if p.lemma == "follow"
            else p.after("with", "to", "for")
            if p.lemma != "be"
            else ()
        )
        found = [*_named_steps(sentence, p.after(":") or named), *found, *_followers(sentence, p)]
        yield from found or [Step(Kind.PASS, sentence, p.predicate)]
    elif (
        p.lemma not in _NO_DEEDS
        and not p.negated
        and not (about_process and is_topic and not p.objects)
    ):
        if p.tail or not _has_twin(sentence, p):
            yield _deed(discourse, sentence, p)
        yield from _followers(sentence, p)
    elif p.negated:
        yield Step(Kind.PASS, sentence, p.predicate)


def _ends(p: Predication, about_process: bool) -> bool:
    names_end = any(
        n.head in ("end", "conclusion", "close") for c in p.complements[:1] for n in c.nominals
    )
    announces = p.after(":") or has_any(p.tail, ("following",))
    return (
        p.lemma in _ENDING_VERBS
        and (about_process or not (p.patients or p.children))
        and not announces
    ) or (names_end and p.lemma in ("come", "mark", "reach", "be", "bring"))


def _only_leads_on(p: Predication, about_process: bool) -> bool:
    """ "proceed to…", "make sure to…", "the next steps are…"."""
    if has_any(p.tail[:1], ("sure",)) or (about_process and has_any(p.tail, ("following",))):
        return True
    if p.lemma in word_list("urging_verbs"):
        return bool(p.children) and not p.objects
    has_own_object = bool(p.patients) and not about_process and p.lemma not in ("be", "follow")
    is_travel = p.lemma in ("go", "move") and not p.children and not has_any(p.tail, _PROCESS_NOUNS)
    return p.lemma in _PHASE_VERBS and not has_own_object and not is_travel


def _has_twin(sentence: Sentence, p: Predication) -> bool:
    """ "record and archive the letter" is one step, which its last verb stands for."""
    return any(
        o.sibling is p
        and o.complements is p.complements
        and o.complements
        and "or" not in o.connectives
        for o in sentence.predications
    )


def _deed(discourse: Discourse, sentence: Sentence, p: Predication) -> Step:
    name, words, twin = deed_name(p), p.predicate, p.sibling
    if twin and not twin.tail and _has_twin(sentence, twin):
        name, words = f"{twin.lemma} and {name}", [twin.verb, *words]
    objects = [word for nominal in p.patients for word in nominal.bare]
    performers = (n for n in p.agents if discourse.can_be_thing(n) and n.head not in _PROCESS_NOUNS)
    return Step(
        Kind.REPEAT if has_any(p.tail, ("again", "once again")) else Kind.DEED,
        sentence,
        words,
        name,
        stems([p.verb, *(objects or p.tail)]),
        next(performers, None),
        p.connectives if twin is None or not _has_twin(sentence, twin) else twin.connectives,
    )


def _named_steps(sentence: Sentence, nominals: tuple[Nominal, ...]) -> Iterator[Step]:
    """ "proceed to Patient Admission"."""
    for nominal in nominals:
        heads = {nominal.head, *(n.head for n in [nominal.complement] if n)}
        is_empty = nominal.name.lower() in ("start", "end", "rest") or (
            heads & _PROCESS_NOUNS and len(stems(nominal.bare)) < 3
        )
        if nominal.core[-1].tag[:2] in ("NN", "VB") and not is_empty and not nominal.is_pronoun:
            yield Step(Kind.DEED, sentence, nominal.words, terse(nominal.bare), stems(nominal.bare))


def _followers(sentence: Sentence, p: Predication) -> Iterator[Step]:
    """ "…, followed by a leak test"."""
    for index, word in enumerate(p.tail[:-2]):
        if word.lower == "followed" and p.tail[index + 1].lower == "by":
            rest = complements_in(p.tail[index + 2 :])[:1]
            yield from _named_steps(sentence, nominals_in(rest[0].words) if rest else ())
