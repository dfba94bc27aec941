"""What a check found: who is at fault, the words to mend, and a case that shows it."""

from dataclasses import dataclass
from enum import StrEnum


class Fault(StrEnum):
    DOCUMENT = "document"
    """It rests only on the words themselves, or on what is confident or accepted."""
    READING = "reading"
    """Our reading is in doubt. It is a question for the review, and never fails `--strict`."""


class Severity(StrEnum):
    """What follows if nobody acts. The gravest is first."""

    CRITICAL = "critical"  # no system can meet the document, or one that does is unsafe
    MAJOR = "major"  # something is left open, so that a builder must guess
    MINOR = "minor"  # the wording costs time in review or in test


@dataclass(frozen=True, slots=True)
class Mark:
    """The characters `start` to `end` of the passage whose key is `requirement`."""

    requirement: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Assignment:
    """What a variable is in a witness."""

    name: str
    """A comparison's subject, a proposition's words or a state's name, as a guard has it."""
    value: bool | float
    unit: str = ""

    def __str__(self) -> str:
        if isinstance(self.value, bool):
            return self.name if self.value else f"not ({self.name})"
        return f"{self.name} = {self.value:.12g} {self.unit}".rstrip()


@dataclass(frozen=True, slots=True)
class Firing:
    """One event of a witness, and the transition that it fires. All but the last two are IDs."""

    machine: str
    """The thing that owns the state machine."""
    transition: str
    source: str
    target: str
    event: str
    """The transition's trigger, which is empty where it has none."""
    values: tuple[Assignment, ...] = ()
    """Those that make its guard true."""


@dataclass(frozen=True, slots=True)
class Witness:
    """A case in which the defect shows."""

    words: str
    """As "at 42 km/h in Manual", or a budget's sum, term by term."""
    values: tuple[Assignment, ...] = ()
    start: tuple[str, ...] = ()
    """The ID of the state in which each machine is before the first event."""
    events: tuple[Firing, ...] = ()
    diagram: str = ""
    """The slug of the diagram that draws it, if one does."""


@dataclass(frozen=True, slots=True)
class Finding:
    """A list of them is ranked: the document's faults first, by severity, each group together."""

    kind: str
    requirements: tuple[str, ...]
    message: str
    """What is wrong, and what to do."""
    elements: tuple[str, ...] = ()
    """The IDs of the elements and relations concerned."""
    dismissed: str | None = None
    """The engineer's reason for dismissing it."""
    fault: Fault = Fault.DOCUMENT
    severity: Severity = Severity.MINOR
    marks: tuple[Mark, ...] = ()
    """The words to mend."""
    group: str = ""
    """A heading that it shares with its repeats, which stand next to it. Empty if it has none."""
    witness: Witness | None = None

    @property
    def stands(self) -> bool:
        """It is the document's fault, and nobody has dismissed it."""
        return self.fault is Fault.DOCUMENT and self.dismissed is None
