"""Links a sentence's segments into predications: which is main, and what depends on what."""

from collections.abc import Collection

from reqloom.extract.language.denials import part_denied
from reqloom.extract.language.groups import Form
from reqloom.extract.language.lexicon import word_list
from reqloom.extract.language.nominals import Complement, Nominal, complements_in, nominals_in
from reqloom.extract.language.omissions import control, fill_gaps, share_objects
from reqloom.extract.language.predication import Circumstance, Function, Predication
from reqloom.extract.language.segments import MARKERS, Segment, segments_of
from reqloom.extract.language.words import (
    CONJUNCTIONS,
    NEGATIONS,
    PREPOSITIONS,
    RELATIVES,
    SUBORDINATORS,
    Words,
    has_any,
    is_joint,
    split,
    trim,
)
from reqloom.model import Modality

_OPENERS = PREPOSITIONS | SUBORDINATORS
_CIRCUMSTANTIAL = (
    word_list("trigger_markers") | word_list("condition_markers") | word_list("scope_markers")
) - {"in", "on", "following"} | {"until", "before"}


def predications_of(words: Words, known_subjects: Collection[str] = ()) -> tuple[Predication, ...]:
    linker = _Linker(segments_of(words, known_subjects))
    return tuple(
        part for p in linker.link() for whole in part_denied(p) for part in fill_gaps(whole)
    )


