"""The records of a comparison."""

from dataclasses import dataclass, field
from typing import Literal

from reqloom.model import Diagram, DiagramType, Fault, Role, Severity

Change = Literal["added", "removed", "changed", "renumbered"]
Topic = Literal["parts", "interfaces", "modes", "limits"]


@dataclass(frozen=True, slots=True)
class ItemChange:
    """An element or relation that differs. `old` or `new` is its ID in that model, if any."""

    change: Change
    kind: str
    name: str
    old: str | None
    new: str | None
    details: tuple[str, ...] = ()
    topic: Topic | None = None
    """None for what is not architecture, or only follows from it."""
    within: str = ""
    """The name of the thing or item that has it."""


@dataclass(frozen=True, slots=True)
class DiagramChange:
    """`old` and `new` are its file names, without the ending."""

    change: Change
    type: DiagramType
    name: str
    old: str | None
    new: str | None


@dataclass(frozen=True, slots=True)
class RequirementChange:
    """A requirement or, by its role, another passage."""

    change: Change
    key: str
    old_key: str | None
    old_text: str | None
    new_text: str | None
    elements: tuple[ItemChange, ...]
    diagrams: tuple[DiagramChange, ...]
    details: tuple[str, ...] = ()
    """What differs besides the text: "Status: Draft → Approved"."""
    role: Role = Role.REQUIREMENT
    place: str = ""

    @property
    def title(self) -> str:
        """The key of a passage that is no requirement means nothing to a reader."""
        if self.role is Role.REQUIREMENT:
            return self.key
        return f"{self.role.replace('_', ' ').capitalize()} ({self.place})"


@dataclass(frozen=True, slots=True)
class FindingChange:
    """It is new, "added", or gone, "removed"."""

    change: Change
    kind: str
    message: str
    requirements: tuple[str, ...]
    fault: Fault
    severity: Severity


@dataclass(frozen=True, slots=True)
class Shape:
    """In a picture: a record, a requirement, or the arrow from a requirement to `id`."""

    id: str = ""
    requirement: str = ""


@dataclass(frozen=True, slots=True)
class Marked:
    diagram: Diagram
    shapes: dict[Shape, Change]


@dataclass(frozen=True)
class Comparison:
    requirements: tuple[RequirementChange, ...]
    elements: tuple[ItemChange, ...]
    """All of them, relations included, whether or not a changed passage explains them."""
    diagrams: tuple[DiagramChange, ...]
    context: tuple[RequirementChange, ...] = ()
    """Definitions, prose and the rows of tables."""
    findings: tuple[FindingChange, ...] = ()
    pictures: dict[DiagramChange, tuple[Marked | None, Marked | None]] = field(
        default_factory=dict, compare=False, repr=False
    )
    """The old and the new."""

    @property
    def passages(self) -> tuple[RequirementChange, ...]:
        return (*self.requirements, *self.context)

    @property
    def unexplained(self) -> list[ItemChange]:
        """Changes that come from corrections, another engine, or a neighbouring requirement."""
        explained = {item for passage in self.passages for item in passage.elements}
        return [item for item in self.elements if item not in explained]

    def __bool__(self) -> bool:
        return bool(self.passages or self.elements or self.diagrams or self.findings)
