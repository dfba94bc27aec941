"""The elements and relations that all views share."""

import hashlib
import re
from dataclasses import dataclass
from enum import StrEnum

from reqloom.model.specification import Evidence


class DiagramType(StrEnum):
    BDD = "bdd"
    USE_CASE = "usecase"
    ACTIVITY = "activity"
    SEQUENCE = "sequence"
    STATE = "state"
    PROBLEM = "problem"
    REQUIREMENT = "requirement"


class ElementKind(StrEnum):
    # Blocks and actors are "things". Either may be a lifeline, a swimlane or a problem domain,
    # and a block that takes part in a use case is drawn as an actor there.
    BLOCK = "block"
    ACTOR = "actor"
    VALUE = "value"  # owned by a thing
    CONSTRAINT = "constraint"  # a limit or prohibition as written, owned by what it qualifies
    OPERATION = "operation"  # a deed that its owner, a thing, must do outside any procedure
    USE_CASE = "usecase"  # owned by the block that is its system boundary, if one is known
    ACTIVITY = "activity"  # one procedure
    ACTION = "action"  # owned by an activity
    DECISION = "decision"  # owned by an activity; its name is the question
    SCENARIO = "scenario"  # one exchange of messages
    STATE = "state"  # owned by a thing, or by its composite state
    END = "end"  # the final node of an activity, state machine or composite state
    PHENOMENON = "phenomenon"  # Jackson's shared phenomenon
    NEED = "need"  # Jackson's requirement, the dashed oval


THINGS = frozenset({ElementKind.BLOCK, ElementKind.ACTOR})


class Domain(StrEnum):
    """What a thing is in a problem diagram."""

    MACHINE = "machine"
    DEVICE = "device"
    ENVIRONMENT = "environment"
    DESIGNED = "designed"


class RelationKind(StrEnum):
    COMPOSITION = "composition"  # whole to part
    AGGREGATION = "aggregation"  # whole to part
    GENERALIZATION = "generalization"  # special to general
    ASSOCIATION = "association"  # between things, or from a thing to a use case
    INCLUDE = "include"  # base to included
    EXTEND = "extend"  # extension to base
    FLOW = "flow"  # several from one action are a fork; those from a decision carry guards
    MESSAGE = "message"
    TRANSITION = "transition"
    INTERFACE = "interface"
    REFERENCE = "reference"
    CONSTRAINS = "constrains"


class Status(StrEnum):
    PROPOSED = "proposed"
    ACCEPTED = "accepted"
    AUTHORED = "authored"  # the engineer's own, so it needs no evidence


@dataclass(frozen=True, slots=True)
class Fragment:
    """One operand of a combined fragment around a message."""

    operator: str  # alt, opt, loop, par, break or critical
    guard: str
    group: str
    """Equal for all the operands of one fragment, and for no other fragment of the scenario."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Traced:
    id: str
    evidence: tuple[Evidence, ...] = ()
    status: Status = Status.PROPOSED

    @property
    def requirements(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(evidence.requirement for evidence in self.evidence))

    @property
    def confidence(self) -> float:
        if self.status is not Status.PROPOSED:
            return 1.0
        return max((evidence.confidence for evidence in self.evidence), default=0.0)

    @property
    def unsupported(self) -> bool:
        return not self.evidence and self.status is Status.PROPOSED


@dataclass(frozen=True, slots=True, kw_only=True)
class Element(Traced):
    kind: ElementKind
    name: str
    owner: str | None = None
    aliases: tuple[str, ...] = ()
    views: tuple[DiagramType, ...] = ()
    """For a thing: the views that show it even where no relation of that view touches it."""
    value: str = ""
    """For a value: its quantity as written, such as "at least 48 Wh"."""
    initial: bool = False
    """A state that its owner starts in, or a node that its activity starts with."""
    region: str = ""
    """For a state: which of its owner's concurrent regions it is in."""
    stereotype: str = ""
    """Where it is not the kind's own: "valueType" on a block, "choice" on a state."""
    performer: str | None = None
    """For an action: the ID of the thing in whose swimlane it is."""
    domain: Domain | None = None
    satisfies: tuple[str, ...] = ()
    """For a thing: the keys of the requirements that place an obligation on it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Relation(Traced):
    kind: RelationKind
    source: str
    target: str
    label: str = ""
    """An association's name, a message's content or a transition's trigger."""
    guard: str = ""
    effect: str = ""
    multiplicity: str = ""
    """At the target end."""
    limit: str = ""
    """A quantity that qualifies it, as written: "within 20 ms"."""
    negated: bool = False
    """The text forbids it. It is never drawn or exported as if it happened."""
    reply: bool = False
    owner: str | None = None
    """For a message: its scenario. Messages happen in the order in which the model lists them."""
    fragments: tuple[Fragment, ...] = ()
    """Outermost first."""

    @property
    def caption(self) -> str:
        """`trigger [guard] / effect`, with whichever parts it has."""
        parts = (self.label, self.guard and f"[{self.guard}]", self.effect and f"/ {self.effect}")
        return " ".join(part for part in parts if part)


def identifier(kind: ElementKind | RelationKind, name: str, *context: str | None) -> str:
    """A stable ID, valid in PlantUML and XML. `context` is the owner, or a relation's ends."""
    family = "thing" if kind in THINGS else kind.value
    digest = hashlib.sha256(repr((family, name, context)).encode()).hexdigest()[:10]
    words = re.findall(r"[a-z0-9]+", name.lower())
    return "_".join((family, *(word[:16] for word in words[:3]), digest))
