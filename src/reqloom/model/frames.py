"""What one sentence says, in no diagram's terms. Every role is a range of the text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

from reqloom.model.condition import Condition, Junction
from reqloom.model.quantity import Multiplicity, Quantity
from reqloom.model.specification import Evidence

Cue = tuple[str, int]
"""Names a deed: the key of its passage, and where its verb starts."""


class Sort(StrEnum):
    """What a name looks like in its sentence. Only the whole document tells what it is."""

    THING = "thing"
    ACTOR = "actor"
    ITEM = "item"
    STATE = "state"
    PROPERTY = "property"
    OTHER = "other"


class Modality(StrEnum):
    REQUIRED = "required"
    FORBIDDEN = "forbidden"  # or, of a plain statement, denied
    PERMITTED = "permitted"
    NOT_REQUIRED = "not required"
    DESCRIBED = "described"
    EXAMPLE = "example"


class Timing(StrEnum):
    """How a circumstance bears on its frame."""

    TRIGGER = "trigger"  # when, upon, after, once
    GUARD = "guard"  # if, unless, provided
    DURING = "during"
    UNTIL = "until"
    BEFORE = "before"
    EACH = "each"
    OTHERWISE = "otherwise"


@dataclass(frozen=True, slots=True)
class Name:
    sort: Sort
    text: str
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Circumstance:
    timing: Timing
    condition: Condition
    """Without its opening word, unless that denies it, as "unless" does."""
    evidence: Evidence


@dataclass(frozen=True, slots=True, kw_only=True)
class Said:
    evidence: Evidence
    """Its confidence is the frame's."""
    modality: Modality = Modality.DESCRIBED
    circumstances: tuple[Circumstance, ...] = ()
    within: Circumstance | None = None
    """It is no statement of its own, but part of this circumstance of another frame."""

    @property
    def holds(self) -> bool:
        """The text says that it is so, or may be."""
        return self.modality is not Modality.FORBIDDEN and self.binds

    @property
    def binds(self) -> bool:
        """What need not be, or is only an example, says nothing of the system."""
        return self.modality not in (Modality.NOT_REQUIRED, Modality.EXAMPLE)

    def condition(self, *timings: Timing) -> Condition | None:
        """All its circumstances together, or only those of some timings."""
        parts = tuple(c.condition for c in self.circumstances if c.timing in (timings or Timing))
        if len(parts) > 1:
            words = (f"({part})" if " or " in part.words else part.words for part in parts)
            return Junction(" and ".join(words), "and", parts)
        return parts[0] if parts else None


@dataclass(frozen=True, slots=True, kw_only=True)
class HasPart(Said):
    """Of two things, two items or two states."""

    whole: Name
    part: Name
    count: Multiplicity | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class IsKind(Said):
    special: Name
    general: Name


@dataclass(frozen=True, slots=True, kw_only=True)
class IsSame(Said):
    first: Name
    second: Name


@dataclass(frozen=True, slots=True, kw_only=True)
class HasField(Said):
    owner: Name
    field: Name


@dataclass(frozen=True, slots=True, kw_only=True)
class HasState(Said):
    """There is one for each mention of a state."""

    state: Name
    owner: Name | None = None
    initial: bool = False
    final: bool = False
    alongside: tuple[Name, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Relate(Said):
    source: Name
    target: Name
    label: str
    count: Multiplicity | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Bounds(Said):
    """ "Shall not exceed 5 kg" is required, and its quantity is at most 5."""

    quantity: Quantity
    owner: Name | None = None
    property: Name | None = None
    deed: Cue | None = None
    """The deed whose time, rate or amount it is, where it has no owner."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Deed(Said):
    cue: Cue
    verb: str
    """As written, with its particle. It may be a noun: "receipt", "self test"."""
    predicate: str
    """The words from the verb to the end of its last role."""
    either: bool = False
    """The fillers of a role are alternatives, of which no one is required."""
    after: tuple[Cue, ...] = ()
    alongside: tuple[Cue, ...] = ()
    instead_of: tuple[Cue, ...] = ()
    again: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Transfer(Deed):
    sources: tuple[Name, ...] = ()
    targets: tuple[Name, ...] = ()
    items: tuple[Name, ...] = ()
    via: tuple[Name, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Act(Deed):
    performers: tuple[Name, ...] = ()
    objects: tuple[Name, ...] = ()
    final: bool = False
    """It says that the procedure ends."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Goal(Deed):
    actors: tuple[Name, ...] = ()
    objects: tuple[Name, ...] = ()
    systems: tuple[Name, ...] = ()
    sources: tuple[Name, ...] = ()
    targets: tuple[Name, ...] = ()
    includes: tuple[Cue, ...] = ()
    extends: tuple[Cue, ...] = ()
    specialises: tuple[Cue, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Change(Deed):
    owners: tuple[Name, ...] = ()
    sources: tuple[Name, ...] = ()
    targets: tuple[Name, ...] = ()
    from_any: bool = False
    excepted: tuple[Name, ...] = ()
    effects: tuple[Cue, ...] = ()


Frame = (
    HasPart
    | IsKind
    | IsSame
    | HasField
    | HasState
    | Relate
    | Bounds
    | Transfer
    | Act
    | Goal
    | Change
)
SaidT = TypeVar("SaidT", bound=Said)


@dataclass(frozen=True, slots=True)
class Reading:
    """All that one sentence, list item or table row says."""

    evidence: Evidence
    """Where it is, who read it, and how sure of the least sure part."""
    text: str
    names: tuple[Name, ...] = ()
    """Those in its own words, whether or not they have a role."""
    frames: tuple[Frame, ...] = ()
    """In the order of the words."""
    lead: Evidence | None = None
    """For a list item: the words that it completes."""

    def binding(self) -> "Reading":
        """Without what need not be, or is only an example."""
        return replace(self, frames=tuple(frame for frame in self.frames if frame.binds))

    def every(self, kind: type[SaidT]) -> Iterator[SaidT]:
        return (frame for frame in self.frames if isinstance(frame, kind))
