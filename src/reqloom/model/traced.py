"""What every element and relation has: an ID, evidence, a status, and references to others."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from reqloom.model.kinds import ElementKind
from reqloom.model.specification import Evidence


class Status(StrEnum):
    SUGGESTED = "suggested"  # too doubtful to be shown or exported until it is accepted
    PROPOSED = "proposed"
    ACCEPTED = "accepted"
    AUTHORED = "authored"  # the engineer's own, so it needs no evidence

    @property
    def reviewed(self) -> bool:
        return self in (Status.ACCEPTED, Status.AUTHORED)


@dataclass(frozen=True, slots=True)
class Referent:
    """What a field that holds IDs may refer to."""

    kinds: frozenset[ElementKind]
    required: bool = False
    many: bool = False


def one_of(*kinds: ElementKind, required: bool = False) -> Any:
    """Declares a field that holds the ID of an element of one of these kinds, or None."""
    return field(default=None, metadata={Referent: Referent(frozenset(kinds), required)})


def some_of(*kinds: ElementKind) -> Any:
    """Declares a field that holds the IDs of any number of elements of these kinds."""
    return field(default=(), metadata={Referent: Referent(frozenset(kinds), many=True)})


@dataclass(frozen=True, slots=True, kw_only=True)
class Traced:
    id: str
    evidence: tuple[Evidence, ...] = ()
    status: Status = Status.PROPOSED
    belief: float | None = None
    """The calibrated chance that it is right, from all that the document says of it."""
    owner: str | None = one_of()
    """A kind that can have an owner declares this field again, with the kinds that may own it."""

    @property
    def requirements(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(evidence.requirement for evidence in self.evidence))

    @property
    def confidence(self) -> float:
        if self.status.reviewed:
            return 1.0
        if self.belief is not None:
            return self.belief
        return max((evidence.confidence for evidence in self.evidence), default=0.0)

    @property
    def unsupported(self) -> bool:
        return not self.evidence and not self.status.reviewed

    def words(self, field: str) -> str:
        """A property as it would be typed. It is empty where this kind has no such field."""
        held = getattr(self, field, None)
        return "; ".join(map(str, held)) if isinstance(held, tuple) else str(held or "")
