"""A sentence as the rules see it: who does what, to what, and under which circumstances."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from reqloom.extract.language.nominals import Complement, Nominal
from reqloom.extract.language.words import Word, Words, is_joint, spell, trim
from reqloom.model import Evidence, Limit, Modality, Requirement

ENGINE = "fast"


class Function(Enum):
    """What a predication does in its sentence."""

    MAIN = auto()
    SUBORDINATE = auto()  # part of a circumstance
    RELATIVE = auto()  # "…, which returns the limits"
    EMBEDDED = auto()  # an infinitive, a gerund or a that-clause


@dataclass(slots=True, eq=False)
class Circumstance:
    """ "when the key is pressed", "upon receipt of a command", "to prepare the line"."""

    marker: str
    words: Words
    """Without the marker."""
    predications: list["Predication"] = field(default_factory=list)
    fronted: bool = True


@dataclass(slots=True, eq=False)
class Predication:
    """One verb with its arguments. In a passive, `subjects` are still the grammatical ones."""

    function: Function
    verb: Word
    lemma: str
    subjects: tuple[Nominal, ...]
    complements: tuple[Complement, ...]
    verbs: Words
    tail: Words
    modality: Modality
    negated: bool
    passive: bool
    connectives: frozenset[str]
    """The joining words and adverbs before its verb: "and", "then", "otherwise"."""
    marker: str = ""
    """What introduces it: "when", "which", "to", "by"."""
    is_prevention: bool = False
    """It is what a verb such as "prevent" or "refuse" is about."""
    circumstances: list[Circumstance] = field(default_factory=list)
    parent: "Predication | None" = None
    """The predication that an embedded or relative one depends on."""
    children: list["Predication"] = field(default_factory=list)
    sibling: "Predication | None" = None
    """The earlier predication that it is joined to, and whose subject it shares."""

    def after(self, *prepositions: str) -> tuple[Nominal, ...]:
        """The nominals of the first complement with one of these prepositions."""
        found = (c.nominals for c in self.complements if c.preposition in prepositions)
        return next(found, ())

    @property
    def objects(self) -> tuple[Nominal, ...]:
        first = self.complements[:1]
        return first[0].nominals if first and not first[0].preposition else ()

    @property
    def agents(self) -> tuple[Nominal, ...]:
        return self.after("by") if self.passive else self.subjects

    @property
    def patients(self) -> tuple[Nominal, ...]:
        return self.subjects if self.passive else self.objects

    @property
    def predicate(self) -> Words:
        """From the main verb to the end of its complements."""
        return [*self.verbs[self.verbs.index(self.verb) :], *trim(self.tail, is_joint)]

    @property
    def limits(self) -> list[Limit]:
        return [word.limit for word in self.tail if word.limit]

    def circumstance(self, markers: Collection[str]) -> Circumstance | None:
        return next((c for c in self.circumstances if c.marker in markers), None)

    def family(self) -> Iterator["Predication"]:
        """Itself, and all that depend on it."""
        yield self
        for child in self.children:
            yield from child.family()


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    passage: Requirement
    words: Words
    predications: tuple[Predication, ...]

    @property
    def mains(self) -> list[Predication]:
        return [p for p in self.predications if p.function is Function.MAIN]

    @property
    def is_row(self) -> bool:
        """Whether it is a table row spelled out as "Header: cell; Header: cell"."""
        passage = self.passage
        return sum(f"{header}: {cell}" in passage.text for header, cell in passage.attributes) > 1

    @property
    def text(self) -> str:
        return self.quote(self.words)

    def quote(self, words: Words) -> str:
        """The text that these words of the sentence span, exactly as written."""
        return self.passage.text[min(w.start for w in words) : words[-1].end] if words else ""

    def evidence(self, words: Words, confidence: float) -> Evidence:
        start, end = min(word.start for word in words), max(word.end for word in words)
        return Evidence(self.passage.key, start, end, ENGINE, confidence)

    def __repr__(self) -> str:
        return f"Sentence({spell(self.words)!r})"


def verbless(sentence: Sentence) -> Predication:
    """A stand-in for a note that has no verb, spanning all of it."""
    first, rest = sentence.words[:1], sentence.words[1:]
    return Predication(
        Function.MAIN,
        first[0],
        "be",
        (),
        (),
        first,
        rest,
        Modality.STATEMENT,
        False,
        False,
        frozenset(),
    )
