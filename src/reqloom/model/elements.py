"""One record for each kind of element. Its fields declare what may own it, and all it refers to."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from reqloom.model.condition import Condition
from reqloom.model.kinds import THINGS, DiagramType
from reqloom.model.kinds import ElementKind as Kind
from reqloom.model.quantity import Quantity
from reqloom.model.traced import Traced, one_of


class Scope(StrEnum):
    """Where a block stands in relation to the system's boundary."""

    SYSTEM = "system"
    PART = "part"
    EXTERNAL = "external"


class Domain(StrEnum):
    """What a thing is in a problem diagram."""

    MACHINE = "machine"
    DEVICE = "device"
    ENVIRONMENT = "environment"
    DESIGNED = "designed"


class Direction(StrEnum):
    IN = "in"
    OUT = "out"
    INOUT = "inout"


@dataclass(frozen=True, slots=True, kw_only=True)
class Named(Traced):
    kind: ClassVar[Kind]

    name: str
    aliases: tuple[str, ...] = ()
    stereotype: str = ""
    """Where it is not the kind's own: "valueType" on a block, "choice" on a state."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Packaged(Named):
    package: str | None = one_of(Kind.PACKAGE)


@dataclass(frozen=True, slots=True, kw_only=True)
class Package(Named):
    kind = Kind.PACKAGE

    owner: str | None = one_of(Kind.PACKAGE)


@dataclass(frozen=True, slots=True, kw_only=True)
class Thing(Packaged):
    """A block or an actor. Either may be a lifeline, a swimlane or a problem domain."""

    views: tuple[DiagramType, ...] = ()
    """The views that show it even where no relation of that view touches it."""
    domain: Domain | None = None
    satisfies: tuple[str, ...] = ()
    """The keys of the requirements that place an obligation on it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Block(Thing):
    kind = Kind.BLOCK

    scope: Scope | None = None
    """None where the text does not tell."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Actor(Thing):
    kind = Kind.ACTOR


@dataclass(frozen=True, slots=True, kw_only=True)
class Port(Named):
    kind = Kind.PORT

    owner: str | None = one_of(Kind.BLOCK, required=True)
    direction: Direction = Direction.INOUT


@dataclass(frozen=True, slots=True, kw_only=True)
class Item(Packaged):
    """What is passed, stored or shown under a name. The values that it owns are its fields."""

    kind = Kind.ITEM


@dataclass(frozen=True, slots=True, kw_only=True)
class Value(Named):
    kind = Kind.VALUE

    owner: str | None = one_of(*THINGS, Kind.ITEM, required=True)
    value: tuple[Quantity, ...] = ()
    """Each amount that the text gives it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Constraint(Named):
    """A limit or a prohibition, named by its words. Bindings tie it to what it limits."""

    kind = Kind.CONSTRAINT

    owner: str | None = one_of(
        *THINGS,
        *(Kind.PORT, Kind.ITEM, Kind.VALUE, Kind.OPERATION, Kind.USE_CASE),
        *(Kind.ACTIVITY, Kind.ACTION, Kind.DECISION, Kind.SCENARIO, Kind.STATE),
        required=True,
    )
    limit: tuple[Quantity, ...] = ()
    """The range that it allows, where it is a plain bound on an amount."""
    guard: Condition | None = None
    """When it holds."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Operation(Named):
    """A deed that its owner must do outside any procedure."""

    kind = Kind.OPERATION

    owner: str | None = one_of(*THINGS, required=True)


@dataclass(frozen=True, slots=True, kw_only=True)
class UseCase(Packaged):
    kind = Kind.USE_CASE

    owner: str | None = one_of(*THINGS)
    """Its system boundary."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Activity(Packaged):
    """One procedure."""

    kind = Kind.ACTIVITY

    owner: str | None = one_of(*THINGS)


@dataclass(frozen=True, slots=True, kw_only=True)
class Vertex(Named):
    initial: bool = False
    """Its activity or its owner starts with it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Step(Vertex):
    owner: str | None = one_of(Kind.ACTIVITY, required=True)
    performer: str | None = one_of(*THINGS)
    """The thing that it is allocated to."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Action(Step):
    kind = Kind.ACTION


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision(Step):
    """Its name is the question."""

    kind = Kind.DECISION


@dataclass(frozen=True, slots=True, kw_only=True)
class Scenario(Packaged):
    """One exchange of messages."""

    kind = Kind.SCENARIO

    owner: str | None = one_of(*THINGS)


@dataclass(frozen=True, slots=True, kw_only=True)
class State(Vertex):
    kind = Kind.STATE

    owner: str | None = one_of(*THINGS, Kind.STATE, required=True)
    region: str = ""
    """Which of its owner's concurrent regions it is in."""


@dataclass(frozen=True, slots=True, kw_only=True)
class End(Named):
    """The final node of an activity, a state machine or a composite state."""

    kind = Kind.END

    owner: str | None = one_of(*THINGS, Kind.STATE, Kind.ACTIVITY, required=True)
    region: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Phenomenon(Named):
    """Jackson's shared phenomenon."""

    kind = Kind.PHENOMENON

    owner: str | None = one_of(*THINGS)


@dataclass(frozen=True, slots=True, kw_only=True)
class Need(Named):
    """Jackson's requirement, the dashed oval."""

    kind = Kind.NEED


Element = (
    Package
    | Block
    | Actor
    | Port
    | Item
    | Value
    | Constraint
    | Operation
    | UseCase
    | Activity
    | Action
    | Decision
    | Scenario
    | State
    | End
    | Phenomenon
    | Need
)
