"""One record for each kind of relation, which declares what it may join."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import ClassVar

from reqloom.model.condition import Condition
from reqloom.model.kinds import THINGS, ElementKind
from reqloom.model.kinds import RelationKind as Kind
from reqloom.model.quantity import Multiplicity, Quantity
from reqloom.model.traced import Traced, one_of, some_of

Ends = frozenset[tuple[ElementKind, ElementKind]]


def _joins(sources: Iterable[ElementKind], targets: Iterable[ElementKind]) -> Ends:
    return frozenset(product(sources, targets))


_CASES = (ElementKind.USE_CASE,)
_STEPS = (ElementKind.ACTION, ElementKind.DECISION)
_IN_PROBLEM = (*THINGS, ElementKind.PHENOMENON, ElementKind.NEED)


@dataclass(frozen=True, slots=True, kw_only=True)
class Directed(Traced):
    """Whatever a text says of two elements, it may name, make conditional, limit or deny."""

    kind: ClassVar[Kind]
    ends: ClassVar[Ends]
    """The kinds of source and target that it may join."""
    reflexive: ClassVar[bool] = False
    within_one: ClassVar[str] = ""
    """What both its ends must be in, if anything."""
    ancestry: ClassVar[str] = ""
    """Relations with the same one never form a cycle. It is what an element would be of itself."""

    source: str
    target: str
    label: str = ""
    guard: Condition | None = None
    limit: tuple[Quantity, ...] = ()
    """Amounts that qualify it: "within 20 ms"."""
    negated: bool = False
    """The text forbids it. It is never drawn or exported as if it happened."""

    @property
    def caption(self) -> str:
        """`label [guard]`, with whichever parts it has."""
        return " ".join(filter(None, (self.label, f"[{self.guard}]" if self.guard else "")))


@dataclass(frozen=True, slots=True, kw_only=True)
class Counted(Directed):
    multiplicity: Multiplicity | None = None
    """At the target end."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Part(Counted):
    """From a whole to its part."""

    ends = _joins(THINGS, THINGS)
    ancestry = "a part"

    role: str = ""
    """What the whole calls it, where that is not its name: "spare" for a Pump."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Composition(Part):
    kind = Kind.COMPOSITION


@dataclass(frozen=True, slots=True, kw_only=True)
class Aggregation(Part):
    kind = Kind.AGGREGATION


@dataclass(frozen=True, slots=True, kw_only=True)
class Generalization(Directed):
    """From the special to the general."""

    kind = Kind.GENERALIZATION
    ends = _joins(THINGS, THINGS) | _joins(_CASES, _CASES)
    ancestry = "a kind"


@dataclass(frozen=True, slots=True, kw_only=True)
class Association(Counted):
    kind = Kind.ASSOCIATION
    ends = _joins(THINGS, (*THINGS, *_CASES))
    reflexive = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Connector(Directed):
    """A path between two things, or their ports, over which items may flow either way."""

    kind = Kind.CONNECTOR
    ends = _joins((*THINGS, ElementKind.PORT), (*THINGS, ElementKind.PORT))


@dataclass(frozen=True, slots=True, kw_only=True)
class ItemFlow(Directed):
    """All that passes from one thing to another."""

    kind = Kind.ITEM_FLOW
    ends = _joins(THINGS, THINGS)

    items: tuple[str, ...] = some_of(ElementKind.ITEM)


@dataclass(frozen=True, slots=True, kw_only=True)
class Binding(Directed):
    """From a constraint to a value that it limits. The label names the parameter."""

    kind = Kind.BINDING
    ends = _joins([ElementKind.CONSTRAINT], [ElementKind.VALUE])


@dataclass(frozen=True, slots=True, kw_only=True)
class Include(Directed):
    """From the base use case to the included one."""

    kind = Kind.INCLUDE
    ends = _joins(_CASES, _CASES)


@dataclass(frozen=True, slots=True, kw_only=True)
class Extend(Directed):
    """From the extension to the base use case."""

    kind = Kind.EXTEND
    ends = _joins(_CASES, _CASES)


@dataclass(frozen=True, slots=True, kw_only=True)
class Flow(Directed):
    """Control flow. Several from one action are a fork, and those from a decision have guards."""

    kind = Kind.FLOW
    ends = _joins(_STEPS, (*_STEPS, ElementKind.END))
    reflexive = True
    within_one = "activity"


@dataclass(frozen=True, slots=True)
class Fragment:
    """One operand of a combined fragment around a message."""

    operator: str  # alt, opt, loop, par, break or critical
    guard: str
    group: str
    """Equal for all the operands of one fragment, and for no other fragment of the scenario."""

    def __str__(self) -> str:
        return f"{self.operator} [{self.guard}]"


@dataclass(frozen=True, slots=True, kw_only=True)
class Message(Directed):
    """Its label is its content. Messages happen in the order in which the model lists them."""

    kind = Kind.MESSAGE
    ends = _joins(THINGS, THINGS)
    reflexive = True

    owner: str | None = one_of(ElementKind.SCENARIO, required=True)
    reply: bool = False
    fragments: tuple[Fragment, ...] = ()
    """Outermost first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Transition(Directed):
    """Its label is its trigger."""

    kind = Kind.TRANSITION
    ends = _joins([ElementKind.STATE], [ElementKind.STATE, ElementKind.END])
    reflexive = True
    within_one = "state machine"

    effect: str = ""

    @property
    def caption(self) -> str:
        """`trigger [guard] / effect`, with whichever parts it has."""
        parts = (
            self.label,
            f"[{self.guard}]" if self.guard else "",
            self.effect and f"/ {self.effect}",
        )
        return " ".join(filter(None, parts))


@dataclass(frozen=True, slots=True, kw_only=True)
class Interface(Directed):
    """In a problem diagram: between two domains, or from a domain to a phenomenon that it has."""

    kind = Kind.INTERFACE
    ends = _joins(_IN_PROBLEM, _IN_PROBLEM)


@dataclass(frozen=True, slots=True, kw_only=True)
class Reference(Directed):
    """In a problem diagram: a need refers to a domain or a phenomenon."""

    kind = Kind.REFERENCE
    ends = _joins(_IN_PROBLEM, _IN_PROBLEM)


@dataclass(frozen=True, slots=True, kw_only=True)
class Constrains(Directed):
    """In a problem diagram: a need constrains a domain or a phenomenon."""

    kind = Kind.CONSTRAINS
    ends = _joins(_IN_PROBLEM, _IN_PROBLEM)


Relation = (
    Composition
    | Aggregation
    | Generalization
    | Association
    | Connector
    | ItemFlow
    | Binding
    | Include
    | Extend
    | Flow
    | Message
    | Transition
    | Interface
    | Reference
    | Constrains
)
