"""What one verb contributes to a procedure: a deed, a jump back, the end, or nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Nominal
from reqloom.extract.language.predication import Circumstance, Function, Predication, Sentence
from reqloom.extract.language.words import Words, has_any
from reqloom.extract.rules.discourse import Discourse, stems
from reqloom.extract.rules.naming import action_name, object_name, terse

_PHASE_VERBS, _NO_DEEDS = word_list("phase_verbs"), word_list("stative_verbs")
_PROCESS_NOUNS = word_list("process_nouns")


class Kind(Enum):
    DEED = auto()
    REPEAT = auto()  # goes back to an earlier step
    RECALL = auto()  # "after the test, …": names the step that the next one follows
    END = auto()
    PASS = auto()  # "the process continues": only its condition matters


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    kind: Kind
    sentence: Sentence
    words: Words
    name: str = ""
    """Empty for a recall that is no deed in itself."""
    stems: frozenset[str] = frozenset()
    performer: Nominal | None = None
    connectives: frozenset[str] = frozenset()
    is_beside: bool = False
    """It runs beside the step before it, and not after it."""
    is_instead: bool = False
    """Either it or the step before it is taken."""
    condition: Circumstance | None = None
    loop: Circumstance | None = None
    """The "while…" that repeats it, along with the other steps that share it."""
    until: Circumstance | None = None


class Deeds:
    """Reads the verbs of one sentence."""

    def __init__(self, discourse: Discourse, sentence: Sentence) -> None:
        self._discourse, self.sentence = discourse, sentence

    def of(self, p: Predication) -> Iterator[Step]:
        if _ends(p):
            yield from self._named(p.after("with")) if not _inner(p) else self._led_to(p)
            yield Step(Kind.END, self.sentence, p.predicate)
        elif _goes_back(p):
            yield self._repeat(p)
        elif _only_leads_on(p):
            yield from [*self._led_to(p)] or [Step(Kind.PASS, self.sentence, p.predicate)]
        elif p.negated:
            yield Step(Kind.PASS, self.sentence, p.predicate)
        elif _is_a_deed(p):
            if p.tail or not self._has_twin(p):
                yield from self._deeds(p)
            yield from self._followers(p)
        elif p.lemma == "mean":
            yield from self._led_to(p)
        else:
            yield from self._followers(p)

    def chosen(self, condition: Circumstance) -> Iterator[Step]:
        """ "If the clerk decides to block the invoice, the process ends": blocking is a step."""
        is_chosen = has_any(condition.words, word_list("choosing_words"))
        if is_chosen and not any(p.negated for p in condition.predications):
            deeds = [p for p in condition.predications if has_any(p.verbs, ("to",))]
            yield from (
                self._deed(p) for p in deeds[-1:] if p.lemma not in _NO_DEEDS | _PHASE_VERBS
            )

    def _led_to(self, p: Predication) -> Iterator[Step]:
        """ "begin by closing the valve", "proceed to Admission"."""
        named = p.after("with", "to", "for")
        if p.lemma == "be":
            named = () if not _is_about_process(p) or _inner(p) else p.objects
        elif p.lemma == "come":
            named = p.objects
        doers = {n for child in _inner(p) for n in child.subjects}
        yield from self._named([n for n in p.after(":") or named if n not in doers])
        inner = (step for child in _inner(p) for step in self.of(child))
        yield from sorted((*inner, *self._named(_followed_by(p))), key=lambda s: s.words[0].start)

    def _followers(self, p: Predication) -> Iterator[Step]:
        """ "…, followed by a leak test", "…to a clerk, who then checks it"."""
        yield from self._named(_followed_by(p))
        for child in p.children:
            acts = child.function is Function.RELATIVE and child.marker == "who"
            goes_on = child.function is Function.RELATIVE and "then" in child.connectives
            is_again = child.lemma in word_list("repeating_verbs")
            acts |= child.marker == "which" and bool(child.objects) and _is_recipient(child, p)
            if acts or goes_on or is_again or child.marker == "followed by":
                yield from self.of(child)

    def _repeat(self, p: Predication) -> Step:
        target = [word for n in (*p.patients, *p.after("to", "from")) for word in n.meant.words]
        target += (word for child in _inner(p) for word in child.predicate)
        numbers = {word.lower for word in target if word.tag == "CD"}
        return Step(Kind.REPEAT, self.sentence, p.predicate, stems=stems(target) | numbers)

    def _has_twin(self, p: Predication) -> bool:
        """ "record and archive the letter" is one step, which its last verb stands for."""
        sharing = (o for o in self.sentence.predications if o.complements is p.complements)
        return bool(p.complements) and any(
            other.sibling is p and "or" not in other.connectives for other in sharing
        )

    def _deeds(self, p: Predication) -> Iterator[Step]:
        """ "send the slip and the invoice" is two steps, but "the name and date" is one thing."""
        are_apart = all(n.is_name and n.words[0].is_determiner for n in p.patients)
        if len(p.patients) < 2 or not are_apart:
            yield self._deed(p)
            return
        yield self._deed(p, p.patients[0])
        is_choice = has_any(p.tail, ("or",))
        for target in p.patients[1:]:
            yield replace(self._deed(p, target), connectives=frozenset(), is_instead=is_choice)

    def _deed(self, p: Predication, target: Nominal | None = None) -> Step:
        name, words, connectives = action_name(p, target), p.predicate, p.connectives
        if (twin := p.sibling) and not twin.tail and self._has_twin(twin):
            name, words = f"{twin.lemma} and {name}", [twin.verb, *words]
            connectives = twin.connectives
        objects = [
            word for nominal in ([target] if target else p.patients) for word in nominal.bare
        ]
        things = filter(self._discourse.can_be_thing, p.agents)
        if name == p.lemma and name in word_list("changing_verbs") and not p.passive:
            changed = [n for n in p.subjects[:1] if n.is_name and not self._discourse.is_person(n)]
            name = " ".join([name, *map(object_name, changed)])
        return Step(
            Kind.REPEAT if has_any(p.tail, ("again", "once again")) else Kind.DEED,
            self.sentence,
            words,
            name,
            stems([p.verb, *(objects or p.tail)]),
            next((n for n in things if n.head not in _PROCESS_NOUNS), None),
            connectives,
            is_instead="or" in connectives or self._is_amid_options(p),
        )

    def _is_amid_options(self, p: Predication) -> bool:
        """The second verb of "is repaired, replaced or scrapped"."""
        later = (other for other in self.sentence.predications if other.sibling is p)
        is_listed = p.sibling is not None and not (p.connectives or p.tail or p.sibling.tail)
        return is_listed and any("or" in o.connectives or self._is_amid_options(o) for o in later)

    def _named(self, nominals: Sequence[Nominal]) -> Iterator[Step]:
        for nominal in nominals:
            heads = {nominal.head, *(n.head for n in [nominal.complement] if n)}
            is_process = bool(heads & _PROCESS_NOUNS) and len(stems(nominal.bare)) < 3
            is_empty = is_process or nominal.name.lower() in ("start", "end", "rest")
            if nominal.core[-1].tag[:2] in ("NN", "VB") and not (is_empty or nominal.is_pronoun):
                name = terse(nominal.bare)
                yield Step(Kind.DEED, self.sentence, nominal.words, name, stems(nominal.bare))


def _inner(p: Predication) -> list[Predication]:
    return [child for child in p.children if child.function is Function.EMBEDDED]


def _is_recipient(relative: Predication, p: Predication) -> bool:
    return any(subject in p.after("to") for subject in relative.subjects)


def _followed_by(p: Predication) -> list[Nominal]:
    return [n for c in p.complements if c.preposition == "followed by" for n in c.nominals]


def _is_topic(p: Predication) -> bool:
    return p.function is not Function.EMBEDDED and (p.passive or not has_any(p.verbs, ("to",)))


def _is_about_process(p: Predication) -> bool:
    nominals = (*(p.subjects if _is_topic(p) else ()), *p.objects)
    return any(nominal.head in _PROCESS_NOUNS for nominal in nominals)


def _is_a_deed(p: Predication) -> bool:
    is_of_process = _is_about_process(p) and _is_topic(p) and not p.objects
    is_idiom = p.lemma == "take" and has_any(p.tail[:2], word_list("idle_takings"))
    is_active = p.lemma not in _NO_DEEDS or (p.lemma in ("serve", "note") and _names_object(p))
    is_vague = (
        p.lemma in word_list("completing_verbs") and bool(p.patients) and not _names_object(p)
    )
    return is_active and not (is_of_process or is_idiom or is_vague)


def _names_object(p: Predication) -> bool:
    """Unlike "this is done by…" and "it is noted that…"."""
    return any(not n.is_pronoun and n.meant.words[-1].lower != "this" for n in p.patients)


def _ends(p: Predication) -> bool:
    """The procedure ends. This marks the end."""
    if p.lemma in word_list("reaching_verbs"):
        return any(n.head in word_list("end_nouns") for c in p.complements[:1] for n in c.nominals)
    announces = p.after(":") or has_any(p.tail, ("following",))
    is_alone = not (p.patients or (p.children and not p.after("with")))
    return (
        p.lemma in word_list("ending_verbs")
        and (_is_about_process(p) or is_alone)
        and not announces
    )


def _goes_back(p: Predication) -> bool:
    names_step = has_any([*p.verbs, *p.tail], ("step", "back")) and not p.patients
    is_return = p.lemma in word_list("returning_verbs") and names_step
    return is_return or p.lemma in word_list("repeating_verbs")


def _only_leads_on(p: Predication) -> bool:
    """ "proceed to…", "make sure to…", "the next steps are…"."""
    about_process = _is_about_process(p)
    announces = about_process and (
        has_any(p.tail, ("following",)) or bool(p.after(":") or _inner(p))
    )
    is_next = p.lemma == "come" and not p.subjects  # Next comes the test.
    if has_any(p.tail[:1], ("sure",)) or announces or is_next:
        return True
    if p.lemma == "use" and any(child.marker == "to" and child.objects for child in p.children):
        return True  # uses the terminal to approve the invoice
    if p.lemma in word_list("urging_verbs"):
        is_open = any(child.marker == "whether" for child in p.children)
        return bool(p.children) and not (p.objects or is_open)
    has_own_object = bool(p.patients) and not about_process and p.lemma not in ("be", "follow")
    is_travel = p.lemma in ("go", "move") and not p.children and not has_any(p.tail, _PROCESS_NOUNS)
    return p.lemma in _PHASE_VERBS and not has_own_object and not is_travel
