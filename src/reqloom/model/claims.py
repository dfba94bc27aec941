"""What requirements demand, in the forms that can be checked against one another."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from reqloom.model.condition import Condition
from reqloom.model.quantity import Quantity
from reqloom.model.specification import Evidence


@dataclass(frozen=True, slots=True, kw_only=True)
class Claimed:
    # A stored claim is known by its fields, so none may have another's.
    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}

    evidence: Evidence
    """The words to mend, and how sure their reading is."""
    condition: Condition | None = None
    event: str = ""
    """The words of the part of `condition` that happens at an instant, if one does."""
    shown_by: str = ""
    """The ID of the record that shows it. What the engineer does to that record counts for it."""

    @property
    def requirement(self) -> str:
        return self.evidence.requirement


class Aspect(StrEnum):
    """A period, a delay and a duration are different things, though all are times."""

    SIZE = "size"
    PERIOD = "period"
    DELAY = "delay"


@dataclass(frozen=True, slots=True, kw_only=True)
class Amount(Claimed):
    """ "The pump shall run for at least 5 min at full speed"."""

    quantity: Quantity
    """With a unit and no number, it says only what something is given in."""
    subject: str = ""
    thing: str = ""
    """The ID of the subject, or of the thing that its section is about."""
    measure: str = ""
    """The property, or the deed with its objects."""
    manner: str = ""
    """The statement's other words, which may tell two cases apart."""
    aspect: Aspect = Aspect.SIZE
    optional: bool = False
    """It may be so, or must be possible, and need not always be."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Ordering(Claimed):
    """One amount lies below another. Each is the words that name it."""

    lesser: str
    greater: str
    strict: bool = True


class Force(StrEnum):
    REQUIRED = "required"
    ALLOWED = "allowed"
    FORBIDDEN = "forbidden"


@dataclass(frozen=True, slots=True, kw_only=True)
class Duty(Claimed):
    """One deed on one object. A passive is turned round, and a change of state is "enter"."""

    verb: str
    force: Force = Force.REQUIRED
    performer: str = ""
    thing: str = ""
    object: str = ""
    partner: str = ""
    partner_thing: str = ""
    """To whom the object is passed or, if it `receives`, from whom."""
    receives: bool = False
    manner: str = ""
    otherwise: bool = False
    """It is for the cases that the requirement before it leaves."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Exclusion(Claimed):
    """Machines are never in one state of each group at once, unless one is in an exempt state."""

    groups: tuple[tuple[str, ...], ...]
    exempt: tuple[str, ...] = ()
    on_entry: bool = False
    """It binds only at the moment when a state of the first group is entered."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Precedence(Claimed):
    """`state` is reached only by way of one of the states `through`."""

    state: str
    through: tuple[str, ...]
    each_time: bool = False
    """Having passed once does not do for a second visit."""
    directly: bool = False


Claim = Amount | Ordering | Duty | Exclusion | Precedence
