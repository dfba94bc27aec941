"""What a requirement says, in no diagram's terms."""

from dataclasses import dataclass
from enum import StrEnum


class Modality(StrEnum):
    OBLIGATION = "obligation"  # shall, must, is to, or an imperative
    ABILITY = "ability"  # can, shall be able to
    OPTION = "option"  # may, optionally
    STATEMENT = "statement"


@dataclass(frozen=True, slots=True)
class Phrase:
    """The characters `start` to `end` of a requirement, and what they mean."""

    text: str
    """As written but for a leading article; for a pronoun, the words it stands for."""
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Limit:
    """A quantity with the words that bound it: "within 2 s", "from 0.1 mL/h to 999 mL/h"."""

    phrase: Phrase
    unit: str
    low: float | None
    high: float | None
    """`low` and `high` are equal for an exact quantity. They ignore a negation of the clause."""


@dataclass(frozen=True, slots=True)
class Clause:
    """One verb with all that depends on it. A passive is turned round: the subject acts."""

    requirement: str
    action: str
    """The verb's lemma, with any particle: "switch off"."""
    predicate: Phrase
    """The verb and what follows it, as written."""
    modality: Modality
    negated: bool = False
    subjects: tuple[Phrase, ...] = ()
    objects: tuple[Phrase, ...] = ()
    recipients: tuple[Phrase, ...] = ()
    scope: Phrase | None = None  # "while in Standby"
    trigger: Phrase | None = None  # "when the key is pressed", "upon receipt of a command"
    condition: Phrase | None = None  # "if the door is closed"
    limits: tuple[Limit, ...] = ()
    """Those in the predicate."""
    circumstances: tuple[Limit, ...] = ()
    """Those in the scope, trigger or condition."""
