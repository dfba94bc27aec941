"""Reads sentences as the steps of a procedure, each with the words that place it among the others."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal
from reqloom.extract.language.predication import Circumstance, Function, Predication, Sentence
from reqloom.extract.language.words import Words, has_any
from reqloom.extract.rules.discourse import Discourse, stems
from reqloom.extract.rules.naming import deed_name, terse

_PHASE_VERBS, _NO_DEEDS = word_list("phase_verbs"), word_list("stative_verbs")
_ENDING_VERBS, _PROCESS_NOUNS = word_list("ending_verbs"), word_list("process_nouns")
_CONDITIONS = word_list("condition_markers")
_EARLIER = frozenset({"after", "once", "upon", "when", "as soon as", "following", "on"})


class Kind(Enum):
    DEED = auto()
    REPEAT = auto()  # goes back to an earlier step
    END = auto()
    PASS = auto()  # "the process continues": only its condition matters


@dataclass(frozen=True, slots=True)
class Step:
    kind: Kind
    sentence: Sentence
    name: str
    words: Words
    stems: frozenset[str]
    performer: Nominal | None
    connectives: frozenset[str]
    condition: Circumstance | None
    after: Circumstance | None
    until: Circumstance | None


def steps_in(discourse: Discourse, sentence: Sentence) -> Iterator[Step]:
    for main in sentence.mains:
        connectives = main.connectives
        for step in _steps_of(discourse, sentence, main, main):
            yield Step(
                *step,
                performer=next(
                    (
                        n
                        for n in main.agents
                        if discourse.can_be_thing(n) and n.head not in _PROCESS_NOUNS
                    ),
                    None,
                ),
                connectives=connectives | _inner_connectives(main, step[3]),
                condition=main.circumstance(_CONDITIONS),
                after=main.circumstance(_EARLIER),
                until=main.circumstance(("until",)),
            )
            connectives = frozenset()


Core = tuple[Kind, Sentence, str, Words, frozenset[str]]


def _inner_connectives(main: Predication, words: Words) -> frozenset[str]:
    return next((p.connectives for p in main.family() if p.verb is words[0]), frozenset())


def _steps_of(
    discourse: Discourse, sentence: Sentence, p: Predication, main: Predication
) -> Iterator[Core]:
    deeds = [child for child in p.children if child.function is Function.EMBEDDED]
    about_process = any(n.head in _PROCESS_NOUNS for n in (*p.subjects, *p.objects))
    if p.lemma in _ENDING_VERBS and (about_process or not p.tail) and not deeds:
        yield Kind.END, sentence, "", p.predicate, frozenset()
    elif p.lemma in ("repeat", "redo", "retry") or (
        p.lemma in ("return", "go back") and p.after("to")
    ):
        target = [w for n in (*p.patients, *p.after("to", "from")) for w in n.words]
        yield (
            Kind.REPEAT,
            sentence,
            deed_name(p),
            p.predicate,
            stems(target) | {w.lower for w in target if w.tag == "CD"},
        )
    elif p.lemma in _PHASE_VERBS and deeds and (about_process or not p.objects):
        for deed in deeds:
            yield from _steps_of(discourse, sentence, deed, main)
    elif p.lemma in _PHASE_VERBS and (about_process or not p.objects) and not p.passive:
        named = [n for n in p.after("with", "to") if n.is_name and n.head not in _PROCESS_NOUNS]
        yield from ((Kind.DEED, sentence, terse(n.bare), n.words, stems(n.words)) for n in named)
        yield from () if named else [(Kind.PASS, sentence, "", p.predicate, frozenset[str]())]
    elif p.lemma not in _NO_DEEDS and not p.negated and not about_process:
        kind = Kind.REPEAT if has_any(p.tail, ("again", "once again")) else Kind.DEED
        objects = [w for n in p.patients for w in n.bare]
        yield kind, sentence, deed_name(p), p.predicate, stems([p.verb, *(objects or p.tail)])