class _Linker:
    def __init__(self, segments: list[Segment]) -> None:
        self.segments = segments
        self.linked: list[Predication] = []
        self.waiting: list[Circumstance] = []  # fronted, and still without their main clause
        self.open: Circumstance | None = None  # the circumstance that further segments extend
        self.main: Predication | None = None
        self.suspended: tuple[Nominal, ...] = ()  # a subject cut off by a relative clause

    def link(self) -> list[Predication]:
        for index, segment in enumerate(self.segments):
            if has_any(segment.opening, (";",)):
                self.main = self.open = None
            self.linked.append(self._linked(segment, self.segments[index + 1 :]))
        share_objects(self.linked)
        return self.linked

    def _linked(self, segment: Segment, later: list[Segment]) -> Predication:
        made = _predication(segment)
        *fronted, marker = _fronted(segment)
        made.marker = marker[0].lower if marker else made.marker
        lead = [run for run in fronted if run[0].lower not in _OPENERS and run[0].tag != "QPP"]
        circumstances = [_phrase(run) for run in fronted if run not in lead]
        is_verbal = segment.group.form in (Form.INFINITIVE, Form.GERUND)
        if made.marker in RELATIVES or is_verbal:
            if lead and not self.linked:
                self.suspended = nominals_in(lead[-1])
            elif circumstances and segment.opening[-1].text != ",":
                self.waiting += circumstances  # "Upon receipt of a request to create a pipe, …"
                self.open, circumstances = circumstances[-1], []
                self._extend(made, [*marker, *segment.verbs, *segment.tail])
                made.function = Function.EMBEDDED
                return made
        self.waiting += circumstances
        sibling = None if segment.subject or marker else self._sibling(segment, made)
        if sibling:
            self._join(made, sibling, segment)
        elif made.marker in SUBORDINATORS and not self._is_question(made):
            self._subordinate(made, segment, later)
        elif is_verbal and self.main is None and self.open is None and not self.suspended:
            self._front_verbal(made, segment, later)
        elif (made.marker or is_verbal) and (self.linked or self.suspended):
            self._embed(made, segment)
        elif self._continues_circumstance(segment, later):
            made.function = Function.SUBORDINATE
            self._extend(made, segment.words)
        else:
            self._begin_main(made, segment)
        return made

    def _is_question(self, made: Predication) -> bool:
        """ "check if the door is closed" has no condition."""
        previous = self.linked[-1] if self.linked else None
        return (
            made.marker == "if"
            and previous is not None
            and not previous.tail
            and not previous.passive
            and previous.lemma in word_list("asking_verbs")
        )

    def _sibling(self, segment: Segment, made: Predication) -> Predication | None:
        """The earlier verb of the same form that "and" or a comma joins this one to."""
        form = segment.group.form
        if not segment.opening or (self.suspended and form is Form.FINITE):
            return None
        is_joined = has_any(segment.opening, CONJUNCTIONS)
        if form is Form.BASE and self.main is None and not is_joined and self.waiting:
            return None  # "If it fails, stop the pump"
        if form is Form.INFINITIVE and not is_joined and not has_any(segment.opening, (",",)):
            return None
        after_comma = has_any(segment.opening, (",",)) and form in (Form.BASE, Form.FINITE)
        for earlier in reversed(self.linked):
            if after_comma and self.main and _is_closed_by_comma(earlier):
                continue
            if earlier.verb.tag != "MD" and _same_form(earlier, made, form):
                return earlier
        return self.main if form in (Form.FINITE, Form.BASE) else None

    def _join(self, made: Predication, sibling: Predication, segment: Segment) -> None:
        made.function, made.subjects, made.sibling = sibling.function, sibling.subjects, sibling
        made.parent, made.marker = sibling.parent, sibling.marker
        if segment.group.modality is None:
            made.modality = sibling.modality
            shares_negation = (
                segment.group.form is not Form.FINITE and "but" not in made.connectives
            )
            made.negated |= sibling.negated and shares_negation
        if made.parent:
            made.parent.children.append(made)
        if made.function is Function.MAIN:
            shared = [c for c in sibling.circumstances if c.fronted]
            made.circumstances += self.waiting or ([] if _is_otherwise(made) else shared)
            self.main, self.waiting, self.open = made, [], None
        elif self.open:
            self._extend(made, segment.words)

    def _subordinate(self, made: Predication, segment: Segment, later: list[Segment]) -> None:
        made.function = Function.SUBORDINATE
        turns = has_any(segment.opening, CONJUNCTIONS | {"whereas", "otherwise", "however"})
        fronted = self.main is None or (turns and any(_could_be_main(s) for s in later))
        body = [*segment.subject, *segment.verbs, *trim(segment.tail, is_joint)]
        self.open = Circumstance(made.marker, body, [made], fronted)
        if fronted or self.main is None:
            self.waiting.append(self.open)
        else:
            self.main.circumstances.append(self.open)

    def _front_verbal(self, made: Predication, segment: Segment, later: list[Segment]) -> None:
        """ "To prepare the line, …", or a gerund as the subject: "Closing the gate includes…"."""
        body = [*segment.verbs[segment.verbs.index(made.verb) :], *trim(segment.tail, is_joint)]
        is_subject = later and not later[0].opening and segment.group.form is Form.GERUND
        if is_subject and not made.marker:
            stolen = later[0].subject
            later[0].subject, made.tail = (), [*made.tail, *stolen]
            made.complements = complements_in(made.tail)
            self.suspended = (Nominal([*body, *stolen]),)
            made.function = Function.EMBEDDED
        elif later:
            made.function = Function.SUBORDINATE
            self.open = Circumstance(made.marker, body, [made])
            self.waiting.append(self.open)

    def _embed(self, made: Predication, segment: Segment) -> None:
        parent = made.parent = self.linked[-1] if self.linked else None
        antecedents = _last_nominals(parent) if parent else self.suspended
        is_relative = made.marker in RELATIVES and (made.marker != "that" or not segment.subject)
        is_relative &= parent is None or bool(parent.tail) or bool(self.suspended)  # "ask who…"
        made.function = Function.RELATIVE if is_relative else Function.EMBEDDED
        if is_relative and not segment.subject:
            made.subjects = antecedents[-1:]
        if made.marker == "whose" and made.subjects and antecedents:
            made.subjects[0].possessed_by = antecedents[-1]
        if parent:
            parent.children.append(made)
            if segment.group.form is not Form.FINITE:
                control(made, parent)
            if segment.group.form is Form.GERUND and parent.tail and not segment.opening:
                made.subjects = antecedents[-1:]  # "begins with the pump opening the valve"
        if self.open:
            self._extend(made, segment.words)

    def _continues_circumstance(self, segment: Segment, later: list[Segment]) -> bool:
        """ "If the door is open and the motor runs, …"."""
        if self.open and self.open.marker in ("if", "unless") and not segment.opening and later:
            # "If sending it would fill the queue, …"
            is_subject = any(p.verbs[0].tag == "VBG" for p in self.open.predications[-1:])
            binds = segment.group.modality is Modality.OBLIGATION
            return is_subject and not binds and any(map(_could_be_main, later))
        if self.open is None or not has_any(segment.opening, ("and", "or")):
            return False
        if segment.group.modality is Modality.OBLIGATION or has_any(segment.opening, ("then",)):
            return False
        if self.open.fronted:
            return any(_could_be_main(other) for other in later)
        return not has_any(segment.opening, (",",))

    def _extend(self, made: Predication, words: Words) -> None:
        assert self.open is not None
        self.open.words = trim([*self.open.words, *words], is_joint)
        self.open.predications.append(made)

    def _begin_main(self, made: Predication, segment: Segment) -> None:
        is_bare = segment.group.form is Form.FINITE and not (segment.subject or segment.opening)
        if is_bare and self.linked and not self.suspended:
            self.suspended = _taken_back(self.linked[-1])
        if self.suspended and segment.group.form is Form.FINITE:
            previous = self.linked[-1]
            if segment.subject and not segment.opening:
                previous.tail = [*previous.tail, *segment.subject]
                previous.complements = complements_in(previous.tail)
            made.subjects, self.suspended = self.suspended, ()
        if segment.group.form is Form.BASE:
            made.modality = Modality.OBLIGATION
        shared = []
        if self.main and not self.waiting and not _is_otherwise(made):
            shared = [c for c in self.main.circumstances if c.fronted]
        for circumstance in self.waiting:
            for inner in circumstance.predications[:1]:
                made.connectives |= inner.connectives - {"not"}
                if inner.verbs[0].tag == "VBG" and not (inner.subjects or made.passive):
                    inner.subjects = made.subjects  # "On receiving an alarm, the panel…"
        if any(circumstance.marker in _CIRCUMSTANTIAL for circumstance in self.waiting):
            made.connectives -= {"then"}  # in "if…, then…" it orders nothing
        made.circumstances = [*shared, *self.waiting, *made.circumstances]
        self.main, self.waiting, self.open = made, [], None


