"""What engines say about a text. Names are still as written; merging resolves them."""

from dataclasses import dataclass

from reqloom.model.elements import Domain
from reqloom.model.frames import Reading
from reqloom.model.kinds import DiagramType, ElementKind, RelationKind
from reqloom.model.relations import Fragment
from reqloom.model.specification import Evidence


@dataclass(frozen=True, slots=True)
class Mention:
    """The text names an element. The optional fields are those of `Element`."""

    kind: ElementKind
    name: str
    evidence: Evidence | None
    owner: "Mention | None" = None
    view: DiagramType | None = None
    value: str = ""
    initial: bool = False
    region: str = ""
    stereotype: str = ""
    performer: "Mention | None" = None
    domain: Domain | None = None


@dataclass(frozen=True, slots=True)
class Statement:
    """The text relates two elements. The optional fields are those of `Relation`."""

    kind: RelationKind
    source: Mention
    target: Mention
    evidence: Evidence | None
    label: str = ""
    guard: str = ""
    effect: str = ""
    multiplicity: str = ""
    limit: str = ""
    negated: bool = False
    reply: bool = False
    owner: Mention | None = None
    fragments: tuple[Fragment, ...] = ()


Fact = Mention | Statement


@dataclass(frozen=True, slots=True)
class Term:
    """A name and the other ways to say it, from the document or the project's glossary."""

    name: str
    synonyms: tuple[str, ...] = ()
    kind: ElementKind | None = None


@dataclass(frozen=True, slots=True)
class Failure:
    """A requirement that an engine could not process."""

    requirement: str
    reason: str


@dataclass(frozen=True, slots=True)
class Extraction:
    """All that an engine found, in the order of the text."""

    readings: tuple[Reading, ...] = ()
    facts: tuple[Fact, ...] = ()
    """From the papers' methods, which state a diagram's elements outright."""
    failures: tuple[Failure, ...] = ()

    def __add__(self, other: "Extraction") -> "Extraction":
        failures = tuple(dict.fromkeys(self.failures + other.failures))
        return Extraction(self.readings + other.readings, self.facts + other.facts, failures)