def _is_otherwise(made: Predication) -> bool:
    return not made.connectives.isdisjoint(("otherwise", "else", "if not", "failing that"))


def _taken_back(relative: Predication) -> tuple[Nominal, ...]:
    """In "…, and parts that fail are scrapped", the parts do not belong to the clause before."""
    parent = relative.parent
    if relative.function is not Function.RELATIVE or parent is None:
        return ()
    joints = [at for at, word in enumerate(parent.tail) if is_joint(word)]
    if not joints:
        return ()
    parent.tail = trim(parent.tail[: joints[-1]], is_joint)
    parent.complements = complements_in(parent.tail)
    parent.children.remove(relative)
    relative.parent = None
    return relative.subjects


def _predication(segment: Segment) -> Predication:
    group = segment.group
    subjects = _subjects(segment.subject)
    complements = _complements(segment.tail)
    linking = [*segment.opening, *segment.subject[-1:], *segment.verbs]
    return Predication(
        function=Function.MAIN,
        verb=group.verb,
        lemma=group.lemma,
        subjects=subjects,
        complements=complements,
        verbs=segment.verbs,
        tail=segment.tail,
        modality=group.modality or Modality.STATEMENT,
        negated=group.negated
        or has_any(segment.subject[:1], ("no", "neither", "none"))
        or has_any(segment.opening[-1:], NEGATIONS | {"nor"}),
        passive=group.passive,
        connectives=frozenset(w.lower for w in linking if w.is_adverb or w.lower in CONJUNCTIONS),
        marker="to" if group.form is Form.INFINITIVE else "",
        circumstances=[
            Circumstance(c.preposition, c.words[1:], fronted=False)
            for c in complements
            if c.preposition in _CIRCUMSTANTIAL and len(c.words) > 1
        ],
    )


def _complements(tail: Words) -> tuple[Complement, ...]:
    """In "shall receive, via the bus, all data", the objects follow an aside."""
    commas = [at for at, word in enumerate(tail) if word.text == ","]
    if len(commas) > 1 and commas[0] == 0 and tail[1].lower in PREPOSITIONS:
        return (*complements_in(tail[commas[1] + 1 :]), *complements_in(tail[1 : commas[1]]))
    return complements_in(tail)


def _subjects(words: Words) -> tuple[Nominal, ...]:
    if words and words[-1].text == ",":
        words = split(words, lambda word: word.text == ",")[0] if len(words) > 1 else ()
    first = complements_in(words)[:1]
    return first[0].nominals if first else ()


def _fronted(segment: Segment) -> list[Words]:
    """The phrases of an opening and, last, its marker, which may be empty."""
    opening = trim(segment.opening, lambda word: word.tag == "LINK" or word.lower in CONJUNCTIONS)
    markers = MARKERS | PREPOSITIONS if segment.group.form is Form.GERUND else MARKERS
    marker = opening[-1:] if opening and opening[-1].lower in markers else ()
    runs: list[Words] = []
    for run in split(opening[: len(opening) - len(marker)], lambda word: word.text in ",;:"):
        if phrase := trim(run, lambda word: is_joint(word) or word.tag == "RB"):
            runs.append(list(phrase))
    return [*runs, marker]


def _phrase(run: Words) -> Circumstance:
    if run[0].tag == "QPP":
        return Circumstance(run[0].lower.split()[0], run)
    return Circumstance(run[0].lower, run[1:] or run)


def _could_be_main(segment: Segment) -> bool:
    is_unmarked = not segment.opening or segment.opening[-1].lower not in MARKERS
    has_subject = bool(segment.subject) or segment.group.form is Form.BASE
    return is_unmarked and has_subject


def _is_closed_by_comma(p: Predication) -> bool:
    """ "stop if it is hot, and…", "log in, order to buy, and…", but "where users can add, and…"."""
    if p.function is Function.SUBORDINATE:
        return p.modality is not Modality.ABILITY
    is_purpose = p.parent is not None and bool(p.parent.tail) and p.subjects is p.parent.subjects
    return (
        is_purpose and p.sibling is None and p.parent is not None and p.parent.sibling is not None
    )


def _same_form(earlier: Predication, made: Predication, form: Form) -> bool:
    if form is Form.PARTICIPLE:
        return earlier.passive
    if form is Form.GERUND:
        return earlier.verb.tag == "VBG"
    if form is Form.INFINITIVE:
        return has_any(earlier.verbs, ("to",))
    if form is Form.BASE:
        return (
            earlier.verb.lower == earlier.verb.verb and earlier.verb.verb != "be"
        ) or earlier.verbs[0].tag == "MD"
    if made.verbs[0].tag == "MD":
        return earlier.verbs[0].tag == "MD"
    return earlier.verbs[0].tag in ("VBZ", "VBP", "VBD")


def _last_nominals(predication: Predication) -> tuple[Nominal, ...]:
    return next((c.nominals for c in reversed(predication.complements) if c.nominals), ())
